// The service worker: keeps the copies that /offline-contents/ lists, and serves them when the site
// does not answer. It leaves scripts' own requests alone, so tables' streams never pass through it.
"use strict";

const HOME = "/offline/";
// Stored last in a cache, so one that has it is whole.
const INDEX = "/offline-contents/";
const IN_A_COPY = /^\/games\/[^/]+\/offline\//;
// A stamp does not cover every detail, such as the cards' looks or the form's questions.
const FRESH_MS = 10 * 60 * 1000;
const QUIET_MS = 2500;
const PING_MS = 5000;
const COPYING_MS = 60_000;
const AT_ONCE = 3;
const ANY_VARIANT = { ignoreVary: true };

const ours = async () => (await caches.keys()).filter((name) => name.startsWith("designlab "));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Newest first.
async function wholeCopies() {
  const indexes = await Promise.all((await ours()).map(async (cacheName) => (await caches.match(INDEX, { cacheName }))?.json()));
  return indexes.filter(Boolean).sort((a, b) => b.at - a.at);
}

async function pageAt(address) {
  for (const { cacheName } of await wholeCopies()) {
    const page = await caches.match(address, { cacheName, ...ANY_VARIANT });
    if (page) return page;
  }
  return null;
}

// Copying

async function fetchWhole(address) {
  const answer = await fetchWithin(COPYING_MS, address);
  if (answer.status === 404) return null;
  if (!answer.ok || answer.redirected) throw new Error(`${address} gave ${answer.status}`);
  return answer;
}

const linksIn = (html) => [...html.matchAll(/ (?:src|href)="(\/[^"#]*)/g)].map(([, address]) => address.replaceAll("&amp;", "&"));

async function makeCopy(wanted, account) {
  const index = { ...wanted, account, at: Date.now(), cacheName: `designlab ${account} ${wanted.start} ${Date.now()}` };
  const cache = await caches.open(index.cacheName);
  const [pages, files] = [new Set([wanted.start]), new Set()];
  for (const address of pages) {
    const page = await fetchWhole(address);
    if (!page && address !== wanted.start) continue;
    const html = await page.clone().text();
    if (!html.includes(` data-account="${account}"`)) throw new Error("Someone else has signed in.");
    await cache.put(address, page);
    for (const link of linksIn(html)) {
      if (link.startsWith(wanted.start)) pages.add(link);
      else if (wanted.files.some((folder) => link.startsWith(folder))) files.add(link);
    }
  }
  // A file's name changes with its bytes, so one that an older or unfinished copy has will do.
  const left = files.values();
  const copyFiles = async () => {
    for (const address of left) {
      const file = (await caches.match(address, ANY_VARIANT)) ?? (await fetchWhole(address));
      if (file) await cache.put(address, file);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, copyFiles));
  await cache.put(INDEX, new Response(JSON.stringify(index)));
  return index;
}

async function removeCaches(isUnwanted) {
  await Promise.all((await ours()).filter(isUnwanted).map((name) => caches.delete(name)));
}

async function refresh(isForced) {
  const { account, copies } = await (await fetchWithin(PING_MS * 2, INDEX)).json();
  const isOf = (name, { start }) => name.startsWith(`designlab ${account} ${start} `);
  await removeCaches((name) => !copies.some((wanted) => isOf(name, wanted)));
  const held = await wholeCopies();
  for (const wanted of copies) {
    const have = held.find(({ start }) => start === wanted.start);
    if (!isForced && have?.stamp === wanted.stamp && Math.abs(Date.now() - have.at) < FRESH_MS) continue;
    // The copy that it has stays until the new one is whole.
    const made = await makeCopy(wanted, account).catch(() => null);
    if (made) await removeCaches((name) => isOf(name, wanted) && name !== made.cacheName);
  }
}

async function report(isBusy) {
  const copies = Object.fromEntries((await wholeCopies()).reverse().map(({ start, at }) => [start, at]));
  for (const page of await clients.matchAll({ includeUncontrolled: true })) page.postMessage({ copies, isBusy });
}

// One at a time, and at most one more in line, however many pages ask.
let refreshing = Promise.resolve();
let inLine = null;

function refreshInTurn(isForced) {
  if (inLine) inLine.isForced ||= isForced;
  else {
    const turn = (inLine = { isForced });
    refreshing = refreshing.then(() => ((inLine = null), refresh(turn.isForced))).catch(() => null);
  }
  return refreshing;
}

// Serving

// A slow page is waited for, as long as the site still answers a small request.
function unlessSilent(answer) {
  let isSettled = false;
  const watch = async () => {
    for (await pause(QUIET_MS); !isSettled; await pause(QUIET_MS)) {
      await fetchWithin(PING_MS, "/manifest.webmanifest", { method: "HEAD" });
    }
    return answer;
  };
  return Promise.race([answer.finally(() => (isSettled = true)), watch()]);
}

async function copyFor({ method, url }) {
  const { pathname } = new URL(url);
  const copy = method === "GET" && (await wholeCopies()).map(({ standsFor }) => standsFor[pathname]).find(Boolean);
  return copy ? Response.redirect(copy) : null;
}

function lastResort() {
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>No connection</title>
    <h1>No connection</h1><p>Designlab cannot be reached, and this device holds no games. Reload when there is a signal.</p>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

async function navigate(request) {
  const isRead = request.method === "GET";
  const kept = isRead && IN_A_COPY.test(new URL(request.url).pathname) && (await pageAt(request.url));
  if (kept) return kept;
  try {
    // A form that is on its way may yet be saved, so it is never given up on.
    const answer = await (isRead ? unlessSilent(fetch(request)) : fetch(request));
    // A proxy answers so for a site that is down.
    return ([502, 504].includes(answer.status) && ((await copyFor(request)) ?? (await pageAt(HOME)))) || answer;
  } catch {
    return (await copyFor(request)) ?? (await pageAt(HOME)) ?? lastResort();
  }
}

addEventListener("fetch", (event) => {
  const { request } = event;
  if (new URL(request.url).origin !== location.origin) return;
  if (request.mode === "navigate") {
    // Some versions of Safari lose the files of a form that passes through a worker.
    const hasFiles = request.headers.get("Content-Type")?.startsWith("multipart/");
    if (!hasFiles || !navigator.onLine) event.respondWith(navigate(request));
  } else if (["style", "script", "image"].includes(request.destination)) {
    event.respondWith(caches.match(request, ANY_VARIANT).then((file) => file ?? fetch(request)));
  }
});

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(report(true).then(() => refreshInTurn(event.data.isForced)).then(() => report(false))));

// Failing asks the browser to wake the worker again later.
addEventListener("sync", (event) => event.waitUntil(outbox.send().then(({ isDone }) => isDone || Promise.reject(new Error("Entries still wait.")))));
