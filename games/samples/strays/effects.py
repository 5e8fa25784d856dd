"""Resolving a card, step by step. Each method that takes a table is a step of the agenda."""

from collections.abc import Mapping
from typing import Any

from games.engine import Piece, Referee, Table, who
from games.samples.strays import dogs
from games.samples.strays.dogs import counted, score_of, seats_from, tokens_of
from games.samples.strays.steps import Step, faces_in, read_step, steps_in
from games.samples.strays.targets import choices, is_possible, spare_token

# A card in use: its piece's id as "card", its "name" and its "user".
Use = dict[str, Any]


def ask(table: Table, seat: int, stage: str) -> None:
    table.set("stage", stage)
    table.set("asked", seat)
    table.wait(seat)


class Effects(Referee):
    def draw(self, table: Table, seat: int) -> None:
        if not table.count("deck") and table.count("discards"):
            table.move_all("discards", "deck")
            table.shuffle("deck")
            table.say("The discards are shuffled into a new deck.")
        card = table.draw("deck", f"hand.{seat}", label=f"Which card did {who(seat)} draw?")
        if card is None:
            table.say(f"There is no card for {who(seat)} to draw.")
            return
        table.add(f"draws:{card.name}")
        if card.values["Keep"] != "yes":
            self.use_card(table, seat, card, "draws")
        elif self.shared:
            table.say(f"{who(seat)} draws {card.name} and keeps it.")
        else:
            table.say(f"You draw {card.name} and keep it.", to=seat)
            table.say(f"{who(seat)} draws a card and keeps it.", but=seat)

    def use_card(self, table: Table, seat: int, card: Piece, how: str) -> None:
        table.move(card, "used")
        table.set("last_card", card.key)
        if table.get("joined") and table.get("joined")["use"]["card"] == card.id:
            table.set("joined", None)
        table.set(f"plays:{card.name}", [*(table.get(f"plays:{card.name}") or ()), seat])
        table.say(f"{who(seat)} {how} “{card.name}”" + "." * card.name[-1:].isalnum())
        cell = card.values["Effect"]
        if faces := faces_in(card.values["Faces"]):
            face = dogs.roll(table, seat)
            table.say(f"{who(seat)} rolls {face}.")
            cell = cell if face in faces else card.values["Otherwise"]
        use = {"card": card.id, "name": card.name, "user": seat}
        for step in steps_in(cell):
            for each in seats_from(table, seat) if step.scope == "all" else [seat]:
                text = f"pair {step.text}" if step.scope == "pair" else step.text
                table.then("take_step", seat=each, text=text, use=use)

    def take_step(self, table: Table, seat: int, text: str, use: Use) -> None:
        step = read_step(text)
        if not is_possible(table, seat, step):
            table.say(f"{use['name']} does nothing for {who(seat)}.")
            return
        picks = choices(table, seat, step)
        joined = table.get("joined")
        if step.scope == "pair" and joined and joined["use"] == use:
            self.aim(table, seat, step, use, {"rival": joined["rival"]})
        elif all(len(pick.options) == 1 for pick in picks.values()):
            self.aim(table, seat, step, use, {n: next(iter(p.options)) for n, p in picks.items()})
        else:
            table.set("question", {"text": text, "use": use})
            ask(table, seat, "aim")

    def aim(self, table: Table, seat: int, step: Step, use: Use, aim: Mapping[str, int]) -> None:
        if step.scope == "pair":
            for each in (seat, aim["rival"]):
                table.then("take_step", seat=each, text=step.text, use=use)
            return
        before = score_of(table, use["user"])
        _carry_out(table, seat, step, use, aim)
        if swing := score_of(table, use["user"]) - before:
            table.add(f"swing:{use['name']}", swing)

    def steal(self, table: Table, seat: int, rival: int) -> None:
        label = f"Which card did {who(seat)} take from {who(rival)}?"
        if card := table.draw(f"hand.{rival}", f"hand.{seat}", blind=True, label=label):
            table.say(f"{who(seat)} takes a card from {who(rival)}.")
            table.say(f"It is “{card.name}”.", to=[seat, rival])


