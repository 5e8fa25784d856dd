"""Trick or Treat with the app dealing and rolling."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.engine import (
    EVERYONE,
    OWNER,
    Action,
    Board,
    Number,
    Offer,
    Piece,
    Rules,
    Slot,
    Table,
    View,
    listed,
    who,
)
from games.samples.trick_or_treat import hands, race
from games.samples.trick_or_treat.board import draw_board
from games.samples.trick_or_treat.cards import DECK, FREE_STEAL, deck_of, power
from games.samples.trick_or_treat.offers import MARKED, offers_for, prompt_for

BIG_DRAW = 3


class Digital(race.Race):
    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            **super().slots(rules),
            "roll": Slot("Roll", "data", EVERYONE),
            "count": Slot("Cards to choose", "data", EVERYONE),
            "seen": Slot("Cards seen to be taken", "data", EVERYONE, start={}),
            "marks": Slot("Marked cards", "data", OWNER, each_seat=True, start=[]),
            "deck": Slot(DECK, "pile", start=DECK, on_board=True),
            "discards": Slot("Discards", "pile", EVERYONE, on_board=True),
            "hand": Slot("Hand", "hand", OWNER, each_seat=True, on_board=True),
        }

    def setup(self, table: Table) -> None:
        table.wait(0)

    def offers(self, view: View) -> Sequence[Offer]:
        return offers_for(view)

    def prompt(self, view: View) -> str:
        return prompt_for(view)

    def board(self, view: View) -> Board | None:
        return None if view.get("stage") in race.DRAFTING else draw_board(view)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        verb, values = action.verb.removesuffix(MARKED), _with_marks(table, seat, action)
        if verb != "mark" and table.get(f"marks.{seat}"):
            table.set(f"marks.{seat}", [])
        match verb:
            case "suit" | "court":
                self._draft(table, action)
            case "mark":
                _mark(table, seat, values["card"])
            case "roll":
                self._roll(table, seat)
            case "buy":
                race.buy_draw(table, seat)
                _big_draw(table, seat)
                table.then("after_action")
            case "ask" | "ask_rank" | "ask_suit":
                _ask_for(table, seat, values)
            case "steal":
                self._steal(table, seat, values["opponent"], values["cards"][0])
            case "fortify":
                _fortify(table, seat, values["rank"])
            case "decline":
                table.say(f"{who(seat)} does not Fortify.")
            case "discard":
                cards = _among(table, f"hand.{seat}", values["cards"])
                hands.discard(table, cards)
                table.say(f"{who(seat)} discards {hands.names(cards)}.")
            case "search":
                _search(table, seat, values["take"], values["give"])
                _check_hands(table)

    def _draft(self, table: Table, action: Action) -> None:
        if not race.draft(table, action):
            table.wait(table.get("up"))
            return
        table.shuffle("deck")
        for seat in range(table.rules.players):
            hands.draw(table, seat, table.rules.params["start_cards"])
        _begin_turn(table)

    def _roll(self, table: Table, seat: int) -> None:
        face = table.chance("What did the die show?", Number(1, 6))
        table.set("roll", face)
        table.say(f"{who(seat)} rolls a {face}.")
        if face in (1, 6):
            race.earn(table, seat, power(table, seat, "Draw TP"), "for the Draw")
        if face == 1:
            hands.draw(table, seat, table.rules.params["draw_on_one"])
        elif face == 6:
            _big_draw(table, seat)
        elif face == 4:
            table.then("look_for_sets")
        else:
            _choose(table, *(("steal", 1) if face == 5 else ("ask", face)))
        if face != 5:
            table.then("after_action")

    def look_for_sets(self, table: Table) -> None:
        seat = table.get("up")
        sets = hands.sets_held(table, seat)
        # A player who may decline is always asked, or the pause would give their hand away.
        if len(sets) > 1 or table.rules.params["fortify_forced"] == "off":
            _choose(table, "fortify")
        elif sets:
            _fortify(table, seat, next(iter(sets)))
        else:
            table.say(f"{who(seat)} has no four of a rank to Fortify with.")

    def _steal(self, table: Table, seat: int, victim: int, key: str) -> None:
        loot, name = _among(table, f"hand.{victim}", [key]), deck_of(table.rules)[key].name
        table.measure("steal_success", bool(loot))
        if not loot:
            table.say(f"{who(seat)} tries to Steal {name} from {who(victim)}, and misses.")
            table.then("end_turn")
            return
        hands.take_openly(table, seat, loot)
        table.say(f"{who(seat)} Steals {name} from {who(victim)}.")
        race.pay_for_steal(table, seat, victim)
        hands.draw(table, victim, power(table, victim, "Robbed draws"))
        if _check_hands(table):
            return
        if race.fire_steal_power(table, seat):
            hands.draw(table, seat, power(table, seat, "Steal draws"))
            if power(table, seat, "Steal earns") == FREE_STEAL and not _check_hands(table):
                table.say(f"{who(seat)} has a free Steal.")
                _choose(table, "steal", 1)
                return
        table.then("after_action")

    def after_action(self, table: Table) -> None:
        seat = table.get("up")
        if _check_hands(table):
            return
        can_trade = table.count("discards") and table.count(f"hand.{seat}")
        if can_trade and race.can_pay(table, seat, table.rules.params["search_cost"]):
            _choose(table, "search")
        table.then("end_turn")

    def end_turn(self, table: Table) -> None:
        seat, limit = table.get("up"), table.rules.params["hand_limit"]
        if limit is not None and table.count(f"hand.{seat}") > limit:
            _choose(table, "discard", table.count(f"hand.{seat}") - limit)
        table.then("next_turn")

    def next_turn(self, table: Table) -> None:
        table.measure("idle_turns", _standing(table) == table.get("standing"))
        if table.get("turns") >= table.rules.params["max_turns"]:
            _finish(table, hands.progress(table))
        else:
            race.pass_turn(table)
            _begin_turn(table)


def _begin_turn(table: Table) -> None:
    table.add("turns")
    table.set("standing", _standing(table))
    _choose(table, "roll")


def _standing(table: Table) -> list[int]:
    """A turn that leaves the player's TP and cards as they were has achieved nothing."""
    seat = table.get("up")
    return [table.get(f"tp.{seat}"), *sorted(card.id for card in table.cards(f"hand.{seat}"))]


