// Another line, from wherever the reader is. The server plays the cards; the log is never touched.
"use strict";
(() => {
  const root = document.getElementById("replay");
  if (!root?.replay) return;
  const { lines, fork, show, inColour, go } = root.replay;

  for (const cell of document.querySelectorAll(".beside .play td")) {
    const lies = ({ trick, table }) =>
      trick === +cell.parentElement.dataset.trick && table.some(([seat]) => seat === cell.dataset.seat);
    if (lines.played.some(lies)) cell.onclick = () => go("played", lines.played.findIndex(lies));
  }

  const start = document.getElementById("try");
  if (!start) return;
  const panel = document.getElementById("tried");
  const buttons = [...root.querySelectorAll("button.card")];
  const nameOf = (card) => buttons.find((each) => each.dataset.card === card).ariaLabel;
  let here = null; // A frame of the play, and the cards that lead on from it.
  let tried = { from: 0, cards: [] };
  let latest = 0;

  async function visit(from, cards, at = cards.length) {
    const mine = ++latest;
    const query = `&frame=${from}` + cards.slice(0, at).map((card) => `&card=${card}`).join("");
    const lost = { detail: start.dataset.lost };
    const answer = await fetch(start.dataset.url + query).then((sent) => sent.json()).catch(() => lost);
    if (mine !== latest) return;
    if (!answer.frames) return (root.querySelector(".caption").textContent = answer.detail);
    if (at === cards.length) [tried, lines.tried] = [{ from, cards }, answer.frames];
    lines.tried[at].values = answer.values;
    show("tried", at);
  }

  function buttonFor(card) {
    const button = document.createElement("button");
    button.append(...inColour(nameOf(card)));
    return button;
  }

  // On a phone the diagram's cards are too small to tap, so the hand to play is shown again, larger.
  function enlarge(playable) {
    const pad = document.getElementById("to-play");
    const hadFocus = pad.contains(document.activeElement);
    const larger = ({ dataset, onclick }) => {
      const button = Object.assign(buttonFor(dataset.card), { onclick });
      button.dataset.value = dataset.value;
      button.setAttribute("aria-description", dataset.value);
      return button;
    };
    pad.replaceChildren(...playable.map(larger));
    if (hadFocus) pad.firstChild?.focus({ preventScroll: true });
  }

  function list(at) {
    const moves = tried.cards.map((card, place) => {
      const move = buttonFor(card);
      move.ariaPressed = place + 1 === at;
      move.onclick = () => show("tried", place + 1);
      return move;
    });
    panel.querySelector(".moves").replaceChildren(...moves);
    const address = `#tried-${[tried.from, ...tried.cards.slice(0, at)].join("-")}`;
    panel.querySelector("a").hash = address;
    history.replaceState(null, "", address);
  }

  function draw({ line, at, frame }) {
    latest++;
    const cards = lines[line].slice(1, at + 1).map((each) => each.card);
    here = { played: { from: at, cards: [] }, best: { from: fork, cards }, tried: { ...tried, cards } }[line];
    const hadFocus = document.activeElement.matches("button.card");
    for (const button of buttons) {
      const { card } = button.dataset;
      const value = frame.values?.[card];
      button.disabled = button.closest(".hand").dataset.seat !== frame.turn || frame.gone.includes(card);
      button.dataset.value = value ?? "";
      button.setAttribute("aria-description", value ?? "");
    }
    enlarge(buttons.filter((button) => !button.disabled));
    panel.hidden = line !== "tried";
    if (line === "tried") list(at);
    if (line === "tried" && !frame.values) visit(tried.from, tried.cards, at);
    if (hadFocus) buttons.find((button) => !button.disabled)?.focus({ preventScroll: true });
  }

  function follow() {
    const [, from, cards] = location.hash.match(/^#tried-(\d+)((?:-\w\w)*)$/) ?? [];
    if (from) visit(+from, cards.split("-").slice(1));
  }

  root.addEventListener("frame", ({ detail }) => draw(detail));
  for (const button of buttons) button.onclick = () => visit(here.from, [...here.cards, button.dataset.card]);
  start.onclick = () => visit(here.from, here.cards);
  addEventListener("hashchange", follow);
  show("played", +root.querySelector("input[type=range]").value);
  dispatchEvent(new Event("hashchange"));
})();
