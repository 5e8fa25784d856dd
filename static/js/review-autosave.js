// Keeps a review on the server as it is written. It builds on autosave.js.
// Each save carries what the page last knew to be stored, so the server merges in other devices.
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
    const sent = unanswered ?? { ...Object.fromEntries(new FormData(form)), autosave: "" };
    try {
      accept(sent, await postFromEditor(location.pathname, sent));
      unanswered = null;
      return true;
    } catch (error) {
      unanswered = error.refused ? null : sent;
      show("failed", `Not saved. ${error.message}${error.refused ? "" : " Trying again…"}`);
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
      if (status.dataset.state && !isDirty()) show("saved", "Saved");
    });
    return saving;
  }

  form.addEventListener("input", () => {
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
    if (name === "later") form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    form.submit();
  });

  document.addEventListener("visibilitychange", () => status.dataset.state === "saving" && save());
  addEventListener("beforeunload", (event) => !isLeaving && isDirty() && event.preventDefault());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (isDirty()) show("failed", "Not saved");
})();
