// Keeps a table's page live, and sends its forms without leaving it. The page works without this.
"use strict";

const RETRY_MS = 1500;
// The server speaks at least every 15 seconds, so this much silence is a dead connection.
const SILENCE_MS = 40000;
const ANSWER_MS = 10000;

const table = document.getElementById("table");
let stream, streamTimer, clockZero;
let isMoving = false;
let isGone = false;
let requests = Promise.resolve();

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const inTurn = (job) => (requests = requests.then(job).catch(reportError));
const showOffline = (is) => (document.getElementById("offline").hidden = !is);

// Asks until the server answers. A move carries a key, so sending it twice counts once.
async function ask(options = {}) {
  for (;;) {
    try {
      const signal = AbortSignal.timeout(ANSWER_MS);
      const answer = await fetch(location.pathname, { headers: { "Table-Live": "1" }, signal, ...options });
      if (answer.status < 502) {
        const text = await answer.text();
        showOffline(false);
        return { status: answer.status, url: answer.url, text };
      }
    } catch {
      // Offline, or the server is restarting.
    }
    showOffline(true);
    await pause(RETRY_MS);
  }
}

function show({ status, url, text }) {
  if (status === 404) return leave();
  if (status === 409) return showToast(text);
  if (status !== 200) return showToast("That did not work. Reload and try again.");
  if (new URL(url).pathname !== location.pathname) return location.replace(url);
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("table");
  redraw(table, fresh);
  setClock();
}

function leave() {
  isGone = true;
  hangUp();
  table.replaceChildren(document.getElementById("gone").content.cloneNode(true));
}

function catchUp(revision = Infinity) {
  inTurn(async () => {
    if (!isGone && revision > Number(table.dataset.revision)) show(await ask());
  });
}

function hangUp() {
  stream?.close();
  clearTimeout(streamTimer);
}

function listenAgainAfter(ms) {
  clearTimeout(streamTimer);
  streamTimer = setTimeout(listen, ms);
}

// A browser allows six connections to a site, so a hidden tab gives its own back.
function listen() {
  hangUp();
  if (document.hidden || isGone) return;
  stream = new EventSource(table.dataset.stream);
  listenAgainAfter(SILENCE_MS);
  stream.onmessage = ({ data }) => {
    listenAgainAfter(SILENCE_MS);
    catchUp(Number(data));
  };
  stream.onerror = () => {
    hangUp();
    // Asking for the page also wakes the bots after a restart, and finds out if the seat is gone.
    catchUp();
    inTurn(() => listenAgainAfter(RETRY_MS));
  };
}

async function send(form, body, button) {
  const answer = await ask({ method: "POST", body });
  if (answer.status === 200 && !("keepsValues" in form.dataset)) {
    form.reset();
    const tray = form.closest("#more-moves:popover-open") ?? form.closest(":popover-open");
    if (!button?.hasAttribute("data-stays-open")) tray?.hidePopover();
  }
  show(answer);
  if (answer.status === 200) showAsSaved(form, body);
  if (answer.status === 409) show(await ask());
}

// A box that was typed in keeps its own text through a redraw, even when its seat was emptied.
function showAsSaved(form, sent) {
  for (const box of form.querySelectorAll("[data-saves]")) {
    if (box.value === sent.get(box.name)) box.value = box.defaultValue;
  }
}

table.addEventListener("submit", (event) => {
  // With real dice, the answer may be a page that asks what they showed.
  if ("wholePages" in table.dataset) return;
  event.preventDefault();
  const { target: form, submitter: button } = event;
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  if (body.has("key") && isMoving) return;
  isMoving = body.has("key");
  table.parentElement.classList.toggle("sending", isMoving);
  inTurn(() =>
    send(form, body, button).finally(() => {
      isMoving = false;
      table.parentElement.classList.remove("sending");
    }),
  );
});

table.addEventListener("click", (event) => {
  const { target } = event;
  // The second half of a double tap would press whatever has just taken the button's place.
  if (event.detail > 1 && target.closest(".dock button")) event.preventDefault();
  if (target.closest("[data-closes]")) target.closest("[popover]").hidePopover();
  if (target.closest(".menu-items button")) target.closest("details").open = false;
  if (target.dataset.sends) tapMark(target, event);
});

function tapMark(mark, { clientX, clientY }) {
  const form = document.getElementById(mark.dataset.sends);
  const spot = form.querySelector("[data-spot]");
  if (spot) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(mark.getScreenCTM().inverse());
    spot.value = `${Math.round(x)},${Math.round(y)}`;
  }
  form.requestSubmit();
}

table.addEventListener("change", ({ target }) => {
  if ("saves" in target.dataset && !("wholePages" in table.dataset)) target.form.requestSubmit();
  if ("onlyOne" in target.dataset) {
    for (const other of target.closest("fieldset").elements) other.checked &&= other === target;
  }
});

function setClock() {
  clockZero = Date.now() - 1000 * table.querySelector("[data-seconds]")?.dataset.seconds;
}

function tick() {
  const clock = table.querySelector("[data-seconds]");
  if (!clock) return;
  const seconds = Math.floor((Date.now() - clockZero) / 1000);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  clock.textContent = `${lead}:${two(seconds)}`;
}

document.addEventListener("visibilitychange", () => {
  listen();
  if (!document.hidden) catchUp();
});
setClock();
setInterval(tick, 500);
listen();
