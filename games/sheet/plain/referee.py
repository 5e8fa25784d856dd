"""It knows no rules, so it allows anything at any time and only keeps the record."""

from collections.abc import Callable, Mapping, Sequence

from games.engine import TABLE, Action, Offer, Referee, Rules, Slot, Table, View, who
from games.sheet.plain import dice, endings, scores, turns

_MOVES: dict[str, Callable[[Table, Action], None]] = {
    **scores.MOVES,
    **turns.MOVES,
    **dice.MOVES,
    **endings.MOVES,
}


class PlainSheet(Referee):
    shared = True

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {**turns.SLOTS, **scores.SLOTS, **dice.SLOTS}

    def setup(self, table: Table) -> None:
        scores.start_blank(table)
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        offers = [offer for part in (scores, turns, dice, endings) for offer in part.offers(view)]
        return sorted(offers, key=lambda offer: offer.optional)

    def refuse(self, view: View, action: Action) -> str | None:
        return endings.refuse(view, action)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        _MOVES[action.verb](table, action)
        table.wait(TABLE)

    def is_cooperative(self, ending: str) -> bool:
        return ending in endings.TOGETHER

    def status(self, view: View) -> str:
        return "" if view.finished else f"Round {view.get('round')}"

    def prompt(self, view: View) -> str:
        return f"It is {who(view.get('turn'))}’s turn." if view.rules.players > 1 else ""
