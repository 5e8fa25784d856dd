// Gives Safari 15.0 the newer features that the other scripts use. It changes nothing elsewhere.
// tests/guards/test_old_safari.py lists those that it does not give.
"use strict";

(() => {
  function provide(owner, name, value) {
    if (!owner[name]) Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  }

  for (const kind of [Array, String]) {
    provide(kind.prototype, "at", function (index) {
      return this[index < 0 ? this.length + index : index];
    });
  }
  provide(Array.prototype, "findLastIndex", function (test) {
    return this.map((...each) => Boolean(test(...each))).lastIndexOf(true);
  });
  provide(window, "reportError", (error) => setTimeout(() => { throw error; }));
  provide(AbortSignal, "timeout", (ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), ms);
    return controller.signal;
  });

  // Stands in for `@media (scripting: enabled)`.
  document.documentElement.classList.add("scripted");

  if (!HTMLFormElement.prototype.requestSubmit) {
    HTMLFormElement.prototype.requestSubmit = function (button) {
      if (button) return button.click();
      const unnamed = Object.assign(document.createElement("button"), { hidden: true });
      this.append(unnamed);
      unnamed.click();
      unnamed.remove();
    };
    // Before 15.4 a submit event does not say which button sent it. Enter clicks one too.
    let clicked;
    addEventListener("click", ({ target }) => (clicked = target.closest("button, [type=submit]")), true);
    addEventListener("submit", (event) => {
      if (!event.submitter && clicked?.form === event.target) Object.defineProperty(event, "submitter", { value: clicked });
    }, true);
  }

  if (HTMLElement.prototype.showPopover) return;

  // Popovers and dialogs, which old-browsers.css draws.
  const opened = () => [...document.querySelectorAll("[popover][open], dialog[open]")];

  function setOpen(element, isOpen) {
    if (element.hasAttribute("open") === isOpen) return;
    if (!isOpen) for (const inner of element.querySelectorAll("[popover]")) setOpen(inner, false);
    element.toggleAttribute("open", isOpen);
    freeFromScrollers();
    if (isOpen) element.querySelector("[autofocus]")?.focus();
    element.dispatchEvent(Object.assign(new Event("toggle"), { newState: isOpen ? "open" : "closed" }));
  }

  // iOS may clip a fixed element to a box around it that scrolls.
  function freeFromScrollers() {
    for (const box of document.querySelectorAll("[data-holds-open]")) delete box.dataset.holdsOpen;
    for (const element of opened()) {
      for (let box = element.parentElement; box !== document.body; box = box.parentElement) box.dataset.holdsOpen = "";
    }
  }

  // An open one may be taken off the page without being closed.
  new MutationObserver(freeFromScrollers).observe(document.body, { childList: true, subtree: true });

  function closeAllOutside(element) {
    const others = opened().filter((each) => each.hasAttribute("popover") && !each.contains(element));
    for (const other of others) setOpen(other, false);
  }

  function show() {
    closeAllOutside(this);
    setOpen(this, true);
  }

  function hide() {
    setOpen(this, false);
  }

  Object.assign(HTMLElement.prototype, { showPopover: show, hidePopover: hide });
  for (const dialog of document.querySelectorAll("dialog")) {
    if (dialog.showModal) continue;
    Object.assign(dialog, { showModal: show, close: hide });
    dialog.setAttribute("role", "dialog");
  }

  // iOS sends clicks on plain parts of the page only to an element that listens for them.
  document.body.addEventListener("click", (event) => {
    const { target, isTrusted } = event;
    const top = opened().pop();
    if (top && isTrusted && !top.contains(target)) {
      event.preventDefault();
      event.stopPropagation();
      return closeAllOutside(target);
    }
    const button = target.closest("[popovertarget]");
    const popover = button && document.getElementById(button.getAttribute("popovertarget"));
    if (!popover) return;
    event.preventDefault();
    (popover.hasAttribute("open") ? hide : show).call(popover);
  }, true);
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && opened().length) setOpen(opened().pop(), false);
  });
})();
