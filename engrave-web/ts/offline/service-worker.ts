/**
 * Keeps the studio's files, so that it opens with no network. The network is always asked first, so a visitor who has
 * one never gets an old studio.
 */

/** The studio's files, from this script's folder, and a hash of them all. The build gives both. */
declare const STUDIO_FILES: string[];
declare const STUDIO_HASH: string;

/** What is used here of a service worker's events and of its scope, which the types of a page lack. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const clients: { claim(): Promise<void> };
declare function skipWaiting(): Promise<void>;

/** Two copies of the site on one host each have their own caches. */
const PREFIX = `engrave ${location.pathname} `;
const CACHE = PREFIX + STUDIO_HASH;
const ADDRESSES = new Set(STUDIO_FILES.map((file) => new URL(file, location.href).href));

function on(type: string, listener: (event: WorkerEvent) => void): void {
  addEventListener(type, listener as EventListener);
}

async function keepFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([...ADDRESSES].map((address) => new Request(address, { cache: "no-cache", priority: "low" })));
  await skipWaiting();
}

async function dropOlderFiles(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

on("install", (event) => {
  event.waitUntil(keepFiles());
});

on("activate", (event) => {
  event.waitUntil(dropOlderFiles());
});

on("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (!ADDRESSES.has(address)) return;
  const kept = async (): Promise<Response> => (await caches.match(address, { cacheName: CACHE })) ?? Response.error();
  event.respondWith(fetch(event.request).catch(kept));
});

export {};
