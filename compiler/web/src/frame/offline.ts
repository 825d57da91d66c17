// The service worker. It answers from its cache, and a new edition of the page replaces the cache whole.
declare const EDITION: string;
declare const KEPT_FILES: string[];

/** TypeScript cannot hold a worker's types beside a page's. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// One host may hold the workshop in several folders.
const FAMILY = `ramrod ${worker.registration.scope} `;
const CACHE = FAMILY + EDITION;

async function fill(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(KEPT_FILES.map((file) => new Request(file, { cache: "reload" })));
  await worker.skipWaiting();
}

async function takeOver(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName: CACHE, ignoreSearch: true });
  // Some hosts redirect index.html, and a browser refuses such an answer for a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