def _choose(table: Table, stage: str, count: int = 0) -> None:
    table.set("stage", stage)
    table.set("count", count)
    table.wait(table.get("up"))


def _among(table: Table, slot: str, keys: Sequence[str]) -> list[Piece]:
    return [card for card in table.cards(slot) if card.key in keys]


def _mark(table: Table, seat: int, key: str) -> None:
    """A mark too many replaces the oldest. A Search has one in the hand and one outside it."""
    marks = table.get(f"marks.{seat}")
    if key in marks:
        marks = [each for each in marks if each != key]
    elif table.get("stage") == "search":
        held = {card.key for card in table.cards(f"hand.{seat}")}
        marks = [*(each for each in marks if (each in held) != (key in held)), key]
    else:
        marks = [*marks, key][-table.get("count") :]
    table.set(f"marks.{seat}", marks)


def _with_marks(table: Table, seat: int, action: Action) -> dict[str, Any]:
    """The action's values as its whole form gives them, with `cards` always a list."""
    values, marks = dict(action.values), table.get(f"marks.{seat}")
    if action.verb == "search" + MARKED:
        held = {card.key for card in table.cards(f"hand.{seat}")}
        values["take"], values["give"] = sorted(marks, key=held.__contains__)
    elif action.verb.endswith(MARKED):
        values["cards"] = marks
    elif isinstance(values.get("cards"), str):
        values["cards"] = [values["cards"]]
    return values


def _big_draw(table: Table, seat: int) -> None:
    if (drawn := hands.draw(table, seat, BIG_DRAW)) > 1:
        _choose(table, "discard", drawn - 1)


def _ask_for(table: Table, seat: int, values: Mapping[str, Any]) -> None:
    other = values["opponent"]
    if keys := values.get("cards"):
        wanted = listed(deck_of(table.rules)[key].name for key in keys)
        found = _among(table, f"hand.{other}", keys)
        found = found if len(found) == len(keys) else []
    else:
        column = "Rank" if "rank" in values else "Suit"
        value = values[column.lower()]
        wanted = f"every {value}" if column == "Rank" else f"all their {value}"
        found = [card for card in table.cards(f"hand.{other}") if card.values[column] == value]
    table.measure("ask_success", bool(found))
    outcome = f"gets {'them' if keys else hands.names(found)}" if found else "fails"
    table.say(f"{who(seat)} Asks {who(other)} for {wanted}, and {outcome}.")
    if found:
        hands.take_openly(table, seat, found)
    else:
        hands.draw(table, seat, 1)
        race.earn(table, seat, power(table, seat, "Failed Ask TP"), "for the failed Ask")


def _fortify(table: Table, seat: int, rank: str) -> None:
    hands.discard(table, hands.sets_held(table, seat)[rank])
    table.say(f"{who(seat)} Fortifies, discarding four cards of rank {rank}.")
    race.earn(table, seat, table.rules.params["fortify_tp"], "for Fortifying")


def _search(table: Table, seat: int, take: str, give: str) -> None:
    taken, given = _among(table, "discards", [take]), _among(table, f"hand.{seat}", [give])
    race.spend(table, seat, table.rules.params["search_cost"])
    table.add("searches")
    hands.take_openly(table, seat, taken)
    hands.discard(table, given)
    table.say(f"{who(seat)} Searches, trading {hands.names(given)} for {hands.names(taken)}.")


def _check_hands(table: Table) -> bool:
    """Whether the game is over."""
    held = hands.progress(table)
    if not table.finished and race.complete(table, held):
        _finish(table, held)
    return table.finished


def _finish(table: Table, held: Sequence[int]) -> None:
    table.measure("supply_dried", bool(table.get("supply_dried")))
    race.finish(table, held)
