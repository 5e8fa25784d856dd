// Keeps the "try it" table up to date without leaving the page. Its own page works without this.
// Needs table-redraw.js and table-questions.js.
// It hears "sheet:saved", and sends "sheet:waiting" and "sheet:show-line".
"use strict";

{
  const trial = document.getElementById("try");
  // Missing on the table's own page.
  const column = document.getElementById("try-it");
  let requests = Promise.resolve();
  let isRefreshDue = false;
  let isSending = false;
  let opener;

  const inTurn = (job) => (requests = requests.then(job).catch(reportError));
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

  const load = async (body) => {
    const answer = await fetch(trial.dataset.address, body && { method: "POST", body });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return page.getElementById("try");
  };

  const show = (fresh) => {
    redraw(trial, fresh);
    trial.querySelector(".trial-bar")?.reset();
    if (column) column.querySelector(".try-alone").href = trial.dataset.address;
    else history.replaceState(null, "", trial.dataset.address);
    tell("sheet:waiting", { line: Number(trial.dataset.marks) || null, isFault: "isFault" in trial.dataset });
  };

  const update = async (form, body) => {
    trial.setAttribute("aria-busy", "true");
    const fresh = await load(body).catch(() => null);
    trial.removeAttribute("aria-busy");
    if (!fresh) {
      trial.querySelector(".trial-bar")?.reset();
      return showToast("Try it could not be loaded. Check the connection, or reload the page.");
    }
    const refusal = fresh.querySelector("[data-refusal]");
    if (refusal) return showToast(refusal.textContent);
    if (form) {
      for (const tray of trial.querySelectorAll("[popover]:is([open], :popover-open)")) tray.hidePopover();
    }
    show(fresh);
    form?.reset();
  };

  const refresh = (path) => {
    // The address changes inside the queue, or an answer on its way would change it back.
    if (path) inTurn(() => (trial.dataset.address = path + new URL(trial.dataset.address, location).search));
    if (isRefreshDue && !path) return;
    isRefreshDue = true;
    inTurn(() => {
      isRefreshDue = false;
      return trial.dataset.address && update();
    });
  };

  const setOpen = (isOpen) => {
    column.classList.toggle("is-open", isOpen);
    document.documentElement.classList.toggle("is-trying", isOpen);
    (isOpen ? column : opener)?.focus({ preventScroll: true });
  };

  trial.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return;
    event.preventDefault();
    const { target: form, submitter: button } = event;
    const isSetting = form.matches(".trial-bar") && !button;
    // A second tap would land on whatever has taken the button's place.
    if (isSending && !isSetting) return;
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.append(button.name, button.value);
    if ("finishes" in form.dataset) addTypedScores(body, form);
    isSending = true;
    inTurn(() => update(form, body).finally(() => (isSending = false)));
  });

  trial.addEventListener("change", ({ target }) => {
    if (target.closest(".trial-bar")) target.form.requestSubmit();
    if ("onlyOne" in target.dataset) {
      for (const other of target.closest("fieldset").elements) other.checked &&= other === target;
    }
  });

  trial.addEventListener("click", (event) => {
    const { target } = event;
    if (target.closest("[data-closes]")) target.closest("[popover]").hidePopover();
    if (column && target.dataset.line) {
      event.preventDefault();
      if (column.classList.contains("is-open")) setOpen(false);
      tell("sheet:show-line", { line: Number(target.dataset.line) });
    }
  });

  if (column) {
    document.addEventListener("click", (event) => {
      if (event.target.closest("[data-closes-try]")) setOpen(false);
      if (!event.target.closest("[data-opens-try]")) return;
      event.preventDefault();
      opener = event.target.closest("[data-opens-try]");
      setOpen(true);
    });
    column.addEventListener("keydown", ({ key }) => {
      const hasTray = trial.querySelector("[popover]:is([open], :popover-open)");
      if (key === "Escape" && !hasTray && column.classList.contains("is-open")) setOpen(false);
    });
    document.addEventListener("sheet:saved", ({ detail }) => {
      const isNew = detail?.tryAddress && !trial.dataset.address.startsWith(detail.tryAddress);
      if (isNew) column.querySelector(".try-alone").hidden = false;
      refresh(isNew && detail.tryAddress);
    });
    refresh();
  }
}
