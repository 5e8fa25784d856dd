// Adds, moves and removes the log form's seats with no need of a signal.
// Without scripts the same buttons go to designlab/web/playtests/seat_rows.py.
"use strict";

(() => {
  const form = document.getElementById("log");
  const seats = document.getElementById("seats");
  const rows = () => [...seats.querySelectorAll(".seat-row")];
  const pattern = rows()[0]?.cloneNode(true);
  const sameGroup = document.getElementById("same-group");
  let group = JSON.parse(document.getElementById("last-group").textContent);

  function addRow() {
    if (rows().length >= Number(seats.dataset.most)) return null;
    let number = 1;
    while (rows().some((row) => row.dataset.key === `n${number}`)) number++;
    const row = pattern.cloneNode(true);
    const oldKey = new RegExp(`(^|[_ -])${pattern.dataset.key}$`);
    for (const part of [row, ...row.querySelectorAll("*")]) {
      if (part.matches("input")) for (const name of ["value", "checked", "aria-invalid", "aria-describedby"]) part.removeAttribute(name);
      for (const { name, value } of part.attributes) part.setAttribute(name, value.replace(oldKey, `$1n${number}`));
    }
    row.querySelectorAll(".field-error").forEach((error) => error.remove());
    row.querySelectorAll("input").forEach((box) => (box.type === "checkbox" ? (box.checked = false) : (box.value = "")));
    row.querySelector("input").placeholder = "Name";
    document.getElementById("seat-list").append(row);
    return row;
  }

  function renumber() {
    rows().forEach((row, place, all) => {
      for (const label of row.querySelectorAll(".visually-hidden")) label.textContent = label.textContent.replace(/^Seat \d+/, `Seat ${place + 1}`);
      const menu = row.querySelector("summary");
      menu.textContent = place + 1;
      menu.setAttribute("aria-label", `Move or remove seat ${place + 1}`);
      menu.parentElement.open = false;
      row.querySelector("[value^='up ']").hidden = place === 0;
      row.querySelector("[value^='down ']").hidden = place === all.length - 1;
    });
    form.elements.rows.value = rows().map((row) => row.dataset.key).join(" ");
    form.dispatchEvent(new Event("seats:changed"));
  }

  function seatSameGroup() {
    while (rows().length < group.names.length && addRow());
    rows().forEach(({ dataset: { key } }, place) => {
      form.elements[`name_${key}`].value = group.names[place] ?? "";
      form.elements[`team_${key}`].value = group.teams[place] ?? "";
    });
  }

  // Each gives what should have the focus next.
  const CHANGES = {
    add: () => addRow()?.querySelector("input"),
    same: seatSameGroup,
    up: (row) => (row.previousElementSibling.before(row), row.querySelector("summary")),
    down: (row) => (row.nextElementSibling.after(row), row.querySelector("summary")),
    remove: (row) => (row.remove(), document.getElementById("add-seat")),
  };

  seats.addEventListener("click", (event) => {
    const button = event.target.closest("[name=change]");
    if (!button || !pattern) return;
    event.preventDefault();
    const next = CHANGES[button.value.split(" ")[0]](button.closest(".seat-row"));
    renumber();
    next?.focus();
  });

  function offer(last) {
    if (!last?.names.some(Boolean)) return;
    group = last;
    sameGroup.hidden = false;
    sameGroup.querySelector("small").textContent = last.names.filter(Boolean).join(", ");
  }

  if (!form.dataset.outbox) return;
  const { game } = form.dataset;
  if ("isCopy" in waiting.settings) offer(recentPlays.of(game)[0]);

  form.addEventListener("outbox:taken", ({ detail: { id, at, fields } }) => {
    const typed = Object.fromEntries(fields);
    const [names, teams] = ["name", "team"].map((part) => rows().map((row) => typed[`${part}_${row.dataset.key}`].trim()));
    while (names.length && !names.at(-1)) names.pop();
    recentPlays.add({ id, at, game, names, teams });
    offer({ names, teams });
  });
})();
