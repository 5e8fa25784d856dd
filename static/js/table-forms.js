// Sends a table's forms without leaving its page, and keeps each tap until it has been answered.
"use strict";

const UNSENT = `unsent ${location.pathname}`;

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
const OPEN_TRAY = "[popover]:is([open], :popover-open)";

const page = table.parentElement;
const chance = document.getElementById("chance");
const unsent = new Set();
const pressed = new Set();
let isMoving = false;
let lastTouch, isSecondTouch;
// The form whose move is waiting for real dice or cards.
let askedFor;

// A phone may throw a sleeping page away, and load it again on waking.
function keepUnsent() {
  try {
    sessionStorage.setItem(UNSENT, JSON.stringify([...unsent].map(String)));
  } catch {
    // Storage is turned off, so the tap lasts as long as the page does.
  }
}

function keptUnsent() {
  try {
    return JSON.parse(sessionStorage.getItem(UNSENT) ?? "[]").map((text) => new URLSearchParams(text));
  } catch {
    return [];
  }
}

function queue(body, form, button) {
  const isMove = body.has("key") && body.get("do") !== "mark";
  if ((isMove && isMoving) || pressed.has(button)) return;
  if (button) pressed.add(button);
  if (isMove) setMoving(true);
  if (body instanceof URLSearchParams) unsent.add(body);
  keepUnsent();
  tapsWaiting++;
  inTurn(async () => {
    const answer = await ask({ method: "POST", body });
    tapsWaiting--;
    unsent.delete(body);
    keepUnsent();
    try {
      await settle(answer, body, form, button);
    } finally {
      pressed.delete(button);
      if (isMove) setMoving(false);
    }
  });
}

function setMoving(is) {
  isMoving = is;
  page.classList.toggle("sending", is);
}

async function settle(answer, body, form, button) {
  if (answer.status !== 200) {
    chance.close();
    show(answer);
    if (answer.status === 409) show(await ask());
    return;
  }
  if (!chance.contains(form)) askedFor = form;
  const question = partOf(answer.text, ".chance-question");
  if (question) return askChance(question);
  chance.close();
  if (askedFor) putAway(askedFor, button);
  // Also for a tap that was kept through a reload, and so has no form.
  for (const lead of ["", "typed-"]) forgetDraft(body.get(`${lead}verb`), body.get(`${lead}window`));
  show(answer);
  if (form) showAsSaved(form, body);
}

function askChance(question) {
  chance.replaceChildren(question);
  if (!chance.open) chance.showModal();
  chance.querySelector(".offer :is(button, input:not([type=hidden]))").focus();
  chance.scrollTop = 0;
}

function putAway(form, button) {
  if (!("keepsValues" in form.dataset)) form.reset();
  const tray = form.closest(`#more-moves${OPEN_TRAY}`) ?? (button ?? form).closest(OPEN_TRAY);
  if (!button?.hasAttribute("data-stays-open")) tray?.hidePopover();
}

// A box that was typed in keeps its own text through a redraw, even when its seat was emptied.
function showAsSaved(form, sent) {
  for (const box of form.querySelectorAll("[data-saves]")) {
    if (box.value === sent.get(box.name)) box.value = box.defaultValue;
  }
}

function bodyOf(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  if ("finishes" in form.dataset) addTypedScores(data, form);
  if (!data.has("key")) data.set("press", Math.random().toString(36).slice(2));
  const isFile = (value) => value instanceof File;
  if ([...data.values()].some((value) => isFile(value) && value.size)) return data;
  return new URLSearchParams([...data].filter(([, value]) => !isFile(value)));
}

function tapMark(mark, { clientX, clientY }) {
  const form = document.getElementById(mark.dataset.sends);
  const spot = form.querySelector("[data-spot]");
  if (spot) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(mark.getScreenCTM().inverse());
    spot.value = `${Math.round(x)},${Math.round(y)}`;
  }
  form.requestSubmit();
}

page.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.getAttribute("method") !== "post" || form.hasAttribute("action")) return;
  event.preventDefault();
  queue(bodyOf(form, button), form, button);
});

// A phone may count each half of a double tap as a first click.
addEventListener("pointerdown", ({ pointerType, timeStamp, clientX, clientY }) => {
  const last = lastTouch;
  lastTouch = pointerType === "touch" ? { timeStamp, clientX, clientY } : undefined;
  isSecondTouch = lastTouch && last && timeStamp - last.timeStamp < DOUBLE_TAP_MS
    && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PIXELS;
}, true);

// The second half of a double tap would press whatever has just taken the button's place.
addEventListener("click", (event) => {
  const isSecond = event.detail > 1 || (event.detail && isSecondTouch);
  if (!isSecond || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

page.addEventListener("click", (event) => {
  const { target } = event;
  if (target.closest("[data-closes]")) {
    event.preventDefault();
    if (chance.contains(target)) chance.close();
    else target.closest("[popover]").hidePopover();
  }
  if (target.closest(".menu-items button")) target.closest("details").open = false;
  if (target.dataset.sends) tapMark(target, event);
});

page.addEventListener("change", ({ target }) => {
  if ("saves" in target.dataset) target.form.requestSubmit();
  if ("onlyOne" in target.dataset) {
    for (const other of target.closest("fieldset").elements) other.checked &&= other === target;
  }
});

for (const body of keptUnsent()) queue(body);
