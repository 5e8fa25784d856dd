"""A bowler for every branch. Its flicks are dice, and say nothing about real ones."""

from collections.abc import Sequence

from games.engine import Action, Bot, Number, Offer, Param, Pick, View
from games.samples.perfect_game.cards import TRUMP, rank
from games.samples.perfect_game.dexterity import WEIGHT, slots_of
from games.samples.perfect_game.gear import BOARDS, BOWLERS, DIFFICULTIES, ZONES, card_in, gear_of
from games.samples.perfect_game.shots import shot_needed

_CHANCE = Number(0, 100, places=2)
_SQUARES = [(board, zone) for zone in range(1, ZONES + 1) for board in range(1, BOARDS + 1)]


class Bowler(Bot):
    params = {
        "wobble": Param(_CHANCE, "0.4", "Chance that board, and zone, each slip by one"),
        "dispute": Param(Number(0, 90, places=2), "0.1", "Chance of a divider or two wires"),
        "difficulty": Param(Pick(["any", *DIFFICULTIES]), "any", "The Bowler that it picks"),
    }

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        usual = offers[0]
        if usual.verb == "spend":
            return usual.action()
        if usual.verb == "play":
            return usual.action(card=self._card(view))
        if usual.verb == "equip":
            return self._equip(view, usual)
        return self._aim(view) if usual.verb == "gutter" else self._flick(view, offers[1])

    def _happens(self, setting: str) -> bool:
        return bool(self.rng.random() * 100 < self.settings[setting])

    def _card(self, view: View) -> object:
        """Equal, else a strike card, else the lowest higher, else the highest lower."""
        left = view.get("left")
        return min(
            view.cards(f"hand.{self.seat}"),
            key=lambda c: (rank(c) != left, rank(c) != TRUMP, rank(c) < left, abs(rank(c) - left)),
        )

    def _flick(self, view: View, disputed: Offer) -> Action:
        slots = slots_of(view.rules)
        [key] = self.rng.choices(list(slots), [slot.values[WEIGHT] for slot in slots.values()])
        # A divider counts as the slot outside it, so the centre slot has none of its own.
        is_centre = disputed.verb == "divider" and key == next(iter(slots))
        if self._happens("dispute") and not is_centre:
            return disputed.action(slot=key) if disputed.fields else disputed.action()
        return Action("flick", {"slot": key})

    def _equip(self, view: View, offer: Offer) -> Action:
        keys = {name: list(f.options) for name, f in offer.fields.items() if isinstance(f, Pick)}
        liked = [
            key
            for key in keys["bowler"]
            if card_in(view.rules, BOWLERS, key).values["Difficulty"] == self.settings["difficulty"]
        ]
        keys["bowler"] = liked or keys["bowler"]
        return offer.action(**{name: self.rng.choice(each) for name, each in keys.items()})

    def _aim(self, view: View) -> Action:
        """At a square that makes the shot, in the middle zone if it can, where a slip is safest."""
        gear, shot = gear_of(view, self.seat), shot_needed(view)
        board, zone = min(
            _SQUARES,
            key=lambda square: (
                abs(gear.impact(*square) - shot.impact),
                gear.force(square[1]) < shot.force,
                abs(2 * square[1] - ZONES - 1),
            ),
        )
        board, zone = (
            n + self._happens("wobble") * self.rng.choice((-1, 1)) for n in (board, zone)
        )
        if (board, zone) not in _SQUARES:
            return Action("gutter")
        return Action("flick", {"board": board, "zone": zone})
