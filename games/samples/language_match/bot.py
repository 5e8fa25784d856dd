"""A learner who starts with a few words, and remembers some of those that are flipped."""

from collections.abc import Sequence
from functools import cached_property

from games.engine import Action, Bot, Event, Number, Offer, Param, View
from games.samples.language_match.words import meaning, words_of

_CHANCE = Number(0, 1000, places=3)


class Learner(Bot):
    params = {
        "vocabulary": Param(_CHANCE, "0.1", "Chance of knowing a card from the start"),
        "memory": Param(_CHANCE, "0.5", "Chance of learning a card when it is flipped"),
    }

    @cached_property
    def known(self) -> set[str]:
        return {key for key in words_of(self.rules) if self._happens("vocabulary")}

    def _happens(self, setting: str) -> bool:
        return bool(self.steady_rng.random() * _CHANCE.high < self.settings[setting])

    def observe(self, event: Event) -> None:
        known = self.known
        if event.kind == "show" and event.card and self._happens("memory"):
            known.add(event.card.key)

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        if offers[0].verb == "answer":
            if (key := view.get("asked")) in self.known:
                return Action("answer", {"english": meaning(words_of(view.rules)[key])})
            return Action("pass")
        hard = [key for key in view.get("hard_row") if key in self.known]
        if hard and offers[-1].verb == "hard":
            return Action("hard", {"word": self.rng.choice(hard)})
        return Action("flip", {"word": self.rng.choice(self._worth_flipping(view))})

    def _worth_flipping(self, view: View) -> list[str]:
        cards = words_of(view.rules)
        first = view.get("flipped")[0] if view.get("stage") == "second" else None
        keys = [key for key in view.get("layout") if key and key != first]
        known: dict[str, list[str]] = {}
        for key in keys:
            if key in self.known:
                known.setdefault(meaning(cards[key]), []).append(key)
        if first:
            sure = known.get(meaning(cards[first]))
        else:
            sure = [key for pair in known.values() if len(pair) > 1 for key in pair]
        return sure or [key for key in keys if key not in self.known] or keys
