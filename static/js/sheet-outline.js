// How a sheet's lines nest, and rearranging them. A change gives the new lines and the index of
// the line that it is about, or null if it cannot be made. Other lines stay exactly as they are.
"use strict";

const SheetOutline = (() => {
  const { read } = SheetPhrases;
  const STEP = "  ";
  const widthOf = (line) => read(line).indent.replaceAll("\t", "    ").length;

  /** For each line its depth, its parent's index (-1 for none) and the index past its block. */
  function outline(lines) {
    const rows = lines.map((line, index) => ({ ...read(line), isEmpty: !line.trim(), width: widthOf(line), end: index + 1 }));
    // A comment in the middle of a block belongs to it, however little it is indented.
    let below = 0;
    for (const row of [...rows].reverse()) {
      if (row.isSentence) below = row.width;
      else row.width = Math.max(row.width, below);
    }
    const open = [];
    rows.forEach((row, index) => {
      while (!row.isEmpty && open.length && rows[open.at(-1)].width >= row.width) open.pop();
      Object.assign(row, { depth: open.length, parent: open.at(-1) ?? -1 });
      if (!row.isEmpty) for (const each of open) rows[each].end = index + 1;
      if (row.isSentence) open.push(index);
    });
    return rows;
  }

  const childrenOf = (rows, parent) => rows.flatMap((row, index) => (row.parent === parent && !row.isEmpty ? index : []));

  function indentUnder(rows, parent) {
    if (parent < 0) return "";
    const first = childrenOf(rows, parent).find((index) => rows[index].isSentence);
    return first === undefined ? rows[parent].indent + STEP : rows[first].indent;
  }

  function spliced(lines, at, count, added) {
    return [...lines.slice(0, at), ...added, ...lines.slice(at + count)];
  }

  /** Puts a line and its block before line `to`, under `parent`. */
  function moved(lines, rows, index, to, parent) {
    const { end, indent: old } = rows[index];
    const indent = indentUnder(rows, parent);
    const block = lines.slice(index, end).map((line) => (line.trim() && line.startsWith(old) ? indent + line.slice(old.length) : line));
    const at = to > index ? to - block.length : to;
    return { lines: spliced(spliced(lines, index, block.length, []), at, 0, block), index: at };
  }

  function sibling(rows, index, step) {
    const siblings = childrenOf(rows, rows[index].parent);
    return siblings[siblings.indexOf(index) + step];
  }

  /** Blank lines between the two stay between them. */
  function swapped(lines, rows, first, second) {
    const [one, between, other] = [[first, rows[first].end], [rows[first].end, second], [second, rows[second].end]].map((range) => lines.slice(...range));
    return { lines: spliced(lines, first, rows[second].end - first, [...other, ...between, ...one]), lower: first + other.length + between.length };
  }

  const changes = {
    up(lines, rows, index) {
      const [above, { parent }] = [sibling(rows, index, -1), rows[index]];
      if (above !== undefined) return { ...swapped(lines, rows, above, index), index: above };
      return parent < 0 ? null : moved(lines, rows, index, parent, rows[parent].parent);
    },
    down(lines, rows, index) {
      const below = sibling(rows, index, 1);
      if (below === undefined) return changes.out(lines, rows, index);
      const change = swapped(lines, rows, index, below);
      return { ...change, index: change.lower };
    },
    in(lines, rows, index) {
      const above = childrenOf(rows, rows[index].parent).filter((each) => each < index && rows[each].isSentence).at(-1);
      const canHold = rows[above]?.phrase?.holds || rows[above]?.end > above + 1;
      return canHold ? moved(lines, rows, index, index, above) : null;
    },
    out(lines, rows, index) {
      const parent = rows[rows[index].parent];
      return parent ? moved(lines, rows, index, parent.end, parent.parent) : null;
    },
    duplicate(lines, rows, index) {
      const { end } = rows[index];
      return { lines: spliced(lines, end, 0, lines.slice(index, end)), index: end };
    },
    remove: (lines, rows, index) => ({ lines: spliced(lines, index, rows[index].end - index, []), index: null }),
  };

  /** Where a new line could go after line `index`, from the innermost block outwards. */
  function spotsAfter(rows, index) {
    if (index < 0) return [{ parent: -1, at: 0 }];
    const spots = rows[index].phrase?.holds ? [{ parent: index, at: index + 1 }] : [];
    for (let each = index; each >= 0; each = rows[each].parent) spots.push({ parent: rows[each].parent, at: rows[each].end });
    return spots;
  }

  function inserted(lines, rows, { parent, at }, sentences) {
    const indent = indentUnder(rows, parent);
    const added = sentences.map((sentence) => sentence && indent + sentence);
    return { lines: spliced(lines, at, 0, added), index: at + added.length - 1 };
  }

  // The order in which declarations stand at the top of a sheet.
  function rank({ key, phrase }) {
    if (!phrase || ["step", "option"].includes(phrase.role)) return Infinity;
    return phrase.role === "rule" ? 4 : ({ players: 0, "each has": 2, define: 3 }[key] ?? 1);
  }

  /** Adds a declaration among its like, or under `each … has` if it has an owner. */
  function declared(lines, sentence, owner = "") {
    const rows = outline(lines);
    const tops = childrenOf(rows, -1).filter((index) => rows[index].isSentence);
    const holder = tops.find((index) => rows[index].key === "each has" && rows[index].values[1] === owner);
    if (holder !== undefined) return inserted(lines, rows, { parent: holder, at: rows[holder].end }, [sentence]);
    const sentences = owner ? [`each ${owner} has`, STEP + sentence] : [sentence];
    const own = rank(read(sentences[0]));
    const flow = tops.find((index) => rank(rows[index]) === Infinity) ?? Infinity;
    const before = tops.filter((index) => index < flow && rank(rows[index]) <= own).at(-1);
    const at = before === undefined ? (tops[0] ?? rows.findLastIndex((row) => !row.isEmpty) + 1) : rows[before].end;
    return inserted(lines, rows, { parent: -1, at }, own === 4 && at ? ["", ...sentences] : sentences);
  }

  return { outline, changes, spotsAfter, inserted, declared, childrenOf };
})();
