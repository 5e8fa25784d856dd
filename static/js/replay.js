// The arrow keys step through a replay, and the table keeps its scrolling from step to step.
"use strict";

(() => {
  const buttons = { ArrowLeft: "step-back", ArrowRight: "step-on" };
  let scrolled = 0;

  document.addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey }) => {
    if (altKey || ctrlKey || metaKey || target.matches("input, select")) return;
    if (key in buttons) document.getElementById(buttons[key]).click();
  });
  document.addEventListener("htmx:beforeSwap", () => {
    scrolled = document.getElementById("felt").scrollTop;
  });
  document.addEventListener("htmx:afterSwap", () => {
    document.getElementById("felt").scrollTop = scrolled;
  });
})();
