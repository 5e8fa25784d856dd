// The jot box hides its file field behind a button, which says what has been chosen.
"use strict";

document.querySelector(".jot")?.addEventListener("change", ({ target, currentTarget }) => {
  if (!target.files) return;
  const count = target.files.length;
  currentTarget.querySelector("[data-chosen]").textContent =
    count ? `${count} photo${count > 1 ? "s" : ""}` : "Photo";
});
