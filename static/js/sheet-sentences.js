// The sentence view: one row for each line of the text, of which one at a time is open.
"use strict";

const SheetSentences = (() => {
  const { coloured, isBlank } = SheetPhrases;
  const list = document.getElementById("sentences");
  const paintRows = rowPainter(list);
  const view = { list, selected: null, onAdd: () => {}, onSelect: () => {} };
  let open = null;
  let opened = 0;
  let seen = Sheet.lines;

  const indexOf = (row) => [...list.children].indexOf(row);

  /** An empty gap shows for itself, and so does an empty block. */
  function marksToTell(index) {
    const { gaps } = Sheet.rows[index];
    const isGap = ({ start }) => gaps.some(({ value }) => value.text === "?" && value.start === start);
    return Sheet.marksAt(index).filter((mark) => !isGap(mark) && !(lacksBlock(index) && /indent/i.test(mark.message)));
  }

  function lacksBlock(index) {
    const { phrase, end } = Sheet.rows[index];
    return Sheet.isEditable && Boolean(phrase?.holds) && end === index + 1 && phrase.role !== "option";
  }

  function closedWords(index) {
    const { line, gaps, indent, comment, phrase } = Sheet.rows[index];
    const marks = marksToTell(index);
    const nodes = [];
    let at = indent.length;
    gaps.forEach(({ part, value }, number) => {
      const content = isBlank(value) ? [part.hint] : coloured(line, marks, value.start, value.end);
      const gap = makeElement("span", { className: isBlank(value) ? "filled blank" : "filled", "data-gap": number }, ...content);
      nodes.push(...coloured(line, marks, at, value.start), gap);
      at = value.end;
    });
    const rest = coloured(line, marks, at);
    return [...nodes, makeElement("span", phrase && !comment ? {} : { "data-gap": gaps.length }, ...rest)];
  }

  function makeRow(index) {
    const { depth, isEmpty, key } = Sheet.rows[index];
    const row = makeElement("li", { className: "line", "data-phrase": key ?? "" });
    if (isEmpty) return makeElement("li", { className: "line spacer", "aria-hidden": "true" });
    row.style.setProperty("--depth", Math.min(depth, 12));
    if (index === view.selected) {
      row.classList.add("open");
      row.tabIndex = -1;
      open = openSentence(Sheet.lines[index], () => view.selected, () => view.onAdd());
      row.append(open.element);
    } else {
      const properties = Sheet.isEditable ? { type: "button", tabIndex: -1 } : {};
      const words = makeElement(Sheet.isEditable ? "button" : "div", { className: "sentence", ...properties }, ...closedWords(index));
      const told = SheetMistakes.told(index, marksToTell(index), { indexOf: () => indexOf(row), open: select });
      row.append(makeElement("div", { className: "line-body" }, words, ...told));
    }
    if (lacksBlock(index)) row.append(makeButton("+ Add inside", () => view.onAdd(indexOf(row)), { className: "add-inside" }));
    return row;
  }

  /** Keeps the same line open when a change from elsewhere has moved or rewritten it. */
  function follow() {
    const [head, tail] = sharedEnds(seen, Sheet.lines);
    const shift = Sheet.lines.length - seen.length;
    if (view.selected !== null && view.selected >= head && shift) {
      const found = Sheet.lines.indexOf(seen[view.selected], head);
      // A rename changes the line itself, and may add another.
      const isRenamed = Sheet.errands && Sheet.rows[view.selected]?.key === SheetPhrases.read(seen[view.selected]).key;
      if (view.selected >= seen.length - tail) view.selected += shift;
      else if (!isRenamed) view.selected = found < 0 ? null : found;
    }
    if (Sheet.rows[view.selected]?.isEmpty ?? true) view.selected = null;
    seen = Sheet.lines;
  }

  function paint() {
    follow();
    if (list.closest("[hidden]")) return;
    const [was, focused] = [open, open?.focused() ?? -1];
    if (view.selected === null) open = null;
    else if (open?.line !== Sheet.lines[view.selected]) opened++;
    const keys = Sheet.rows.map(({ line, depth }, index) =>
      JSON.stringify([depth, lacksBlock(index), ...(index === view.selected ? [opened] : [line, Sheet.marksAt(index)])]),
    );
    paintRows(keys, makeRow);
    if (open !== was && focused >= 0) open?.focus(focused);
    open?.showMarks(marksToTell(view.selected));
    list.querySelector(".waited-at")?.classList.remove("waited-at");
    list.children[Sheet.waiting ?? -1]?.classList.add("waited-at");
    // Tab reaches one line, and the arrow keys the others.
    list.querySelector("button.sentence[tabindex='0']")?.setAttribute("tabindex", "-1");
    if (!open) list.querySelector("button.sentence")?.setAttribute("tabindex", "0");
  }

  /** Opens a line. `gap` is the number of a gap for the cursor, or "empty" for the first empty one. */
  function select(index, gap = null) {
    if (list.contains(document.activeElement)) document.activeElement.blur();
    seen = Sheet.lines;
    view.selected = Sheet.isEditable ? index : null;
    opened++;
    paint();
    const row = list.children[index ?? -1];
    if (gap === null || !open?.focus(gap)) row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: "nearest" });
    view.onSelect();
  }

  list.addEventListener("click", ({ target }) => {
    const words = target.closest("button.sentence");
    if (!words) return;
    const gap = target.closest("[data-gap]")?.dataset.gap;
    select(indexOf(words.closest("li")), gap === undefined ? null : Number(gap));
  });

  list.addEventListener("keydown", (event) => {
    const { key, target, altKey } = event;
    const step = { ArrowUp: -1, ArrowDown: 1 }[key];
    const from = indexOf(target.closest("li"));
    if (key === "Escape") list.children[from].focus();
    if (key === "Enter" && target.matches("li")) {
      event.preventDefault();
      view.onAdd(from);
    }
    if (!step || altKey || (target.matches("textarea") && target.offsetHeight > 60)) return;
    event.preventDefault();
    let index = from + step;
    while (Sheet.rows[index]?.isEmpty) index += step;
    if (Sheet.rows[index]) select(index);
  });

  // A rename rewrites the open line, so a tap on one of its buttons is made again afterwards.
  list.addEventListener("click", async (event) => {
    const button = event.target.closest(".open button");
    if (!button || button.closest(".suggestions")) return;
    const settled = Sheet.settled();
    if (!Sheet.errands) return;
    event.stopPropagation();
    await settled;
    [...list.querySelectorAll(".open button")].find((each) => each.textContent === button.textContent)?.click();
  }, true);

  document.addEventListener("visibilitychange", () => Sheet.settled());

  return Object.assign(view, { paint, select });
})();
