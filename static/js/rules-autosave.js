// Saves the rules as they are typed. Each save names the text that it was edited from (`base`),
// so that the server can merge it with what others have saved since.
"use strict";

const editor = document.getElementById("rules-editor");
const rulesBox = editor.elements.rules;

/** Posts fields and gives the JSON answer. An error whose `refused` is set is not worth retrying. */
async function postFromEditor(address, fields) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", editor.elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const options = { method: "POST", body, headers: { "HX-Request": "true" } };
  const answer = await fetch(address, options).catch(() => null);
  if (answer?.ok) return answer.json();
  if (answer?.status === 503 && answer.headers.get("Content-Type").startsWith("text/plain")) {
    throw new Error(await answer.text());
  }
  if (!answer || answer.status === 408 || answer.status >= 500) throw new Error("No connection to the site.");
  const reason =
    answer.status === 409
      ? await answer.text()
      : "You are signed out, or this draft is gone. Copy your text, then reload.";
  throw Object.assign(new Error(reason), { refused: true });
}

{
  const PAUSE_MS = 700;
  const RETRY_MS = 4000;
  const base = editor.elements.base;
  const status = document.getElementById("save-status");
  const clashes = document.getElementById("clashes");
  const unsaved = document.getElementById("unsaved");
  const backupKey = `unsaved-rules-${editor.dataset.draft}`;
  let timer;
  let saving = Promise.resolve();
  // A save whose answer never came. It may have been stored, so it is sent again before any other.
  let unanswered = null;

  const isDirty = () => rulesBox.value !== base.value;
  const isClashing = () => clashes.children.length > 0;

  function show(state, text) {
    status.dataset.state = state;
    if (status.textContent !== text) status.textContent = text;
  }

  function withStorage(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // Storage can be full or switched off; saving works without it.
    }
  }

  function keepBackup() {
    const backup = JSON.stringify({ base: base.value, rules: rulesBox.value });
    if (!unsaved.hidden) return;
    withStorage((store) => (isDirty() ? store.setItem(backupKey, backup) : store.removeItem(backupKey)));
  }

  /** Shows merged text, with the cursor still between the same words. */
  function replaceText(text) {
    const { value, selectionStart, scrollTop } = rulesBox;
    const before = value.slice(Math.max(0, selectionStart - 30), selectionStart);
    let cursor = selectionStart;
    if (!text.startsWith(value.slice(0, selectionStart))) {
      const fromEnd = selectionStart + text.length - value.length;
      const found = text.lastIndexOf(before, Math.max(selectionStart, fromEnd));
      const sameEnd = text.endsWith(value.slice(selectionStart));
      cursor = sameEnd || found < 0 ? Math.max(0, fromEnd) : found + before.length;
    }
    rulesBox.value = text;
    rulesBox.setSelectionRange(cursor, cursor);
    rulesBox.scrollTop = scrollTop;
  }

  function accept(sent, answer) {
    editor.action = answer.edit_rules;
    editor.dataset.done = answer.version_rules;
    if (answer.notice) {
      history.replaceState(null, "", answer.edit_rules);
      showToast(answer.notice);
    }
    clashes.innerHTML = answer.clashes ?? "";
    if (answer.clashes) {
      clashes.scrollIntoView({ block: "nearest" });
      return show("failed", "Not saved: choose above");
    }
    document.getElementById("preview").innerHTML = answer.preview;
    // If typing went on meanwhile, the next save merges others' edits in again.
    if (rulesBox.value === sent.rules && answer.rules !== sent.rules) {
      replaceText(answer.rules);
      base.value = answer.rules;
      if (!sent.keep) showToast("Edits made elsewhere were merged in.");
    } else {
      base.value = sent.rules;
    }
    if (isDirty()) saveSoon(PAUSE_MS);
    else show("saved", "Saved");
  }

  async function send(choice) {
    const sent = unanswered ?? { base: base.value, rules: rulesBox.value, ...choice };
    if (!unanswered) show("saving", "Saving…");
    try {
      const answer = await postFromEditor(editor.action, sent);
      unanswered = null;
      accept(sent, answer);
    } catch (error) {
      unanswered = error.refused ? null : sent;
      show("failed", `Not saved. ${error.message}${error.refused ? "" : " Trying again…"}`);
      if (!error.refused) timer = setTimeout(save, RETRY_MS);
    }
    keepBackup();
  }

  /** Saves take turns. */
  function save(choice) {
    clearTimeout(timer);
    saving = saving.then(async () => {
      if (choice || unanswered || isDirty()) await send(choice);
      else if (!isClashing()) show("saved", "Saved");
    });
    return saving;
  }

  function saveSoon(delay) {
    clearTimeout(timer);
    if (status.dataset.state !== "failed") show("saving", "Saving…");
    timer = setTimeout(save, delay);
  }

  async function leaveFor(address) {
    await save();
    if (isDirty() && status.dataset.state !== "failed") await save();
    if (isDirty()) showToast("Your latest edits are not saved yet.");
    else location.assign(address());
  }

  rulesBox.addEventListener("input", () => {
    keepBackup();
    saveSoon(PAUSE_MS);
  });

  editor.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name !== "keep") return leaveFor(() => editor.dataset.done);
    const choice = { keep: event.submitter.value, seen: editor.elements.seen.value };
    // The choice rewrites the clashing lines, so they must not be typed in until it has.
    rulesBox.readOnly = true;
    save(choice).then(() => {
      rulesBox.readOnly = false;
      rulesBox.focus();
    });
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || link.hash || elsewhere || !isDirty() || status.dataset.state === "failed") return;
    event.preventDefault();
    leaveFor(() => link.href);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  });

  document.addEventListener("visibilitychange", () => save());
  window.addEventListener("beforeunload", (event) => isDirty() && event.preventDefault());

  const backup = withStorage((store) => JSON.parse(store.getItem(backupKey)));
  unsaved.hidden = !backup || backup.rules === rulesBox.value;
  unsaved.addEventListener("click", async ({ target }) => {
    if (!target.closest("button")) return;
    if (target.closest("[data-restore]")) {
      await save();
      if (isDirty()) return showToast("Your latest edits are not saved yet.");
      base.value = backup.base;
      rulesBox.value = backup.rules;
    }
    unsaved.hidden = true;
    keepBackup();
    save();
  });

  if (isDirty()) show("failed", "Not saved");
}
