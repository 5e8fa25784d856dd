// Questions that narrow as they are answered, spaces that can be tapped, and a scorepad's typing.
// It needs only table-redraw.js. Every form works without it.
"use strict";

// Numbers in the main form count towards the result, though its own button was not pressed.
// Those that an undo has put back count only once one of them has been corrected.
function addTypedScores(data, finishing) {
  const main = document.querySelector(".dock > .offer");
  if (!main || main === finishing) return;
  const isScore = (box) => box.value !== box.defaultValue;
  if (![...main.querySelectorAll(".number-widget input")].some(isScore)) return;
  for (const [name, value] of new FormData(main)) {
    if (/^(verb|window|field-)/.test(name)) data.append(`typed-${name}`, value);
  }
}

(() => {
  const FORMS = ".dock form.offer";
  // What each form's questions were last narrowed for.
  const narrowedFor = new WeakMap();
  let followed;

  const isPicked = (control) => control.checked || control.selected;

  function earlierAnswers(form) {
    const data = new FormData(form);
    return JSON.stringify(JSON.parse(form.dataset.narrowsBy).map((name) => data.getAll(name)));
  }

  // The table may have changed since, and with it the answers that are left.
  const stateOf = (form) => `${form.elements.seen?.value} ${earlierAnswers(form)}`;

  async function narrow(form) {
    const state = stateOf(form);
    if (narrowedFor.get(form) === state) return;
    narrowedFor.set(form, state);
    const body = new URLSearchParams(new FormData(form));
    body.set("narrow", "1");
    const address = form.closest("[data-address]")?.dataset.address ?? location.pathname;
    let text;
    try {
      const answer = await fetch(address, { method: "POST", body, headers: { "Table-Live": "1" } });
      if (!answer.ok) throw new Error(answer.statusText);
      text = await answer.text();
    } catch {
      narrowedFor.delete(form);
      setTimeout(() => form.isConnected && narrow(form), 1500);
      return;
    }
    const forms = new DOMParser().parseFromString(text, "text/html").querySelectorAll(FORMS);
    const fresh = [...forms].find((each) => each.dataset.key === form.dataset.key);
    if (!fresh || narrowedFor.get(form) !== state) return;
    const shown = form.querySelectorAll(".narrowed");
    fresh.querySelectorAll(".narrowed").forEach((question, place) => {
      shown[place].removeAttribute("data-kept");
      bringUpToDate(shown[place], question);
      shown[place].setAttribute("data-kept", "");
    });
    form.dispatchEvent(new Event("narrowed", { bubbles: true }));
    look();
  }

  // A form that nobody has touched is as the server drew it.
  function narrowAll() {
    for (const form of document.querySelectorAll(`${FORMS}[data-narrows-by]`)) {
      const isChanged = (field) => field.checked !== field.defaultChecked || field.selected !== field.defaultSelected
        || (field.defaultValue ?? field.value) !== field.value;
      if (narrowedFor.has(form) || [...form.querySelectorAll("input, option")].some(isChanged)) narrow(form);
    }
  }

  function nameOf(space) {
    const [name, row] = [space.querySelector(":scope > b"), space.closest("tr")];
    const where = row ? `Column ${space.cellIndex}, row ${row.cells[0].textContent}` : `Space ${space.firstChild.textContent}`;
    return name ? `${where}: ${name.textContent}` : where;
  }

  // A large board's list is made from the board, to spare every move from sending it.
  function listSpaces() {
    const label = document.querySelector("[data-unlisted]");
    const select = label?.querySelector("select");
    if (!select || select.dataset.kept === label.dataset.unlisted) return;
    const spaces = new Map([...document.querySelectorAll("[data-space]")].map((each) => [each.dataset.space, each]));
    const picked = select.value;
    select.replaceChildren(new Option(""), ...label.dataset.unlisted.split(" ").map((pair) => {
      const [key, token] = pair.split(":");
      const option = new Option(nameOf(spaces.get(key)), token, false, token === picked);
      option.dataset.spaces = key;
      return option;
    }));
    select.dataset.kept = label.dataset.unlisted;
  }

  // By space: the controls that a tap on it stands for, in the order of their questions.
  function controlsBySpace() {
    const found = new Map();
    for (const control of document.querySelectorAll(`${FORMS} [data-spaces]`)) {
      if (control.closest("#more-moves")) continue;
      for (const key of control.dataset.spaces.split(" ")) found.set(key, [...(found.get(key) ?? []), control]);
    }
    return found;
  }

  function markSpaces() {
    const controls = controlsBySpace();
    for (const space of document.querySelectorAll("[data-space]")) {
      const own = controls.get(space.dataset.space);
      const mark = own && (own.some(isPicked) ? "picked" : "open");
      if (!mark) space.removeAttribute("data-tap");
      else if (space.dataset.tap !== mark) space.dataset.tap = mark;
    }
  }

  function tapSpace(space) {
    const controls = controlsBySpace().get(space.dataset.space) ?? [];
    if (!controls.length) return;
    const forms = new Set(controls.map((control) => control.closest("form")));
    const form = [...forms].find((each) => !each.closest("[popover]")) ?? [...forms][0];
    const questionOf = (control) => control.closest("fieldset, select");
    const isOpen = (control) => ![...questionOf(control).querySelectorAll("input, option[data-spaces]")].some(isPicked);
    const own = controls.filter((each) => each.closest("form") === form);
    const control = own.find(isOpen) ?? own.at(-1);
    // A move that waits in a tray is shown, so that a tap never makes it unseen.
    const tray = form.closest("[popover]");
    if (tray) tray.showPopover();
    if (control instanceof HTMLOptionElement) {
      control.selected = true;
      control.parentElement.dispatchEvent(new Event("change", { bubbles: true }));
      if (!tray && "oneTap" in form.dataset) form.requestSubmit();
    } else if (!tray || control instanceof HTMLInputElement) control.click();
    else control.focus();
  }

  // Unlike scrollIntoView, it leaves the page round the table where it is.
  function reveal(target, box) {
    if (!box) return;
    const [inner, outer] = [target, box].map((each) => each.getBoundingClientRect());
    box.scrollTop += Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom));
    box.scrollLeft += Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right));
  }

  // Shows the spaces that are asked about, or else the viewer's pawn when it has moved.
  function follow() {
    const seat = document.querySelector(".dock[data-seat]")?.dataset.seat;
    const open = document.querySelector("[data-tap]");
    const pawn = (open?.closest(".spaces") ?? document).querySelector(`.token.is-pawn.pawn-${seat}`);
    const space = pawn?.closest("[data-space]") ?? open;
    if (space && space !== followed && !document.querySelector(".result")) {
      reveal(space, space.closest(".grid-box"));
      if (open) reveal(space.closest(".spaces"), space.closest(".felt"));
      reveal(space, space.closest(".felt"));
    }
    followed = space ?? followed;
  }

  function look() {
    narrowAll();
    listSpaces();
    markSpaces();
    follow();
  }

  // Later, so that whoever redrew has put back what was typed.
  const lookSoon = () => queueMicrotask(look);
  document.addEventListener("redrawn", lookSoon);
  document.addEventListener("change", look);
  document.addEventListener("input", ({ target }) => target.form?.dataset.narrowsBy && narrow(target.form));
  document.addEventListener("reset", ({ target: form }) => {
    narrowedFor.delete(form);
    for (const question of form.querySelectorAll("[data-kept]")) question.removeAttribute("data-kept");
  });
  document.addEventListener("click", ({ target, detail }) => {
    const space = target.closest("[data-tap]");
    // The second half of a double tap would answer the next question.
    if (space && detail < 2) tapSpace(space);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".pad input")) return;
    event.preventDefault();
    const controls = [...event.target.form.querySelectorAll("td input, .send")];
    controls[controls.indexOf(event.target) + 1].focus();
  });
  look();
})();
