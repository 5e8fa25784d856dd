// Offers the plays that were logged on this phone lately, for the answers to be about.
"use strict";

(() => {
  const choice = document.getElementById("play");
  const plays = recentPlays.of(choice.dataset.game);
  const chosen = choice.dataset.chosen ?? plays[0]?.id;
  if (chosen && !plays.some(({ id }) => id === chosen)) choice.prepend(new Option("The play that was chosen", chosen));
  choice.prepend(
    ...plays.map(({ id, at, names }) => {
      const time = new Date(at).toLocaleTimeString("en-GB", { hour: "2-digit", minute: "2-digit" });
      return new Option([`Logged at ${time}`, names.filter(Boolean).join(", ")].filter(Boolean).join(": "), id);
    }),
  );
  choice.value = chosen ?? "";
  choice.closest(".field").hidden = choice.length < 2;
  // A play brings its own version.
  if (choice.length > 1) document.getElementById("version-shown")?.remove();
})();
