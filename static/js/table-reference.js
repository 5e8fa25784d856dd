// Searches the rules and cards. It does without htmx, which would be a fifth of a seat's download.
"use strict";

(() => {
  const found = document.getElementById("found");
  if (!found) return;
  const form = found.parentElement.querySelector("form[role=search]");
  const TYPING_MS = 200;
  // The rules and cards show patches too, so they are fetched again after one.
  const latestPatch = () => document.querySelector(".patch-strip")?.dataset.key ?? "";
  let patchShown, typing, asking;

  async function search() {
    clearTimeout(typing);
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const query = form.elements.q.value, patch = latestPatch();
    try {
      const answer = await fetch(`${form.action}?${new URLSearchParams({ q: query })}`, { headers: { "Table-Live": "1" }, signal });
      if (!answer.ok || answer.redirected) return showToast("That did not work. Reload and try again.");
      found.innerHTML = await answer.text();
    } catch {
      if (!signal.aborted) showToast("No connection. Try again.");
      return;
    }
    patchShown = patch;
    found.scrollTop = 0;
    if (CSS.highlights) highlight(query.toLowerCase().match(/\S+/g) ?? []);
  }

  function highlight(words) {
    const texts = document.createTreeWalker(found, NodeFilter.SHOW_TEXT);
    const marked = new Highlight();
    for (let text; (text = texts.nextNode()); ) {
      const lower = text.data.toLowerCase();
      for (const word of words) {
        for (let at = -1; (at = lower.indexOf(word, at + 1)) >= 0; ) {
          marked.add(new StaticRange({ startContainer: text, startOffset: at, endContainer: text, endOffset: at + word.length }));
        }
      }
    }
    CSS.highlights.set("found", marked);
  }

  form.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(search, TYPING_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  const tray = document.getElementById("reference");
  tray?.addEventListener("toggle", ({ newState }) => {
    if (newState === "open" && patchShown !== latestPatch()) search();
  });
  // On a slow line it may have been opened before this script came.
  if (tray?.matches(":is([open], :popover-open)")) search();
})();
