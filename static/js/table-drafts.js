// Keeps what is typed in a move's form on this device, through a pause, a reload or handing it on.
"use strict";

const DRAFTS = `drafts ${document.getElementById("table").dataset.table}`;

// The changed fields of each form, by seat, verb and window.
const drafts = storedDrafts();
// A field that stays on the page through a redraw keeps its own value.
const restored = new WeakSet();

const dock = () => document.querySelector(".dock[data-seat]");
const draftKey = (verb, window) => `${dock()?.dataset.seat} ${verb} ${window}`;
const keyOf = ({ elements }) => draftKey(elements.verb.value, elements.window.value);
const fieldsOf = (form) => [...form.querySelectorAll(":is(input, select)[name^=field-]:not([type=hidden])")];
const isTick = ({ type }) => type === "checkbox" || type === "radio";
const nameOf = (field) => (isTick(field) ? `${field.name}=${field.value}` : field.name);

function storedDrafts() {
  try {
    return JSON.parse(localStorage.getItem(DRAFTS)) ?? {};
  } catch {
    return {};
  }
}

function storeDrafts() {
  try {
    if (Object.keys(drafts).length) localStorage.setItem(DRAFTS, JSON.stringify(drafts));
    else localStorage.removeItem(DRAFTS);
  } catch {
    // Storage is turned off, so drafts last as long as the page does.
  }
}

function forgetDraft(verb, window) {
  if (!verb) return;
  delete drafts[draftKey(verb, window)];
  storeDrafts();
}

function restoreDrafts() {
  if (!dock() || "resting" in dock().dataset) return;
  const forms = [...dock().querySelectorAll("form.offer")];
  // A form with no window comes back for another turn, to which its old values do not belong.
  const [shown, own] = [forms.map(keyOf), `${dock().dataset.seat} `];
  for (const key of Object.keys(drafts)) {
    if (key.startsWith(own) && key.endsWith(" ") && !shown.includes(key)) delete drafts[key];
  }
  storeDrafts();
  for (const form of forms) {
    const draft = drafts[keyOf(form)] ?? {};
    for (const field of fieldsOf(form).filter((each) => !restored.has(each))) {
      restored.add(field);
      if (nameOf(field) in draft) field[isTick(field) ? "checked" : "value"] = draft[nameOf(field)];
    }
  }
}

function keepDraft({ target: { form } }) {
  if (!form?.matches(".dock .offer")) return;
  const isChanged = (field) => isTick(field) || field.value !== field.defaultValue;
  const typed = (field) => [nameOf(field), isTick(field) ? field.checked : field.value];
  drafts[keyOf(form)] = Object.fromEntries(fieldsOf(form).filter(isChanged).map(typed));
  storeDrafts();
}

document.addEventListener("input", keepDraft);
document.addEventListener("change", keepDraft);
document.addEventListener("narrowed", restoreDrafts);
restoreDrafts();
