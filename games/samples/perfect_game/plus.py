"""Dexterity Plus. A real disc is flicked in either mode; its board and zone fix the impact."""

from collections.abc import Iterable, Mapping, Sequence

from games.engine import (
    EVERYONE,
    Action,
    Card,
    Field,
    Mark,
    Number,
    Offer,
    Pick,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.perfect_game import gear, shots
from games.samples.perfect_game.alley import Branch, bowler, rows, sheet
from games.samples.perfect_game.gear import BALLS, BOARDS, BOWLERS, ZONES, gear_of
from games.samples.perfect_game.scoring import PINS
from games.samples.perfect_game.shots import PIN_ACTION, leave_of, pins_on, shot_needed

LUCKY = 6
_SQUARE: dict[str, Field] = {
    "board": Pick(range(1, BOARDS + 1), label="Board"),
    "zone": Pick(range(1, ZONES + 1), label="Zone"),
}


class Plus(Branch):
    needs = (BOWLERS, BALLS, PIN_ACTION)

    def problems(self, rules: Rules) -> Sequence[str]:
        unpaired = [
            f"Ball of “{card.name}” in {BOWLERS} must name a card in {BALLS}."
            for card in rows(rules, BOWLERS)
            if not gear.usual_ball(rules, card)
        ]
        return unpaired + [
            f"Pins of “{card.name}” in {PIN_ACTION} must name one to nine pins, like 3-6-10."
            for card in rules.lists[PIN_ACTION]
            if not pins_on(card)
        ]

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "gear": Slot("Bowler and Ball", "data", EVERYONE, each_seat=True),
            "kit": Slot("Their names", "data", EVERYONE, each_seat=True),
            "first_choice": Slot("Who chooses first", "data", EVERYONE),
            "leave": Slot("Pin Action card", "data", EVERYONE),
            "flick": Slot("A flick that awaits the die", "data", EVERYONE),
            "missed": Slot("A flick that awaits a card", "data", EVERYONE),
        }

    def setup(self, table: Table) -> None:
        way, players = table.rules.params["gear"], table.rules.players
        if way != "won" or players == 1:
            table.set("first_choice", 0)
        elif not self.is_real:
            _let_choose_first(table, table.chance("Who won the roll?", Number(0, players - 1)))
        for seat in range(players) if way == "blind" and not self.is_real else ():
            gear.equip(table, seat, gear.drawn(table, BOWLERS), gear.drawn(table, BALLS))

    def chooser(self, table: Table | View) -> int | None:
        first, players = table.get("first_choice") or 0, table.rules.players
        seats = ((first + n) % players for n in range(players))
        return next((seat for seat in seats if not table.get(f"gear.{seat}")), None)

    def offers(self, view: View) -> list[Offer]:
        if view.get("first_choice") is None:
            winner = Pick(range(view.rules.players), label="Who won?", of="seat")
            return [Offer("contest", "Choose first", {"player": winner})]
        if self.chooser(view) is not None:
            fields: dict[str, Field] = {
                "bowler": Pick(gear.on_offer(view, BOWLERS), label="Bowler")
            }
            if view.rules.params["gear"] != "pairs":
                fields["ball"] = Pick(gear.on_offer(view, BALLS), label="Ball")
            return [Offer("equip", "Choose", fields)]
        if view.get("flick"):
            return [Offer("luck", "Luck die", {"die": Pick(range(1, LUCKY + 1))})]
        if view.get("missed"):
            cards = {card.key: card.name for card in rows(view.rules, PIN_ACTION)}
            return [Offer("draw", "Pin Action card", {"card": Pick(cards)})]
        if sheet(view).standing < PINS and not leave_of(view):
            return []
        return [Offer("gutter", "In no zone"), Offer("flick", "Flick", _SQUARE, on_board=True)]

    def apply(self, table: Table, action: Action) -> None:
        values, rules = action.values, table.rules
        match action.verb:
            case "contest":
                _let_choose_first(table, values["player"])
            case "equip":
                card = gear.card_in(rules, BOWLERS, values["bowler"])
                ball = None if "ball" in values else gear.usual_ball(rules, card)
                ball = ball or gear.card_in(rules, BALLS, values["ball"])
                gear.equip(table, self.chooser(table) or 0, card, ball)
            case "gutter":
                table.measure("gutter_rate", 1)
                self.bowl(table, 0, "flicks into the gutter")
            case "flick" if rules.params["luck_die"] == "off":
                self._land(table, values["board"], values["zone"], is_lucky=False)
            case "flick" if self.is_real:
                table.set("flick", [values["board"], values["zone"]])
            case "flick":
                die = table.chance("What did the luck die show?", Number(1, LUCKY))
                self._land(table, values["board"], values["zone"], die == LUCKY)
            case "luck":
                board, zone = table.get("flick")
                table.set("flick", None)
                self._land(table, board, zone, values["die"] == LUCKY)
            case "draw":
                self._leave(
                    table, gear.card_in(rules, PIN_ACTION, values["card"]), table.get("missed")
                )

    def _land(self, table: Table, board: int, zone: int, is_lucky: bool) -> None:
        kit, shot = gear_of(table, bowler(table)), shot_needed(table)
        impact, force = kit.impact(board, zone), kit.force(zone)
        if is_lucky and impact != shot.impact:
            impact += 1 if impact < shot.impact else -1
            table.say(f"The luck die shows {LUCKY}, and moves the impact one board.")
        how = f"flicks board {board}, zone {zone}, for impact {impact} and force {force}"
        is_gutter = not 1 <= impact <= BOARDS
        table.measure("gutter_rate", is_gutter)
        if is_gutter:
            self.bowl(table, 0, f"flicks board {board}, zone {zone}, and spins into the gutter")
        elif impact == shot.impact and force >= shot.force:
            self.bowl(table, PINS, how)
        elif leave_of(table):
            self.bowl(table, 0, how)
        elif self.is_real:
            table.set("missed", how)
        else:
            self._leave(table, gear.drawn(table, PIN_ACTION), how)

    def _leave(self, table: Table, card: Card, how: str) -> None:
        self.bowl(table, PINS - len(pins_on(card)), f"{how}, and draws “{card.name}”")
        if not sheet(table).is_fresh and sheet(table).frames_done < len(sheet(table).frames):
            table.set("leave", card.key)

    def bowl(self, table: Table, pins: int, how: str) -> None:
        for name in ("leave", "flick", "missed"):
            if table.get(name):
                table.set(name, None)
        super().bowl(table, pins, how)

    def prompt(self, view: View) -> str:
        name, way = who(bowler(view)), view.rules.params["gear"]
        if view.get("first_choice") is None:
            return "Flip, roll or bowl for the first choice of Bowler and Ball."
        if (seat := self.chooser(view)) is not None:
            does = {
                "pairs": "picks a Bowler, who brings a Ball",
                "blind": "draws a Bowler and a Ball",
            }
            return f"{who(seat)} {does.get(way, 'picks a Bowler and a Ball')}."
        if view.get("flick"):
            return f"{name} rolls the luck die."
        if view.get("missed"):
            return f"No strike shot. {name} draws a Pin Action card from the full set."
        if sheet(view).standing < PINS and not leave_of(view):
            return f"{name} bowls the second ball."
        return f"{name} needs {shot_needed(view)}. Flick, then tap where the disc stopped."

    def lane(self, view: View, can_tap: bool) -> tuple[int, Iterable[Mark]]:
        if self.chooser(view) is not None or not (sheet(view).standing == PINS or leave_of(view)):
            return 0, ()
        can_tap = can_tap and not (view.get("flick") or view.get("missed"))
        return shots.LANE_HEIGHT, shots.lane(view, gear_of(view, bowler(view)), can_tap)


def _let_choose_first(table: Table, seat: int) -> None:
    table.set("first_choice", seat)
    table.say(f"{who(seat)} wins the first choice of Bowler and Ball.")
