// Small comforts for every page. Each page works without them.
"use strict";

let toastTimer;

function showToast(text) {
  const toast = document.getElementById("toast");
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 6000);
}

function focusErrors(root) {
  root.querySelector("[data-error-summary]")?.focus();
}

function copyLink(input) {
  input.select();
  // The clipboard API is missing over plain HTTP, which is what a laptop host has.
  showToast(document.execCommand("copy") ? "Copied." : "Copy the selected link.");
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
  if (target.closest("[data-back]")) history.back();
  if (target.closest("[data-print]")) print();
  // The box inside cannot take the focus until the click has opened it.
  const opened = target.closest("[data-then-focus]")?.parentElement;
  if (opened) setTimeout(() => opened.querySelector("input:not([type=hidden])").focus());
  if (target.closest("[data-copy]")) copyLink(target.closest(".link-box").querySelector("input"));
});

document.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) target.closest("[data-control-enter]")?.requestSubmit();
  const menu = document.querySelector("details.menu[open]");
  if (key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("htmx:afterSettle", ({ target }) => focusErrors(target));

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  showToast(isExplained ? xhr.responseText : "That did not work. Reload and try again.");
});

document.addEventListener("htmx:sendError", () => {
  showToast("No connection. Nothing was saved; try again.");
});

focusErrors(document);

const currentTab = document.querySelector(".tabs [aria-current]");
if (currentTab) {
  const tabs = currentTab.parentElement;
  tabs.scrollLeft = currentTab.offsetLeft - (tabs.clientWidth - currentTab.clientWidth) / 2;
}
