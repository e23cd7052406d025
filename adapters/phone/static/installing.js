// Keeps the app's files whole and up to date, and says when the browser may not keep them or the log.
import { caution, cover, get, notice } from "./screen.js";

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
let cacheState;

export const isWhole = () => cacheState === "whole";
export const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;

// Only Apple's browsers have `standalone`. There the home screen's app shares no storage with them.
export function homeScreenHint() {
  if (isInstalled()) return null;
  return "standalone" in navigator ? "install-apple" : "install";
}

function showProgress({ data: { progress } }) {
  if (!progress || !get("again").hidden) return;
  cover("downloading", "progress");
  get("progress").value = progress;
}

function installed(worker) {
  return new Promise((resolve) => {
    const check = () => worker?.state !== "installing" && resolve(worker?.state !== "redundant");
    worker?.addEventListener("statechange", check);
    check();
  });
}

export async function install() {
  cover("downloading", "progress");
  navigator.serviceWorker.onmessage = (event) =>
    event.data.failure ? cover(event.data.failure, "again") : showProgress(event);
  const registration = await navigator.serviceWorker.register("service-worker.js").catch(() => null);
  if (!registration || !(await installed(registration.installing))) {
    return get("again").hidden && cover("download-failed", "again");
  }
  await navigator.serviceWorker.ready;
  location.reload(); // From now on every file comes from the one version that is kept.
}

// The service worker fetches what is missing before it answers. One that cannot answer is of another version.
async function repair() {
  const response = await fetch("cache-state").catch(() => null);
  const state = response?.ok && (await response.text());
  cacheState = ["whole", "no-room", "download-failed"].includes(state) ? state : "altered";
}

// The caller holds the log's lock, so no tab is using the old version. Each reloads as the new one starts.
export async function makeReady() {
  const registration = await navigator.serviceWorker.ready;
  navigator.serviceWorker.onmessage = showProgress;
  async function takeOver() {
    if (!registration.waiting) return;
    registration.waiting.postMessage("take-over");
    await pause(5); // A request that was never answered can hold the old version for minutes.
  }

  await takeOver();
  await repair();
  if (cacheState !== "altered") return;
  await registration.update().catch(() => {});
  await installed(registration.installing);
  await takeOver();
  cover(registration.waiting ? "starting" : "altered", "again");
  await new Promise(() => {});
}

async function showRisks() {
  const isSafe = await navigator.storage?.persisted?.();
  const hint = homeScreenHint();
  if (!isWhole()) caution("not-ready");
  else if (hint === "install-apple") caution(hint);
  else caution(!isSafe && (hint ? "not-safe-install" : "not-safe"));
}

export async function watchOver() {
  const askToBeKept = () => navigator.storage?.persist?.().then(showRisks, showRisks);
  const lookAgain = () => document.hidden || repair().then(showRisks);
  showRisks();
  askToBeKept();
  addEventListener("appinstalled", askToBeKept);
  addEventListener("online", lookAgain);
  document.addEventListener("visibilitychange", lookAgain);

  const registration = await navigator.serviceWorker.ready;
  const check = () => registration.waiting && notice("update");
  registration.onupdatefound = () => registration.installing.addEventListener("statechange", check);
  registration.installing?.addEventListener("statechange", check);
  check();
}

// A browser's estimate of its free space ignores a full disk, so this tries a real write.
export async function watchForRoom() {
  const isShown = () => !get("notice").hidden && get("notice").firstElementChild.dataset.word === "full";
  const name = `renonce trial ${location.pathname}`;
  while (isShown()) {
    await pause(3);
    const writing = caches.open(name).then((cache) => cache.put("trial", new Response(new Uint8Array(2 ** 20))));
    const hasRoom = await writing.then(() => true, () => false);
    await caches.delete(name).catch(() => {});
    if (hasRoom && isShown()) notice("room-again");
  }
}
