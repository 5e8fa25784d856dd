// The jot box hides its file field behind a button, which says what has been chosen.
"use strict";

(() => {
  const form = document.querySelector(".jot");
  const { text, uploads } = form.elements;

  function showChosen() {
    const count = uploads.files.length;
    form.querySelector("[data-chosen]").textContent = count ? `${count} photo${count > 1 ? "s" : ""}` : "Photo";
  }

  form.addEventListener("change", showChosen);
  form.addEventListener("outbox:emptied", showChosen);

  // With no signal the box empties at once, and a second tap would queue a blank note.
  form.addEventListener("submit", (event) => {
    if (text.value.trim() || uploads.files.length) return;
    event.preventDefault();
    text.focus();
  });
})();
