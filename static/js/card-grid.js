// The draft's card table as a spreadsheet. Without this, each row's link opens a form instead.
// Each edit is sent with the text that its cell showed, so the server can refuse to overwrite.
"use strict";

(() => {
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -Infinity], End: [0, Infinity] };
  // Requests that outlive their page share 64 KB.
  const KEEPALIVE_BYTES = 30000;
  // What the server is known to hold for each cell that has been typed in.
  const saved = new WeakMap();
  const undoable = [];
  let unsaved = [];
  let queue = Promise.resolve();
  // Changes that the server has yet to answer.
  const sending = new Set();
  let editor = null;
  let wasFocused = false;

  const byId = (id) => document.getElementById(id);
  const grid = () => document.querySelector("table[data-save]");
  const cellOf = (node) => node.closest?.("table[data-save] tbody :is(th, td):not(.tick)");
  const tickOf = (cell) => cell.parentElement.querySelector("[name=card]");
  const columnOf = (cell) => cell.closest("table").tHead.rows[0].cells[cell.cellIndex].dataset.column;
  const asSent = ({ cell, text }) => ({ card: cell.parentElement.id, column: columnOf(cell), was: saved.get(cell), text });
  const isPending = () => sending.size || unsaved.length || editor;
  const say = (text) => byId("saving") && (byId("saving").textContent = text);

  function prepare() {
    const table = grid();
    if (!table || table.hasAttribute("role")) return;
    table.setAttribute("role", "grid");
    // One stop for Tab, however many rows there are.
    for (const control of table.tBodies[0].querySelectorAll("a, input")) control.tabIndex = -1;
    (table.querySelector("tr:target") ?? table.tBodies[0].rows[0]).cells[1].tabIndex = 0;
    undoable.length = 0;
    countTicks();
    showUnsaved("These were not saved.");
    resume(table);
  }

  function focusCell(cell) {
    const old = grid().querySelector("tbody [tabindex='0']");
    cell.tabIndex = 0;
    cell.focus({ preventScroll: true });
    if (old !== cell) old?.removeAttribute("tabindex");
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function move(cell, [down, across]) {
    const rows = cell.closest("tbody").rows;
    const within = (value, low, high) => Math.min(Math.max(value, low), high);
    const row = rows[within(cell.parentElement.sectionRowIndex + down, 0, rows.length - 1)];
    focusCell(row.cells[within(cell.cellIndex + across, 1, row.cells.length - 1)]);
  }

  function startEditing(cell, text = cell.textContent) {
    editor = Object.assign(document.createElement("textarea"), { value: text, rows: 1 });
    editor.setAttribute("aria-label", columnOf(cell));
    if (cell.matches(".code")) Object.assign(editor, { spellcheck: false, autocapitalize: "none" });
    cell.append(editor);
    fitEditor();
    editor.focus();
    editor.setSelectionRange(text.length, text.length);
  }

  function fitEditor() {
    editor.style.height = "0";
    editor.style.height = `${editor.scrollHeight}px`;
  }

  function stopEditing(keep) {
    const box = editor;
    const cell = box.parentElement;
    editor = null;
    box.remove();
    if (keep && box.value !== cell.textContent) change([{ cell, text: box.value }]);
    return cell;
  }

  function change(edits, { canUndo = true } = {}) {
    if (canUndo) undoable.push(edits.map(({ cell }) => ({ cell, text: cell.textContent })));
    for (const { cell, text } of edits) {
      if (!saved.has(cell)) saved.set(cell, cell.textContent);
      cell.textContent = text;
    }
    unsaved = unsaved.filter((old) => !edits.some(({ cell }) => cell === old.cell));
    sending.add(edits);
    say("Saving…");
    const table = grid();
    queue = queue.then(() => send(table, edits)).finally(() => {
      sending.delete(edits);
      if (!isPending()) storage((store) => store.removeItem(table.dataset.save));
    });
  }

  function post(table, cells) {
    const fields = table.closest("form").elements;
    const body = new URLSearchParams({ csrfmiddlewaretoken: fields.csrfmiddlewaretoken.value, cells: JSON.stringify({ edits: cells, stamp: fields.stamp.value }) });
    return fetch(table.dataset.save, { method: "POST", body, keepalive: body.toString().length < KEEPALIVE_BYTES });
  }

  async function send(table, edits) {
    const fields = table.closest("form").elements;
    const answer = await post(table, edits.map(asSent))
      .then((response) => response.json())
      .catch(() => ({ error: "That did not reach Designlab. Check the connection, and that you are signed in." }));
    if (answer.error) return refused(edits, answer);
    fields.stamp.value = answer.stamp;
    edits.forEach(({ cell, text }, place) => {
      saved.set(cell, answer.texts[place]);
      cell.classList.remove("unsaved");
      if (cell.textContent === text && !cell.contains(editor)) cell.textContent = answer.texts[place];
    });
    markMistakes(table, answer.mistakes);
    byId("copies").textContent = `${answer.copies.toLocaleString("en")} ${answer.copies === 1 ? "copy" : "copies"}`;
    byId("undo")?.remove();
    say(unsaved.length ? "Not saved" : "Saved");
    if (!unsaved.length) showUnsaved("");
  }

  // In an attribute, because a cell's text is what gets saved.
  function markMistakes(table, mistakes) {
    for (const cell of table.querySelectorAll("[data-mistake]")) delete cell.dataset.mistake;
    for (const row of table.tBodies[0].rows) row.classList.toggle("faulty", mistakes.some(([card]) => card === row.id));
    for (const [card, column, words] of mistakes) {
      const cell = [...(byId(card)?.cells ?? [])].find((one) => columnOf(one) === column);
      if (cell) cell.dataset.mistake = words;
    }
  }

  function refused(edits, { error, clashes = [] }) {
    for (const edit of edits) {
      const { cell } = edit;
      const clash = clashes.find(({ card, column }) => card === cell.parentElement.id && column === columnOf(cell));
      cell.classList.add("unsaved");
      unsaved.push({ ...edit, theirs: clash?.was });
    }
    say("Not saved");
    showUnsaved(error);
  }

  function showUnsaved(reason) {
    const notice = byId("unsaved");
    if (!notice) return;
    const clashed = unsaved.some(({ theirs }) => theirs !== undefined);
    const lines = unsaved.map(({ cell, text, theirs }) =>
      `${cell.parentElement.cells[1].textContent}, ${columnOf(cell)}: yours is “${text}”` + (theirs === undefined ? "" : `, theirs is “${theirs}”`));
    notice.hidden = !unsaved.length;
    notice.querySelector("p").textContent = [reason, ...lines.slice(0, 8), ...(lines.length > 8 ? [`And ${lines.length - 8} more.`] : [])].join("\n");
    notice.querySelector("[data-retry]").textContent = clashed ? "Use mine" : "Try again";
    notice.querySelector("[data-discard]").textContent = clashed ? "Keep theirs" : "Discard";
  }

  function settle(keepMine) {
    const edits = unsaved;
    // Keeping their cell is no reason to lose the others that were pasted along with it.
    const clashed = edits.some(({ theirs }) => theirs !== undefined);
    const again = edits.filter(({ theirs }) => keepMine || (clashed && theirs === undefined));
    unsaved = [];
    for (const edit of edits) {
      const { cell, theirs } = edit;
      if (theirs !== undefined) saved.set(cell, theirs);
      if (again.includes(edit)) continue;
      cell.textContent = saved.get(cell);
      cell.classList.remove("unsaved");
    }
    showUnsaved("");
    say("");
    storage((store) => store.removeItem(grid().dataset.save));
    if (again.length) change(again, { canUndo: false });
    if (edits[0].cell.isConnected) focusCell(edits[0].cell);
  }

  // A browser may refuse storage, or have run out of it.
  function storage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  }

  // A phone may drop a hidden page without warning, so what is not saved yet is kept for the next.
  function putAway() {
    if (editor) stopEditing(true);
    const table = grid();
    if (!table || !isPending()) return [];
    const latest = new Map([...unsaved, ...[...sending].flat()].map((edit) => [edit.cell, asSent(edit)]));
    storage((store) => store.setItem(table.dataset.save, JSON.stringify([...latest.values()])));
    return [...latest].filter(([cell]) => !unsaved.some((edit) => edit.cell === cell)).map(([, sent]) => sent);
  }

  function resume(table) {
    if (isPending()) return;
    const kept = storage((store) => JSON.parse(store.getItem(table.dataset.save))) ?? [];
    const edits = [];
    const elsewhere = [];
    for (const sent of kept) {
      const cell = [...(byId(sent.card)?.cells ?? [])].find((one) => columnOf(one) === sent.column);
      if (!cell) elsewhere.push(sent);
      if (!cell || cell.textContent === sent.text) continue;
      saved.set(cell, sent.was);
      edits.push({ cell, text: sent.text });
    }
    storage((store) => store.removeItem(table.dataset.save));
    if (elsewhere.length) sendUnseen(table, elsewhere);
    if (edits.length) change(edits, { canUndo: false });
  }

  // For cells that this page does not show, so there is nowhere to mark them as unsaved.
  async function sendUnseen(table, cells) {
    const answer = await post(table, cells).then((response) => response.json()).catch(() => ({ error: "That did not reach Designlab." }));
    if (answer.error) showToast(`Not saved: ${cells.map(({ column, text }) => `${column} “${text}”`).join(", ")}. ${answer.error}`);
  }

  function pastedRows(text) {
    const rows = [[]];
    // A spreadsheet quotes a cell only if it holds a tab or a line break.
    const field = /(?:"((?:[^"\t\n]|"")*[\t\n](?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/gy;
    for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(field)) {
      rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
      if (end === "\n") rows.push([]);
      if (!end) break;
    }
    return rows;
  }

  function paste(start, text) {
    const rows = start.closest("tbody").rows;
    const edits = pastedRows(text).flatMap((texts, down) =>
      texts.map((text, across) => ({ cell: rows[start.parentElement.sectionRowIndex + down]?.cells[start.cellIndex + across], text })));
    if (edits.every(({ cell }) => cell)) change(edits);
    else showToast("That runs past the edge of the table, so nothing was pasted. To add rows, use Import cards.");
  }

  function countTicks() {
    const boxes = [...grid().querySelectorAll("[name=card]")];
    for (const box of boxes) box.closest("tr").classList.toggle("ticked", box.checked);
    const count = boxes.filter((box) => box.checked).length;
    byId("ticked").textContent = `${count} ticked`;
    byId("card-editor").classList.toggle("none-ticked", !count && !byId("card-editor").elements.every_page?.checked);
  }

  function keyWhileEditing(event) {
    const { key, shiftKey, altKey } = event;
    if (event.isComposing) return false;
    if (key === "Escape") focusCell(stopEditing(false));
    else if (key === "Tab") move(stopEditing(true), [0, shiftKey ? -1 : 1]);
    else if (key === "Enter" && !shiftKey && !altKey) move(stopEditing(true), [1, 0]);
    else return false;
    return true;
  }

  function keyOnCell(event, cell) {
    const { key } = event;
    const command = event.metaKey || (event.ctrlKey && !event.altKey);
    if (command && key === "z") undoable.length && change(undoable.pop(), { canUndo: false });
    else if (command && key === "Enter") cell.parentElement.querySelector("a").click();
    else if (command || (event.altKey && key in STEPS)) return false;
    else if (key in STEPS) move(cell, STEPS[key]);
    else if (key === "Enter" || key === "F2") startEditing(cell);
    else if (key === "Delete" || key === "Backspace") change([{ cell, text: "" }]);
    else if (key === " ") tickOf(cell).click();
    else if (key.length === 1) startEditing(cell, key);
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const cell = cellOf(event.target);
    if (cell && (editor ? keyWhileEditing(event) : keyOnCell(event, cell))) event.preventDefault();
  });

  document.addEventListener("pointerdown", ({ target }) => (wasFocused = target === document.activeElement));

  document.addEventListener("click", ({ target }) => {
    const cell = cellOf(target);
    if (cell && !editor) wasFocused ? startEditing(cell) : focusCell(cell);
    if (target.matches("[data-retry], [data-discard]")) settle(target.matches("[data-retry]"));
  });

  document.addEventListener("input", ({ target }) => target === editor && fitEditor());

  document.addEventListener("focusout", ({ target }) => target === editor && stopEditing(true));

  document.addEventListener("change", ({ target }) => {
    if (!target.closest("#card-editor")) return;
    if (target.matches("[data-tick-all]")) {
      for (const box of grid().querySelectorAll("[name=card]")) box.checked = target.checked;
    }
    countTicks();
  });

  document.addEventListener("paste", (event) => {
    const cell = cellOf(document.activeElement);
    if (!cell || editor) return;
    event.preventDefault();
    paste(cell, event.clipboardData.getData("text/plain"));
  });

  document.addEventListener("copy", (event) => {
    const cell = cellOf(document.activeElement);
    if (!cell || editor || !getSelection().isCollapsed) return;
    event.preventDefault();
    const text = cell.textContent;
    event.clipboardData.setData("text/plain", /[\t\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  });

  // Filtering and bulk changes wait for edits on their way, so that they start from what is saved.
  document.addEventListener("htmx:confirm", (event) => {
    if (!sending.size) return;
    event.preventDefault();
    queue.then(() => event.detail.issueRequest(true));
  });

  document.addEventListener("submit", (event) => {
    if (!sending.size || !event.target.matches("#card-editor, .card-import")) return;
    event.preventDefault();
    queue.then(() => event.target.requestSubmit(event.submitter));
  });

  // So do links: a download or a card's form must hold the cell that was just typed.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || !sending.size || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    queue.then(() => unsaved.length || location.assign(link.href));
  });

  window.addEventListener("beforeunload", (event) => isPending() && event.preventDefault());

  // iOS never fires that.
  document.addEventListener("visibilitychange", () => document.hidden && putAway());

  window.addEventListener("pagehide", () => {
    // The queue will not run again, so all that waits in it goes now.
    const waiting = putAway();
    if (waiting.length) post(grid(), waiting).catch(() => {});
  });

  document.addEventListener("htmx:afterSettle", prepare);
  prepare();
})();
