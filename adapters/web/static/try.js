// "Try another line": the server plays the cards and values them. The log is never touched.
"use strict";
(() => {
  const start = document.getElementById("try");
  if (!start) return;
  const root = document.getElementById("replay");
  const cards = [...root.querySelectorAll("button.card")];
  let from = 0;
  let tried = [];
  let latest = 0;

  async function visit(line) {
    const mine = ++latest;
    const query = `&frame=${from}` + line.map((card) => `&card=${card}`).join("");
    try {
      const response = await fetch(start.dataset.url + query);
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.detail);
      if (mine !== latest) return;
      root.replay.lines.tried = answer.frames;
      answer.frames.at(-1).values = answer.values;
      if (line.some((card, at) => card !== tried[at])) tried = line;
      root.replay.show("tried", line.length);
    } catch (error) {
      root.querySelector(".caption").textContent = error.message;
    }
  }

  root.addEventListener("frame", ({ detail: { line, at, frame } }) => {
    latest++;
    if (line === "played") from = at;
    for (const card of cards) {
      const value = frame.values?.[card.dataset.card];
      card.disabled = value === undefined;
      card.dataset.value = value ?? "";
      card.setAttribute("aria-description", value ?? "");
      card.onclick = () => visit([...tried.slice(0, at), card.dataset.card]);
    }
    if (line === "tried" && !frame.values) visit(tried.slice(0, at));
    if (frame.values && document.activeElement.matches("body, .card")) {
      cards.find((card) => !card.disabled)?.focus({ preventScroll: true });
    }
  });
  start.onclick = () => visit((tried = []));
  dispatchEvent(new Event("hashchange"));
})();
