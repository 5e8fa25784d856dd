// Opens patches and overrides in a tray over the table. Without this they are pages of their own.
"use strict";

(() => {
  const tray = document.getElementById("patch-tray");

  // Typing then replaces the old value, which saves a tap.
  function selectValue() {
    const box = document.querySelector(".new-value input");
    if (!box || document.querySelector(".patching [data-error-summary]")) return;
    box.focus();
    box.select();
  }

  function open(link) {
    for (const tab of tray.querySelectorAll("[data-patch]")) {
      tab.ariaCurrent = tab.href === link.href ? "page" : null;
    }
    // A tray that was closed by a stray tap opens again as it was left.
    const isKept = !tray.contains(link) && tray.dataset.shows === link.href;
    if (!tray.matches(":is([open], :popover-open)")) tray.showPopover();
    if (isKept && tray.querySelector(".patching")) return;
    tray.dataset.shows = link.href;
    htmx.ajax("GET", link.href, { source: "#patch-body", target: "#patch-body" });
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-patch]");
    if (!link || !tray) return;
    event.preventDefault();
    link.closest("details")?.removeAttribute("open");
    open(link);
  });

  // An override is never kept: it may list a hand, on a device that is passed round.
  tray?.addEventListener("input", ({ target }) => {
    if (target.closest("[data-kept]")) tray.dataset.isTyped = "yes";
  });
  tray?.addEventListener("toggle", ({ newState }) => {
    if (newState === "closed" && !tray.dataset.isTyped) clear();
  });
  tray?.addEventListener("patched", () => {
    tray.hidePopover();
    clear();
  });
  tray?.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target.id !== "patch-body") return;
    if (!target.querySelector("[data-kept]")) delete tray.dataset.isTyped;
    tray.scrollTop = 0;
    selectValue();
  });

  function clear() {
    delete tray.dataset.isTyped;
    document.getElementById("patch-body").replaceChildren();
  }

  selectValue();
})();
