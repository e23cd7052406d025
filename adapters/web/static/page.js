// What every page needs: our addresses, local times, a way back, and a refusal in sight.
"use strict";
window.url = (path) => document.documentElement.dataset.root + path;

(() => {
  const language = document.documentElement.lang;
  const locale = navigator.languages.find((each) => each.startsWith(language)) ?? language;
  const clock = new Intl.DateTimeFormat(locale, {
    year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short",
  });
  const relative = new Intl.RelativeTimeFormat(locale, { numeric: "auto", style: "short" });

  function age(moment) {
    const minutes = Math.max(0, Math.floor((Date.now() - moment) / 60_000));
    if (minutes < 1) return relative.format(0, "second");
    if (minutes < 120) return relative.format(-minutes, "minute");
    return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : clock.format(moment);
  }

  function showTimes() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      const moment = new Date(time.dateTime);
      time.textContent = time.dataset.form === "age" ? age(moment) : clock.format(moment);
    }
  }

  showTimes();
  setInterval(showTimes, 30_000);

  // A time that is typed is in the reader's zone too.
  document.addEventListener("formdata", ({ target, formData }) => {
    for (const { name, value } of target.querySelectorAll("[type=datetime-local]")) {
      if (!value) continue;
      const east = -new Date(value).getTimezoneOffset();
      const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
      formData.set(name, value + (east < 0 ? "-" : "+") + offset);
    }
  }, true);
})();

// The choice of language is remembered. Left in the address, Back or a reload would make it again.
(() => {
  const address = new URL(location);
  if (!address.searchParams.has("lang")) return;
  address.searchParams.delete("lang");
  history.replaceState(history.state, "", address);
})();

// A browser cannot go Back to the answer to a form, so the address of an ordinary page takes its
// place. What is marked as kept goes into the history with it, and is shown again on coming back.
(() => {
  const { posted } = document.documentElement.dataset;
  const kept = [...document.querySelectorAll("[data-kept]")];
  if (posted !== undefined) {
    history.replaceState({ kept: kept.map((each) => each.innerHTML) }, "", posted || location.href);
  } else {
    history.state?.kept?.forEach((shown, place) => kept[place]?.insertAdjacentHTML("beforeend", shown));
  }
})();

// `autofocus` misses a group of choices, and works only once in the phone's frame.
document.querySelector("form [role=alert]")?.scrollIntoView({ block: "center" });
