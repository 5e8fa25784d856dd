// Shows what waits on this device, keeps trying to send it, and lets a refused entry be mended.
"use strict";

const waiting = (() => {
  const settings = document.querySelector("meta[name=outbox]").dataset;
  const { account } = settings;
  // A page that is handed from tester to tester shows no entry of the phone's owner.
  const isHandedOn = Boolean(account) && "testers" in settings;
  const FIRST_RETRY_MS = 3000;
  const LAST_RETRY_MS = 30_000;
  const NO_SIGNAL = "Correcting it needs a connection. It stays on this device.";
  const listeners = [];
  const known = new Map();
  // The entry that a form on this page holds just now, and the one whose outcome it awaits.
  const inForm = { held: null, awaited: null };
  let box, drawn, retry, signedInAs, sentHere = 0, retryMs = FIRST_RETRY_MS;

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children.filter(Boolean));
    return element;
  }

  const button = (label, onclick, kind = "") => make("button", { type: "button", className: `button ${kind}`, onclick }, label);
  const counted = (count) => `${count} ${count === 1 ? "entry" : "entries"}`;
  const signInLink = () => make("a", { className: "button", href: `/sign-in/?next=${encodeURIComponent(location.pathname)}` }, "Sign in to send");
  const isSignedOut = () => Boolean(account) && signedInAs !== undefined && signedInAs !== account;

  // A tab that was left open must not show its entries to whoever has signed in since.
  async function mine() {
    const own = signedInAs && signedInAs !== account ? "" : account;
    return (await outbox.all()).filter((entry) => ["", own].includes(entry.account));
  }

  function told(entry, result) {
    if (result.outcome === "saved" && known.delete(entry.id) && entry.id !== inForm.held) sentHere++;
    listeners.forEach((listener) => listener(entry, result));
  }

  // Another tab, or the service worker, may have got there first.
  async function catchUp() {
    const stored = await outbox.all();
    for (const entry of [...known.values()]) {
      const now = stored.find(({ id }) => id === entry.id);
      const receipt = !now && (await outbox.receiptOf(entry));
      if (receipt) told(entry, { outcome: "saved", address: receipt.address, isRepeat: true });
      else if (now?.refusal) told(entry, now.refusal);
    }
  }

  async function send(unstored) {
    clearTimeout(retry);
    const { isDone, from } = await outbox.send({ unstored, told, isAttended: ({ id }) => id === inForm.awaited });
    if (from) signedInAs = from.account;
    await catchUp();
    await draw();
    clearTimeout(retry);
    if (isDone) return (retryMs = FIRST_RETRY_MS);
    retry = setTimeout(send, retryMs);
    retryMs = Math.min(retryMs * 1.5, LAST_RETRY_MS);
    // Where browsers can, they go on trying after the page is closed.
    if (!from) navigator.serviceWorker?.getRegistration().then((worker) => worker?.sync?.register("outbox")).catch(() => null);
  }

  function fileList(files) {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(outbox.fileOf(file));
    return transfer.files;
  }

  // The site draws the form again, as it was filled in, with its errors marked.
  async function correct(entry, files) {
    const from = await outbox.sender();
    if (!from) return showToast(NO_SIGNAL), false;
    files ??= await outbox.filesOf(entry);
    const form = make("form", { method: "post", enctype: "multipart/form-data", action: entry.address, hidden: true });
    for (const [name, value] of outbox.fieldsOf(entry, from.token)) form.append(make("input", { type: "hidden", name, value }));
    if (files.length) form.append(make("input", { type: "file", multiple: true, name: files[0].field, files: fileList(files) }));
    document.body.appendChild(form).submit();
    return true;
  }

  async function sendAgain(entry, changes) {
    await outbox.amend(entry, { refusal: null, ...changes });
    await draw();
    await send();
  }

  // What stood in its way may have gone, so it is tried once more first.
  async function mend(entry) {
    await sendAgain(entry, { isInForm: false });
    const now = await outbox.find(entry.id);
    if (now?.refusal?.hasForm) correct(now);
    else if (now && !now.refusal) showToast(NO_SIGNAL);
  }

  // Whatever became of the game, the words and photos can still go in the notebook.
  async function keepAsNote(entry) {
    const lines = entry.lines.map(([label, value]) => `${label}: ${value}`);
    const files = (await outbox.filesOf(entry)).map((file) => ({ ...file, field: "uploads" }));
    const fields = [["text", [entry.title, ...lines].join("\n")]];
    await outbox.put({ ...entry, kind: "note", address: settings.jot, fields, after: "" }, files);
    sendAgain(entry);
  }

  async function discard(entry) {
    if (!confirm(`Discard “${entry.title}”? It has not been saved anywhere else.`)) return;
    await outbox.remove(entry);
    send();
  }

  function itemOf(entry, _, entries) {
    const { refusal, kind } = entry;
    const when = new Date(entry.at).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
    const photos = entry.photos ? `${entry.photos} photo${entry.photos > 1 ? "s" : ""}` : "";
    const lines = entry.lines.flatMap(([label, value]) => [make("dt", {}, label), make("dd", { className: "typed" }, value)]);
    // Answers are shown only once they need their author, so the next tester cannot read them.
    const isOpen = refusal || kind !== "response";
    const actions = [
      refusal?.hasForm && button("Correct", () => mend(entry), "primary"),
      refusal && !refusal.hasForm && button("Send again", () => sendAgain(entry)),
      refusal && !refusal.hasForm && entry.account && button("Keep as a note", () => keepAsNote(entry)),
      (isOpen || entry.account) && button("Discard", () => discard(entry), "quiet danger"),
    ];
    return make(
      "li",
      { className: "stack tight" },
      make("div", {}, make("strong", {}, entry.title), make("p", { className: "muted small" }, [when, entry.gist, photos].filter(Boolean).join(" · "))),
      refusal && make("p", { className: "field-error" }, `Not accepted. ${refusal.reason}`),
      !refusal && entry.delay && make("p", { className: "small" }, entry.delay),
      make(
        "div",
        { className: "row" },
        isOpen && lines.length && make("details", {}, make("summary", {}, "What was entered"), make("dl", { className: "facts" }, ...lines)),
        !isOpen && make("span", { className: "muted small grow" }, entries.some(({ id }) => id === entry.after) ? "Goes after its play." : "Hidden until it is sent."),
        ...actions,
      ),
    );
  }

  function headline(entries) {
    const refused = entries.filter((entry) => entry.refusal).length;
    const rest = entries.length - refused;
    const parts = [rest && `${counted(rest)} waiting on this device`, refused && `${counted(refused)} to correct or discard`];
    return parts.filter(Boolean).join(", ");
  }

  async function draw() {
    const entries = (await mine()).filter(({ id }) => id !== inForm.held);
    for (const entry of entries) known.set(entry.id, entry);
    const state = JSON.stringify([entries.map(({ id, refusal, delay }) => [id, refusal, delay]), sentHere, isSignedOut()]);
    if (state === drawn) return;
    drawn = state;
    const isRefused = entries.some((entry) => entry.refusal);
    const open = box?.querySelector("details")?.open || isRefused;
    box?.remove();
    if (!entries.length && !sentHere) return;
    box = make("section", { id: "outbox", className: `notice ${isRefused ? "error" : entries.length ? "warning" : "success"}` });
    box.setAttribute("aria-label", "Entries on this device");
    const title = make("strong", {}, entries.length ? headline(entries) : `${counted(sentHere)} sent. Nothing is waiting.`);
    title.setAttribute("role", "status");
    if (!entries.length || isHandedOn) box.append(title);
    else {
      const list = make("ul", { className: "list" }, ...entries.map(itemOf));
      const foot = make("div", { className: "row" }, button("Send now", () => sendNow()), make("span", { className: "small muted" }, "They go by themselves when there is a signal and this site is open."));
      box.append(make("details", { open }, make("summary", {}, title), list, entries.some((entry) => !entry.refusal) && foot));
      if (isSignedOut()) box.append(signInLink());
    }
    document.getElementById("main").prepend(box);
  }

  async function sendNow() {
    showToast("Sending…");
    await send();
    showToast((await mine()).some((entry) => !entry.refusal) ? "Not sent yet. It stays on this device." : "");
  }

  addEventListener("online", () => send());
  document.addEventListener("visibilitychange", () => document.hidden || send());
  // After the page's other scripts, one of which may hold an entry in its form.
  document.addEventListener("DOMContentLoaded", () => draw().then(() => send()));

  return { settings, inForm, known, listeners, make, button, counted, fileList, mine, send, draw, correct };
})();
