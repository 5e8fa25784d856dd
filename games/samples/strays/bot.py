"""A dog that takes whatever gains most at once."""

from collections.abc import Iterator, Sequence
from itertools import product

from games.engine import Action, Bot, Number, Offer, Param, Piece, View
from games.samples.strays.dogs import hydrants_counted, space_of, tokens_of, tokens_out, worth
from games.samples.strays.steps import DIE, Step, faces_in, read_step, steps_in
from games.samples.strays.targets import choices, is_possible, obstacle
from games.samples.strays.town import town_of

# Values are in tenths of a point, so that ties are exact.
POINT = 10


class Dog(Bot):
    params = {
        "extra_turn_value": Param(Number(0, 999, places=1), "1.5", "Points for an extra turn"),
        "draw_value": Param(Number(0, 999, places=1), "0.5", "Points for a draw or a theft"),
    }

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        offer, hand = offers[0], view.cards(f"hand.{self.seat}")
        if offer.verb == "discard":
            return offer.action(card=hand[0])
        if offer.verb == "aim":
            aims = list(self._aims(view, read_step(view.get("question")["text"])))
            best = max(value for value, _ in aims)
            return offer.action(**self.rng.choice([aim for value, aim in aims if value == best]))
        if offer.verb == "play":
            plays = {c: self._card_value(view, c) for c in hand if not obstacle(view, self.seat, c)}
            most = max(plays.values())
            if most > 0:
                return offer.action(card=self.rng.choice([c for c in plays if plays[c] == most]))
        return offers[-1].action()

    def _card_value(self, view: View, card: Piece) -> float:
        value = self._cell_value(view, card.values["Effect"])
        if faces := set(faces_in(card.values["Faces"])):
            otherwise = self._cell_value(view, card.values["Otherwise"])
            return otherwise + (value - otherwise) * len(faces) / len(DIE)
        return value

    def _cell_value(self, view: View, cell: str) -> int:
        own = (read_step(step.text) for step in steps_in(cell))
        possible = (step for step in own if is_possible(view, self.seat, step))
        return sum(max(value for value, _ in self._aims(view, step)) for step in possible)

    def _aims(self, view: View, step: Step) -> Iterator[tuple[int, dict[str, int]]]:
        picks = choices(view, self.seat, step)
        for picked in product(*(pick.options for pick in picks.values())):
            aim = dict(zip(picks, picked, strict=True))
            yield (0 if step.scope == "pair" else self._value(view, step, aim)), aim

    def _value(self, view: View, step: Step, aim: dict[str, int]) -> int:
        amount = step.numbers[-1] if step.numbers else 0
        match step.verb:
            case "move" if amount:
                return _stopping_on(view, space_of(view, self.seat) + amount)
            case "goto":
                space = space_of(view, aim["rival"]) if "rival" in aim else aim["space"]
                return _stopping_on(view, space)
            case "extra_turn":
                return amount * int(self.settings["extra_turn_value"])
            case "draw" | "steal":
                return amount * int(self.settings["draw_value"])
            case "points":
                return amount * POINT
            case "hydrant_points":
                return amount * hydrants_counted(view, self.seat) * POINT
            case "swap" | "give" | "discard_token":
                seats = range(view.rules.players)
                values = {t.id: worth(t) for seat in seats for t in tokens_of(view, seat)}
                return (values.get(aim.get("theirs", -1), 0) - values[aim["own"]]) * POINT
        return 0


def _stopping_on(view: View, space: int) -> int:
    town = town_of(view.rules)
    space %= town.size
    token, house = tokens_out(view).get(space), town.houses.get(space)
    races: int = sum(race["points"] for race in view.get("races") if race["colour"] == house)
    return ((worth(token) if token else 0) + races) * POINT
