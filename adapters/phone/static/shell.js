// Installs the app, takes the log for this tab alone, and answers the frame that shows the pages.
import { Engine } from "./engine.js";
import { closeSheet, fileOf, handOver, offer } from "./files.js";
import { homeScreenHint, install, isInstalled, isWhole, makeReady, watchForRoom, watchOver } from "./installing.js";
import { cover, dropNotice, get, language, notice, say, setting, showWaiting, speak, uncover } from "./screen.js";
import { carryUploads, withItsUpload } from "./uploads.js";

const HERE = new URL(".", location).pathname;
const ROOT = `${HERE}app`;
const STAY = { status: 204, headers: {} }; // The frame keeps its page, with whatever was typed in it.
let engine, early, haveTheLog;

function isFit() {
  const needed = ["WebAssembly", "indexedDB", "caches", "DecompressionStream"].map((name) => window[name]);
  return [...needed, navigator.serviceWorker, navigator.locks, setting("fit", "yes")].every(Boolean);
}

async function ask(asked) {
  const headers = { ...asked.headers, "accept-language": language() };
  engine ??= new Engine();
  const answer = await engine.ask({ ...asked, headers, user: setting("name") ?? "?" });
  if (answer.failure === "stopped") cover("stopped", "again");
  else if (answer.failure) notice(answer.failure);
  else showWaiting(answer);
  if (answer.unconfirmed === 0) dropNotice("confirm-later");
  if (answer.failure === "full") watchForRoom();
  if (asked.method === "POST" && answer.status < 400) dropNotice("full", "room-again", "not-kept", "unread");
  return answer;
}

// Styles and scripts, and a call's first two pages until the engine is ready, as the builder had them.
function prepared({ method, address }) {
  const { pathname, searchParams } = new URL(address, location);
  const call = searchParams.get("call") ?? "";
  const isFirst = pathname === early.opening && /^\w+$/.test(call) && !searchParams.has("laws");
  const occasion = searchParams.get("occasion") ?? "";
  const found = isFirst && !engine?.ready ? early.question[language()][occasion] : early.assets[pathname];
  if (method !== "GET" || !found) return null;
  const body = found.text.replaceAll(early.root, ROOT).replaceAll(early.call, call);
  return { status: 200, headers: found.headers, body };
}

function keepThePlace(address) {
  const { pathname, searchParams } = new URL(address, location);
  searchParams.delete("lang");
  sessionStorage.setItem(ROOT, `${pathname}?${searchParams}`);
}

// A reload stays on its page. A tab that the phone closed opens on a new call, which needs no engine.
function placeToReturnTo() {
  if (location.hash.startsWith("#/")) return location.hash.slice(1);
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload" && !document.wasDiscarded;
  return reloaded ? sessionStorage.getItem(ROOT) : null;
}

async function answerTheFrame(asked) {
  const wanted = new URL(asked.address, location).searchParams.get("lang");
  if (wanted) speak(wanted);
  const answer = prepared(asked) ?? (await ask(withItsUpload(asked)));
  if (answer.failure) return asked.navigating ? STAY : { status: 507, headers: {} };
  const file = asked.navigating && fileOf(answer);
  if (file) offer(file);
  else if (asked.navigating && asked.method === "GET" && answer.status === 200) keepThePlace(asked.address);
  return file ? STAY : answer;
}

// Replacing, so that Back does not lead to an empty frame.
const show = (address) => get("pages").contentWindow.location.replace(ROOT + address);

function askForAName() {
  const hint = homeScreenHint();
  cover(hint === "install-apple" ? "ready-here-only" : isWhole() ? "ready" : "not-ready", "naming");
  if (hint) say(get("install"), hint);
  get("name").value = setting("name") ?? "";
  get("install").hidden = !hint;
  return new Promise((resolve) => {
    get("naming").onsubmit = (event) => {
      event.preventDefault();
      setting("name", get("name").value.trim());
      resolve();
    };
  });
}

// On a reload Firefox asks for the frame's last page at once. Left unanswered, that would hold back a new version.
function dismissHastyRequests() {
  const inCharge = new Promise((resolve) => (haveTheLog = resolve));
  navigator.serviceWorker.addEventListener("message", ({ data: { asked }, ports: [port] }) => {
    if (asked?.navigating && !early) inCharge.then(() => port.postMessage(STAY));
  });
}

async function open() {
  haveTheLog();
  await makeReady();
  say(get("waiting"), "starting");
  // Starting Python takes every core, so the first question goes before it.
  const start = () => ask({ address: "/outbox/ready" });
  if (setting("name")) get("pages").addEventListener("load", start, { once: true });
  else start();
  early = await (await fetch("early.json")).json();
  navigator.serviceWorker.onmessage = async ({ data: { asked }, ports: [port] }) =>
    asked && port.postMessage(await answerTheFrame(asked));
  const newCall = `${early.opening}?call=${crypto.randomUUID().replaceAll("-", "")}`;
  const first = setting("name") ? newCall : await askForAName().then(() => "/");
  show(placeToReturnTo() ?? first);
  history.replaceState(null, "", HERE);
  uncover();
  watchOver();
  await new Promise(() => {}); // The lock is held for as long as the tab lives.
}

async function inTurn(lock, use) {
  await navigator.locks.request(lock, { ifAvailable: true }, (held) => held && use());
  cover("second-tab");
  await navigator.locks.request(lock, use);
}

async function main() {
  if (!isFit()) return cover("unfit");
  if (!navigator.serviceWorker.controller) return install();
  dismissHastyRequests();
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  const lock = `renonce ${HERE}`;
  // The installed app takes the log from a browser's tab, such as the one left from installing it.
  if (isInstalled()) await inTurn(`${lock} installed`, () => navigator.locks.request(lock, { steal: true }, open));
  else await inTurn(lock, open);
}

get("again").onclick = () => location.reload();
get("notice").lastElementChild.onclick = () => (get("notice").hidden = true);
get("close").onclick = closeSheet;
get("hand-over").onclick = async () => (await handOver(ask)) || show("/parcels");
// With no query, the frame would only scroll if it already showed a receipt.
get("take-in").onclick = () => (get("sheet").close(), (get("pages").src = `${ROOT}/parcels?take#take-in`));
get("rename").onclick = () => (get("sheet").close(), askForAName().then(uncover));
// A link marked as a download would go round the service worker, to a network that is not there.
get("pages").onload = () => {
  const links = get("pages").contentDocument?.querySelectorAll(`a[download][href^="${ROOT}"]`) ?? [];
  for (const link of links) link.removeAttribute("download");
  if (get("pages").contentDocument) carryUploads(get("pages").contentWindow);
};

speak();
main().catch((error) => {
  if (error.name === "AbortError") return location.reload(); // The lock was taken, so this tab waits its turn.
  console.error(error);
  cover("unfit");
});
