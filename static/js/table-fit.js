// On a phone, gives up comforts one at a time until the whole table fits: see table-fit.css.
// It takes none back until the screen changes size, so that the table does not jump at each move.
"use strict";

(() => {
  const STEPS = ["short-log", "small-seats", "seats-in-a-row", "small-cards", "board-gives-way"];
  const page = document.querySelector("main");

  function fit() {
    const felt = page.querySelector(".play:not(.over) > .felt");
    if (!felt || !matchMedia("(max-width: 55.99rem)").matches) return;
    const overflows = () => felt.scrollHeight > felt.clientHeight + 1;
    for (const step of STEPS) if (overflows()) page.classList.add(step);
    // If it still scrolls, the scores stay put, or come first where they would cover the rest.
    const seats = felt.querySelector(".seats");
    if (seats.scrollWidth > seats.clientWidth) seats.tabIndex = 0;
    const isCrowded = overflows();
    const areShort = seats.offsetHeight < felt.clientHeight / 2;
    page.classList.toggle("seats-pinned", isCrowded && areShort);
    page.classList.toggle("seats-first", isCrowded && !areShort);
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
