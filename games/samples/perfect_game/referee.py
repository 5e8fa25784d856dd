"""Ten frames each, in turn. The version's `branch` decides how the pins fall."""

from collections.abc import Mapping, Sequence

from games.engine import (
    TABLE,
    Action,
    Board,
    Card,
    Face,
    Number,
    Offer,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    View,
)
from games.samples.perfect_game import alley, cards, dexterity, gear, shots
from games.samples.perfect_game.alley import Branch, bowler, sheet
from games.samples.perfect_game.drawing import WIDTH, score_sheet
from games.samples.perfect_game.plus import Plus
from games.samples.perfect_game.scoring import FRAMES

BRANCHES: dict[str, type[Branch]] = {
    "cards": cards.Cards,
    "dexterity": dexterity.Dexterity,
    "plus": Plus,
}
GEAR = {
    "pairs": "In default pairs",
    "blind": "Drawn blind",
    "pick": "Picked",
    "won": "Won by flip, roll or bowl",
}
_SWITCH = Pick(["on", "off"])
# Beside a lane, more rows than this would shrink it below the size of a fingertip.
ROWS_BESIDE_LANE = 3


class Digital(Referee):
    params = {
        "branch": Param(Pick(list(BRANCHES)), "cards", "Branch of the design", "never"),
        "hand_size": Param(Number(3, 5), "4", "Cards in a hand"),
        "turned_strike": Param(Pick(["redraw", "strike"]), "redraw", "A turned strike card"),
        "chits": Param(_SWITCH, "off", "Chits", "setup"),
        "max_chits": Param(Number(1, 12), "5", "Most chits held"),
        "hard_splits": Param(_SWITCH, "off", "Hard splits"),
        "walls": Param(_SWITCH, "on", "Walls between the slots"),
        "band_value": Param(Pick(["low", "high"]), "low", "What a slot counts"),
        "straddle": Param(Pick(["reflick", "between"]), "reflick", "A disc across two wires"),
        "gear": Param(Pick(GEAR), "pairs", "Bowlers and Balls", "setup"),
        "pocket": Param(Number(1, gear.BOARDS), "4", "Impact for a strike"),
        "strike_force": Param(Number(0, 50), "5", "Force for a strike"),
        "luck_die": Param(_SWITCH, "off", "Luck die"),
    }
    lists = {
        cards.DECK: cards.COLUMNS,
        dexterity.LANE: dexterity.COLUMNS,
        **gear.COLUMNS,
        shots.PIN_ACTION: shots.COLUMNS,
    }
    # A version has only its own branch's lists.
    supplies = dict.fromkeys(lists, ())

    def _branch(self, rules: Rules) -> Branch:
        return BRANCHES[rules.params["branch"]](is_real=self.shared)

    def problems(self, rules: Rules) -> Sequence[str]:
        branch = self._branch(rules)
        missing = [name for name in branch.needs if not alley.rows(rules, name)]
        needed = [f"The referee needs a card list named “{name}”, with cards." for name in missing]
        return needed or branch.problems(rules)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {**alley.SLOTS, **self._branch(rules).slots(rules)}

    def face(self, list_name: str, card: Card) -> Face:
        return cards.face_of(card) if list_name == cards.DECK else super().face(list_name, card)

    def setup(self, table: Table) -> None:
        self._branch(table.rules).setup(table)
        self._carry_on(table)

    def offers(self, view: View) -> Sequence[Offer]:
        return self._branch(view.rules).offers(view)

    def refuse(self, view: View, action: Action) -> str | None:
        return self._branch(view.rules).refuse(view, action)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        branch = self._branch(table.rules)
        if action.verb == "pins":
            branch.bowl(table, action.values["pins"], "bowls")
        else:
            branch.apply(table, action)
        self._carry_on(table)

    def _carry_on(self, table: Table) -> None:
        branch = self._branch(table.rules)
        while sheet(table).frames_done < FRAMES:
            if branch.get_ready(table):
                table.wait(TABLE if self.shared else self._to_act(table))
                return
        branch.take_measures(table)
        alley.finish(table)

    def _to_act(self, table: Table) -> int:
        chooser = self._branch(table.rules).chooser(table)
        return bowler(table) if chooser is None else chooser

    def status(self, view: View) -> str:
        return f"Frame {min(FRAMES, sheet(view).frames_done + 1)} of {FRAMES}"

    def prompt(self, view: View) -> str:
        return self._branch(view.rules).prompt(view) if self._may_act(view) else ""

    def board(self, view: View) -> Board:
        branch, seats = self._branch(view.rules), list(range(view.rules.players))
        top, lane = (0, ()) if view.finished else branch.lane(view, self._may_act(view))
        if top and len(seats) > ROWS_BESIDE_LANE:
            first = min(bowler(view), len(seats) - ROWS_BESIDE_LANE)
            seats = seats[first : first + ROWS_BESIDE_LANE]
        height, marks = score_sheet(view, top, seats)
        return Board(WIDTH, height, [*lane, *marks])

    def _may_act(self, view: View) -> bool:
        return self.shared or view.seat in view.awaited


class Scorepad(Digital):
    """Hands are not entered, so the duty to answer a card is on trust."""

    shared = True

    def offers(self, view: View) -> Sequence[Offer]:
        offers = super().offers(view)
        if self._branch(view.rules).chooser(view) is not None:
            return offers
        pins = Pick(range(sheet(view).standing + 1), label="Pins knocked down")
        return [*offers, Offer("pins", "Enter pins", {"pins": pins})]
