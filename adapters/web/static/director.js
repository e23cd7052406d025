"use strict";
for (const button of document.querySelectorAll("[data-print]")) button.onclick = () => print();

// A tick is only a reminder: the proof that a ruling was keyed is the next file loaded.
for (const box of document.querySelectorAll("[data-tick]")) {
  const name = `keyed ${box.dataset.tick}`;
  box.checked = name in localStorage;
  box.onchange = () => (box.checked ? localStorage.setItem(name, "") : localStorage.removeItem(name));
}
