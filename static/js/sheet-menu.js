// The menu that adds a sentence or a recipe. It offers what fits at the chosen spot.
"use strict";

const SheetMenu = (() => {
  const { read, isBlank, coloured } = SheetPhrases;
  const { spotsAfter, inserted, declared, childrenOf } = SheetOutline;
  const { groups, recipes } = JSON.parse(document.getElementById("sheet-menu-entries").textContent);
  const dialog = document.getElementById("sheet-menu");
  const [search, where, jumps, found] = ["input", ".menu-where", ".menu-jumps", ".menu-found"].map((selector) => dialog.querySelector(selector));
  const ONLY_ONE = ["players", "teams", "scorepad", "needs people"];
  const FIRST = "Likely here";
  let spots = [];
  let spot = null;
  let openedOn = {};
  let onAdded = () => {};

  const holds = ({ parent }) => (parent < 0 ? "steps" : Sheet.rows[parent].phrase?.holds || "steps");
  const outwards = () => spots.slice(spots.indexOf(spot));
  // A step cannot be among the things that each player has, so it goes after them.
  const stepSpot = () => (holds(spot) === "things" ? spots.at(-1) : spot);
  const isInside = (...keys) => outwards().some(({ parent }) => keys.includes(Sheet.rows[parent]?.key));

  function followsIf({ parent, at }) {
    const before = Sheet.rows[childrenOf(Sheet.rows, parent).filter((index) => index < at && Sheet.rows[index].isSentence).at(-1)];
    return before?.key === "if" || (before?.key === "otherwise" && before.gaps.length > 0);
  }

  /** The spot that this entry would go to, "declared" if it has its own, or nothing if it does not fit. */
  function homeOf({ text, owner }) {
    const { key, phrase, isSentence } = read(text);
    if (!isSentence) return spot;
    if (holds(spot) === "things" && phrase.role === "thing") return spot;
    if (phrase.role === "option") return outwards().find((each) => holds(each) === "options");
    if (holds(spot) === "options") return null;
    if (phrase.role !== "step" || owner) return !(ONLY_ONE.includes(key) && Sheet.rows.some((row) => row.key === key)) && "declared";
    if (key === "otherwise") return outwards().find(followsIf);
    if (key === "stop repeating") return isInside("repeat") && spot;
    if (key === "end") return isInside(text === "end turn" ? "take turns" : "play rounds", text === "end turn" && "one turn each", "to", "whenever", "any time") && spot;
    return stepSpot();
  }

  function likelyHere(entries) {
    const has = (...keys) => Sheet.rows.some((row) => keys.includes(row.key));
    const isSettingUp = spot.parent < 0 && !has("take turns", "play rounds", "scorepad");
    const texts = isSettingUp
      ? ["players ?", "counter ?", "pile ? from ?", "hand", ...(has("place") ? ["shuffle ?", "deal ? from ? to ?"] : []), "take turns"]
      : ['""', "otherwise", ...(spot.parent < 0 ? ["finish, highest ? wins"] : ["choose", "add ? to ?", "set ? to ?", has("place") ? "draw ? from ? to ?" : "roll a ? as ?", "if ?"])];
    return texts.flatMap((text) => entries.filter((entry) => entry.text === text));
  }

  function fitting() {
    const isThings = holds(spot) === "things";
    const isStray = ({ text, owner }) => isThings && !owner && read(text).phrase?.role === "thing";
    const all = groups.map(([title, entries]) => [title, entries.filter((entry) => homeOf(entry) && !isStray(entry))]);
    if (isThings) {
      const others = all.map(([title, entries]) => [title, entries.filter((entry) => !entry.owner)]);
      return [[FIRST, all.flatMap(([, entries]) => entries.filter((entry) => entry.owner))], ...others, ["Recipes", recipes]];
    }
    if (holds(spot) !== "steps") return [[FIRST, all.flatMap(([, entries]) => entries)]];
    const [setUp, ...others] = all;
    const ordered = spot.parent < 0 ? all : [...others, setUp];
    return [[FIRST, likelyHere(all.flatMap(([, entries]) => entries))], ...ordered, ["Recipes", recipes]];
  }

  /** Those whose own words match come first. A whole sentence can also be typed. */
  function searched(query) {
    const terms = query.toLowerCase().split(/\s+/);
    const entries = [...new Set(fitting().flatMap(([, each]) => each))];
    const matches = (words) => terms.every((term) => ` ${words}`.toLowerCase().replace(/[^\p{L}\p{N}#]+/gu, " ").includes(` ${term}`));
    const byWords = entries.filter(({ text, title }) => matches(text ?? title));
    const byMeaning = entries.filter(({ text, title, about }) => matches(`${text ?? title} ${about}`));
    const typed = { text: query, about: "Add this as you have typed it." };
    const isTyped = read(query).phrase && homeOf(typed) && !entries.some(({ text }) => text === query);
    return [["Found", [...new Set([...byWords, ...(isTyped ? [typed] : []), ...byMeaning])]]];
  }

  function entryWords({ text, owner, title }) {
    if (title) return [title];
    const nodes = [];
    let at = 0;
    for (const { part, value } of read(text).gaps.filter(({ value }) => isBlank(value))) {
      nodes.push(...coloured(text, [], at, value.start), makeElement("span", { className: "filled blank" }, part.hint));
      at = value.end;
    }
    const isOwned = owner && holds(spot) !== "things";
    return [...nodes, ...coloured(text, [], at), isOwned && makeElement("span", { className: "muted" }, ` for each ${owner}`)];
  }

  function aboutHere({ about }) {
    const holder = Sheet.rows[spot.parent];
    return holder?.key === "each has" ? about.replace("each player", `each ${holder.values[1]}`) : about;
  }

  function draw() {
    const query = search.value.trim();
    const shown = (query ? searched(query) : fitting()).filter(([, entries]) => entries.length);
    const sections = shown.map(([title, entries]) => {
      const buttons = entries.map((entry) =>
        makeElement(
          "button",
          { type: "button", className: "menu-entry", onclick: () => add(entry) },
          makeElement("span", { className: "sentence" }, ...entryWords(entry)),
          " ",
          makeElement("span", { className: "hint" }, aboutHere(entry)),
        ),
      );
      return makeElement("section", { "aria-label": title }, makeElement("h3", {}, title), ...buttons);
    });
    const nothing = makeElement("p", { className: "muted" }, `No such sentence fits here.${spots.length > 1 ? " Try other words, or another spot." : ""}`);
    found.replaceChildren(...(sections.length ? sections : [nothing]));
    found.scrollTop = 0;
    jumps.replaceChildren(...shown.slice(1).map(([title], index) => makeButton(title, () => (found.scrollTop = sections[index + 1].offsetTop))));
    for (const [index, chip] of [...where.children].entries()) chip.setAttribute("aria-pressed", spots[index] === spot);
  }

  function spotChip(each) {
    const sentence = Sheet.lines[each.parent]?.trim().replace(/^("[^"]*"|.{22}).+/u, "$1…");
    return makeButton(sentence ? `In ${sentence}` : "Not inside anything", () => {
      spot = each;
      draw();
    });
  }

  async function addRecipe({ key }) {
    const { parent, at } = stepSpot();
    const depth = parent < 0 ? 0 : Sheet.rows[parent].depth + 1;
    const { refusal, line } = await Sheet.act(() => ({ do: "recipe", recipe: key, before: at + 1, depth }));
    if (refusal) showToast(refusal);
    else onAdded(line - 1);
  }

  function add(entry) {
    if (!dialog.hasAttribute("open")) return;
    dialog.close();
    if (entry.title) return addRecipe(entry);
    const home = homeOf(entry);
    // A choice is nothing without an option.
    const sentences = entry.text === "choose" ? [entry.text, '  ""'] : [entry.text];
    const above = Sheet.rows[home.at - 1];
    const beginsFlow = home.parent < 0 && above?.isSentence && ["declaration", "thing"].includes(above.phrase?.role);
    if (beginsFlow && entry.text !== "#") sentences.unshift("");
    const { lines, index } = home === "declared" ? declared(Sheet.lines, entry.text, entry.owner) : inserted(Sheet.lines, Sheet.rows, home, sentences);
    Sheet.setLines(lines);
    onAdded(index);
  }

  /** After line `index`, or at the end of the sheet. `then(index)` is told where it went. */
  function open(index, then) {
    const after = index ?? Sheet.rows.findLastIndex((row) => !row.isEmpty);
    spots = spotsAfter(Sheet.rows, after);
    spot = index === null ? spots.at(-1) : spots[0];
    onAdded = then;
    search.value = "";
    where.replaceChildren(...(spots.length > 1 ? spots.map(spotChip) : []));
    openedOn = { index, lines: Sheet.lines };
    if (!dialog.hasAttribute("open")) dialog.showModal();
    draw();
    // A phone's keyboard would cover the menu.
    (matchMedia("(pointer: fine)").matches ? search : dialog.querySelector("h2")).focus();
  }

  // Edits from elsewhere can move the spots while the menu is open.
  Sheet.onChange(() => {
    const { index, lines } = openedOn;
    if (!dialog.hasAttribute("open") || lines === Sheet.lines) return;
    const isAbove = index === null || index < sharedEnds(lines, Sheet.lines)[0];
    const moved = isAbove ? index : index + Sheet.lines.length - lines.length;
    open(Sheet.rows[moved]?.isEmpty === false ? moved : null, onAdded);
  });

  search.addEventListener("input", draw);
  dialog.addEventListener("keydown", (event) => {
    const stops = [search, ...found.querySelectorAll("button")];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === search) stops[1]?.click();
    else return;
    event.preventDefault();
  });

  return { open };
})();
