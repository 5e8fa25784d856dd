// Runs a table's clock between the server's readings of it.
"use strict";

let clockZero;

const runningClock = () => document.querySelector("[data-seconds]");

function setClock() {
  clockZero = Date.now() - 1000 * runningClock()?.dataset.seconds;
}

function tick() {
  const clock = runningClock();
  if (!clock) return;
  const seconds = Math.floor((Date.now() - clockZero) / 1000);
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const lead = seconds < 3600 ? Math.floor(seconds / 60) : `${Math.floor(seconds / 3600)}:${two(seconds / 60)}`;
  clock.textContent = `${lead}:${two(seconds)}`;
}

setClock();
setInterval(tick, 500);
