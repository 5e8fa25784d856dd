// Keeps a tester's answers on their device while they are being typed. The outbox sends them.
"use strict";

(() => {
  const SHARED_DRAFT_MS = 24 * 60 * 60 * 1000;
  const form = document.getElementById("review");
  const token = form?.dataset.draft ?? document.querySelector("[data-sent]")?.dataset.sent;
  const key = `feedback ${token}`;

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
    const { csrfmiddlewaretoken, shown, ...values } = Object.fromEntries(new FormData(form));
    const kept = attempt(() => {
      localStorage.setItem(key, JSON.stringify({ at: Date.now(), shown, query: location.search, values }));
      sessionStorage.setItem(key, "typed in this tab");
      return true;
    });
    const note = form.querySelector("[data-kept]");
    const text = kept ? "Kept on this device until you send it." : "";
    if (note.textContent !== text) note.textContent = text;
  }

  // The link has moved on to another form or playtest: fetch the one that was being answered.
  function resume({ shown }) {
    const request = Object.assign(document.createElement("form"), { method: "post" });
    const fields = { csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value, shown, resume: "" };
    for (const [name, value] of Object.entries(fields)) {
      request.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.appendChild(request).submit();
  }

  function restore(draft) {
    attempt(() => sessionStorage.setItem(key, "typed in this tab"));
    const hasMovedOn = draft.query === location.search && draft.shown !== form.elements.shown.value;
    if (hasMovedOn && !("resumed" in form.dataset)) return resume(draft);
    for (const [name, value] of Object.entries(draft.values)) {
      const control = form.elements.namedItem(name);
      if (control) control.value = value;
      if (value) control?.closest?.("details")?.setAttribute("open", "");
    }
    form.querySelector("[data-offered]").hidden = true;
    form.querySelector("[data-restored]").hidden = false;
  }

  // In another tab, a shared link may have been opened by the next person: they are asked first.
  function bringBack() {
    const draft = attempt(() => JSON.parse(localStorage.getItem(key)));
    if (!draft) return;
    if (!("shared" in form.dataset) || sessionStorage.getItem(key)) return restore(draft);
    if (Date.now() - draft.at > SHARED_DRAFT_MS) return forget();
    form.querySelector("[data-offered]").hidden = false;
    form.querySelector("[data-mine]").addEventListener("click", () => restore(draft));
  }

  if (!token) return;
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  if (!form) return forget();
  if (!("returned" in form.dataset)) bringBack();
  form.addEventListener("input", keep);
  form.addEventListener("outbox:stored", forget);
  form.addEventListener("outbox:emptied", () => {
    for (const notice of form.querySelectorAll("[data-restored], [data-offered]")) notice.hidden = true;
    form.querySelector("[data-kept]").textContent = "";
  });
  form.querySelector("[data-afresh]").addEventListener("click", () => {
    forget();
    location.replace(location.pathname + location.search);
  });
})();
