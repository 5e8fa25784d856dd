// Brings part of a page up to date in place. Whatever has not changed is not touched, so focus,
// scrolling, open trays and half-filled forms survive. Siblings are told apart by `data-key` or `id`.
"use strict";

function redraw(shown, fresh) {
  bringUpToDate(shown, fresh);
  document.dispatchEvent(new Event("redrawn"));
}

// Whatever is marked `data-kept` has been drawn by a script that keeps it up to date itself.
function bringUpToDate(shown, fresh) {
  if (shown.isEqualNode(fresh) || shown.hasAttribute?.("data-kept")) return;
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    shown.nodeValue = fresh.nodeValue;
    return;
  }
  redrawAttributes(shown, fresh);
  redrawChildren(shown, fresh);
}

// Set in the browser, so the server's page never has them.
const OWN_ATTRIBUTES = ["open", "data-holds-open", "data-tap"];

function redrawAttributes(shown, fresh) {
  // A box that was typed in and saved would otherwise keep that text after someone else's change.
  if (shown.hasAttribute("data-saves") && shown.value === shown.defaultValue) shown.value = fresh.defaultValue;
  for (const { name } of [...shown.attributes]) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function redrawChildren(shown, fresh) {
  const kindOf = (node) => `${node.nodeName} ${node.dataset?.key ?? node.id ?? ""}`;
  const spare = new Map();
  for (const node of shown.childNodes) {
    if (!spare.has(kindOf(node))) spare.set(kindOf(node), []);
    spare.get(kindOf(node)).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(kindOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let next = shown.firstChild;
  for (const [old, node] of pairs) {
    // Moving an element would take its focus away, so the text between elements gives way.
    while (old instanceof Element && next !== old && next instanceof Text) next = next.nextSibling;
    if (old && old === next) next = next.nextSibling;
    else shown.insertBefore(old ?? node, next);
    if (old) bringUpToDate(old, node);
  }
}
