// Fetches the by-hand tools while their tray is open. Sent with every move, they would outweigh it.
"use strict";

(() => {
  const openTray = () => document.querySelector(`[data-lacks-tools]${OPEN_TRAY}`);
  let fetchedAt;

  async function fetchTools() {
    const revision = table.dataset.revision;
    if (!openTray() || fetchedAt === revision) return;
    fetchedAt = revision;
    let fresh;
    try {
      const answer = await fetch(`${location.pathname}?full`, { headers: { "Table-Live": "1" } });
      fresh = partOf(await answer.text(), "#more-moves > .moves");
    } catch {
      // Offline.
    }
    if (fetchedAt !== revision) return;
    if (!fresh) {
      fetchedAt = undefined;
      setTimeout(fetchTools, RETRY_MS);
      return;
    }
    const shown = openTray()?.querySelector(":scope > .moves");
    if (!shown) return;
    shown.removeAttribute("data-kept");
    bringUpToDate(shown, fresh);
    shown.setAttribute("data-kept", "");
    restoreDrafts();
  }

  // Their forms count once, and may show a seat's secrets, so none is kept for the next opening.
  document.addEventListener("toggle", ({ target, newState }) => {
    if (!target.matches?.("[data-lacks-tools]")) return;
    fetchedAt = undefined;
    if (newState === "open") return fetchTools();
    target.querySelector(":scope > .moves").replaceChildren(Object.assign(document.createElement("p"), { className: "muted", textContent: "Loading…" }));
  }, true);
  document.addEventListener("redrawn", fetchTools);
})();
