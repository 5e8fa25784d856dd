// What is said under a line that has a mistake, with the taps that may mend it.
"use strict";

/** Asks for a word or a value. `use(answer)` gives the server's answer, and a refusal keeps it open. */
function askInDialog({ title, label, value = "", button }, use) {
  const dialog = document.getElementById("sheet-ask");
  const [form, input, error] = ["form", "input", ".field-error"].map((selector) => dialog.querySelector(selector));
  const send = dialog.querySelector(".primary");
  dialog.querySelector("h2").textContent = title;
  dialog.querySelector("label").textContent = label;
  [send.textContent, error.textContent, input.value] = [button, "", value];
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (send.disabled) return;
    send.disabled = true;
    const { refusal } = await use(input.value.trim());
    send.disabled = false;
    if (refusal) error.textContent = refusal;
    else dialog.close();
  };
  dialog.showModal();
  input.focus();
  input.select();
}

const SheetMistakes = (() => {
  const { isName, keyOf, bare } = SheetWords;
  const COUNTERS = [["a counter", "counter $"], ["each player's counter", "counter $", "player"]];
  const PLACES = [["a pile", "pile $"], ["a row", "row $"], ["each player's hand", "hand $", "player"], ["each player's row", "row $", "player"]];
  const PARAMETER = ["a parameter", "parameter"];
  const CARD_LIST = ["a card list", "list"];
  // What an unknown name may be meant as, by the kind of gap that it stands in.
  const MEANT_AS = {
    value: [...COUNTERS, ["each player's flag", "flag $", "player"], ["a note", "note $"]],
    place: PLACES,
    pile: PLACES,
    cards: PLACES,
    items: PLACES,
    pawn: [["each player's pawn", "pawn $ on ?", "player"]],
    board: [["a track", "track $ from ?"], ["a grid", "grid $ ? by ?"]],
    die: [["a die", 'die $ with "", ""']],
    routine: [["named steps", "to $"]],
    start: [PARAMETER],
    list: [CARD_LIST],
    rows: [CARD_LIST],
    column: [],
    player: [["a note", "note $"]],
    other: [...COUNTERS, PARAMETER, ["a formula", "define $ as ?"]],
  };

  function declare(name, sentence, owner) {
    // By way of the tab's link, which waits for the save.
    if (sentence === "list") return document.querySelector(`.tabs a[href="${Sheet.form.dataset.cards}"]`).click();
    if (sentence === "parameter") {
      const question = { title: `Make “${bare(name)}” a parameter`, label: "Its value", button: "Add the parameter" };
      return askInDialog(question, (value) => Sheet.act(() => ({ do: "parameter", name: bare(name), value })));
    }
    const text = sentence.replace("$", () => name).replace(/^(hand|row|pile) \1$/i, "$1");
    const { lines, index } = SheetOutline.declared(Sheet.lines, text, owner);
    Sheet.setLines(lines);
    if (/\?|""|^to /.test(text)) document.dispatchEvent(new CustomEvent("sheet:show-line", { detail: { line: index + 1 } }));
    else showToast(`Added “${text}”${owner ? ` under “each ${owner} has”` : ""}.`);
  }

  function declarations(index, { start, end, isWarning }) {
    const { tokens, gaps } = SheetPhrases.read(Sheet.lines[index]);
    const token = tokens.find((each) => each.start === start && each.end === end);
    const gap = gaps.find(({ value }) => value.start <= start && end <= value.end)?.part.gap;
    if (isWarning || !gap || gap.startsWith("new ") || !isName(token) || token.kind === "call") return [];
    // A counter may share its name with a column, as gold and Gold do.
    const isTaken = ({ text, kind }) => keyOf(text) === keyOf(token.text) && !(kind === "column" && gap === "value");
    if (SheetWords.FORMULA_WORDS.has(token.key) || SheetNames.known(Sheet.lines).some(isTaken)) return [];
    return (MEANT_AS[gap] ?? MEANT_AS.other).map(([label, ...how]) =>
      makeButton(label, () => declare(token.text, ...how), { "aria-label": `Make it ${label}` }),
    );
  }

  function fixes(index, { start, end, fix }) {
    if (typeof fix !== "string") return [];
    const line = Sheet.lines[index];
    const old = line.slice(start, end).trim();
    const label = fix.trim() ? `${old ? "Change to" : "Add"} “${fix.trim()}”` : old ? `Remove “${old}”` : "Line it up";
    return [makeButton(label, () => Sheet.setLine(index, line.slice(0, start) + fix + line.slice(end)), { className: "tap likely" })];
  }

  /** A closed line has one tap, to `open` it, in place of all the ways to declare a name. */
  function tapsFor(index, mark, open) {
    const ways = declarations(index, mark);
    const lead = makeElement("span", {}, typeof mark.fix === "string" ? "or make it" : "Make it");
    const declaring = open ? [makeButton("Declare it", () => open(index))] : [lead, ...ways];
    return [...fixes(index, mark), ...(ways.length ? declaring : [])];
  }

  /** `indexOf()` says where the line is by the time of a tap. */
  function told(index, marks, { indexOf = () => index, open } = {}) {
    return marks.map((mark) => {
      const tapsAt = (at) => (Sheet.isEditable ? tapsFor(at, mark, open) : []);
      const taps = tapsAt(index);
      for (const tap of taps) tap.onclick = () => tapsAt(indexOf()).find((each) => each.textContent === tap.textContent)?.click();
      return makeElement(
        "div",
        { className: mark.isWarning ? "mistake quiet" : "mistake" },
        makeElement("p", {}, mark.message),
        taps.length && makeElement("div", { className: "tap-row" }, ...taps),
      );
    });
  }

  return { told };
})();