def _carry_out(table: Table, seat: int, step: Step, use: Use, aim: Mapping[str, int]) -> None:
    amount = step.numbers[-1] if step.numbers else 0
    match step.verb:
        case "move" if amount:
            dogs.move(
                table, seat, amount, f"goes {abs(amount)} {'ahead' if amount > 0 else 'back'}"
            )
        case "roll_move":
            dogs.roll_and_move(table, seat)
        case "goto" if step.word == "dog":
            table.set("joined", {"use": use, "rival": aim["rival"]})
            how = f"follows {who(aim['rival'])}"
            dogs.arrive(table, seat, dogs.space_of(table, aim["rival"]), how)
        case "goto":
            dogs.arrive(table, seat, aim["space"], "jumps")
        case "draw":
            for _ in range(amount):
                table.then("draw", seat=seat)
        case "steal":
            for _ in range(amount):
                table.then("steal", seat=seat, rival=aim["rival"])
        case "points":
            dogs.pay(table, seat, amount)
        case "roll_off":
            _roll_off(table, seat, aim["rival"], amount)
        case "hydrant_points":
            count = dogs.hydrants_counted(table, seat)
            dogs.pay(table, seat, amount * count, f" for {counted(count, 'hydrant')}")
        case "slow" | "extra_turn" | "skip_turn" | "skip_fetch":
            _owe(table, seat, step.verb, amount)
        case "hydrant_goal" | "race" | "bonus":
            _begin_lasting(table, seat, step, use)
        case "discard_token" | "swap" | "give" | "add_token":
            _move_tokens(table, seat, step, aim)


def _roll_off(table: Table, seat: int, rival: int, points: int) -> None:
    own, theirs = dogs.roll(table, seat), dogs.roll(table, rival)
    tie = " A tie pays nobody." * (own == theirs)
    table.say(f"{who(seat)} rolls {own} and {who(rival)} rolls {theirs}.{tie}")
    if own != theirs:
        dogs.pay(table, seat if own > theirs else rival, points)


def _owe(table: Table, seat: int, verb: str, amount: int) -> None:
    slot, news = {
        "slow": ("forecast", "will be slowed next round"),
        "extra_turn": ("extra_turns", f"gets {counted(amount, 'more turn')}"),
        "skip_turn": ("skips", f"will miss {counted(amount, 'turn')}"),
        "skip_fetch": (
            "no_fetch",
            f"will miss {'a Fetch' if amount == 1 else f'{amount} Fetches'}",
        ),
    }[verb]
    table.add(f"{slot}.{seat}", amount)
    table.say(f"{who(seat)} {news}.")


def _begin_lasting(table: Table, seat: int, step: Step, use: Use) -> None:
    points, colour = counted(step.numbers[-1], "point"), step.word.capitalize()
    effect = use | {"points": step.numbers[-1], "colour": step.word}
    if step.verb == "bonus":
        table.set("bonuses", [*table.get("bonuses"), effect])
        table.say(f"As this round ends, each {colour} token held pays {points}.")
        return
    if step.verb == "race":
        table.set("races", [*table.get("races"), effect])
        table.say(f"The next dog to stop on a {colour} house gains {points}.")
    else:
        turns = 2 if seat == table.get("turn") else 1
        effect |= {"seat": seat, "hydrants": step.numbers[0], "turns": turns}
        table.set("goals", [*table.get("goals"), effect])
        hydrants, when = counted(step.numbers[0], "hydrant"), "this turn or next"
        table.say(
            f"{hydrants} {when if turns > 1 else 'next turn'} would pay {who(seat)} {points}."
        )
    for card in table.cards("used"):
        if card.id == use["card"]:
            table.move(card, "out")


def _move_tokens(table: Table, seat: int, step: Step, aim: Mapping[str, int]) -> None:
    if step.verb == "add_token":
        if token := spare_token(table, step.word):
            table.move(token, "houses", at=aim["space"])
            table.say(f"{who(seat)} puts a {token.face.name} on {aim['space']}.")
        return
    held = {t.id: (t, each) for each in range(table.rules.players) for t in tokens_of(table, each)}
    own, _ = held[aim["own"]]
    if step.verb == "discard_token":
        table.move(own, "lost")
        table.say(f"{who(seat)} loses a {own.face.name}.")
    elif step.verb == "give":
        table.move(own, f"tokens.{aim['rival']}")
        table.say(f"{who(seat)} gives {who(aim['rival'])} a {own.face.name}.")
    else:
        theirs, rival = held[aim["theirs"]]
        table.move(own, f"tokens.{rival}")
        table.move(theirs, f"tokens.{seat}")
        table.say(f"{who(seat)} trades a {own.face.name} for {who(rival)}’s {theirs.face.name}.")
