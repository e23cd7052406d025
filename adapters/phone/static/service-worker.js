// Keeps one version's files, and passes each request for a page to the tab that holds the log.
// The builder puts VERSION, FILES and FILES_GONE above. A new version waits until no tab is
// using the log, so that old and new files never meet.
const SCOPE = registration.scope;
const PAGES = `${SCOPE}app/`;
const CACHE = `${SCOPE} ${VERSION}`;
const SCRIPTS = FILES.filter(({ name }) => name.endsWith(".js"));

async function tellEveryTab(message, transfer = () => []) {
  const all = await clients.matchAll({ includeUncontrolled: true });
  const tabs = all.filter((each) => each.url.startsWith(SCOPE) && !each.url.startsWith(PAGES));
  for (const tab of tabs) tab.postMessage(message, transfer());
}

class Altered extends Error {}

async function download({ source, type, sha256 }, onChunk = () => {}) {
  const response = await fetch(source, { cache: "no-cache" });
  if (!response.ok && response.status !== 404) throw new Error(`${source} answers ${response.status}`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    onChunk(read.value.length);
  }
  const content = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Altered(`${source} is not of this version`);
  return new Response(content, { headers: { "content-type": type } });
}

// Fetches whatever the cache lacks, which any page of the same host can empty.
// Gives "whole", or the name of the words that say why it is not.
async function fill(files = FILES) {
  try {
    const cache = await caches.open(CACHE);
    const held = new Set((await cache.keys()).map(({ url }) => url));
    const missing = files.filter(({ name }) => !held.has(SCOPE + name));
    const total = missing.reduce((sum, file) => sum + file.size, 0);
    let done = 0;
    const advance = (bytes) => tellEveryTab({ progress: (done += bytes) / total });
    await Promise.all(missing.map(async (file) => cache.put(file.name, await download(file, advance))));
    return "whole";
  } catch (error) {
    if (error instanceof Altered) return "altered";
    return error.name === "QuotaExceededError" ? "no-room" : "download-failed";
  }
}

async function install() {
  const state = await fill();
  if (state === "whole") return;
  await tellEveryTab({ failure: state });
  throw new Error(state);
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${SCOPE} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

const filesGone = () =>
  new Response(FILES_GONE, { status: 503, headers: { "content-type": "text/plain; charset=utf-8" } });

async function file(request) {
  const name = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  if (name === "cache-state") return new Response(await fill());
  // Without its scripts the page could not even say what is wrong.
  if (name === "index.html" && (await fill(SCRIPTS)) === "download-failed") return filesGone();
  const kept = await caches.match(SCOPE + name, { cacheName: CACHE });
  if (kept) return kept;
  const listed = FILES.find((file) => file.name === name);
  try {
    return await (listed ? download(listed) : fetch(request));
  } catch (error) {
    // The host has moved on to another version, whose shell will install it before it opens the log.
    if (error instanceof Altered) return fetch(request);
    return filesGone();
  }
}

async function page(request) {
  const address = request.url.slice(PAGES.length - 1).split("#")[0];
  if (request.destination === "document") return Response.redirect(`${SCOPE}#${address}`, 303);
  if (request.method !== "GET" && !request.referrer.startsWith(SCOPE)) return Response.error();
  const asked = {
    address,
    method: request.method,
    headers: Object.fromEntries(request.headers),
    body: new Uint8Array(await request.arrayBuffer()),
    navigating: request.mode === "navigate",
  };
  const { status, headers, body } = await new Promise((resolve) =>
    tellEveryTab({ asked }, () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      return [port2];
    }),
  );
  if (headers.location) return Response.redirect(new URL(headers.location, request.url), status);
  return new Response(body?.length ? body : null, { status, headers });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
addEventListener("message", ({ data }) => data === "take-over" && skipWaiting());
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(PAGES)) event.respondWith(page(request));
  else if (request.url.startsWith(SCOPE)) event.respondWith(file(request));
});
