// Keeps a review on the server as it is written. It builds on autosave.js.
// Each save carries what the page last knew to be stored, so the server merges in other devices.
// What the site has not taken yet is kept in the browser, and put back when the review is next opened.
"use strict";

(() => {
  const PAUSE_MS = 900;
  const RETRY_MS = 4000;
  const form = document.getElementById("review-form");
  const opened = form.elements.opened_with;
  const status = document.getElementById("review-status");
  let timer;
  let saving = Promise.resolve();
  // A save whose answer never came. It may have been stored, so it is sent again before any other.
  let unanswered = null;
  let isLeaving = false;

  const tidy = (text) => (text ?? "").replaceAll("\r\n", "\n").trim();
  const valueOf = (name) => tidy(form.elements[name]?.value);
  const isDirty = () => Object.entries(JSON.parse(opened.value)).some(([name, was]) => valueOf(name) !== was);

  function show(state, text) {
    status.dataset.state = state;
    if (status.textContent !== text) status.textContent = text;
  }

  function typed() {
    const { csrfmiddlewaretoken, ...fields } = Object.fromEntries(new FormData(form));
    return fields;
  }

  /** Gives whether anything is kept. */
  function keepBackup() {
    return withStorage((store) => {
      if (isLeaving || !(unanswered || isDirty())) return store.removeItem(form.dataset.backup);
      store.setItem(form.dataset.backup, JSON.stringify({ fields: typed(), unanswered }));
      return true;
    });
  }

  /** Each answer comes back with what it was edited from, so saving merges it with any newer one. */
  function restoreBackup() {
    const backup = withStorage((store) => JSON.parse(store.getItem(form.dataset.backup)));
    if (!backup) return;
    const was = JSON.parse(backup.fields.opened_with);
    const known = JSON.parse(opened.value);
    for (const name of Object.keys(known)) {
      const value = tidy(backup.fields[name]);
      const isTouched = value !== was[name] || (backup.unanswered && value !== tidy(backup.unanswered[name]));
      if (!(name in was && form.elements[name] && isTouched)) continue;
      form.elements[name].value = value;
      known[name] = was[name];
    }
    opened.value = JSON.stringify(known);
    unanswered = backup.unanswered;
    show("saving", "Saving…");
    save();
  }

  function accept(sent, stored) {
    const known = {};
    for (const [name, value] of Object.entries(stored)) {
      const control = form.elements[name];
      if (!control) continue;
      // If typing went on meanwhile, the next save merges the other device's words in again.
      const isAsSent = valueOf(name) === tidy(sent[name]);
      if (isAsSent && valueOf(name) !== value) control.value = value;
      known[name] = isAsSent ? value : tidy(sent[name]);
    }
    opened.value = JSON.stringify(known);
  }

  async function send() {
    const sent = unanswered ?? { ...typed(), autosave: "" };
    // The page may be closed before the answer comes.
    unanswered = sent;
    keepBackup();
    try {
      accept(sent, await postFromEditor(location.pathname, sent));
      unanswered = null;
      return true;
    } catch (error) {
      unanswered = error.refused ? null : sent;
      const where = keepBackup() && !error.refused ? "Kept on this device." : "Not saved.";
      show("failed", `${where} ${error.message}${error.refused ? "" : " Trying again…"}`);
      if (!error.refused) timer = setTimeout(save, RETRY_MS);
      return false;
    }
  }

  /** Saves take turns. */
  function save() {
    clearTimeout(timer);
    saving = saving.then(async () => {
      if (isLeaving || (unanswered && !(await send()))) return;
      if (isDirty() && !(await send())) return;
      keepBackup();
      if (status.dataset.state && !isDirty()) show("saved", "Saved");
    });
    return saving;
  }

  form.addEventListener("input", () => {
    keepBackup();
    if (status.dataset.state !== "failed") show("saving", "Saving…");
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });

  // With no connection the page stays, and so does what was typed.
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { name, value } = event.submitter ?? document.activeElement;
    await save();
    if (unanswered) return showToast("Not sent: the site cannot be reached. Try again in a moment.");
    if (isLeaving) return;
    isLeaving = true;
    keepBackup();
    if (name === "later") form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    form.submit();
  });

  document.addEventListener("visibilitychange", () => status.dataset.state === "saving" && save());
  addEventListener("beforeunload", (event) => !isLeaving && isDirty() && event.preventDefault());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (isDirty()) show("failed", "Not saved");
  else restoreBackup();
})();
