// The one sentence that is open: its gaps as boxes, suggestions for the gap with the cursor, and
// the clauses that it could have.
"use strict";

/** `indexOf()` is where its line now is, and `onDone()` follows Enter in its last gap. */
function openSentence(line, indexOf, onDone) {
  const { bare, written, keyOf, tokens } = SheetWords;
  const { readAfresh, pieces, compose, blankValues, isBlank, isQuoted, takesName } = SheetPhrases;
  const words = makeElement("div", { className: "sentence" });
  const suggestions = makeElement("div", { className: "tap-row suggestions", role: "group", "aria-label": "Suggestions" });
  const clauses = makeElement("div", { className: "tap-row clauses", role: "group", "aria-label": "More for this sentence" });
  const mistakes = makeElement("div");
  const open = { line, element: makeElement("div", { className: "line-body" }, words, suggestions, clauses, mistakes) };
  let reading = readAfresh(line);
  let isPlain = !reading.phrase;
  let boxes = [];
  let offered = [];
  let shownMarks = "";

  function store(place, text = compose(reading)) {
    open.line = text;
    Sheet.setLine(indexOf(), text, place);
  }

  function shownIn(part, { text }) {
    if (text === "?") return "";
    if (isQuoted(part)) return text.replace(/^.|["“”„]$/g, "").replaceAll('""', '"');
    return takesName(part) ? bare(text) : text;
  }

  function writtenIn(part, typed) {
    if (isQuoted(part)) return `"${typed.replace(/\{[^{}]*\}|["“”„]/g, (found) => (found.length > 1 ? found : '""'))}"`;
    return (takesName(part) ? written(typed) : typed.trim()) || "?";
  }

  /** A box that grows with its text, because it lies over a hidden copy of it. */
  function makeBox(hint, text, onInput, piece = {}) {
    const box = makeElement("textarea", { rows: 1, cols: 1, value: text, placeholder: hint, spellcheck: false, "aria-label": hint });
    const isProse = piece.part ? isQuoted(piece.part) : hint === "comment";
    for (const name of isProse ? [] : ["autocapitalize", "autocorrect"]) box.setAttribute(name, "off");
    box.setAttribute("enterkeyhint", "next");
    const frame = makeElement("span", { className: "gap-box", "data-text": text || hint }, box);
    box.oninput = () => {
      if (box.value.includes("\n")) box.value = box.value.replace(/\s*\n\s*/g, " ");
      frame.dataset.text = box.value || hint;
      onInput(box.value);
      suggest(box);
    };
    box.onfocus = box.onclick = () => suggest(box);
    box.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      goOn(box, true);
    });
    box.onkeydown = (event) => {
      if (event.key !== "Tab" || event.shiftKey || !offered[0]?.isCompletion || piece.part?.gap.startsWith("new ")) return;
      event.preventDefault();
      take(box, offered[0]);
    };
    boxes.push(Object.assign(box, { piece }));
    return frame;
  }

  /** A name that is new, or that another line also declares, has no uses of its own to take along. */
  function hasUses({ part, value }) {
    if (!part.gap.startsWith("new ") || value.isFresh) return false;
    const others = Sheet.lines.filter((_, index) => index !== indexOf());
    const isIt = (name) => keyOf(name.text) === keyOf(value.text);
    const isTwin = (other) => other.trim() === open.line.trim() || SheetNames.givenBy(other).some((name) => isIt(name) && name.kind !== "given");
    const isUnfinished = SheetPhrases.read(open.line).tokens.some(({ kind }) => kind === "hole");
    return !others.some(isTwin) && !(isUnfinished && !others.some((other) => SheetPhrases.read(other).tokens.some(isIt)));
  }

  function makeGap(piece) {
    const { part, value } = piece;
    value.isFresh ||= isBlank(value);
    const frame = makeBox(part.hint, shownIn(part, value), (typed) => {
      value.isFresh ||= !hasUses(piece);
      if (!value.isFresh) return;
      value.text = writtenIn(part, typed);
      store(value);
    }, piece);
    const box = frame.firstChild;
    box.isRenaming = () => !value.isFresh && !box.isSent && box.value.trim() !== shownIn(part, value).trim();
    box.onblur = () => box.isRenaming() && renameTo(box, piece);
    return isQuoted(part) ? makeElement("span", { className: "quoted" }, "“", frame, "”") : frame;
  }

  async function renameTo(box, { part, value }) {
    const [name, index] = [box.value.trim(), indexOf()];
    if (Sheet.lines[index] !== open.line) return;
    box.isSent = true;
    const token = tokens(open.line).findIndex(({ start }) => start === value.start);
    const { refusal } = name ? await Sheet.rename({ index, token, name }) : {};
    box.isSent = false;
    if (name && !refusal) return;
    box.parentElement.dataset.text = box.value = shownIn(part, value);
    if (refusal) Sheet.note(index, `Not renamed to “${name}”. ${refusal}`);
  }

  function suggest(box) {
    const { part } = box.piece;
    const names = SheetNames.known(Sheet.lines, indexOf());
    // Inside its quotation marks, a label has suggestions only between braces.
    const lead = part && isQuoted(part) ? '"' : "";
    const isQuiet = box.placeholder === "comment" || part?.gap === "text";
    const isReplaced = box.value && (box.selectionEnd - box.selectionStart === box.value.length || (part && takesName(part) && box.value === box.opened));
    const [text, caret] = isReplaced ? ["", 0] : [box.value, box.selectionStart];
    offered = isQuiet || (part?.gap.startsWith("new ") && isReplaced) ? [] : SheetNames.suggest(lead + text, lead.length + caret, part?.gap, names);
    offered = offered.map((each) => ({ ...each, whole: each.whole.slice(lead.length), caret: each.caret - lead.length }));
    SheetNames.showChips(suggestions, offered, (each) => take(box, each));
  }

  function take(box, { whole, caret, kind }) {
    const { part } = box.piece;
    box.value = part && takesName(part) ? bare(whole) : whole;
    box.focus();
    box.setSelectionRange(caret, caret);
    box.oninput();
    const isWhole = part && !isQuoted(part) && part.gap !== "condition" && !/ where /.test(whole) && caret === whole.length;
    if (isWhole && !["operator", "owner"].includes(kind)) goOn(box, false);
  }

  function goOn(box, isEnter) {
    const later = boxes.slice(boxes.indexOf(box) + 1);
    const next = later.find((each) => !each.value);
    if (next) next.focus();
    else if (isEnter) onDone();
  }

  /** A place with no name is called after its kind, and keeps that name when either changes. */
  function spellOutName() {
    const [{ value: kind }, name] = pieces(reading);
    if (reading.key !== "place" || name.value.length) return;
    name.value.push([null, { text: kind }]);
  }

  function makeChoice({ part, value, holder, index }) {
    // Such as "win" and "wins", which mean the same.
    if (part.choices.includes(`${value}s`) || part.choices.includes(value.slice(0, -1))) return makeElement("span", { className: "is-keyword" }, value);
    const next = part.choices[(part.choices.indexOf(value) + 1) % part.choices.length];
    const change = () => {
      const at = [...words.querySelectorAll("button")].indexOf(button);
      spellOutName();
      holder[index] = next;
      redraw();
      words.querySelectorAll("button")[at].focus();
    };
    const button = makeButton(value, change, { className: "word-choice", "aria-label": `${value}: change to ${next}` });
    return button;
  }

  function clauseChips({ part, value }) {
    const add = () => {
      const before = new Set(boxes.map((box) => box.piece.value));
      if (reading.key === "place" && part.label === "name") spellOutName();
      else value.push(blankValues(part.clause));
      redraw();
      const box = boxes.find((each) => !before.has(each.piece.value));
      (box ?? clauses.firstChild).focus();
      box?.select();
    };
    const remove = () => {
      value.pop();
      redraw();
      clauses.firstChild.focus();
    };
    return [
      (part.repeats || !value.length) && makeButton(`+ ${part.label}`, add, { "aria-label": `Add: ${part.label}` }),
      value.length && makeButton(`× ${part.label}`, remove, { className: "tap present", "aria-label": `Remove: ${part.label}` }),
    ];
  }

  function makeComment() {
    const frame = makeBox("comment", reading.comment.text.replace(/^# ?/, ""), (typed) => {
      const text = `# ${typed}`.trimEnd();
      if (!reading.isSentence) return store(reading, reading.indent + text);
      reading.comment = typed ? { text } : null;
      store(reading);
    });
    return makeElement("span", { className: "quoted is-comment" }, "# ", frame);
  }

  function redraw() {
    store(null);
    draw();
  }

  function drawPlain() {
    const onInput = (typed) => store(reading, reading.indent + (typed.trim() || "?"));
    words.replaceChildren(reading.isSentence ? makeBox("sentence", open.line.trim(), onInput) : makeComment());
    clauses.replaceChildren();
  }

  function drawGaps() {
    const all = pieces(reading);
    const drawn = all.map((piece) => {
      if (piece.part.gap) return makeGap(piece);
      if (piece.part.choices) return makeChoice(piece);
      return piece.part.words ? makeElement("span", { className: "is-keyword" }, piece.part.words) : "";
    });
    words.replaceChildren(...drawn, ...(reading.comment ? [" ", makeComment()] : []));
    const chips = all.filter(({ part }) => part.label).flatMap(clauseChips).filter(Boolean);
    const drawAndFocus = (change) => () => {
      change();
      draw();
      boxes.at(-1).focus();
    };
    clauses.replaceChildren(
      ...chips.filter((chip) => !chip.matches(".present")),
      ...chips.filter((chip) => chip.matches(".present")),
      ...(reading.comment ? [] : [makeButton("+ comment", drawAndFocus(() => (reading.comment = { text: "#" })), { "aria-label": "Add: comment" })]),
      makeButton("Edit as text", drawAndFocus(() => (isPlain = true))),
    );
  }

  function draw() {
    boxes = [];
    suggestions.replaceChildren();
    if (isPlain) drawPlain();
    else drawGaps();
    for (const box of boxes) box.opened = box.value;
  }

  draw();

  return Object.assign(open, {
    /** The box with this number, or the first empty one. Says whether there was one. */
    focus(number) {
      const box = boxes[number] ?? boxes.find((each) => !each.value);
      box?.focus();
      box?.setSelectionRange(box.value.length, box.value.length);
      if (box) suggest(box);
      return Boolean(box);
    },
    focused: () => boxes.indexOf(document.activeElement),
    showMarks(marks) {
      for (const box of boxes) {
        const { start, end } = box.piece.value ?? {};
        box.setAttribute("aria-invalid", marks.some((mark) => !mark.isWarning && mark.start < end && mark.end > start));
      }
      const key = JSON.stringify([marks, marks.length && open.line]);
      if (key !== shownMarks) mistakes.replaceChildren(...SheetMistakes.told(indexOf(), marks, { indexOf }));
      shownMarks = key;
    },
  });
}
