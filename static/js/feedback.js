// Keeps a tester's unsent answers on their device, and stays on the page when sending fails.
"use strict";

(() => {
  const form = document.getElementById("review");
  const token = form?.dataset.draft ?? document.querySelector("[data-sent]")?.dataset.sent;
  const key = `feedback ${token}`;

  // A shared link's draft dies with its tab, so that the next person to scan it starts empty.
  const storage = () => ("shared" in form.dataset ? sessionStorage : localStorage);

  // Some private windows refuse storage altogether.
  function attempt(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }

  function forget() {
    attempt(() => [sessionStorage, localStorage].forEach((place) => place.removeItem(key)));
  }

  function keep() {
    const { csrfmiddlewaretoken, ...draft } = Object.fromEntries(new FormData(form));
    const kept = attempt(() => (storage().setItem(key, JSON.stringify(draft)), true));
    const note = form.querySelector("[data-kept]");
    const text = kept ? "Kept on this device until you send it." : "";
    if (note.textContent !== text) note.textContent = text;
  }

  function restore() {
    const draft = attempt(() => JSON.parse(storage().getItem(key)));
    if (!draft) return;
    for (const [name, value] of Object.entries(draft)) {
      const control = form.elements.namedItem(name);
      if (control) control.value = value;
    }
    form.querySelector("[data-restored]").hidden = false;
  }

  async function send(event) {
    event.preventDefault();
    const button = form.querySelector("[data-send]");
    const failed = form.querySelector("[data-failed]");
    const label = button.textContent;
    Object.assign(button, { disabled: true, textContent: "Sending…" });
    failed.hidden = true;
    const body = new URLSearchParams(new FormData(form));
    const request = { method: "POST", body, signal: AbortSignal.timeout?.(20000) };
    const reply = await fetch(location.pathname, request).catch(() => null);
    // Replacing the page leaves no filled form behind Back. A refusal is sent again to be shown.
    if (reply?.redirected) return location.replace(reply.url);
    if (reply && reply.status < 500) return form.submit();
    Object.assign(button, { disabled: false, textContent: label });
    failed.hidden = false;
    button.focus();
  }

  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (!form) return forget();
  if (!("returned" in form.dataset)) restore();
  form.addEventListener("input", keep);
  form.addEventListener("submit", send);
  form.querySelector("[data-afresh]").addEventListener("click", () => {
    forget();
    location.replace(location.pathname);
  });
})();
