// On a phone, gives up comforts one at a time until the whole table fits: see table-fit.css.
// It takes none back until the screen changes size, so that the table does not jump at each move.
"use strict";

(() => {
  const STEPS = ["short-log", "small-seats", "seats-in-a-row", "small-cards", "board-gives-way"];
  const SHORT_ROW = 80;
  const page = document.querySelector("main");

  function fit() {
    const felt = page.querySelector(".play:not(.over) > .felt");
    if (!felt || !matchMedia("(max-width: 55.99rem)").matches) return;
    const overflows = () => felt.scrollHeight > felt.clientHeight + 1;
    const seats = felt.querySelector(".seats");
    page.classList.remove("seats-pinned", "seats-first");
    for (const step of STEPS) if (overflows()) page.classList.add(step);
    if (seats.scrollWidth > seats.clientWidth) seats.tabIndex = 0;
    // The board shrinks to share the felt with the seats, and not for rows that are long anyway.
    page.style.setProperty("--room-for-board", "100vh");
    const board = felt.querySelector(".board");
    if (board && overflows()) {
      const middle = felt.querySelector(".middle").offsetHeight;
      const excess = felt.scrollHeight - felt.clientHeight - (middle > SHORT_ROW ? middle : 0);
      page.style.setProperty("--room-for-board", `${board.getBoundingClientRect().height - excess}px`);
    }
    // If it still scrolls, the scores stay put, or come first where they would cover the rest.
    if (overflows()) page.classList.add(seats.offsetHeight < felt.clientHeight / 2 ? "seats-pinned" : "seats-first");
  }

  let width = innerWidth;
  addEventListener("resize", () => {
    // A keyboard changes only the height, and is no reason to shrink anything for good.
    if (width === innerWidth && document.activeElement.matches("input, textarea")) return;
    width = innerWidth;
    page.classList.remove(...STEPS);
    fit();
  });
  document.addEventListener("redrawn", fit);
  fit();
})();
