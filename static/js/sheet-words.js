// A line of a sheet as tokens. This is only for showing and completing: the server reads the sheet.
"use strict";

function makeElement(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  element.append(...children.filter(Boolean));
  return element;
}

function makeButton(label, onclick, properties = {}) {
  return makeElement("button", { type: "button", className: "tap", onclick, ...properties }, label);
}

/** How many items two lists share at their start, and then at their end. */
function sharedEnds(before, after) {
  const most = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return [head, tail];
}

/** Gives a function that brings a list's children up to date, making only those whose key is new. */
function rowPainter(list) {
  let shown = [];
  return (keys, makeRow) => {
    const [head, tail] = sharedEnds(shown, keys);
    const rows = [...list.children];
    if (shown.length === keys.length) {
      keys.forEach((key, index) => key !== shown[index] && rows[index].replaceWith(makeRow(index)));
    } else {
      for (const row of rows.slice(head, shown.length - tail)) row.remove();
      const made = document.createDocumentFragment();
      for (let index = head; index < keys.length - tail; index++) made.append(makeRow(index));
      list.insertBefore(made, rows[shown.length - tail] ?? null);
    }
    shown = keys;
  };
}

const SheetWords = (() => {
  const WORD = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_\\u200c\\u200d]*";
  const KINDS = {
    comment: "#.*",
    text: '["“”„](?:\\{[^{}]*\\}|""|[^"“”„])*["“”„]?',
    name: "\\[(?:\\]\\]|[^\\]])*\\]?",
    number: "\\d+(?:\\.\\d+)?|\\.\\d+",
    owns: "['’‘][sS](?![\\p{L}\\p{N}_])",
    word: WORD,
    hole: "\\?",
    sign: "<>|<=|>=|\\S",
  };
  const TOKEN = new RegExp(Object.values(KINDS).map((pattern) => `(${pattern})`).join("|"), "gu");
  const ONE_WORD = new RegExp(`^${WORD}$`, "u");
  const BETWEEN = new Set("otherwise where or and in mod = <> < <= > >= + - * /".split(" "));
  const FORMULA_WORDS = new Set("otherwise where or and in mod not is empty its".split(" "));

  function tokens(line) {
    return [...line.matchAll(TOKEN)].map((found) => {
      const [text, start, end] = [found[0], found.index, found.index + found[0].length];
      let kind = Object.keys(KINDS)[found.slice(1).findIndex(Boolean)];
      const key = kind === "owns" ? "'s" : text.toLowerCase();
      if (kind === "word" && line[end] === "(" && !FORMULA_WORDS.has(key)) kind = "call";
      return { kind, text, key, start, end };
    });
  }

  const isName = (token) => ["word", "name", "call"].includes(token?.kind);
  const bare = (name) => (name[0] === "[" ? name.replace(/^\[|\]$/g, "").replaceAll("]]", "]") : name);
  const keyOf = (name) => bare(name).trim().toLowerCase().replace(/\s+/g, " ");

  /** A name as it must be written in a sheet. */
  function written(name) {
    const plain = bare(name.trim());
    return !plain || (ONE_WORD.test(plain) && !FORMULA_WORDS.has(plain.toLowerCase())) ? plain : `[${plain.replaceAll("]", "]]")}]`;
  }

  function pastBrackets(list, at) {
    for (let depth = 0; at < list.length; at++) {
      depth += (list[at].key === "(") - (list[at].key === ")");
      if (!depth) return at + 1;
    }
    return Infinity;
  }

  /** Each place at which a formula that starts at token `at` could end. */
  function formulaEnds(list, at) {
    const ends = [];
    const key = (ahead = 0) => list[at + ahead]?.key;
    const pastName = () => (list[at].kind === "call" ? pastBrackets(list, at + 1) : at + 1);
    for (;;) {
      while (["not", "-", "its"].includes(key())) at++;
      if (key() === "(") at = pastBrackets(list, at);
      else if (list[at] && !["sign", "owns"].includes(list[at].kind)) at = pastName();
      else return ends;
      while (at <= list.length) {
        ends.push(at);
        if (key() === "'s" && list[++at]) at = pastName();
        else if (key() === "is") at += key(1) === "not" ? 3 : 2;
        else break;
      }
      if (key() === "not" && key(1) === "in") at++;
      if (!BETWEEN.has(key())) return ends;
      at++;
    }
  }

  /** The server counts characters, and JavaScript halves of some. */
  const unitsBefore = (line, column) => [...line].slice(0, column).join("").length;

  return { tokens, isName, bare, keyOf, written, formulaEnds, unitsBefore, BETWEEN, FORMULA_WORDS };
})();
