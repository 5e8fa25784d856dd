// Saves a form that has `data-outbox` through the outbox, so that a lost signal loses nothing.
//   data-outbox  its kind: "play", "note" or "response"
//   data-title   what the list of waiting entries calls it
//   data-next    the button that empties it for the next entry, with `data-stays` for what is left
// The form is told "outbox:stored" once the entry is safe, and "outbox:taken" once it has left it.
"use strict";

(() => {
  // How long Save waits for the site before it says that the entry is kept.
  const PATIENCE_MS = 4000;
  const SAYINGS = {
    saved: ["Sent", "It has reached the game's notebook."],
    later: ["Kept on this device", "Not sent yet. It goes by itself when there is a signal and this site is open."],
    "signed out": ["Kept on this device", "Not sent yet. It goes once the same account has signed in again."],
    refused: ["Kept on this device", "The site did not accept it. It stays here until it is corrected or discarded."],
  };
  const { settings, inForm, make, button } = waiting;
  const isCopy = "isCopy" in settings;
  const newId = () => [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const textOf = (element) => element?.textContent.replace(/\s+/g, " ").trim();
  const tell = (form, name, detail) => form.dispatchEvent(new CustomEvent(name, { detail }));
  let sending;

  // What was entered, in the form's own words, for when the form can no longer be shown.
  function linesOf(form, data) {
    return [...form.elements].flatMap((box) => {
      const isTick = ["radio", "checkbox"].includes(box.type);
      if (["hidden", "file", "submit"].includes(box.type) || !box.value?.trim() || !data.has(box.name) || (isTick && !box.checked)) return [];
      const own = box.getAttribute("aria-label") ?? textOf(box.labels[0] ?? document.getElementById(box.getAttribute("aria-labelledby")));
      if (box.type === "radio") return [[textOf(box.closest("fieldset")?.querySelector("legend")) ?? box.name, own]];
      return [[own ?? box.name, isTick ? "Yes" : textOf(box.selectedOptions?.[0]) ?? box.value]];
    });
  }

  function entryOf(form, data) {
    const fields = [...data].filter(([name, value]) => typeof value === "string" && name !== "csrfmiddlewaretoken");
    const kind = form.dataset.outbox;
    const words = kind === "response" ? [] : fields.filter(([name, value]) => value && /^(text$|name_)/.test(name));
    return {
      id: newId(),
      account: settings.account,
      kind,
      title: form.dataset.title,
      address: form.getAttribute("action") ?? location.pathname + location.search,
      at: Date.now(),
      day: today(),
      // The entry of the play that these answers are about, which must arrive first.
      after: data.get("play"),
      gist: words.map(([, value]) => value).join(", ").slice(0, 100),
      lines: linesOf(form, data),
      fields,
    };
  }

  // As bytes: a file that the camera lent is gone once the page has closed.
  function filesIn(data) {
    const chosen = [...data].filter(([, file]) => file.name);
    return Promise.all(chosen.map(async ([field, file]) => ({ field, name: file.name, type: file.type, bytes: await file.arrayBuffer() })));
  }

  function setBusy(form, isBusy) {
    form.setAttribute("aria-busy", isBusy);
    for (const box of form.elements) box.disabled = isBusy;
  }

  function renew(form) {
    if (form.elements.sending) form.elements.sending.value = newId();
    if (form.elements.date) form.elements.date.value = form.elements.date.defaultValue = today();
  }

  function empty(form) {
    const staying = [...form.querySelectorAll(form.dataset.stays ?? ":not(*)")].map((box) => [box, box.value, box.checked]);
    form.reset();
    for (const [box, value, checked] of staying) Object.assign(box, { value, checked });
    renew(form);
    tell(form, "outbox:emptied");
  }

  // Otherwise it would empty to what was typed, and show that to the next person.
  function forgetReturned(form) {
    const isStaying = (box) => box.matches(form.dataset.stays ?? ":not(*)");
    for (const box of form.querySelectorAll("input:not([type=hidden]), textarea, select")) {
      box.removeAttribute("aria-invalid");
      // Whether the highest or the lowest score wins holds for the next play too.
      if (isStaying(box) || box.name === "winners") continue;
      if (box.options) for (const option of box.options) option.defaultSelected = false;
      else if (["radio", "checkbox"].includes(box.type)) box.defaultChecked = false;
      else box.defaultValue = "";
    }
    for (const error of form.querySelectorAll("[data-error-summary], .field-error")) error.remove();
    delete form.dataset.corrects;
  }

  function complain(form, text) {
    const notice = make("p", { className: "notice error outbox-complaint", tabIndex: -1 }, text);
    notice.setAttribute("role", "alert");
    form.append(notice);
    notice.focus();
  }

  // In the form's place, so that it cannot be sent twice and the next person sees none of it.
  function panelFor(form) {
    const [heading, words] = [make("h2", { tabIndex: -1 }), make("p", { className: "muted" })];
    const panel = make("section", { className: "panel stack measure outbox-panel" }, heading, words);
    const next = () => {
      inForm.awaited = null;
      empty(form);
      panel.remove();
      form.hidden = false;
      scrollTo(0, 0);
    };
    // A form that came back with errors has lost the site's defaults, so a new one is better.
    const afresh = async () => ((await outbox.sender()) ? location.replace(form.action) : (forgetReturned(form), next()));
    if (form.dataset.next) panel.append(button(form.dataset.next, "returned" in form.dataset ? afresh : next, "primary"));
    form.hidden = true;
    form.after(panel);
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
    return (outcome) => {
      const [title, text] = SAYINGS[outcome] ?? SAYINGS.later;
      heading.textContent = (form.dataset.outbox === "response" ? "Thank you. " : "") + title;
      words.textContent = text;
    };
  }

  // The entry leaves the form, for the list of those that wait.
  function letGo(outcome) {
    const { form, entry } = sending;
    if (!sending.isLetGo) {
      sending.isLetGo = true;
      clearTimeout(sending.timer);
      tell(form, "outbox:taken", entry);
      setBusy(form, false);
      inForm.held = null;
      if (form.matches(".jot")) {
        empty(form);
        showToast(outcome === "saved" ? "Saved." : "Kept on this device.");
      } else sending.show = panelFor(form);
      waiting.draw();
    }
    sending.show?.(outcome);
  }

  function leaveFor(address) {
    const { form, entry, isLetGo } = sending;
    clearTimeout(sending.timer);
    sending.isLeaving = true;
    if (!isLetGo) tell(form, "outbox:taken", entry);
    form.reset();
    // Replacing the page leaves no filled form behind Back.
    location[entry.kind === "response" ? "replace" : "assign"](address);
  }

  async function showRefusal(result) {
    const { form, entry, files, isCorrection } = sending;
    clearTimeout(sending.timer);
    sending.isLeaving = true;
    // One that never left its form has no need to wait as well, once the form is back.
    await outbox.amend(entry, { isInForm: result.hasForm && !isCorrection }).catch(() => null);
    if (result.hasForm && (await waiting.correct(entry, files))) return;
    giveBack(`Not accepted. ${result.reason} What you entered is still here.`);
    form.dataset.corrects = entry.id;
  }

  function giveBack(text) {
    setBusy(sending.form, false);
    complain(sending.form, text);
    tell(sending.form, "input");
    sending = null;
  }

  waiting.listeners.push(({ id }, result) => {
    if (id !== sending?.entry.id || sending.isLeaving) return;
    const { entry, isLetGo, isStored } = sending;
    if (result.outcome === "saved") {
      // The thanks page belongs to the session that the lost answer would have begun.
      const isLost = result.isRepeat && entry.kind === "response";
      return inForm.awaited === id && !isCopy && !isLost ? leaveFor(result.address) : letGo("saved");
    }
    if (result.outcome === "refused" && !isLetGo) return showRefusal(result);
    if (!isStored) return giveBack("That was not sent, and this browser will not store it. Leave this page open, and try again when there is a signal.");
    letGo(result.outcome);
  });

  async function submit(form) {
    const data = new FormData(form);
    let entry = entryOf(form, data);
    form.querySelector(".outbox-complaint")?.remove();
    setBusy(form, true);
    const files = await filesIn(data).catch(() => null);
    if (!files) return setBusy(form, false), complain(form, "A photo could not be read. Choose it again.");
    // A correction takes the place of its entry, and keeps its day.
    const earlier = await outbox.find(form.dataset.corrects);
    if (earlier) entry = { ...entry, id: earlier.id, at: earlier.at, day: earlier.day };
    entry.photos = files.length;
    inForm.held = inForm.awaited = entry.id;
    const isStored = await outbox.put(entry, files).then(() => true, () => false);
    const own = (sending = { form, entry, files, isStored, isCorrection: earlier && !earlier.isInForm });
    if (isStored) {
      tell(form, "outbox:stored", entry);
      own.timer = setTimeout(() => sending === own && letGo("later"), PATIENCE_MS);
    }
    waiting.known.set(entry.id, entry);
    waiting.send(isStored ? null : { entry, files });
  }

  // A button with a name of its own only changes the form, which needs the site.
  async function submitIfReachable(form, submitter) {
    if (!(await outbox.sender())) return showToast("That needs a connection. You can still save.");
    form.dataset.reachable = "";
    form.requestSubmit(submitter);
    delete form.dataset.reachable;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!form.dataset.outbox || event.defaultPrevented || "reachable" in form.dataset) return;
    event.preventDefault();
    if (form.getAttribute("aria-busy") === "true") return;
    if (submitter?.name) submitIfReachable(form, submitter);
    else submit(form);
  });

  // Someone who has gone on to type something else is not taken to another page.
  document.addEventListener("input", () => (inForm.awaited = null));
  addEventListener("pageshow", ({ persisted }) => persisted && sending?.isLeaving && location.reload());

  async function takeBack(form, id) {
    form.dataset.corrects = inForm.held = id;
    const entry = await outbox.find(id);
    if (!entry) return;
    const chooser = form.querySelector("[type=file]");
    if (chooser) chooser.files = waiting.fileList(await outbox.filesOf(entry));
    if (entry.isInForm) await outbox.remove(entry);
  }

  // A page may be opened at home, and filled in at the hall the next day.
  function keepToday(form) {
    let day = today();
    const check = () => {
      const isUntouched = [...form.querySelectorAll("[type=text], textarea, [type=date]")].every((box) => box.value === box.defaultValue);
      if (day === today() || !isUntouched) return;
      day = today();
      renew(form);
    };
    document.addEventListener("visibilitychange", check);
    form.addEventListener("focusin", check);
  }

  for (const form of document.querySelectorAll("[data-outbox]")) {
    if (settings.corrects) takeBack(form, settings.corrects);
    if ("returned" in form.dataset) continue;
    // A kept page was drawn on another day, and serves for any number of entries.
    if (isCopy) renew(form);
    keepToday(form);
  }
})();
