// Splits a line into the words and gaps of a phrase (see web/sheets/phrases.py), and puts it
// together again. A line that fits no phrase is left as text.
"use strict";

const SheetPhrases = (() => {
  const { tokens, isName, formulaEnds, FORMULA_WORDS } = SheetWords;
  const vocabulary = JSON.parse(document.getElementById("sheet-names").textContent);
  const ONE_NAME = /^(new .*|list|board|die|routine|pile|column)$/;
  const MOST_TRIES = 5000;
  const MOST_REMEMBERED = 10000;
  const remembered = new Map();

  const isQuoted = (part) => part.gap === "text" || part.gap === "label";
  const takesName = (part) => ONE_NAME.test(part.gap);

  function gapEnds(part, list, at, isLoose) {
    if (at >= list.length) return [];
    if (isQuoted(part)) return list[at].kind === "text" ? [at + 1] : [];
    if (takesName(part)) return isName(list[at]) || list[at].kind === "hole" ? [at + 1] : [];
    return isLoose ? list.slice(at).map((_, more) => at + more + 1) : formulaEnds(list, at);
  }

  /**
   * Each way of reading `parts` from token `at`, as where it ends and one value for each part:
   * a gap's text and place, the chosen word, or a list with the values of each time a clause is there.
   */
  function* readings(parts, reader, at, index = 0) {
    const part = parts[index];
    if (!part) return yield [at, []];
    if (reader.tries++ > MOST_TRIES) return;
    for (const [next, value] of partReadings(part, reader, at)) {
      for (const [end, rest] of readings(parts, reader, next, index + 1)) yield [end, [value, ...rest]];
    }
  }

  function* partReadings(part, reader, at) {
    const { line, list, isLoose } = reader;
    const isWord = (key, ahead = 0) => list[at + ahead]?.key === key && list[at + ahead].kind !== "call";
    if (part.words) {
      part.keys ??= tokens(part.words).map(({ key }) => key);
      if (part.keys.every(isWord)) yield [at + part.keys.length, null];
    } else if (part.choices) {
      if (part.choices.some((choice) => isWord(choice))) yield [at + 1, list[at].key];
    } else if (part.gap) {
      for (const next of gapEnds(part, list, at, isLoose)) {
        const [start, end] = [list[at].start, list[next - 1].end];
        yield [next, { text: line.slice(start, end), start, end }];
      }
    } else {
      // A loose gap would take anything, so there a clause that starts with one is tried last.
      const isLast = isLoose && part.clause[1]?.gap && !part.clause[0].words.trim();
      if (isLast) yield [at, []];
      for (const [next, values] of readings(part.clause, reader, at)) {
        if (!part.repeats) yield [next, [values]];
        else for (const [end, more] of partReadings(part, reader, next)) yield [end, [values, ...more]];
      }
      if (!isLast) yield [at, []];
    }
  }

  /** A copy that may be changed. Half-written formulas are allowed only if nothing else fits. */
  function readAfresh(line) {
    const all = tokens(line);
    const comment = all.at(-1)?.kind === "comment" ? all.at(-1) : null;
    const list = comment ? all.slice(0, -1) : all;
    const reading = { line, tokens: all, comment, indent: line.match(/^\s*/)[0], isSentence: list.length > 0 };
    for (const isLoose of list.length ? [false, true] : []) {
      for (const [key, phrase] of Object.entries(vocabulary.phrases)) {
        for (const [end, values] of readings(phrase.parts, { line, list, isLoose, tries: 0 }, 0)) {
          if (end === list.length) return { ...reading, key, phrase, values };
        }
      }
    }
    return reading;
  }

  function read(line) {
    if (remembered.size > MOST_REMEMBERED) remembered.clear();
    if (!remembered.has(line)) {
      const reading = readAfresh(line);
      remembered.set(line, { ...reading, gaps: pieces(reading).filter(({ part }) => part.gap) });
    }
    return remembered.get(line);
  }

  /** Its parts in order, each with its value and the list that holds the value. */
  function pieces({ phrase, values }) {
    const walk = (parts, holder) =>
      parts.flatMap((part, index) => [
        { part, value: holder[index], holder, index },
        ...(part.clause ? holder[index].flatMap((inner) => walk(part.clause, inner)) : []),
      ]);
    return phrase ? walk(phrase.parts, values) : [];
  }

  function blankValues(parts) {
    return parts.map((part) => {
      if (part.gap) return { text: isQuoted(part) ? '""' : "?" };
      return part.clause ? [] : (part.choices?.[0] ?? null);
    });
  }

  /** The line as it now reads. It also notes where each gap has come to stand. */
  function compose(reading) {
    let line = reading.indent;
    for (const { part, value } of pieces(reading)) {
      if (part.gap) Object.assign(value, { start: line.length, end: line.length + value.text.length });
      line += part.words ?? (part.gap ? value.text : part.choices ? value : "");
    }
    return reading.comment ? `${line}  ${reading.comment.text}` : line;
  }

  const isBlank = (value) => value.text === "?" || value.text === '""';

  function colourOf(token, reading) {
    if (token.kind === "text") return "is-quote";
    if (["comment", "number", "call", "hole"].includes(token.kind)) return `is-${token.kind}`;
    const isInGap = !reading.phrase || reading.gaps.some(({ value }) => value.start <= token.start && token.end <= value.end);
    return token.kind === "word" && (!isInGap || FORMULA_WORDS.has(token.key)) ? "is-keyword" : "";
  }

  /** Part of a line as coloured nodes, with `marks` underlined. */
  function coloured(line, marks, from = 0, to = line.length) {
    const reading = read(line);
    const nodes = [];
    for (const token of reading.tokens.filter(({ start, end }) => start >= from && end <= to)) {
      const mark = marks.find(({ start, end }) => token.start < Math.max(end, start + 1) && token.end > start);
      const className = `${colourOf(token, reading)} ${mark ? (mark.isWarning ? "warned" : "wrong") : ""}`.trim();
      nodes.push(line.slice(from, token.start), className ? makeElement("span", { className }, token.text) : token.text);
      from = token.end;
    }
    return [...nodes, line.slice(from, to)];
  }

  return { vocabulary, read, readAfresh, pieces, blankValues, compose, isBlank, isQuoted, takesName, coloured };
})();
