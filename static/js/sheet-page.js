// The Referee tab's controls: the two views, undo, and the tools under the thumb.
"use strict";

{
  const { form, box, isEditable } = Sheet;
  const code = codeBoxOf(box);
  const panes = { sentences: document.getElementById("sentence-view"), text: document.getElementById("text-view") };
  const dock = document.getElementById("sheet-tools");
  const nextMistake = document.getElementById("next-mistake");
  const VIEW_KEY = "sheet-view";
  let view = "sentences";
  let told = "";

  const current = () => (view === "text" ? code.caret().index : SheetSentences.selected);
  const changeOf = (name, index = current()) =>
    (Sheet.rows[index]?.isEmpty ?? true) ? null : SheetOutline.changes[name](Sheet.lines, Sheet.rows, index);
  const wrongLines = () => Sheet.lines.flatMap((_, index) => (Sheet.marksAt(index).some((mark) => !mark.isWarning) ? index : []));

  function goTo(index, gap = null) {
    if (view === "sentences") return SheetSentences.select(index, gap);
    if (index === null) return;
    const line = Sheet.lines[index] ?? "";
    const hole = SheetWords.tokens(line).find(({ kind }) => kind === "hole");
    code.goTo(index, hole?.start ?? Math.max(0, Sheet.marksAt(index)[0]?.start ?? line.length));
    if (hole) box.selectionEnd += 1;
    showTools();
  }

  function showLine(index) {
    goTo(Math.min(index, Sheet.lines.length - 1), "empty");
    if (view === "sentences") SheetSentences.list.children[index]?.scrollIntoView({ block: "center" });
  }

  function showTools() {
    if (!isEditable) return;
    for (const button of dock.querySelectorAll("[data-change]")) button.disabled = view === "sentences" && !changeOf(button.dataset.change);
    for (const button of form.querySelectorAll("[data-step]")) button.disabled = !Sheet.steps[button.dataset.step].length;
    const index = current();
    const marks = view === "text" ? Sheet.marksAt(index) : [];
    const key = JSON.stringify([index, marks]);
    if (key !== told) document.getElementById("line-mistakes").replaceChildren(...SheetMistakes.told(index, marks.slice(0, 1)));
    told = key;
  }

  function paint() {
    SheetSentences.paint();
    code.show(Sheet.marksAt, Sheet.waiting);
    showTools();
    const count = Number(document.querySelector("[data-mistakes]")?.dataset.mistakes ?? 0);
    nextMistake.hidden = !count;
    nextMistake.textContent = `${count} to mend`;
    const isBlank = Sheet.rows.every((row) => row.isEmpty);
    for (const part of document.querySelectorAll("[data-while-blank]")) part.hidden = !isBlank;
    form.classList.toggle("is-blank", isBlank);
  }

  function show(name) {
    const index = current();
    view = form.dataset.view = name;
    for (const [each, pane] of Object.entries(panes)) pane.hidden = each !== name;
    for (const button of form.querySelectorAll("[data-view]")) button.setAttribute("aria-pressed", button.dataset.view === name);
    paint();
    return index;
  }

  /** After a line, after the current one if none is given, or with null at the end. */
  async function add(after) {
    await Sheet.settled();
    const index = after === undefined ? current() : after;
    SheetMenu.open(Sheet.rows[index]?.isEmpty ? above(index) : index, (added) => goTo(added, "empty"));
  }

  function above(index) {
    const found = Sheet.rows.slice(0, index).findLastIndex((row) => !row.isEmpty);
    return found < 0 ? null : found;
  }

  async function rearrange(name) {
    if (view === "text") return code.indent(name === "in" ? 1 : -1);
    await Sheet.settled();
    const [index, change] = [current(), changeOf(name)];
    if (!change) return goTo(current());
    const lost = Sheet.lines.length - change.lines.length;
    const tool = dock.contains(document.activeElement) && document.activeElement;
    Sheet.setLines(change.lines);
    goTo(change.index);
    if (tool && !tool.disabled) tool.focus();
    // It is not opened, or a second tap would delete it too.
    else if (change.index === null) SheetSentences.list.children[above(index) ?? 0]?.querySelector("button")?.focus();
    if (lost > 1) showToast(`Deleted ${lost} lines. Undo brings them back.`);
  }

  async function step(name) {
    const index = await Sheet.step(name);
    if (index === null) return;
    if (view === "text") code.goTo(index, Sheet.lines[index].length);
    else goTo(Sheet.rows[index].isEmpty ? above(index) : index);
  }

  function rename() {
    const { index, column, line } = code.caret();
    const tokens = SheetWords.tokens(line);
    const token = tokens.findIndex((each) => SheetWords.isName(each) && each.start <= column && column <= each.end);
    if (token < 0) return showToast("Put the cursor in the name that you want to change.");
    const old = SheetWords.bare(tokens[token].text);
    const question = { title: `Rename “${old}” everywhere`, label: "New name", value: old, button: "Rename" };
    askInDialog(question, (name) => Sheet.rename({ index, token, name }));
  }

  function chooseView(name) {
    const index = show(name);
    if (index && isEditable) goTo(index);
    try {
      localStorage.setItem(VIEW_KEY, name);
    } catch {
      // Without storage, the choice lasts as long as the page.
    }
  }

  function chosenView() {
    try {
      return localStorage.getItem(VIEW_KEY) === "text" ? "text" : "sentences";
    } catch {
      return "sentences";
    }
  }

  function showLinkedLine(hash) {
    const number = hash.match(/^#line-(\d+)$/)?.[1];
    if (number > 0) showLine(number - 1);
    return Boolean(number);
  }

  form.addEventListener("click", ({ target }) => {
    const { dataset = {} } = target.closest("button") ?? {};
    if (dataset.view) chooseView(dataset.view);
    if (dataset.step) step(dataset.step);
    if (dataset.change) rearrange(dataset.change);
    if ("add" in dataset) add();
    if ("addAtEnd" in dataset) add(null);
    if ("rename" in dataset) rename();
  });

  nextMistake.addEventListener("click", () => {
    const wrong = wrongLines();
    if (wrong.length) showLine(wrong.find((index) => index > (current() ?? -1)) ?? wrong[0]);
    else document.getElementById("mistakes").scrollIntoView({ block: "center" });
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (showLinkedLine(target.closest("a")?.getAttribute("href") ?? "")) event.preventDefault();
    if (target.matches("dialog.sheet-dialog") || target.closest(".sheet-dialog [data-close]")) target.closest("dialog").close();
  });
  document.addEventListener("sheet:show-line", ({ detail }) => showLine(detail.line - 1));

  if (isEditable) {
    document.addEventListener("keydown", (event) => {
      const { key, altKey, shiftKey, ctrlKey, metaKey, target } = event;
      if (target !== document.body && !form.contains(target)) return;
      const arrow = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "out", ArrowRight: "in" }[key];
      const isOnLine = target.matches("li.line");
      if ((ctrlKey || metaKey) && /^[zy]$/i.test(key)) step(shiftKey || key === "y" ? "redo" : "undo");
      else if (altKey && arrow && isOnLine) rearrange(arrow);
      else if (key === "Delete" && isOnLine) rearrange("remove");
      else if (key === "F2" && view === "text") rename();
      else return;
      event.preventDefault();
    });
    for (const kind of ["keyup", "click"]) box.addEventListener(kind, showTools);
    dock.addEventListener("mousedown", (event) => view === "text" && event.preventDefault());
    new ResizeObserver(() => {
      document.documentElement.style.scrollPaddingBottom = `${dock.offsetHeight + 16}px`;
      code.reveal();
    }).observe(dock);
    // A phone's keyboard covers the foot of the page without making the page shorter.
    const keepAboveKeyboard = () => {
      const { height, offsetTop, scale } = visualViewport;
      dock.style.bottom = `${scale > 1.01 ? 0 : Math.max(0, innerHeight - height - offsetTop)}px`;
    };
    for (const kind of ["resize", "scroll"]) window.visualViewport?.addEventListener(kind, keepAboveKeyboard);
  }

  Object.assign(SheetSentences, { onAdd: add, onSelect: showTools });
  Sheet.onChange(paint);
  box.setSelectionRange(0, 0);
  form.classList.add("is-live");
  show(chosenView());
  showLinkedLine(location.hash);
}
