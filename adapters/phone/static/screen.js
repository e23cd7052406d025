// What the phone's own frame shows, in the director's language.
import { WORDS } from "./words.js";

export const get = (id) => document.getElementById(id);

// A browser that refuses storage throws at the mere mention of it.
export function setting(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`renonce ${name}`, value);
    return localStorage.getItem(`renonce ${name}`);
  } catch {
    return null;
  }
}

export const language = () => document.documentElement.lang;
export const word = (name) => WORDS[language()][name];

export function speak(wanted) {
  const preferred = [wanted, setting("language"), ...navigator.languages.map((each) => each.slice(0, 2))];
  document.documentElement.lang = preferred.find((each) => Object.hasOwn(WORDS, each)) ?? "en";
  if (wanted) setting("language", language());
  for (const each of document.querySelectorAll("[data-word]")) each.textContent = word(each.dataset.word);
}

export function say(element, name) {
  element.dataset.word = name;
  element.textContent = word(name);
}

// In place of the pages.
export function cover(name, ...shown) {
  say(get("state"), name);
  for (const id of ["progress", "again", "naming", "pages", "bar"]) get(id).hidden = !shown.includes(id);
  get("cover").hidden = false;
}

export function uncover() {
  get("cover").hidden = true;
  get("pages").hidden = get("bar").hidden = false;
}

// Beside the pages, until it is closed.
export function notice(name) {
  say(get("notice").firstElementChild, name);
  get("notice").hidden = false;
}

export function dropNotice(...names) {
  if (names.includes(get("notice").firstElementChild.dataset.word)) get("notice").hidden = true;
}

// Beside the pages, for as long as it is true.
export function caution(name) {
  if (name) say(get("caution"), name);
  get("caution").hidden = !name;
}

export function showWaiting({ waiting, unconfirmed }) {
  const state = word(waiting === unconfirmed ? "unconfirmed" : "waiting");
  delete get("waiting").dataset.word;
  get("waiting").textContent = waiting ? `${state} · ${waiting}` : word("all-handed");
  get("bar").classList.toggle("due", waiting > 0);
}
