// Keeps a report or a tune up to date while it is in view, without moving what is being read.
// Asking is also what keeps a report's bots playing, so a hidden tab does not ask.
"use strict";

(() => {
  const EVERY_MS = 1500;

  async function freshCopyOf(part) {
    const answer = await fetch(part.dataset.live, { headers: { "HX-Request": "true" } });
    if (answer.status >= 500) throw new Error(answer.statusText);
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return answer.ok ? page.getElementById(part.id) : null;
  }

  // The server puts the gravest first, but a finding that is on the page stays where it is.
  // Lists of one name are one sequence, whose end is folded away.
  function keepOrder(part, fresh, name) {
    const lists = [...fresh.querySelectorAll(`[data-keeps-order="${name}"]`)];
    const sizes = lists.map((list) => list.children.length);
    const shown = [...part.querySelectorAll("[data-keeps-order] > *")].map((item) => item.dataset.key);
    const place = ({ dataset }) => (shown.includes(dataset.key) ? shown.indexOf(dataset.key) : shown.length);
    const items = lists.flatMap((list) => [...list.children]).sort((a, b) => place(a) - place(b));
    lists.forEach((list, index) => list.replaceChildren(...items.splice(0, sizes[index])));
  }

  // The control in use, then whatever begins on screen from the top down, then what is cut by its top.
  function landmarks() {
    const all = [...document.querySelectorAll("main [data-key], main h1, main h2, main h3, main p")];
    const boxOf = (element) => element.getBoundingClientRect();
    // What is folded away still has a box, which lies over whatever follows.
    const isShown = (element) => !element.closest("details:not([open]) > :not(summary), .visually-hidden");
    const isInView = (element) => isShown(element) && boxOf(element).bottom > 0 && boxOf(element).top < innerHeight;
    const inUse = document.activeElement?.closest("main *");
    const inView = [...(inUse ? [inUse] : []), ...all].filter(isInView);
    const cut = inView.filter((element) => boxOf(element).top < 0).reverse();
    return [...inView.filter((element) => !cut.includes(element)), ...cut].map((element) => [element, boxOf(element).top]);
  }

  function update(part, fresh) {
    const marks = landmarks();
    // A sentence whose figures change may wrap now on one line and now on the next.
    const heights = [...part.querySelectorAll("[data-never-shrinks]")].map((text) => [text, text.offsetHeight]);
    for (const name of ["grave", "dead"]) keepOrder(part, fresh, name);
    redraw(part, fresh);
    for (const [text, height] of heights) text.style.minHeight = `${height}px`;
    const [mark, top] = marks.find(([element]) => element.isConnected) ?? [];
    if (mark) scrollBy(0, mark.getBoundingClientRect().top - top);
  }

  async function follow(part) {
    while (part.dataset.live) {
      await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
      if (document.hidden) continue;
      // While the site is out of reach it keeps trying.
      const fresh = await freshCopyOf(part).catch(() => undefined);
      if (fresh) update(part, fresh);
      if (fresh === null) return showToast("This can no longer be followed. Reload the page.");
    }
  }

  // By a request, so that Back does not return to a page that sends itself on.
  async function start(form) {
    const answer = await fetch(form.action, { method: "POST", body: new FormData(form) });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const part = form.closest(".balance");
    const fresh = page.getElementById(part.id);
    if (!fresh) return;
    redraw(part, fresh);
    follow(part);
  }

  document.querySelectorAll("[data-live]").forEach(follow);
  // If that fails, its button is still there, and says why when it is pressed.
  document.querySelectorAll("[data-starts-itself]").forEach((form) => start(form).catch(() => {}));
})();
