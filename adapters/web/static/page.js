// What every page needs: our addresses, local times, a refusal in sight, and a harmless double tap.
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

(() => {
  const DOUBLE_TAP = 350;
  const PATIENCE = 3000; // A form that brings a download never leaves its page.
  const free = (form) => form.removeAttribute("aria-busy");

  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.method !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(free, PATIENCE, form);
  });
  addEventListener("pageshow", () => document.querySelectorAll("form[aria-busy]").forEach(free));

  // The next page can arrive between the two taps, with another answer under the finger.
  addEventListener("click", ({ detail, clientX, clientY }) => {
    if (detail) sessionStorage.tap = JSON.stringify({ at: Date.now(), x: clientX, y: clientY });
  });
  const last = JSON.parse(sessionStorage.tap ?? "null");
  const left = last ? last.at + DOUBLE_TAP - Date.now() : 0;
  if (left > 0) {
    const shield = Object.assign(document.createElement("div"), { className: "second-tap" });
    Object.assign(shield.style, { left: `${last.x}px`, top: `${last.y}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), Math.min(left, DOUBLE_TAP));
  }
})();
