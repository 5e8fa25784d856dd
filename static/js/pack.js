// A tester pack's pages. Whatever is typed is kept at once, so Done only clears the form.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const about = JSON.parse(byId("about-this-pack").textContent);
  const entries = packEntries(about.version, {
    onNotKept() {
      byId("not-kept").hidden = false;
      document.querySelector("[data-kept]").hidden = true;
    },
    onChangeElsewhere: () => draw(),
  });
  const forms = { play: byId("play-form"), response: byId("response-form") };
  const views = { play: "log", response: "answer" };
  const whichPlay = byId("which-play");
  const otherPlays = [...whichPlay.options];
  let removed, shownView;

  const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  const openEntry = (kind) => entries.all(kind).find((each) => each.isOpen);
  const seatsOf = (play) => packReply.seatsIn(play.fields, about.mostSeats);
  const answerCount = (response) => Object.keys(packReply.answersIn(response.fields)).length;
  const isTyped = (name) => !["date", "winners"].includes(name);
  const plays = () => entries.all("play").filter((play) => Object.keys(play.fields).some(isTyped));
  const responses = () => entries.all("response").filter(answerCount);

  function nameAtSeat(fields) {
    const play = entries.get(fields.play);
    return play && seatsOf(play)[fields.seat - 1]?.[0];
  }

  function today() {
    const now = new Date();
    return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }

  function nameOfPlay(play) {
    const day = new Date(`${play.fields.date}T12:00`);
    const when = isNaN(day) ? "" : `, ${day.toLocaleDateString("en-GB", { day: "numeric", month: "short" })}`;
    return `Play ${plays().findIndex((each) => each.id === play.id) + 1}${when}`;
  }

  function playersOf(play) {
    const seats = seatsOf(play);
    const named = seats.map(([name, score]) => `${name} ${score ?? ""}`.trim());
    return seats.length && seats.every(([name]) => name) ? named.join(", ") : counted(seats.length, "player");
  }

  // The forms

  function offerPlays(chosen) {
    const logged = plays().reverse().map((play) => new Option(`${nameOfPlay(play)}: ${playersOf(play)}`, play.id));
    whichPlay.replaceChildren(...logged, ...otherPlays);
    whichPlay.selectedIndex = Math.max([...whichPlay.options].findIndex((each) => each.value === chosen), 0);
  }

  function offerSeats() {
    const play = entries.get(whichPlay.value);
    const seats = (play ? seatsOf(play) : []).flatMap(([name, score], place) => {
      const label = name || (play.fields.seat_order_known ? `Seat ${place + 1}` : score && `Scored ${score}`);
      return label ? [new Option(label, place + 1)] : [];
    });
    byId("which-seat").replaceChildren(new Option("Rather not say", ""), ...seats);
    byId("seat-field").hidden = !seats.length;
  }

  function fill(kind) {
    const form = forms[kind];
    const entry = openEntry(kind);
    form.reset();
    if (kind === "response") {
      offerPlays(entry && (entry.fields.play ?? ""));
      offerSeats();
    } else if (!entry) {
      form.elements.date.value = today();
    }
    for (const control of entry ? form.querySelectorAll("[name]:not(#which-play)") : []) {
      const value = entry.fields[control.name];
      if (["checkbox", "radio"].includes(control.type)) control.checked = control.value === value;
      else control.value = value ?? "";
      if (value) control.closest("details")?.setAttribute("open", "");
    }
    form.querySelector("[data-resumed]").hidden = !entry;
  }

  function keep(kind) {
    const form = forms[kind];
    const entry = openEntry(kind) ?? entries.begin(kind, { isOpen: true, date: today(), form: about.form });
    // Another pack of this version may have asked what this one does not.
    const fields = { ...entry.fields };
    for (const control of form.querySelectorAll("[name]")) delete fields[control.name];
    for (const [name, value] of new FormData(form)) if (value) fields[name] = value.replaceAll("\r\n", "\n");
    if (kind === "play") {
      entries.change(entry, { fields });
      followNames(entries.get(entry.id));
    } else {
      entries.change(entry, { fields, questions: { ...entry.questions, ...about.questions }, seatName: nameAtSeat(fields) });
    }
  }

  // Names may be retyped in another order after people have answered.
  function followNames(play) {
    for (const response of entries.all("response").filter((each) => each.fields.play === play.id && each.seatName)) {
      const theirs = seatsOf(play).flatMap(([name], place) => (name.trim().toLowerCase() === response.seatName.trim().toLowerCase() ? [String(place + 1)] : []));
      if (theirs.length === 1 && theirs[0] !== response.fields.seat) entries.change(response, { fields: { ...response.fields, seat: theirs[0] } });
    }
  }

  function close(kind) {
    for (const entry of entries.all(kind)) if (entry.isOpen) entries.put({ ...entry, isOpen: false, wasDone: true });
  }

  function turnTo(kind, entry) {
    close(kind);
    if (entry) entries.put({ ...entry, isOpen: true, wasDone: true });
    go(views[kind]);
  }

  for (const [kind, form] of Object.entries(forms)) {
    form.addEventListener("input", ({ target }) => {
      if (target === whichPlay) offerSeats();
      keep(kind);
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const wasDone = openEntry(kind)?.wasDone;
      close(kind);
      go(kind === "play" && !wasDone ? "answer" : "send");
    });
    // Enter in a name or a score must not put the form away half filled.
    form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && event.target.matches("input")) event.preventDefault();
    });
    form.querySelector("[data-another]").addEventListener("click", () => turnTo(kind));
    byId(`another-${kind}`).addEventListener("click", () => turnTo(kind));
  }
  for (const input of forms.play.querySelectorAll("[type=text]")) input.maxLength = 100;

  // Sending

  function wordsFor(entry) {
    if (entry.kind === "play") return [nameOfPlay(entry), playersOf(entry)];
    const play = entries.get(entry.fields.play);
    const name = entry.fields.name || nameAtSeat(entry.fields) || "Anonymous";
    return [name, counted(answerCount(entry), "answer") + (play ? ` about ${nameOfPlay(play)}` : "")];
  }

  function rowFor(entry) {
    const row = byId("entry").content.cloneNode(true);
    const [title, detail] = wordsFor(entry);
    row.querySelector("strong").textContent = title;
    row.querySelector("p").textContent = detail;
    for (const button of row.querySelectorAll("button")) button.setAttribute("aria-label", `${button.textContent} ${title}`);
    row.querySelector("[data-change]").addEventListener("click", () => turnTo(entry.kind, entry));
    row.querySelector("[data-remove]").addEventListener("click", () => {
      removed = entry;
      entries.remove(entry.id);
      drawReply();
      byId("removed").querySelector("button").focus();
    });
    return row;
  }

  function drawReply() {
    const all = [...plays(), ...responses()];
    const long = all.find((entry) => Object.values(entry.fields).some((text) => text.length > about.mostCharacters));
    byId("entries").replaceChildren(...all.map(rowFor));
    byId("entries").hidden = !all.length;
    byId("nothing-yet").hidden = all.length > 0;
    byId("removed").hidden = !removed;
    byId("reply").hidden = !all.length || Boolean(long);
    byId("too-long").hidden = !long;
    byId("too-long").textContent = long ? `${wordsFor(long)[0]}: one box has over ${about.mostCharacters.toLocaleString("en")} characters. Shorten it, and your reply is made.` : "";
    byId("reply-text").value = packReply.textOf(about, plays(), responses());
    byId("reply-status").textContent = "";
  }

  function download(name, content, type) {
    const link = Object.assign(document.createElement("a"), { download: name, href: URL.createObjectURL(new Blob([content], { type })) });
    link.click();
  }

  byId("removed").querySelector("button").addEventListener("click", () => {
    entries.put({ ...removed, isOpen: false });
    removed = null;
    drawReply();
  });
  byId("save-reply").addEventListener("click", () => {
    download(`${about.title} ${about.label} reply.txt`, byId("reply-text").value, "text/plain;charset=utf-8");
    byId("reply-status").textContent = "Look in your downloads, and post that file to the designer.";
  });
  byId("copy-reply").addEventListener("click", () => {
    // Unlike the clipboard's own interface, this works on a page that is not from a secure site.
    byId("reply-text").select();
    const isCopied = document.execCommand("copy");
    byId("reply-status").textContent = isCopied ? "Copied. Paste it in a message to the designer." : "Copy all of the text below.";
  });
  // Phones refuse a long data address, which is only there for when no script runs.
  for (const link of document.querySelectorAll("a[download]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      const bytes = Uint8Array.from(atob(link.getAttribute("href").split(",")[1]), (each) => each.charCodeAt(0));
      download(link.download, bytes, "application/pdf");
    });
  }

  // The views

  function draw() {
    if (shownView === "send") drawReply();
    for (const [kind, view] of Object.entries(views)) if (shownView === view) fill(kind);
  }

  function show(id) {
    const target = byId(id)?.closest(".view:not([data-unscripted])") ? byId(id) : byId("start");
    const view = target.closest(".view");
    [shownView, removed] = [view.id, null];
    // Or the next play, or the next player, would be typed over the one that was being changed.
    for (const kind of Object.keys(views)) if (view.id === "send" && openEntry(kind)?.wasDone) close(kind);
    for (const each of document.querySelectorAll(".view")) each.hidden = each !== view;
    for (const tab of document.querySelectorAll(".tabs a")) {
      if (tab.hash === `#${view.id}`) tab.setAttribute("aria-current", "page");
      else tab.removeAttribute("aria-current");
    }
    draw();
    if (target !== view) return target.scrollIntoView();
    view.querySelector("h1").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function go(id) {
    if (location.hash === `#${id}`) show(id);
    else location.hash = id;
  }

  addEventListener("hashchange", () => show(location.hash.slice(1)));
  for (const part of document.querySelectorAll("[data-scripted]")) part.hidden = false;
  for (const part of document.querySelectorAll("[data-unscripted]")) part.hidden = true;
  document.body.classList.add("in-use");
  show(location.hash.slice(1));
})();
