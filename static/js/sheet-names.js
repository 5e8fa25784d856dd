// The names that a sheet has, and which of them to suggest where the cursor is.
"use strict";

const SheetNames = (() => {
  const { tokens, isName, keyOf, written, BETWEEN } = SheetWords;
  const { vocabulary, read, pieces, isBlank } = SheetPhrases;
  const MOST_SUGGESTED = 30;
  const EVERYTHING = "given value place definition pawn board team die parameter column list built-in function";
  // For each kind of gap, words to offer and then kinds of name, likeliest first.
  const FITTING = {
    count: ["2 3 4 5 6 1", ""],
    amount: ["1 2 3 a", "parameter given value definition"],
    number: ["1", "given value parameter definition column function"],
    start: ["0 1 10", "parameter function"],
    formula: ["0 1", "given value definition parameter column place answer function"],
    condition: ["", "given value place definition parameter column built-in function"],
    value: ["", "value pawn owner"],
    place: ["", "place owner"],
    pile: ["", "place"],
    pawn: ["", "pawn owner"],
    cards: ["", "given place definition owner function"],
    items: ["", "place board people definition given list function"],
    player: ["player left(player) right(player)", "given value definition"],
    players: ["player", "people given team definition answer"],
    rows: ["", "list"],
    list: ["", "list"],
    board: ["", "board"],
    die: ["", "die"],
    routine: ["", "routine"],
    column: ["", "column"],
    "new value": ["score coins life pot", ""],
    "new place": ["deck discards market played", ""],
    "new board": ["board", ""],
    "new pawn": ["piece", ""],
    "new given": ["card choice amount rival", ""],
  };
  const AFTER_A_VALUE = {
    condition: "= < > <= >= <> + - and or is_empty in 's * /",
    cards: "where 's",
    items: "where 's",
    rows: "where",
    players: "where",
    other: "+ - * / 's where = < > and or",
  };
  const OPENERS = [...new Set(Object.values(vocabulary.phrases).flatMap(({ parts: [first] }) => first.choices ?? first.words?.trim() ?? []))];

  /** Those that one line gives. A place with no name is called after its kind. */
  function givenBy(line) {
    const reading = read(line);
    reading.names ??= reading.gaps
      .filter(({ part, value }) => part.gap.startsWith("new ") && !isBlank(value))
      .map(({ part, value }) => ({ text: value.text, kind: part.gap.slice(4) }));
    const isNameless = reading.key === "place" && !reading.values[1].length;
    return isNameless ? [{ text: pieces(reading)[0].value, kind: "place" }] : reading.names;
  }

  /** Names that `let` and the like give come only from above line `at`, nearest first. */
  function known(lines, at = lines.length) {
    const own = lines.map(givenBy);
    const given = own.slice(0, at + 1).flat().filter(({ kind }) => kind === "given").reverse();
    const outside = Object.entries(vocabulary.names).flatMap(([kind, names]) => names.map((name) => ({ text: written(name), kind })));
    return [
      ...given,
      ...own.flat().filter(({ kind }) => kind !== "given"),
      ...outside,
      ...vocabulary.functions.map(({ name, about }) => ({ text: `${name}()`, kind: "function", about })),
      ...[...given.map(({ text }) => text), "left(player)"].map((text) => ({ text: `${text}'s `, kind: "owner" })),
    ];
  }

  const plain = (words) => words.split(" ").filter(Boolean).map((text) => ({ text: text.replace("_", " "), kind: "word" }));
  const ofKinds = (names, kinds) => kinds.split(" ").flatMap((kind) => names.filter((name) => name.kind === kind));

  const isFiltering = (before) => before.some(({ key }) => key === "where");

  function candidates(kind, before, typed, names) {
    const [words, kinds] = FITTING[kind] ?? ["", ""];
    const last = before.at(-1);
    if (kind?.startsWith("new ")) return plain(words).filter(({ text }) => !names.some((name) => name.text === text && name.kind !== "given"));
    if (SheetPhrases.takesName({ gap: kind ?? "" }) || kind === "count") return [...plain(words), ...ofKinds(names, kinds)];
    if (["'s", "its"].includes(last?.key)) return ofKinds(names, `${["place", "value"].includes(kind) ? kind : "value place"} column pawn definition`);
    if (!kind) return last ? ofKinds(names, `${EVERYTHING} people answer routine`) : OPENERS.map((text) => ({ text: `${text} `, kind: "word" }));
    const isAfterValue = last && !BETWEEN.has(last.key) && !["not", "(", ","].includes(last.key);
    const operators = AFTER_A_VALUE[isFiltering(before) ? "condition" : kind] ?? AFTER_A_VALUE.other;
    if (isAfterValue) return plain(operators).map((each) => ({ ...each, kind: "operator" }));
    const fitting = [...plain(last ? "1 0" : words), ...ofKinds(names, last?.key === "where" ? "column value" : kinds)];
    return last || typed ? [...fitting, ...ofKinds(names, `${EVERYTHING} people answer`)] : fitting;
  }

  /**
   * What could be typed at `caret` in a gap of this kind, or in a whole line if it has none.
   * Each suggestion has the whole text that it leads to, and where the cursor then is.
   */
  function suggest(text, caret, kind, names) {
    const before = tokens(text.slice(0, caret));
    const last = before.at(-1);
    if (last?.kind === "comment") return [];
    if (last?.kind === "text" && !/.["“”„]$/.test(last.text)) {
      const inside = last.text.match(/\{([^{}]*)$/)?.[1];
      if (inside === undefined) return [];
      const start = caret - inside.length;
      return suggest(text.slice(start), inside.length, "formula", names).map((each) => ({ ...each, whole: text.slice(0, start) + each.whole, caret: start + each.caret }));
    }
    const isTyping = isName(last) && last.end === caret && !last.text.endsWith("]");
    const typed = isTyping ? keyOf(before.pop().text) : "";
    if (!kind && !typed && !["'s", "its"].includes(last?.key)) return [];
    const fits = ({ text: each }) => keyOf(each).startsWith(typed) && keyOf(each) !== typed;
    let found = candidates(kind, before, typed, names).filter(fits).map((each) => ({ ...each, start: isTyping ? last.start : caret }));
    const isWhole = names.some((name) => keyOf(name.text) === typed);
    if (kind && isWhole && !SheetPhrases.takesName({ gap: kind })) found.push(...candidates(kind, [...before, last], "", names).map((each) => ({ ...each, start: caret })));
    found = found.filter((each, index) => index < 200 && found.findIndex((other) => other.text === each.text) === index);
    return found.slice(0, MOST_SUGGESTED).map((each) => ({ ...each, ...inserted(text, caret, each), isCompletion: Boolean(typed) && !isWhole }));
  }

  function inserted(whole, caret, { text, kind, start }) {
    let head = whole.slice(0, start);
    if (text === "'s") head = head.trimEnd();
    else if (/[^\s({]$/.test(head) && start === caret) head += " ";
    head += kind === "operator" ? `${text} ` : text;
    return { whole: head + whole.slice(caret), caret: head.length - (kind === "function") };
  }

  /** Tapping one leaves the cursor, and a phone's keyboard, where they are. */
  function showChips(bar, suggestions, take) {
    bar.onmousedown = (event) => event.preventDefault();
    bar.scrollLeft = 0;
    const chip = (each) => makeButton(each.text.trim(), () => take(each), { tabIndex: -1, title: each.about ?? "" });
    bar.replaceChildren(...suggestions.map(chip));
    if (bar.firstChild) bar.firstChild.tabIndex = 0;
    bar.onkeydown = ({ key, target }) => ({ ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling })[key]?.focus();
    if (suggestions[0]?.isCompletion) bar.firstChild.classList.add("by-tab");
  }

  return { givenBy, known, suggest, showChips };
})();
