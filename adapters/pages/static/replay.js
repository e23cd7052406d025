// Steps through frames worked out in Python. No rule of bridge is written here.
"use strict";
(() => {
  const data = document.getElementById("frames");
  if (!data) return;
  const root = document.getElementById("replay");
  const all = (selector) => [...root.querySelectorAll(selector)];
  const timeline = root.querySelector("input[type=range]");
  const { lines, fork } = JSON.parse(data.textContent);
  let line = "played";
  let at = 0;

  // Splitting on a group leaves each red symbol at an odd place.
  function inColour(text) {
    const red = (symbol) => Object.assign(document.createElement("span"), { className: "red", textContent: symbol });
    return text.split(/([♥♦])/).map((part, place) => (place % 2 ? red(part) : part));
  }

  function show(name, index) {
    line = name;
    at = Math.max(0, Math.min(index, lines[line].length - 1));
    const frame = lines[line][at];
    for (const card of all(".hand .card")) {
      for (const mark of ["gone", "withheld", "penalty"]) {
        card.classList.toggle(mark, frame[mark].includes(card.dataset.card));
      }
    }
    for (const place of all(".played")) {
      const [, card = "", revoke = false] =
        frame.table.find(([seat]) => seat === place.dataset.seat) ?? [];
      place.replaceChildren(...(card && inColour(card)));
      place.classList.toggle("revoke", revoke);
    }
    for (const hand of all(".hand")) hand.classList.toggle("turn", hand.dataset.seat === frame.turn);
    for (const each of all("[data-show]")) {
      each.textContent = { trick: frame.trick, ...frame.won }[each.dataset.show];
    }
    for (const each of all("[data-line]")) each.setAttribute("aria-pressed", each.dataset.line === line);
    for (const row of document.querySelectorAll("tr[data-trick]")) {
      row.classList.toggle("now", line === "played" && at > 0 && +row.dataset.trick === frame.trick);
    }
    root.querySelector(".caption").replaceChildren(...inColour(frame.text));
    timeline.max = lines[line].length - 1;
    timeline.value = at;
    timeline.setAttribute("aria-valuetext", frame.text);
    root.dispatchEvent(new CustomEvent("frame", { detail: { line, at, frame } }));
  }

  const revokesAt = (frame) => frame.table.filter(([, , revoke]) => revoke).length;
  const stops = lines.played.flatMap((frame, index, frames) => {
    const before = frames[index - 1];
    const earlier = before?.trick === frame.trick ? revokesAt(before) : 0;
    return frame.irregular || revokesAt(frame) > earlier ? [index] : [];
  });
  const opening = stops[0] ?? 0;
  const moves = {
    first: () => show(line, 0),
    back: () => show(line, at - 1),
    next: () => show(line, at + 1),
    last: () => show(line, Infinity),
    irregularity: () => show("played", stops.find((index) => line === "played" && index > at) ?? stops[0]),
  };
  const keys = { ArrowLeft: moves.back, ArrowRight: moves.next, Home: moves.first, End: moves.last };

  function follow() {
    const [, name, index] = location.hash.match(/^#(played|best)-(\d+)$/) ?? [];
    if (lines[name]) show(name, +index);
  }
  function remember(move) {
    move();
    if (line !== "tried") history.replaceState(null, "", `#${line}-${at}`);
  }

  for (const each of all("[data-go]")) each.onclick = () => remember(moves[each.dataset.go]);
  for (const each of all("[data-line=played], [data-line=best]")) each.onclick = () => remember(() => show(each.dataset.line, each.dataset.line === "played" ? opening : 0));
  timeline.oninput = () => remember(() => show(line, +timeline.value));
  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input, textarea, select");
    const paging = /Home|End/.test(event.key) && !root.contains(event.target);
    if (!keys[event.key] || typing || paging || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    remember(keys[event.key]);
  });
  addEventListener("hashchange", follow);

  root.querySelector("[data-go=irregularity]").hidden = !stops.length;
  root.classList.add("live");
  root.replay = { lines, fork, show, inColour, go: (name, index) => remember(() => show(name, index)) };
  show(line, opening);
  follow();
})();
