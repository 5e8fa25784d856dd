// Shows whom the scores make winners while they are typed. The server applies the same rule.
"use strict";

(() => {
  const form = document.getElementById("log");
  const rule = form.elements.winners;
  const rows = () => [...form.querySelectorAll(".seat-row")].map((row) => row.querySelectorAll("input"));

  // Not a number for anything unusual, which is left to the server to read or refuse.
  function scoreOf(text) {
    const sum = text.trim().replace(/ ?([+-]) ?/g, "$1").replaceAll(",", ".");
    if (!/^[+-]?\d+(\.\d+)?([+-]\d+(\.\d+)?)*$/.test(sum)) return NaN;
    return Number(sum.match(/[+-]?[\d.]+/g).reduce((total, term) => total + Number(term), 0).toFixed(9));
  }

  const teamOf = ([, , , team]) => (form.elements.sides?.value === "teams" ? team.value.trim().toLowerCase() : "");

  // Members' scores are added up, unless each is the whole team's.
  function teamScores(seats, sides) {
    const given = sides.map((side) =>
      seats.filter(([, score], place) => sides[place] === side && score.value.trim()).map(([, score]) => scoreOf(score.value)),
    );
    const isShared = form.elements.shared_scores.checked;
    const total = (scores) => Number(scores.reduce((sum, score) => sum + score).toFixed(9));
    return given.map((scores) => (!scores.length ? NaN : isShared ? scores[0] : total(scores)));
  }

  function proposed(seats) {
    const used = seats.map((seat) => Boolean(seat[0].value.trim() || seat[1].value.trim() || teamOf(seat))).lastIndexOf(true) + 1;
    const sides = seats.slice(0, used).map((seat, place) => teamOf(seat) || place);
    const scores = teamScores(seats.slice(0, used), sides);
    if (rule.value === "everyone") return scores.map(() => true);
    const undecided = form.elements.abandoned.checked || new Set(sides).size < 2 || used < (form.elements.players?.value || 0);
    if (rule.value === "nobody" || undecided) return [];
    const best = rule.value === "lowest" ? Math.min(...scores) : Math.max(...scores);
    return scores.map((score) => score === best);
  }

  function showWinners() {
    if (rule.value === "ticked") return;
    const seats = rows();
    const winners = proposed(seats);
    seats.forEach(([, , won], place) => (won.checked = Boolean(winners[place])));
  }

  form.addEventListener("input", ({ target }) => {
    if (target.name.startsWith("won_")) {
      rule.value = "ticked";
      const team = teamOf(target.closest(".seat-row").querySelectorAll("input"));
      for (const seat of rows()) if (team && teamOf(seat) === team) seat[2].checked = target.checked;
    }
    showWinners();
  });

  // Ticks that only show what the scores decide are not sent: sent ticks overrule the scores.
  form.addEventListener("formdata", ({ formData }) => {
    if (rule.value !== "ticked") for (const [, , won] of rows()) formData.delete(won.name);
  });
  showWinners();

  form.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-full-keyboard]")) return;
    const scores = rows().map(([, score]) => score);
    for (const box of form.querySelectorAll("[inputmode=decimal]")) box.inputMode = "text";
    (scores.find((score) => !score.value) ?? scores[0])?.focus();
  });

  // On a phone, Enter means "next", and would otherwise save a half-typed playtest.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".seat-row [type=text], #measure-name")) return;
    event.preventDefault();
    if (event.target.id === "measure-name") return document.getElementById("add-measure").click();
    const boxes = [...form.querySelectorAll(`[name^="${event.target.name.replace(/[^_]*$/, "")}"]`)];
    (boxes[boxes.indexOf(event.target) + 1] ?? rows().map(([, score]) => score).find((score) => !score.value) ?? form.elements.minutes).focus();
  });

  form.addEventListener("seats:changed", showWinners);
  form.addEventListener("outbox:emptied", showWinners);

  // With no signal the options stay as they are shown, and the play can still be saved.
  form.addEventListener("htmx:sendError", (event) => event.stopPropagation());
})();
