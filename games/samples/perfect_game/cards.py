"""The card game. A turned card is the pins left standing, and the bowler must answer it."""

from collections.abc import Iterable, Mapping, Sequence

from games.engine import (
    EVERYONE,
    OWNER,
    Action,
    Card,
    Face,
    Field,
    Mark,
    Offer,
    Pick,
    Piece,
    Rules,
    Slot,
    Table,
    View,
    who,
)
from games.samples.perfect_game.alley import Branch, bowler, pins_text, rows, sheet
from games.samples.perfect_game.drawing import turned_pins
from games.samples.perfect_game.scoring import PINS

DECK = "Deck"
STRIKE_CARD = "strike"
COLUMNS: dict[str, Field] = {
    "Pins": Pick([*map(str, range(1, PINS + 1)), STRIKE_CARD]),
    "Split": Pick(["yes", "no"], least=0),
}
# The rank of a strike card, which beats any count.
TRUMP = PINS + 1


def rank(card: Card | Piece) -> int:
    return TRUMP if card.values["Pins"] == STRIKE_CARD else int(card.values["Pins"])


def is_split(card: Card | Piece) -> bool:
    return bool(card.values["Split"] == "yes")


def face_of(card: Card) -> Face:
    if rank(card) == TRUMP:
        return Face(card.name, tone="red", glyph="X")
    return Face(card.name, tone="purple" if is_split(card) else "blue", glyph="●")


class Cards(Branch):
    needs = (DECK,)

    def problems(self, rules: Rules) -> Sequence[str]:
        held = rules.players * rules.params["hand_size"]
        if sum(card.quantity for card in rules.lists[DECK] if rank(card) != TRUMP) <= held:
            return [f"{DECK} needs more pin cards than the {held} that can be in hands."]
        return ()

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        slots = {
            "left": Slot("Pins on the turned card", "data", EVERYONE),
            "split": Slot("Whether it is a split", "data", EVERYONE),
            "played": Slot("A lower card, while chits may be added", "data", EVERYONE),
        }
        if rules.params["chits"] == "on":
            slots["chits"] = Slot("Chits", "counter", EVERYONE, each_seat=True)
        if not self.is_real:
            slots["deck"] = Slot("Deck", "pile", start=DECK)
            slots["turned"] = Slot("Turned", "pile", EVERYONE, hide_empty=True)
            slots["discards"] = Slot("Discards", "pile", EVERYONE, hide_empty=True)
            slots["hand"] = Slot("Hand", "hand", OWNER, each_seat=True)
        return slots

    def setup(self, table: Table) -> None:
        if not self.is_real:
            table.shuffle("deck")
            for seat in range(table.rules.players):
                _refill(table, seat)

    def get_ready(self, table: Table) -> bool:
        if self.is_real or table.get("left"):
            return True
        _refill(table, bowler(table))
        self._turn(table, _draw(table, "turned"))
        return bool(table.get("left"))

    def offers(self, view: View) -> list[Offer]:
        left, played = view.get("left"), view.get("played")
        if played:
            return [Offer("spend", f"Spend {_chits(left - played)}"), Offer("keep", "Keep them")]
        if not self.is_real:
            hand = sorted(view.cards(f"hand.{view.seat}"), key=lambda card: (rank(card), card.id))
            return [Offer("play", "Play", {"card": Pick(hand)})]
        if not sheet(view).is_fresh:
            return []
        verb, label = ("play", "Card played") if left else ("turn", "Card turned")
        return [Offer(verb, label, {"card": Pick(list(_kinds(view.rules)))})]

    def refuse(self, view: View, action: Action) -> str | None:
        if self.is_real or action.verb != "play":
            return None
        left, best = view.get("left"), max(map(rank, view.cards(f"hand.{view.seat}")))
        if rank(action.values["card"]) < left <= best:
            return f"You must answer the {left} with an equal, higher or strike card."
        return None

    def apply(self, table: Table, action: Action) -> None:
        if action.verb in ("spend", "keep"):
            self._settle_chits(table, action.verb == "spend")
            return
        card = action.values["card"]
        if self.is_real:
            card = _kinds(table.rules)[card]
        else:
            table.move(card, "discards")
        if action.verb == "turn":
            self._turn(table, card)
        else:
            self._answer(table, card)

    def _turn(self, table: Table, card: Card | Piece) -> None:
        if rank(card) != TRUMP:
            table.set("left", rank(card))
            table.set("split", is_split(card))
        elif table.rules.params["turned_strike"] == "strike":
            self._end_rack(table, "turns up a strike card", PINS)
        else:
            table.say(f"{who(bowler(table))} turns up a strike card, and turns again.")
            if not self.is_real:
                table.move_all("turned", "discards")

    def _answer(self, table: Table, card: Card | Piece) -> None:
        left, played = table.get("left"), rank(card)
        how = _how(table, played)
        if played in (left, TRUMP):
            self._end_rack(table, how, PINS)
        elif sheet(table).is_last_ball:
            self._end_rack(table, how, PINS - left)
        elif played > left:
            self._end_rack(table, how, PINS - left, _picked_up(table))
        elif (table.get(f"chits.{bowler(table)}") or 0) >= left - played:
            table.set("played", played)
        else:
            self._end_rack(table, how, PINS - left, played)

    def _settle_chits(self, table: Table, is_spending: bool) -> None:
        seat, left, played = bowler(table), table.get("left"), table.get("played")
        how = _how(table, played)
        if is_spending:
            table.add(f"chits.{seat}", played - left)
            table.add("chits_spent", left - played)
            how += f" with {_chits(left - played)}"
        self._end_rack(table, how, PINS - left, _picked_up(table) if is_spending else played)

    def _end_rack(self, table: Table, how: str, *balls: int) -> None:
        seat = bowler(table)
        if len(balls) == 2:
            second = "a spare!" if sum(balls) == PINS else f"{balls[1]} more."
            table.say(f"{who(seat)} {how}: {pins_text(balls[0])}, then {second}")
        for pins in balls:
            self.bowl(table, pins, how if len(balls) == 1 else "")
        if not self.is_real:
            table.move_all("turned", "discards")
            _refill(table, seat)

    def bowl(self, table: Table, pins: int, how: str) -> None:
        chits = f"chits.{bowler(table)}"
        if table.rules.params["chits"] == "on" and pins == PINS and sheet(table).is_fresh:
            table.set(chits, min(table.get(chits) + 1, table.rules.params["max_chits"]))
        for name in ("left", "split", "played"):
            if table.get(name) is not None:
                table.set(name, None)
        super().bowl(table, pins, how)

    def prompt(self, view: View) -> str:
        left, name = view.get("left"), who(bowler(view))
        if not left:
            is_fresh = sheet(view).is_fresh
            return f"{name} turns up a card." if is_fresh else f"{name} bowls the second ball."
        if view.get("played"):
            gain = "a spare" if _picked_up(view) == left else "all but one pin of the split"
            return f"{name} can spend chits for {gain}."
        last = " Only one ball is owed." if sheet(view).is_last_ball else ""
        if self.is_real:
            return (
                f"{name} answers the {left}, if able, with an equal, higher or strike card.{last}"
            )
        if all(rank(card) < left for card in view.cards(f"hand.{view.seat}")):
            return f"You cannot answer the {left}, so play a lower card.{last}"
        return (
            f"Answer the {left}. Equal or X is a strike{'' if last else '; higher, a spare'}.{last}"
        )

    def lane(self, view: View, can_tap: bool) -> tuple[int, Iterable[Mark]]:
        left = view.get("left")
        return 46, turned_pins(left or 0, bool(view.get("split")))

    def take_measures(self, table: Table) -> None:
        if table.rules.params["chits"] == "on":
            table.measure("chits_spent", table.get("chits_spent") or 0, per=table.rules.players)


