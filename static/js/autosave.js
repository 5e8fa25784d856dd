// Saves a long text as it is typed. Each save names the text that it was edited from (`base`),
// so that the server can merge it with what others have saved since.
"use strict";

/** Posts fields and gives the JSON answer. An error whose `refused` is set is not worth retrying. */
async function postFromEditor(address, fields) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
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

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage can be full or switched off; saving works without it.
  }
}

/**
 * `onSaved(answer, sent)` follows each stored save, and `onReplaced(answer)` each change that does
 * not come from typing. `fields()` go with every save. Gives `save(extra)`, where `extra()` makes more fields to send.
 */
function autosave(box, { backupKey, onSaved, onReplaced = () => {}, fields = () => ({}) }) {
  const PAUSE_MS = 700;
  const RETRY_MS = 4000;
  const form = box.form;
  const base = form.elements.base;
  const status = document.getElementById("save-status");
  const clashes = document.getElementById("clashes");
  const unsaved = document.getElementById("unsaved");
  let timer;
  let saving = Promise.resolve();
  // A save whose answer never came. It may have been stored, so it is sent again before any other.
  let unanswered = null;

  const isDirty = () => box.value !== base.value;
  const isClashing = () => clashes.children.length > 0;

  function show(state, text) {
    status.dataset.state = state;
    if (status.textContent !== text) status.textContent = text;
  }

  function keepBackup() {
    const backup = JSON.stringify({ base: base.value, [box.name]: box.value });
    if (!unsaved.hidden) return;
    withStorage((store) => (isDirty() ? store.setItem(backupKey, backup) : store.removeItem(backupKey)));
  }

  /** Shows merged text, with the cursor still between the same words. */
  function replaceText(text) {
    const { value, selectionStart, scrollTop } = box;
    const before = value.slice(Math.max(0, selectionStart - 30), selectionStart);
    let cursor = selectionStart;
    if (!text.startsWith(value.slice(0, selectionStart))) {
      const fromEnd = selectionStart + text.length - value.length;
      const found = text.lastIndexOf(before, Math.max(selectionStart, fromEnd));
      const sameEnd = text.endsWith(value.slice(selectionStart));
      cursor = sameEnd || found < 0 ? Math.max(0, fromEnd) : found + before.length;
    }
    box.value = text;
    box.setSelectionRange(cursor, cursor);
    box.scrollTop = scrollTop;
  }

  function accept(sent, answer) {
    const [mine, stored] = [sent[box.name], answer[box.name]];
    if (answer.notice) showToast(answer.notice);
    clashes.innerHTML = answer.clashes ?? "";
    if (answer.clashes) {
      onSaved(answer, sent);
      clashes.scrollIntoView({ block: "nearest" });
      return show("failed", "Not saved: choose above");
    }
    // If typing went on meanwhile, the next save merges others' edits in again.
    if (box.value === mine && stored !== mine) {
      replaceText(stored);
      base.value = stored;
      onReplaced(answer);
      if (!sent.keep && !answer.done) showToast("Edits made elsewhere were merged in.");
    } else {
      base.value = mine;
    }
    onSaved(answer, sent);
    if (isDirty()) saveSoon(PAUSE_MS);
    else show("saved", "Saved");
  }

  /** Gives the answer, if one came. */
  async function send(extra) {
    const sent = unanswered ?? { ...extra?.(), ...fields(), base: base.value, [box.name]: box.value };
    if (!unanswered) show("saving", "Saving…");
    try {
      const answer = await postFromEditor(form.action, sent);
      unanswered = null;
      accept(sent, answer);
      return answer;
    } catch (error) {
      unanswered = error.refused ? null : sent;
      show("failed", `Not saved. ${error.message}${error.refused ? "" : " Trying again…"}`);
      if (!error.refused) timer = setTimeout(save, RETRY_MS);
      return null;
    } finally {
      keepBackup();
    }
  }

  /** Saves take turns. */
  function save(extra) {
    clearTimeout(timer);
    saving = saving.then(async () => {
      if (extra && unanswered && !(await send())) return null;
      if (extra || unanswered || isDirty()) return send(extra);
      if (!isClashing()) show("saved", "Saved");
      return null;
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

  box.addEventListener("input", () => {
    keepBackup();
    saveSoon(PAUSE_MS);
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name !== "keep") return form.dataset.done ? leaveFor(() => form.dataset.done) : save();
    const choice = { keep: event.submitter.value, seen: form.elements.seen.value };
    // The choice rewrites the clashing lines, so they must not be typed in until it has.
    box.readOnly = true;
    save(() => choice).then(() => {
      box.readOnly = false;
      box.focus();
    });
  });

  // On the window, so that a link which a script has taken over is left alone.
  window.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target || event.defaultPrevented;
    const isWaiting = status.dataset.state === "saving";
    if (!link || (link.hash && link.pathname === location.pathname) || elsewhere || !isWaiting) return;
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
  unsaved.hidden = !backup || backup[box.name] === box.value;
  // Or a reload would scroll past the offer.
  if (!unsaved.hidden) addEventListener("pageshow", () => setTimeout(() => unsaved.scrollIntoView({ block: "center" })));
  unsaved.addEventListener("click", async ({ target }) => {
    if (!target.closest("button")) return;
    if (target.closest("[data-restore]")) {
      await save();
      if (isDirty()) return showToast("Your latest edits are not saved yet.");
      base.value = backup.base;
      box.value = backup[box.name];
      onReplaced({});
    }
    unsaved.hidden = true;
    keepBackup();
    save();
  });

  if (isDirty()) show("failed", "Not saved");
  return save;
}
