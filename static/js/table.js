// Keeps a table's page live. The page works without this.
"use strict";

const RETRY_MS = 1500;
const RETRIES_AFTER_FAILURE = 4;
// The server speaks at least every 15 seconds, so this much silence is a dead connection.
const SILENCE_MS = 25000;
const ANSWER_MS = 10000;
// After this long without the push that shows a move, its page asks for itself.
const PUSH_MS = 1500;
const UPLOAD_MS = 180000;
const FADE_MS = 21000;

const table = document.getElementById("table");
let stream, streamTimer, fadeTimer;
// What the open stream has sent: the secret that signs this page's moves, and the latest page.
let ticket, pushed;
let onPush = () => {};
let isGone = false;
let tapsWaiting = 0;
let requests = Promise.resolve();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const inTurn = (job) => (requests = requests.then(job).catch(reportError));

function showConnection(text) {
  const notice = document.getElementById("offline");
  if (notice.textContent !== text) notice.textContent = text;
}

function showOffline() {
  showConnection(tapsWaiting ? "Reconnecting… Your tap will be sent." : "Reconnecting…");
}

// Asks until the server answers. A tap carries a key, so sending it twice counts once.
async function ask(options = {}) {
  for (let failures = 0; ; ) {
    const slow = options.body instanceof FormData ? undefined : setTimeout(showOffline, 2 * RETRY_MS);
    try {
      const signal = AbortSignal.timeout(options.body instanceof FormData ? UPLOAD_MS : ANSWER_MS);
      const headers = { "Table-Live": "1", ...(ticket && { "Table-Ticket": ticket }) };
      const answer = await fetch(location.pathname, { headers, signal, ...options });
      // A 500 may be a fault that would only repeat, so it gets a few tries and no more.
      if (answer.status < 500 || (answer.status === 500 && ++failures > RETRIES_AFTER_FAILURE)) {
        const text = await answer.text();
        showConnection("");
        if (answer.status === 204) return await pushOf(Number(answer.headers.get("Table-Revision")));
        // The old stream may still be drawing for whoever held this device before.
        if (answer.headers.has("Table-New-Session")) listen();
        return { status: answer.status, url: answer.url, text };
      }
    } catch {
      // Offline, or the server is restarting.
    } finally {
      clearTimeout(slow);
    }
    showOffline();
    await pause(RETRY_MS);
  }
}

async function pushOf(revision) {
  const hasCome = () => pushed?.revision >= revision;
  if (!hasCome() && ticket) {
    await Promise.race([pause(PUSH_MS), new Promise((resolve) => (onPush = () => hasCome() && resolve()))]);
  }
  return hasCome() ? pushed : ask();
}

const partOf = (text, selector) => new DOMParser().parseFromString(text, "text/html").querySelector(selector);

function show({ status, url, text }) {
  if (status === 404) return leave();
  if (status === 409) return showToast(text);
  if (status !== 200) return showToast("That did not work. Reload and try again.");
  if (new URL(url).pathname !== location.pathname) return location.replace(url);
  redraw(table, partOf(text, "#table"));
  restoreDrafts();
  setClock();
  clearTimeout(fadeTimer);
  if (table.querySelector("[data-fades]")) fadeTimer = setTimeout(catchUp, FADE_MS);
}

function leave() {
  isGone = true;
  hangUp();
  table.replaceChildren(document.getElementById("gone").content.cloneNode(true));
}

function catchUp() {
  inTurn(async () => isGone || show(await ask()));
}

function hangUp() {
  stream?.close();
  ticket = pushed = undefined;
  clearTimeout(streamTimer);
}

function after(ms, job) {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(job, ms);
}

// Asking for the page finds out if the seat is gone, or has moved on to the next table.
function reconnect() {
  const wait = pushed ? RETRY_MS / 10 : RETRY_MS;
  hangUp();
  catchUp();
  inTurn(() => after(wait, listen));
}

// A browser allows six connections to a site, so a hidden tab gives its own back.
function listen() {
  hangUp();
  if (document.hidden || isGone) return;
  let fragments = [];
  stream = new EventSource(table.dataset.stream);
  stream.onerror = reconnect;
  after(SILENCE_MS, reconnect);
  stream.addEventListener("beat", () => after(SILENCE_MS, reconnect));
  stream.addEventListener("ticket", ({ data }) => (ticket = data));
  stream.addEventListener("page", ({ data }) => {
    after(SILENCE_MS, reconnect);
    const changes = JSON.parse(data);
    const known = fragments.concat(changes.new);
    fragments = changes.order.map((place) => known[place]);
    receive(fragments.join(""));
  });
}

function receive(text) {
  const revision = Number(text.match(/data-revision="(\d+)"/)[1]);
  const page = (pushed = { status: 200, url: location.href, text, revision });
  onPush();
  inTurn(() => page === pushed && revision >= Number(table.dataset.revision) && show(page));
}

document.addEventListener("visibilitychange", () => {
  listen();
  if (document.hidden || isGone) return;
  showConnection("Catching up…");
  catchUp();
});
addEventListener("offline", reconnect);
listen();
