// The sheet that both views show. Its text lives in the form's textarea; this keeps its undo
// history and its marks, and saves it.
"use strict";

const Sheet = (() => {
  const TYPING_MS = 1500;
  const MOST_UNDONE = 200;
  const form = document.getElementById("sheet-editor");
  const box = form.elements.text;
  const isEditable = !box.readOnly;
  const listeners = [];
  const steps = { undo: [], redo: [] };
  let text = box.value;
  let last = {};
  let pending = null;
  let acting = Promise.resolve();
  let tapEnded = null;
  const sheet = { form, box, isEditable, steps, lines: text.split("\n"), marks: [], waiting: null, errands: 0 };
  sheet.rows = SheetOutline.outline(sheet.lines);

  const tell = () => listeners.forEach((listener) => listener());

  /** Marks follow their lines, and go when a line is changed. */
  function carried(marks, before, after) {
    const [head, tail] = sharedEnds(before, after);
    const moved = new Map(before.slice(head, before.length - tail).map((line, index) => [line, marks[head + index]]));
    return after.map((line, index) => {
      if (index < head) return marks[index];
      return index < after.length - tail ? moved.get(line) : marks[index + before.length - after.length];
    });
  }

  function takeText() {
    const lines = box.value.split("\n");
    if (sharedEnds(sheet.lines, lines)[0] <= sheet.waiting && lines.length !== sheet.lines.length) sheet.waiting = null;
    Object.assign(sheet, { marks: carried(sheet.marks, sheet.lines, lines), lines, rows: SheetOutline.outline(lines) });
    text = box.value;
    tell();
  }

  /** Typing that goes on in one place is one step. */
  function remember(place, more = {}) {
    const goesOn = place && place === last.place && Date.now() - last.time < TYPING_MS;
    if (!goesOn) steps.undo = [...steps.undo.slice(-MOST_UNDONE), { text, ...more }];
    steps.redo = [];
    last = { place, time: Date.now() };
  }

  function write(newText, how) {
    if (newText === text || box.readOnly) return;
    box.value = newText;
    pending = how;
    box.dispatchEvent(new Event("input"));
    pending = null;
  }

  box.addEventListener("input", () => {
    if (box.value === text) return;
    if (!pending?.isStep) remember(pending ? pending.place : box);
    takeText();
  });

  function takeMarks(checkedText, marks) {
    const lines = checkedText.split("\n");
    const byLine = [];
    for (const mark of marks) {
      const index = Math.max(0, Math.min(mark.line, lines.length) - 1);
      const [start, end] = [mark.start, mark.end].map((column) => SheetWords.unitsBefore(lines[index], column));
      (byLine[index] ??= []).push({ start, end, message: mark.message, fix: mark.fix, isWarning: mark.isWarning });
    }
    sheet.marks = carried(byLine, lines, sheet.lines);
  }

  function onSaved(answer) {
    if (form.elements.version.value !== answer.version) {
      form.elements.version.value = answer.version;
      history.replaceState(null, "", answer.address);
      document.getElementById("sheet-heading").innerHTML = answer.heading;
      for (const link of document.querySelectorAll("[data-opens-try]")) link.href = answer.tryAddress;
    }
    if (answer.clashes) return;
    document.getElementById("mistakes").innerHTML = answer.mistakes;
    SheetPhrases.vocabulary.names = answer.names;
    takeMarks(answer.text, answer.marks);
    tell();
    document.dispatchEvent(new CustomEvent("sheet:saved", { detail: { tryAddress: answer.tryAddress } }));
  }

  function onReplaced({ done }) {
    // Going back past someone else's edits would take them away.
    if (!done || !pending) Object.assign(steps, { undo: [], redo: [] });
    else if (!pending.isStep) remember(null, pending.more);
    takeText();
  }

  // By game, since the draft may have been published by the time that the edits are restored.
  const backupKey = `unsaved-sheet-${form.dataset.game}`;
  const fields = () => ({ version: form.elements.version.value });
  const save = isEditable && autosave(box, { backupKey, fields, onSaved, onReplaced });

  /** Saves, and has the server do something more. Gives its answer, whose `refusal` says why not. */
  function act(errand, how = {}) {
    sheet.errands++;
    acting = acting.then(async () => {
      // The answer redraws lines, which would lose a tap that has only begun.
      await tapEnded;
      const answer = await save(() => {
        pending = how;
        return errand();
      });
      pending = null;
      sheet.errands--;
      return answer && !answer.clashes ? answer : { refusal: "That has to wait until the sheet is saved." };
    });
    return acting;
  }

  /** Renames the name that is token number `token` of a line, with its uses. */
  async function rename({ index, token, name }, how = {}) {
    const line = sheet.lines[index];
    const { start, text: old } = SheetWords.tokens(line)[token];
    const column = [...line.slice(0, start)].length;
    const more = { rename: { index, token, name: SheetWords.bare(old), now: name } };
    const records = () => sheet.rows.filter(({ key }) => key === "record").length;
    const before = records();
    const answer = await act(() => ({ do: "rename", line: index + 1, column, name }), { ...how, more });
    if (records() > before && !answer.notice) showToast("Renamed. The new “record” line lets Compare match it with earlier playtests.");
    return { ...answer, more };
  }

  /** A rename can add a line or a word, so the new name is looked for near where the old one was. */
  function renameBack({ index, token, name, now }) {
    const isIt = (each) => SheetWords.isName(each) && SheetWords.keyOf(each.text) === SheetWords.keyOf(now);
    for (const at of [0, 1, -1, 2, -2].map((shift) => index + shift)) {
      const tokens = sheet.rows[at]?.tokens ?? [];
      if (tokens.some(isIt)) return rename({ index: at, token: isIt(tokens[token]) ? token : tokens.findIndex(isIt), name }, { isStep: true });
    }
    return { refusal: `To undo that, rename “${now}” to “${name}”.` };
  }

  /** A rename also changed cards, so it is undone by renaming back. Gives the first line that changed. */
  async function step(from) {
    await sheet.settled();
    const [taken, before] = [steps[from].at(-1), { text }];
    if (!taken || box.readOnly) return null;
    const lines = sheet.lines;
    if (taken.rename) {
      const { refusal, more } = await renameBack(taken.rename);
      if (refusal) return showToast(refusal) ?? null;
      Object.assign(before, more);
    } else {
      write(taken.text, { isStep: true });
    }
    steps[from].pop();
    steps[from === "undo" ? "redo" : "undo"].push(before);
    last = {};
    tell();
    return Math.min(sharedEnds(lines, sheet.lines)[0], sheet.lines.length - 1);
  }

  document.addEventListener("sheet:waiting", ({ detail: { line } }) => {
    sheet.waiting = line ? line - 1 : null;
    tell();
  });

  form.addEventListener("pointerdown", () => {
    tapEnded = new Promise((end) => {
      for (const kind of ["pointerup", "pointercancel", "blur"]) addEventListener(kind, () => setTimeout(end), { once: true });
    });
  });

  takeMarks(text, JSON.parse(document.getElementById("sheet-marks").textContent));

  return Object.assign(sheet, {
    act,
    rename,
    step,
    onChange: (listener) => listeners.push(listener),
    /** Wait for this before moving lines about, or the server's answer would be about other lines. */
    settled() {
      // A name that is being changed is sent when its box is left.
      if (document.activeElement.isRenaming?.()) document.activeElement.blur();
      return acting;
    },
    marksAt: (index) => sheet.marks[index] ?? [],
    setLines: (lines, place = null) => write(lines.join("\n"), { place }),
    setLine: (index, line, place = null) => sheet.setLines(sheet.lines.map((old, at) => (at === index ? line : old)), place),
    /** Shows a refusal on a line until the next check. */
    note(index, message) {
      sheet.marks[index] = [{ start: -2, end: -1, message }, ...sheet.marksAt(index)];
      tell();
    },
  });
})();
