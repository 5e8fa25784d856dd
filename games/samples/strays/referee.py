"""Rounds and turns. With real dice and cards the rules are the same, and one device serves all."""

from collections.abc import Mapping, Sequence
from typing import get_args

from games.engine import (
    EVERYONE,
    OWNER,
    TABLE,
    Action,
    Board,
    Card,
    Face,
    Field,
    Number,
    Offer,
    Param,
    Pick,
    Rules,
    Slot,
    Table,
    Text,
    Tone,
    View,
    who,
)
from games.samples.strays import dogs, scoring, town
from games.samples.strays.board import draw_board
from games.samples.strays.effects import Effects, ask
from games.samples.strays.steps import CARDS, DIE, card_problems, read_step
from games.samples.strays.targets import choices, obstacle

RAIN_MODES = {"shorter": "Rolls are shorter", "no_move": "The first roll is lost"}
HYDRANT_COUNTS = {"distinct": "Each hydrant once a game", "every_pass": "Every pass"}
COLUMNS: dict[str, Field] = {
    "Colour": Pick(get_args(Tone), least=0),
    "Keep": Pick(["yes", "no"], least=0),
    "Faces": Text(20, optional=True),
    "Effect": Text(optional=True),
    "Otherwise": Text(optional=True),
}


class Digital(Effects):
    params = {
        "hand_limit": Param(Number(0, 30), "3", "Hand limit"),
        "max_rounds": Param(Number(1, 200), "20", "Most rounds in a game"),
        "rain_mode": Param(Pick(RAIN_MODES), "shorter", "What rain does"),
        "hydrant_count": Param(Pick(HYDRANT_COUNTS), "distinct", "How hydrants are counted"),
    }
    lists = {CARDS: COLUMNS, **town.LISTS}

    def problems(self, rules: Rules) -> Sequence[str]:
        cells = [problem for card in rules.lists[CARDS] for problem in card_problems(card)]
        return [*cells, *town.town_problems(rules)]

    def face(self, list_name: str, card: Card) -> Face:
        colour: Tone = card.values.get("Colour") or "plain"
        if list_name == town.TOKENS:
            return Face(f"{colour.capitalize()} {card.values['Value']}", "", colour)
        return Face(card.name, card.cells.get("Text", ""), colour)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        hand = Slot("Hand", "hand", OWNER, each_seat=True)
        if self.shared:
            hand = Slot("Hand", "row", EVERYONE, each_seat=True, hide_empty=True)
        return {**dogs.SLOTS, "hand": hand, "tokens": dogs.TOKENS_HELD}

    def setup(self, table: Table) -> None:
        table.shuffle("deck")
        for token in table.cards("spare"):
            if token.values["Space"] is not None:
                table.move(token, "houses", at=token.values["Space"])
        self._choose_leader(table)

    def _choose_leader(self, table: Table) -> None:
        self._lead(table, table.chance("Which dog leads?", Number(0, table.rules.players - 1)))

    def _lead(self, table: Table, seat: int) -> None:
        table.set("leader", seat)
        table.say(f"{who(seat)} leads.")
        table.then("begin_round")

    def begin_round(self, table: Table) -> None:
        table.say(f"Round {table.add('round')} begins.")
        for seat in dogs.seats_from(table, table.get("leader")):
            if table.get(f"rain.{seat}") or table.get(f"forecast.{seat}"):
                table.set(f"rain.{seat}", table.get(f"forecast.{seat}"))
                table.set(f"forecast.{seat}", 0)
            table.then("begin_turn", seat=seat)
        table.then("end_round")

    def begin_turn(self, table: Table, seat: int) -> None:
        table.set("turn", seat)
        if table.get(f"skips.{seat}") > 0:
            table.add(f"skips.{seat}", -1)
            table.say(f"{who(seat)} misses a turn.")
        else:
            table.set("passed_before", len(table.get(f"passed.{seat}")))
            ask(table, seat, "roll")
            for step in ("fetch", "offer_play", "end_turn"):
                table.then(step, seat=seat)
        table.then("pass_on", seat=seat)

    def fetch(self, table: Table, seat: int) -> None:
        if table.get(f"no_fetch.{seat}") > 0:
            table.add(f"no_fetch.{seat}", -1)
            table.say(f"{who(seat)} misses this Fetch.")
        else:
            self.draw(table, seat)

    def offer_play(self, table: Table, seat: int) -> None:
        # Asking only when a card can be played would tell the others about this hand.
        if table.count(f"hand.{seat}"):
            ask(table, seat, "play")

    def end_turn(self, table: Table, seat: int) -> None:
        if table.count(f"hand.{seat}") > table.rules.params["hand_limit"]:
            ask(table, seat, "discard")
            table.then("end_turn", seat=seat)
        else:
            scoring.settle_goals(table, seat)

    def pass_on(self, table: Table, seat: int) -> None:
        if table.get(f"extra_turns.{seat}"):
            table.add(f"extra_turns.{seat}", -1)
            table.then("begin_turn", seat=seat)
        else:
            table.move_all("used", "discards")

    def end_round(self, table: Table) -> None:
        scoring.pay_bonuses(table)
        if not table.count("houses"):
            scoring.finish(table, "no_tokens")
        elif table.get("round") >= table.rules.params["max_rounds"]:
            scoring.finish(table, "max_rounds")
        else:
            table.then("begin_round")

    def offers(self, view: View) -> Sequence[Offer]:
        seat, stage = view.get("asked"), view.get("stage")
        if stage == "lead":
            dog = Pick(range(view.rules.players), of="seat")
            return [Offer("lead", "Choose a dog at random to lead", {"dog": dog})]
        if stage == "roll":
            if dogs.loses_roll(view, seat):
                return [Offer("roll", "Fetch without moving")]
            faces: dict[str, Field] = {"face": Pick(DIE)} if self.shared else {}
            return [Offer("roll", "What did you roll?" if faces else "Roll and fetch", faces)]
        if stage == "aim":
            question = view.get("question")
            picks = choices(view, seat, read_step(question["text"]))
            label = "Do it" if len(picks) > 1 else next(iter(picks.values())).label
            return [Offer("aim", label, dict(picks))]
        hand = view.cards(f"hand.{seat}")
        if stage == "discard":
            return [Offer("discard", "Discard", {"card": Pick(hand)})]
        done = Offer("done", "End turn")
        if all(obstacle(view, seat, card) for card in hand):
            return [done]
        return [Offer("play", "Play", {"card": Pick(hand)}), done]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb == "play":
            return obstacle(view, view.get("asked"), action.values["card"])
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        seat, values = table.get("asked"), action.values
        match action.verb:
            case "lead":
                self._lead(table, values["dog"])
            case "roll":
                dogs.roll_and_move(table, seat, values.get("face"))
            case "play":
                self.use_card(table, seat, values["card"], "plays")
            case "aim":
                question = table.get("question")
                self.aim(table, seat, read_step(question["text"]), question["use"], values)
            case "discard":
                table.move(values["card"], "discards")
                table.say(f"{who(seat)} discards “{values['card'].name}”.")

    def status(self, view: View) -> str:
        return f"Round {max(1, view.get('round'))} of {view.rules.params['max_rounds']}"

    def prompt(self, view: View) -> str:
        seat, stage = view.get("asked"), view.get("stage")
        if stage == "lead" or not (self.shared or view.seat == seat):
            return ""
        task = {
            "roll": "your turn.",
            "play": "you may play one card.",
            "discard": f"discard down to {view.rules.params['hand_limit']}.",
        }.get(stage) or f"choose for “{view.get('question')['use']['name']}”."
        if stage == "play" and len(self.offers(view)) == 1:
            task = "no card of yours can be played now."
        return f"{who(seat)}, {task}" if self.shared else task[0].upper() + task[1:]

    def board(self, view: View) -> Board:
        is_asked = not view.finished and (self.shared or view.seat in view.awaited)
        return draw_board(view, self.offers(view) if is_asked else ())


class Real(Digital):
    shared = True

    def _choose_leader(self, table: Table) -> None:
        table.set("stage", "lead")
        table.wait(TABLE)
