// Sends photos as soon as they are chosen, and narrows the list of cards to tick.
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-send-at-once]") || !target.files.length) return;
  target.previousElementSibling.textContent = "Sending…";
  target.form.requestSubmit();
});

document.getElementById("find-card")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.trim().toLowerCase();
  for (const row of document.querySelectorAll(".card-marks > li")) {
    row.hidden = !row.firstElementChild.textContent.toLowerCase().includes(wanted);
  }
});
