// Makes a double tap harmless. It runs in the head, before there is anything to tap.
"use strict";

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

  // The first tap closes a gloss, and the second would land on the answer beneath it.
  let closedAt = -DOUBLE_TAP;
  addEventListener("click", (event) => {
    if (!event.detail) return;
    if (event.target.closest(".gloss")) closedAt = event.timeStamp;
    else if (event.timeStamp - closedAt < DOUBLE_TAP && !event.target.closest(".cited")) event.preventDefault();
  }, true);

  // The next page can arrive between the two taps, with another answer under the finger.
  addEventListener("click", ({ detail, clientX, clientY }) => {
    if (detail) sessionStorage.tap = JSON.stringify({ at: Date.now(), x: clientX, y: clientY });
  });
  const last = JSON.parse(sessionStorage.tap ?? "null");
  const left = last ? last.at + DOUBLE_TAP - Date.now() : 0;
  if (left > 0) {
    const shield = Object.assign(document.createElement("div"), { className: "second-tap" });
    Object.assign(shield.style, { left: `${last.x}px`, top: `${last.y}px` });
    document.documentElement.append(shield);
    setTimeout(() => shield.remove(), Math.min(left, DOUBLE_TAP));
  }
})();
