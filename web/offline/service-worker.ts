// Keeps the site working offline. All files of a release are in a folder named after their content, so no
// address ever changes its meaning, and no cache can mix two releases. Only the page itself is ever replaced.

export {};

declare const self: ServiceWorkerGlobalScope;
/** Filled in by the build. */
declare const RELEASE: { folder: string; files: string[]; page: string };

/** How long a bad connection may delay the start. */
const PATIENCE_MS = 3000;

const site = self.registration.scope;
/** The address of the release's folder also names its cache, and the lock that its open tabs hold. */
const release = `${site}${RELEASE.folder}/`;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim().then(dropUnusedReleases)));
self.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (mode === "navigate" && [site, `${site}index.html`].includes(url.replace(/[?#].*/, ""))) {
    event.respondWith(latestPage(url));
    event.waitUntil(dropUnusedReleases());
  } else if (method === "GET" && mode !== "navigate") {
    // Every cache is searched, since the tab may be from an earlier release.
    const cached = caches.match(url, { ignoreVary: true }).catch(() => undefined);
    event.respondWith(cached.then((response) => response ?? fetch(event.request)));
  }
});

/** If any file is missing, this fails and the earlier release stays in charge. */
async function install(): Promise<void> {
  const cache = await caches.open(release);
  await cache.addAll(RELEASE.files.map((file) => release + file));
  await self.skipWaiting();
}

async function latestPage(url: string): Promise<Response> {
  const fetched = fetch(url, { cache: "no-cache", redirect: "manual" }).catch(() => undefined);
  const givenUp = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const latest = await Promise.race([fetched, givenUp]);
  if (latest?.ok || latest?.type === "opaqueredirect") return latest;
  return new Response(RELEASE.page, { headers: { "content-type": "text/html; charset=utf-8" } });
}

async function dropUnusedReleases(): Promise<void> {
  const { installing, waiting } = self.registration;
  const names = await caches.keys();
  if (installing || waiting) return;
  const isRelease = (name: string) => name.startsWith(site) && /^\w+\/$/.test(name.slice(site.length));
  for (const name of names.filter((name) => isRelease(name) && name !== release)) {
    await navigator.locks.request(name, { ifAvailable: true }, (isUnused) => isUnused && caches.delete(name));
  }
}
