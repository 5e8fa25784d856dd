"""Who may do what. The game master calls each check; players may shift at any time between them.

With real dice one device serves all, and is offered both parts.
"""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Board,
    Card,
    Face,
    Field,
    Offer,
    Pick,
    Rules,
    Slot,
    Table,
    Text,
    View,
    listed,
    who,
)
from games.samples.seesaw.board import draw_seesaws
from games.samples.seesaw.checks import Check, Checks, trigger_of
from games.samples.seesaw.stats import SHIFTS, TOTAL, shifts, voluntary_shifts

FACES = range(1, 7)
PLAIN = Offer("plain", "Plain roll")
CANCEL = Offer("cancel", "Call it off", optional=True)


class Seesaw(Checks):
    masters = 1
    interrupts = True

    def is_cooperative(self, ending: str) -> bool:
        return True

    def story_offers(self, view: View) -> list[Offer]:
        """What else the game master may do between checks."""
        raise NotImplementedError

    def tell_story(self, table: Table, action: Action) -> None:
        raise NotImplementedError

    def roll_offers(self, view: View, check: Check) -> list[Offer]:
        """A player's ways to roll. "roll_plain" turns down an edge."""
        return [Offer("roll", f"Roll {self.describe(view, check)}")]

    def edge_warning(self, view: View, check: Check) -> str:
        return ""

    def shift_obstacle(self, view: View, seat: int) -> str | None:
        return None

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        public = {name: Slot(name, "data", EVERYONE) for name in ("check", "doubt", "last")}
        counts = {name: Slot(name, "data", EVERYONE, start=0) for name in ("successes", "failures")}
        return {
            "about": Slot("Character", "text", EVERYONE, each_seat=True),
            "rolls": Slot("Rolls", "data", EVERYONE, each_seat=True, start=0),
            **self.stats.slots(),
            **public,
            **counts,
        }

    def face(self, list_name: str, card: Card) -> Face:
        return Face(card.name, card.cells.get("Story" if list_name == SHIFTS else "Text", ""))

    def offers(self, view: View) -> Sequence[Offer]:
        check, doubt = view.get("check"), view.get("doubt")
        if doubt and (self.shared or doubt["seat"] == view.seat):
            return [
                Offer("stay", "No, stay in", optional=True),
                Offer("leave", "Yes, go out", optional=True),
            ]
        is_master = self.shared or view.seat == view.rules.players
        if check and check["stage"] == "shift":
            names = listed(shift.name for shift in shifts(view.rules, trigger_of(view)))
            answers = [Offer("shift", f"Shift: {names}"), Offer("no_shift", "No shift")]
            return answers if is_master else []
        if not is_master:
            is_called = check and check["seat"] == view.seat and check["stage"] == "roll"
            return [*(self.roll_offers(view, check) if is_called else ()), *self._shifts(view)]
        return [*self._master_offers(view, check), *(self._shifts(view) if self.shared else ())]

    def _master_offers(self, view: View, check: Check | None) -> list[Offer]:
        fields: dict[str, Field] = {"who": _anyone_in(view), "stat": Pick(self.stats.names)}
        call = Offer("call", "Call for a roll", fields, on_board=True)
        if not check:
            return [call, *self.story_offers(view)]
        edge = self.edge_name(view, check)
        if self.shared:
            labels = ["The roll"] if self.dice(check) == 1 else ["One die", "The other"]
            dice: dict[str, Field] = {
                f"die_{n}": Pick(FACES, label=s) for n, s in enumerate(labels)
            }
            toggle = PLAIN if check["edge"] else Offer("edge", f"Use {edge}")
            app = Offer("app_roll", "Roll for us")
            return [Offer("roll", "Roll", dice), toggle, app, CANCEL, call]
        if check["stage"] == "edge":
            return [PLAIN, Offer("edge", f"Allow {edge}"), CANCEL, call]
        return [CANCEL]

    def _shifts(self, view: View) -> list[Offer]:
        if not self.shared and (view.seat in view.out or self.shift_obstacle(view, view.seat)):
            return []
        fields: dict[str, Field] = {"who": _anyone_in(view)} if self.shared else {}
        return [
            Offer(verb, shift.name, fields, optional=True, on_board=True)
            for verb, shift in voluntary_shifts(view.rules).items()
        ]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb.startswith("shift_"):
            return self.shift_obstacle(view, action.values.get("who", view.seat))
        return None

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        fields: dict[str, Field] = {n: f for n, f in offer.fields.items() if type(f) is not Text}
        action = super().random_action(view, Offer(offer.verb, offer.label, fields), rng)
        return offer.action(**dict.fromkeys(offer.fields, "Something happens.") | action.values)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        check, doubt, values = table.get("check"), table.get("doubt"), action.values
        if doubt:
            table.set("doubt", None)
        match action.verb:
            case "call":
                called = {"seat": values["who"], "stat": values["stat"]}
                table.set("check", called | {"edge": False, "stage": "edge"})
            case "edge" | "plain":
                table.set("check", check | {"edge": action.verb == "edge", "stage": "roll"})
            case "roll" | "app_roll":
                self.roll(table, check, list(values.values()))
            case "roll_plain":
                self.roll(table, check | {"edge": False}, ())
            case "shift" | "no_shift":
                self.settle(table, check["seat"], action.verb == "shift")
            case "cancel":
                table.set("check", None)
            case "leave":
                self._shift(table, doubt["seat"], doubt["verb"], is_sure=True)
            case verb if verb.startswith("shift_"):
                self._shift(table, values.get("who", seat), verb, is_sure=False)
            case verb if verb != "stay":
                self.tell_story(table, action)
        if not table.finished:
            self.carry_on(table)

    def _shift(self, table: Table, seat: int, verb: str, is_sure: bool) -> None:
        shift = voluntary_shifts(table.rules).get(verb)
        if shift is None:
            return  # A patch took it away while the player was making up their mind.
        if self.stats.after(table, seat, shift) == TOTAL and not is_sure:
            table.set("doubt", {"seat": seat, "verb": verb, "stat": shift.values["To"]})
            return
        table.add("voluntary")
        self.count_shift(table, seat)
        self.stats.move(table, seat, shift)
        if (check := table.get("check")) and check["seat"] in table.out:
            table.set("check", None)

    def count_shift(self, table: Table, seat: int) -> None:
        """For a game that limits voluntary shifts."""

    def carry_on(self, table: Table) -> None:
        table.interrupt()
        check = table.get("check")
        if not table.still_in:
            self.finish(table, "all_out")
        elif not check and (ending := self.ending(table)):
            self.finish(table, ending)
        elif self.shared:
            table.wait(TABLE)
        else:
            table.wait(check["seat"] if check and check["stage"] == "roll" else table.rules.players)

    def prompt(self, view: View) -> str:
        check, doubt = view.get("check"), view.get("doubt")
        if doubt and (self.shared or doubt["seat"] == view.seat):
            story = self.stats.fates[doubt["stat"]].story
            return f"At {doubt['stat']} {TOTAL}, {who(doubt['seat'])} {story}. Are you sure?"
        if not (self.shared or view.seat in view.awaited):
            is_idle = view.seat in view.still_in and not check
            return "Tell the game master what you do." if is_idle else ""
        if not check:
            return "Tap a stat to call for a roll."
        if check["stage"] == "shift":
            return f"{who(check['seat'])} rolled a {trigger_of(view)}. Do the stats shift?"
        warning = self.edge_warning(view, check) if check["edge"] else ""
        return f"{who(check['seat'])} rolls against {self.describe(view, check)}.{warning}"

    def board(self, view: View) -> Board:
        may_act = not view.finished and (self.shared or view.seat >= 0)
        offers = self.offers(view) if may_act else ()
        barred = [seat for seat in view.still_in if self.shift_obstacle(view, seat)]
        return draw_seesaws(view, self.stats, offers, barred, self.status(view))


def _anyone_in(view: View) -> Pick:
    return Pick(view.still_in, label="Who", of="seat")
