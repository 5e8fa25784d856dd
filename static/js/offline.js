// Has the service worker keep this account's copies up to date, and clears them on signing out.
"use strict";

// The plays that were logged on this device lately, which the site may not have heard of yet.
const recentPlays = (() => {
  const SITTING_MS = 12 * 60 * 60 * 1000;
  const KEY = "recent plays";
  const { account } = waiting.settings;

  // Some private windows refuse storage altogether.
  function attempt(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  const all = () => (attempt(() => JSON.parse(localStorage.getItem(KEY))) ?? []).filter((play) => play.account === account && Date.now() - play.at < SITTING_MS);
  return {
    of: (game) => all().filter((play) => play.game === game),
    add: (play) => attempt(() => localStorage.setItem(KEY, JSON.stringify([{ ...play, account }, ...all().filter(({ id }) => id !== play.id)]))),
    forget: () => attempt(() => localStorage.removeItem(KEY)),
  };
})();

(() => {
  const { settings, make, button, counted } = waiting;
  const states = [...document.querySelectorAll("[data-copy-of]")];
  const workers = navigator.serviceWorker;

  async function clearCopies(keptFor) {
    if (!workers) return;
    const names = (await caches.keys()).filter((name) => name.startsWith("designlab ") && !name.startsWith(`designlab ${keptFor} `));
    await Promise.all(names.map((name) => caches.delete(name)));
  }

  function showStates({ copies, isBusy }) {
    for (const state of states) {
      const at = copies[state.dataset.copyOf];
      const when = at && new Date(at).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
      state.textContent = at ? `Ready on this device. Copied ${when}.` : isBusy ? "Copying to this device…" : "Not on this device yet. Copying needs a signal, and room.";
    }
  }

  // On a laptop's own address, other programs may use the port later, so only a mark installs it.
  async function keepUpToDate() {
    if (settings.account && !("isCopy" in settings)) await clearCopies(settings.account);
    const isWanted = settings.account && (location.protocol === "https:" || states.length);
    const registration = await workers.getRegistration();
    if (!registration && !isWanted) return;
    workers.onmessage = ({ data }) => showStates(data);
    if (!registration) await workers.register("/service-worker.js");
    // Otherwise a phone that runs short of room may throw away entries that wait.
    if (states.length) navigator.storage?.persist?.();
    const refresh = async (isForced) => (await workers.ready).active.postMessage({ isForced });
    addEventListener("online", () => refresh());
    document.addEventListener("visibilitychange", () => document.hidden || refresh());
    document.querySelector("[data-copy-again]")?.addEventListener("click", () => refresh(true));
    await refresh();
  }

  async function signOut(form, discarded = []) {
    if (!(await outbox.sender())) return showToast("Signing out needs a connection. You are still signed in.");
    await Promise.all(discarded.map(outbox.remove));
    recentPlays.forget();
    await clearCopies().catch(() => null);
    form.submit();
  }

  async function askFirst(form) {
    const entries = (await waiting.mine()).filter((entry) => entry.account);
    if (!entries.length) return signOut(form);
    document.getElementById("sign-out-warning")?.remove();
    const warning = make(
      "section",
      { id: "sign-out-warning", className: "notice error stack tight", tabIndex: -1 },
      make("strong", {}, `${counted(entries.length)} ${entries.length === 1 ? "has" : "have"} not been sent`),
      make("p", {}, "Signing out removes your games from this device. What is unsent can stay, hidden from other accounts, and go when you next sign in here."),
      make(
        "div",
        { className: "row" },
        button("Stay signed in", () => warning.remove(), "primary"),
        button("Sign out, keep for later", () => signOut(form)),
        button("Sign out and discard", () => signOut(form, entries), "danger"),
      ),
    );
    warning.setAttribute("role", "alert");
    form.closest("details").open = false;
    document.getElementById("main").prepend(warning);
    warning.focus();
  }

  document.addEventListener("submit", (event) => {
    if (event.target.getAttribute("action") !== settings.signOut) return;
    event.preventDefault();
    askFirst(event.target);
  });

  const unreachable = document.getElementById("unreachable");
  if (unreachable) {
    unreachable.hidden = location.pathname === unreachable.dataset.home;
    unreachable.querySelector("[data-again]").addEventListener("click", () => location.reload());
  }

  const cannot = (why) => states.forEach((state) => (state.textContent = why));
  if (workers) keepUpToDate().catch(() => cannot("This browser will not keep a copy."));
  else cannot(isSecureContext ? "This browser will not keep a copy." : "A copy needs a site with HTTPS. Here, a page that you leave open still keeps what you enter.");
})();
