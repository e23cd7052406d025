// Sorts tapped cards into four hands, and keeps the draft across a reload. The server checks them.
"use strict";
(() => {
  const form = document.getElementById("hands");
  const cards = [...form.querySelectorAll("[name=card]")];
  const labels = [...form.querySelectorAll(".dealing")];
  const seats = labels.map((label) => label.dataset.seat);
  const filling = form.elements.filling;
  const full = Number(form.dataset.full);
  const place = `hands ${form.dataset.draft}`;
  const given = seats.flatMap((seat) => form.elements[seat].value.split(" ").map((card) => [card, seat]));
  let holder = new Map(JSON.parse(sessionStorage.getItem(place)) ?? given.filter(([card]) => card));
  const earlier = [];

  const handOf = (seat) => cards.filter((card) => holder.get(card.value) === seat);
  const unfilled = () => seats.filter((seat) => handOf(seat).length < full);

  function draw() {
    sessionStorage.setItem(place, JSON.stringify([...holder]));
    for (const label of labels) {
      const hand = handOf(label.dataset.seat);
      form.elements[label.dataset.seat].value = hand.map((card) => card.value).join(" ");
      label.querySelector(".count").textContent = hand.length;
      for (const holding of label.querySelectorAll(".holding")) {
        const suit = hand.filter((card) => card.value.startsWith(holding.dataset.suit));
        holding.textContent = suit.map((card) => card.textContent.slice(1)).join(" ");
      }
    }
    for (const card of cards) {
      card.ariaPressed = holder.get(card.value) === filling.value;
      card.toggleAttribute("data-taken", holder.has(card.value));
    }
  }

  function moveOn() {
    const [next, another] = unfilled();
    if (!next) return;
    filling.value = next;
    if (another || seats.some((seat) => handOf(seat).length > full)) return;
    for (const card of cards) if (!holder.has(card.value)) holder.set(card.value, next);
  }

  for (const card of cards) {
    card.onclick = (event) => {
      if (event.detail > 1 && earlier.at(-1)?.card === card) return;
      earlier.push({ card, holder: new Map(holder), seat: filling.value });
      if (holder.get(card.value) === filling.value) holder.delete(card.value);
      else holder.set(card.value, filling.value);
      if (handOf(filling.value).length === full) moveOn();
      draw();
    };
  }
  addEventListener("undo", () => {
    if (earlier.length) ({ holder, seat: filling.value } = earlier.pop());
    draw();
  });
  form.addEventListener("change", draw);
  filling.value = unfilled()[0] ?? seats[0];
  draw();
})();
