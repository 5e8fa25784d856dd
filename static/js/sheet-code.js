// Makes a textarea of sentences a coloured one with line numbers, indenting and completion.
// The textarea itself stays, with clear letters, over a coloured copy of its text.
"use strict";

function codeBoxOf(box) {
  box.codeBox ??= makeCodeBox(box);
  return box.codeBox;
}

function makeCodeBox(box) {
  const STEP = "  ";
  const { vocabulary, read, coloured } = SheetPhrases;
  const copy = makeElement("div", { className: "code-copy", "aria-hidden": "true" });
  const frame = makeElement("div", { className: "code-box" }, makeElement("div", { className: "code-paper" }, copy));
  const chips = document.getElementById(box.dataset.chips) ?? makeElement("div", { className: "tap-row suggestions", role: "group", "aria-label": "Suggestions" });
  const paintRows = rowPainter(copy);
  let marksAt = () => [];
  let waiting = null;
  let suggestions = [];
  let letsTabOut = false;

  box.replaceWith(frame);
  copy.after(box);
  if (!chips.isConnected) frame.after(chips);
  for (const name of ["autocapitalize", "autocorrect", "autocomplete", "wrap"]) box.setAttribute(name, "off");
  box.spellcheck = false;

  /** In a cell, `;` starts another sentence. */
  function colouredLine(line, marks) {
    const cut = read(line).tokens.find(({ key }) => key === ";");
    if (!cut) return coloured(line, marks);
    const later = marks.map((mark) => ({ ...mark, start: mark.start - cut.end, end: mark.end - cut.end }));
    return [...coloured(line.slice(0, cut.start), marks), ";", ...colouredLine(line.slice(cut.end), later)];
  }

  function paint() {
    if (frame.closest("[hidden]")) return;
    const lines = box.value.split("\n");
    const keys = lines.map((line, index) => JSON.stringify([line, marksAt(index), index === waiting]));
    paintRows(keys, (index) => {
      const marks = marksAt(index);
      const state = marks.length ? (marks.every((mark) => mark.isWarning) ? "has-warning" : "has-mistake") : "";
      return makeElement("div", { className: `${state} ${index === waiting ? "waited-at" : ""}` }, ...colouredLine(lines[index], marks));
    });
    box.scrollTo(0, 0);
  }

  function caret() {
    const before = box.value.slice(0, box.selectionStart).split("\n");
    const [index, column] = [before.length - 1, before.at(-1).length];
    return { index, column, start: box.selectionStart - column, line: box.value.split("\n")[index] };
  }

  /** As if typed, so that the browser can undo it and follows the cursor. */
  function type(text, start = box.selectionStart, end = box.selectionEnd) {
    box.focus();
    box.setSelectionRange(start, end);
    // Chromium would type several lines one at a time, with an event for each.
    if (text.split("\n").length <= 2 && document.execCommand(text ? "insertText" : "delete", false, text)) return;
    box.setRangeText(text, start, end, "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function suggest() {
    const { index, column, line } = caret();
    const isCell = "sheet" in vocabulary;
    const from = isCell ? line.slice(0, column).lastIndexOf(";") + 1 : 0;
    const lines = box.value.split("\n");
    const names = isCell ? SheetNames.known([...vocabulary.sheet.split("\n"), ...lines]) : SheetNames.known(lines, index);
    const gap = read(line).gaps.find(({ value }) => value.start < column && column <= value.end);
    const isQuiet = box.selectionStart !== box.selectionEnd || gap?.part.gap.startsWith("new ");
    suggestions = isQuiet ? [] : SheetNames.suggest(line.slice(from, column), column - from, null, names);
    suggestions = suggestions.map((each) => ({ ...each, from }));
    SheetNames.showChips(chips, suggestions, take);
  }

  function take({ whole, caret: column, from }) {
    const start = caret().start + from;
    type(whole, start);
    box.setSelectionRange(start + column, start + column);
    dropSuggestions();
  }

  function dropSuggestions() {
    suggestions = [];
    chips.replaceChildren();
  }

  /** Moves the selected lines a step to the right, or with -1 to the left. */
  function indent(direction) {
    const { value, selectionStart, selectionEnd } = box;
    const start = caret().start;
    const last = selectionEnd > selectionStart && value[selectionEnd - 1] === "\n" ? selectionEnd - 1 : selectionEnd;
    const end = `${value}\n`.indexOf("\n", last);
    const lines = value.slice(start, end).split("\n");
    const moved = lines.map((line) => (direction < 0 ? line.replace(/^(\t| {1,2})/, "") : line || lines.length === 1 ? STEP + line : line));
    const text = moved.join("\n");
    if (text === lines.join("\n")) return box.focus();
    type(text, start, end);
    box.setSelectionRange(Math.max(start, selectionStart + moved[0].length - lines[0].length), Math.max(start, selectionEnd + text.length - (end - start)));
  }

  /** A new line starts under the one before, or inside it. On an empty line, Enter leaves a block. */
  function newLine() {
    const { line, column } = caret();
    if (line && !line.trim()) return indent(-1);
    const { indent: spaces, phrase } = read(line.slice(0, column));
    type(`\n${spaces}${phrase?.holds ? STEP : ""}`);
    frame.scrollLeft = 0;
  }

  function goTo(index, column = 0) {
    const start = box.value.split("\n").slice(0, index).reduce((sum, line) => sum + line.length + 1, column);
    box.setSelectionRange(start, start);
    box.focus({ preventScroll: true });
    copy.children[index]?.scrollIntoView({ block: "center" });
  }

  box.addEventListener("input", () => {
    paint();
    if (document.activeElement === box) suggest();
  });
  // Phones' keyboards do not all say which key was pressed.
  box.addEventListener("beforeinput", (event) => {
    const isLong = event.inputType === "insertText" && event.data?.split("\n").length > 2;
    if (box.readOnly || !(isLong || event.inputType === "insertLineBreak")) return;
    event.preventDefault();
    if (isLong) type(event.data);
    else newLine();
  });
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey } = event;
    if (key === "Tab" && !letsTabOut && !box.readOnly) {
      event.preventDefault();
      if (suggestions[0]?.isCompletion && !shiftKey) take(suggestions[0]);
      else indent(shiftKey ? -1 : 1);
    }
    if (/^(Arrow|Escape|Home|End|Page)/.test(key)) dropSuggestions();
    if (key !== "Shift") letsTabOut = key === "Escape";
  });
  box.addEventListener("click", dropSuggestions);
  // Whoever only tabs through the page is not held here.
  box.addEventListener("keyup", ({ key }) => key === "Tab" && box.dataset.arrived && (letsTabOut = true));
  box.addEventListener("focus", () => (box.dataset.arrived = "yes"));
  for (const kind of ["keydown", "click"]) box.addEventListener(kind, () => delete box.dataset.arrived);
  paint();

  return {
    caret,
    indent,
    goTo,
    reveal: () => document.activeElement === box && copy.children[caret().index]?.scrollIntoView({ block: "nearest" }),
    /** `marks(index)` gives a line's marks, and `waitingLine` is the index that Try it waits at. */
    show(marks, waitingLine = null) {
      [marksAt, waiting] = [marks, waitingLine];
      paint();
    },
    /** Underlines the server's spans. */
    mark(spans) {
      const lines = box.value.split("\n");
      const inUnits = (span, line) => ({ ...span, start: SheetWords.unitsBefore(line, span.start), end: SheetWords.unitsBefore(line, span.end) });
      this.show((index) => spans.filter(({ line }) => line === index + 1).map((span) => inUnits(span, lines[index])));
    },
  };
}

document.querySelectorAll("textarea[data-sheet-code]").forEach(codeBoxOf);
