// A tap on a card shows it large. Where a tap would play the card, its magnifier does that.
// A table's card is shown at once as it is, and then as it is printed, from `data-faces-at`.
"use strict";

(() => {
  const box = Object.assign(document.createElement("div"), { className: "enlarged" });
  const close = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: "Close" });
  box.setAttribute("popover", "");
  box.setAttribute("role", "dialog");
  box.setAttribute("aria-label", "The card");
  let opener;

  function cardAt(target) {
    if (box.contains(target) || target.closest(".enlarged")) return null;
    if (target.closest(".enlarge-face")) return target.closest("li").querySelector(".card-face");
    if (target.closest(".magnifier")) return target.closest(".playing-card");
    if (target.closest("button, label, a, [data-space]")) return null;
    return target.closest(".card-face, .playing-card:not(.back, .gap)");
  }

  async function printedFace(card) {
    const address = card.closest("[data-faces-at]")?.dataset.facesAt;
    if (!address || !card.dataset.card) return null;
    const answer = await fetch(`${address}?card=${encodeURIComponent(card.dataset.card)}`).catch(() => null);
    if (!answer?.ok) return null;
    return new DOMParser().parseFromString(await answer.text(), "text/html").querySelector(".card-face");
  }

  async function enlarge(card) {
    const copy = card.cloneNode(true);
    box.replaceChildren(copy, close);
    // Inside an open tray, so that the tray stays open.
    (card.closest("dialog, #reference") ?? document.body).append(box);
    opener = document.activeElement;
    box.showPopover();
    close.focus({ preventScroll: true });
    const face = await printedFace(card);
    if (!face) return;
    for (const badge of copy.querySelectorAll("mark")) face.querySelector(".face-body").append(badge);
    copy.replaceWith(face);
  }

  box.addEventListener("click", () => {
    box.hidePopover();
    opener?.focus({ preventScroll: true });
  });
  // A tap beside the large card closes it, and must not also play a card that lies there.
  let isClosing = false;
  document.addEventListener("pointerdown", ({ target }) => {
    isClosing = box.getClientRects().length > 0 && !box.contains(target);
  }, true);
  document.addEventListener("click", (event) => {
    const card = !isClosing && cardAt(event.target);
    if (!card && !isClosing) return;
    event.preventDefault();
    event.stopPropagation();
    isClosing = false;
    if (card) enlarge(card);
    else if (box.getClientRects().length) box.hidePopover();
  }, true);
})();
