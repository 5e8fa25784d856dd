// Underlines the mistakes that are listed under a card's effect, and makes their fixes.
"use strict";

(() => {
  const boxOf = (node) => node.closest(".card-code")?.querySelector("textarea");
  const spanOf = ({ dataset }) => ({ line: +dataset.line, start: +dataset.start, end: +dataset.end });

  function underline() {
    for (const part of document.querySelectorAll(".card-code")) {
      codeBoxOf(boxOf(part)).mark([...part.querySelectorAll("[data-start]")].map(spanOf));
    }
  }

  function fix(button) {
    const box = boxOf(button);
    const { line, start, end } = spanOf(button.closest("[data-start]"));
    const lines = box.value.split("\n");
    const above = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    // The server counts an emoji as one character, and a box as two.
    const offset = (place) => above + [...lines[line - 1]].slice(0, place).join("").length;
    box.focus();
    box.setRangeText(button.value, offset(start), offset(end), "end");
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".card-code [data-fix]");
    if (button) fix(button);
  });

  // A fix is for the text that was checked.
  document.addEventListener("input", ({ target }) => {
    for (const button of target.closest(".card-code")?.querySelectorAll("[data-fix]") ?? []) button.disabled = true;
  });

  document.addEventListener("htmx:afterSettle", underline);
  window.addEventListener("load", underline);
})();
