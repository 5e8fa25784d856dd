// Saves the sheet's editor as it is changed, and keeps the "try it" table beside it up to date.
// Both work without this, a page at a time. Needs table-redraw.js.
"use strict";

const TYPING_PAUSE_MS = 900;
const RETRY_MS = 4000;

const editor = document.getElementById("editor");
const preview = document.getElementById("try");
let requests = Promise.resolve();
let typingTimer;
let changes = 0;
let changesSaved = 0;

const inTurn = (job) => (requests = requests.then(job).catch(reportError));
const parsed = (text, id) => new DOMParser().parseFromString(text, "text/html").getElementById(id);

function bodyOf(form, button) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.append(button.name, button.value);
  return body;
}

async function showPreview(form, body) {
  preview.ariaBusy = true;
  try {
    const answer = await fetch(preview.dataset.address, body && { method: "POST", body });
    const fresh = parsed(await answer.text(), "try");
    if (answer.status === 409) return showToast(fresh.querySelector("[role=alert]").textContent);
    for (const tray of preview.querySelectorAll("[popover]:is([open], :popover-open)")) tray.hidePopover();
    redraw(preview, fresh);
    form?.reset();
    preview.querySelector(".preview-bar")?.reset();
  } catch {
    showToast("The preview could not be loaded. Check the connection.");
  } finally {
    preview.ariaBusy = false;
  }
}

preview?.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = bodyOf(event.target, event.submitter);
  if (preview.ariaBusy !== "true") inTurn(() => showPreview(event.target, body));
});
preview?.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes]")) target.closest("[popover]").hidePopover();
});
preview?.addEventListener("change", ({ target }) => {
  if (target.closest(".preview-bar")) target.form.requestSubmit();
  if ("onlyOne" in target.dataset) {
    for (const other of target.closest("fieldset").elements) other.checked &&= other === target;
  }
});
if (preview && !preview.childElementCount) inTurn(() => showPreview());

function setStatus(text) {
  document.getElementById("saving").textContent = text;
}

// The server's answer replaces the form, except for what has been typed since it was sent.
function showSaved(fresh, sent, wasRearranged) {
  const focused = document.activeElement;
  const caret = [focused.selectionStart, focused.selectionEnd];
  const fields = [...editor.querySelectorAll("input:not([type=hidden]), select, textarea")];
  const isTyping = (field) => field === focused && field.type !== "select-one";
  const isNewer = (field) => field.value !== sent.get(field.name)?.replaceAll("\r\n", "\n");
  const kept = fields
    .filter((field) => !wasRearranged && (isTyping(field) || isNewer(field)))
    .map((field) => [field, field.value]);
  redraw(editor, fresh);
  editor.reset();
  for (const [field, value] of kept) field.value = value;
  if (isTyping(focused) && editor.contains(focused)) focused.setSelectionRange?.(...caret);
}

// After a draft is published, saving goes on in the draft that follows it.
function follow(address) {
  if (address === location.pathname) return;
  history.replaceState(null, "", address);
  const play = new URL(preview.dataset.address, location).search;
  preview.dataset.address = `${address.split("/").slice(0, -3).join("/")}/try/${play}`;
}

async function save(pressed) {
  clearTimeout(typingTimer);
  if (!pressed && changes === changesSaved) return;
  const [sent, sentChanges] = [bodyOf(editor, pressed), changes];
  const wasRearranged = /^(up|down|drop|undo)/.test(pressed?.value);
  let answer, fresh;
  try {
    answer = await fetch(editor.getAttribute("action"), { method: "POST", body: sent, keepalive: document.hidden });
    fresh = parsed(await answer.text(), "editor");
  } catch {
    // Offline, or the server is restarting.
  }
  if (answer?.redirected && new URL(answer.url).pathname.endsWith("/sheet/")) {
    changesSaved = changes;
    delete editor.dataset.unsaved;
    const part = location.pathname.split("/").at(-3);
    return location.assign(`${answer.url}#${part}`);
  }
  if (!fresh) {
    setStatus("Not saved. Trying again…");
    typingTimer = setTimeout(() => inTurn(() => save()), RETRY_MS);
    return;
  }
  changesSaved = sentChanges;
  const hadNotice = "unsaved" in editor.dataset;
  showSaved(fresh, sent, wasRearranged);
  follow(editor.getAttribute("action"));
  if (changes > changesSaved) setStatus("Saving…");
  if (!answer.ok && pressed) focusErrors(editor);
  else if (!answer.ok && !hadNotice) showToast("Not saved. The top of the page says why.");
  else if (pressed?.value.startsWith("step:")) editor.querySelector(".steps > :last-child").scrollIntoView({ block: "nearest" });
  if (answer.ok) inTurn(() => changes > changesSaved || showPreview());
}

function changed(delay) {
  changes += 1;
  setStatus("Saving…");
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => inTurn(() => save()), delay);
}

editor?.addEventListener("input", ({ target }) => changed(target.type === "select-one" ? 0 : TYPING_PAUSE_MS));
editor?.addEventListener("change", () => changed(0));
editor?.addEventListener("submit", (event) => {
  event.preventDefault();
  // A second tap would name a step by a number that the first has just changed.
  if (editor.classList.contains("arranging")) return;
  const { name, value } = event.submitter ?? {};
  editor.classList.add("arranging");
  changes += 1;
  setStatus("Saving…");
  inTurn(() => save({ name, value: value ?? "" }).finally(() => editor.classList.remove("arranging")));
});
editor?.addEventListener("click", ({ target }) => {
  if ("discards" in target.dataset) delete editor.dataset.unsaved;
});
// iOS never asks before leaving a page, so what is typed goes now and not after the pause.
document.addEventListener("visibilitychange", () => document.hidden && editor && inTurn(() => save()));
addEventListener("beforeunload", (event) => {
  if (changes > changesSaved || (editor && "unsaved" in editor.dataset)) event.preventDefault();
});
