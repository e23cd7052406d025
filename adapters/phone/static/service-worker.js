// Keeps one version's files, and passes each request for a page to the tab that holds the log.
// The builder puts VERSION and FILES above. A new version waits until every tab has closed,
// so that old and new files never meet.
const SCOPE = registration.scope;
const PAGES = `${SCOPE}app/`;
const CACHE = `${SCOPE} ${VERSION}`;

async function tellEveryTab(message, transfer = () => []) {
  const all = await clients.matchAll({ includeUncontrolled: true });
  const tabs = all.filter((each) => each.url.startsWith(SCOPE) && !each.url.startsWith(PAGES));
  for (const tab of tabs) tab.postMessage(message, transfer());
}

async function install() {
  const cache = await caches.open(CACHE);
  const total = FILES.reduce((sum, file) => sum + file.size, 0);
  let done = 0;

  async function keep({ name, type, sha256 }) {
    const reader = (await fetch(name, { cache: "no-cache" })).body.getReader();
    const chunks = [];
    for (let read; !(read = await reader.read()).done; ) {
      chunks.push(read.value);
      done += read.value.length;
      tellEveryTab({ progress: done / total });
    }
    const content = await new Blob(chunks).arrayBuffer();
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
    if (btoa(String.fromCharCode(...digest)) !== sha256) throw new Error(`${name} is not of this version`);
    await cache.put(name, new Response(content, { headers: { "content-type": type } }));
  }

  await Promise.all(FILES.map(keep));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(`${SCOPE} `) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

async function file(request) {
  const name = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  return (await caches.match(SCOPE + name, { cacheName: CACHE })) ?? fetch(request);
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
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.url.startsWith(PAGES)) event.respondWith(page(request));
  else if (request.url.startsWith(SCOPE)) event.respondWith(file(request));
});
