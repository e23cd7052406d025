// Taps join a queue and go to the server one at a time, each with a key that makes a retry harmless.
// The server decides everything. At a refusal the queue stops, and shows what it still holds.
"use strict";
(() => {
  const form = document.getElementById("play");
  const [undo, held, refusal] = ["undo", "held", "refusal"].map((id) => document.getElementById(id));
  const choice = (name) => held.querySelector(`[data-then=${name}]`);
  const place = `taps ${location.pathname} ${new URLSearchParams(location.search).get("account")}`;
  const kept = JSON.parse(sessionStorage.getItem(place));
  const taps = kept?.taps ?? [];
  let version = kept?.version ?? form.dataset.version;
  let stopped = kept?.stopped ?? null;
  let sending = false;
  let undoes = undo.querySelector("small").innerHTML;

  const nameOf = (button) => button.dataset.name ?? button.ariaLabel ?? button.textContent.trim();
  const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  function draw() {
    if (taps.length) sessionStorage.setItem(place, JSON.stringify({ taps, version, stopped }));
    else sessionStorage.removeItem(place);
    for (const card of form.querySelectorAll("[name=card]")) {
      card.toggleAttribute("data-waiting", taps.some((tap) => tap.card === card.value));
    }
    const last = taps.at(-1);
    if (last && !last.undo) undo.querySelector("small").textContent = last.name;
    else undo.querySelector("small").innerHTML = last ? "…" : undoes;
    form.toggleAttribute("data-sending", taps.length > 0 && !stopped);
    held.hidden = !stopped;
    held.querySelector("b").textContent = taps.map((tap) => tap.name).join(", ");
    choice("again").hidden = stopped?.kind === "refused";
    choice("skip").hidden = stopped?.kind !== "refused" || taps.length < 2;
  }

  function stop(kind, message) {
    stopped = { kind, message };
    const warning = Object.assign(document.createElement("p"), { className: "warning", role: "alert" });
    warning.textContent = message;
    refusal.replaceChildren(warning);
  }

  // A button is changed in place and never replaced, or a tap on its way down would be lost.
  function update(page) {
    const fresh = page.getElementById("play");
    if (fresh.dataset.dealt !== form.dataset.dealt) return location.reload();
    const marked = "[name=card], [name=call], #undo, .enter .hand";
    const wanted = fresh.querySelectorAll(marked);
    form.querySelectorAll(marked).forEach((each, at) => {
      if (each.value !== wanted[at]?.value) return location.reload();
      each.className = wanted[at].className;
      each.ariaDisabled = wanted[at].ariaDisabled;
    });
    const parts = "[data-live], .enter .felt, .enter .tally";
    const texts = page.querySelectorAll(parts);
    document.querySelectorAll(parts).forEach((each, at) => (each.innerHTML = texts[at].innerHTML));
    undoes = page.querySelector("#undo small").innerHTML;
    version = form.dataset.version = fresh.dataset.version;
  }

  async function send({ name, ...tap }) {
    const body = new URLSearchParams({ ...tap, version, stay: 1 });
    const response = await fetch(location.href, { method: "POST", body });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const answer = page.getElementById("refusal");
    if (!answer) return stop("lost", held.dataset.lost);
    if (response.ok) taps.shift();
    else stop(answer.dataset.outdated === "true" ? "outdated" : "refused", answer.textContent.trim());
    update(page);
  }

  async function drain() {
    draw();
    if (sending) return;
    sending = true;
    while (taps.length && !stopped) {
      await send(taps[0]).catch(() => stop("lost", held.dataset.lost));
      draw();
    }
    sending = false;
  }

  function isRepeated(button, event) {
    const last = taps.at(-1);
    if (button === undo) return event.detail > 1 || Boolean(last?.undo);
    // The next choice may come up under the finger that made this one.
    if (button.name === "line") return event.detail > 1 || last?.line === button.value;
    // Passes come in runs, but the same bid twice in an instant is one tap too many.
    if (button.name === "call") return event.detail > 1 && button.value !== "P";
    return last?.card === button.value && !button.value.endsWith("x");
  }

  form.addEventListener("click", (event) => {
    const button = event.target.closest("[name=card], [name=call], [name=line], #undo");
    if (!button) return;
    event.preventDefault();
    if (button === undo && stopped) return taps.length > 1 ? (taps.pop(), draw()) : resume("discard");
    // What is greyed out may be free again by the time that the queue reaches it.
    const mayBeFreed = button === undo ? taps.length : taps.some((tap) => tap.undo);
    if (isRepeated(button, event) || (button.ariaDisabled === "true" && !mayBeFreed)) return;
    const seat = form.elements.seat;
    taps.push({ [button.name]: button.value, seat: seat.value, key: newKey(), name: nameOf(button) });
    seat.value = "";
    drain();
  });

  function resume(how) {
    if (how === "skip") taps.shift();
    if (how === "discard") taps.length = 0;
    const wasLost = stopped.kind === "lost";
    stopped = null;
    refusal.replaceChildren();
    drain();
    if (wasLost && how === "discard") location.reload();
  }

  for (const each of held.querySelectorAll("button")) each.onclick = () => resume(each.dataset.then);
  // In a gloss, Escape only closes it.
  addEventListener("keydown", ({ key, target }) => key === "Escape" && stopped && !target.closest(".gloss") && resume("discard"));
  addEventListener("undo", () => undo.click());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("beforeunload", (event) => taps.length && !stopped && event.preventDefault());
  if (stopped) stop(stopped.kind, stopped.message);
  drain();
})();
