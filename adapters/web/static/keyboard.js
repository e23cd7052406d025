// Typing a card taps it: a suit's letter, then any number of ranks. Backspace asks for an undo.
"use strict";
(() => {
  const { suits, ranks } = JSON.parse(document.getElementById("keyboard").textContent);
  let suit = "";

  addEventListener("keydown", (event) => {
    const typing = event.target.closest("input:not([type=radio]), textarea, select");
    if (typing || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    if (key === "backspace") dispatchEvent(new Event("undo"));
    else if (suits[key]) suit = suits[key];
    else if (ranks[key]) document.querySelector(`[name=card][value="${suit}${ranks[key]}"]`)?.click();
    else return;
    event.preventDefault();
  });
})();