def _how(table: Table, played: int) -> str:
    card = "a strike card" if played == TRUMP else str(played)
    return f"plays {card} on {'the split ' if table.get('split') else ''}{table.get('left')}"


def _chits(number: int) -> str:
    return f"{number} chit{'s' * (number != 1)}"


def _picked_up(table: Table | View) -> int:
    left: int = table.get("left")
    return left - bool(table.get("split") and table.rules.params["hard_splits"] == "on")


def _kinds(rules: Rules) -> dict[str, Card]:
    """One of each card that plays differently, the lowest first."""
    kinds: dict[str, Card] = {}
    for card in sorted(rows(rules, DECK), key=lambda card: (rank(card), is_split(card))):
        kinds.setdefault(_short(rules, card), card)
    return kinds


def _short(rules: Rules, card: Card) -> str:
    if rank(card) == TRUMP:
        return "Strike"
    is_hard = is_split(card) and rules.params["hard_splits"] == "on"
    return f"{rank(card)}{' split' * is_hard}"


def _draw(table: Table, to: str) -> Piece:
    if not table.count("deck"):
        table.move_all("discards", "deck")
        table.shuffle("deck")
        table.say("The discards are shuffled into a new deck.")
    card = table.draw("deck", to)
    if card is None:
        raise LookupError("Every card has been moved into a hand.")
    return card


def _refill(table: Table, seat: int) -> None:
    while table.count(f"hand.{seat}") < table.rules.params["hand_size"]:
        _draw(table, f"hand.{seat}")
