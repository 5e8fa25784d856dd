"""What both modes share: the draft, Treat Points, turns and the result."""

from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    Action,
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
    listed,
    who,
)
from games.samples.trick_or_treat import cards
from games.samples.trick_or_treat.cards import (
    CHARACTERS,
    EXTRA_TURN,
    character,
    goals,
    power,
    suits_of,
)

ENDINGS = {"whole_suit": "A whole suit", "max_turns": "A draw at the turn limit"}
MEASURES = {
    "turns": "Turns",
    "ask_success": "Share of Asks that succeed",
    "steal_success": "Share of Steals that succeed",
    "idle_turns": "Share of turns that achieve nothing",
    "tp_earned": "TP earned",
    "tp_spent": "TP spent",
    "searches": "Searches",
    "supply_dried": "The supply dried up",
    "suit_wins": "Win rate by suit",
    "court_wins": "Win rate by court card",
}
SLOTS = {
    "stage": Slot("Stage", "data", EVERYONE, start="suit"),
    "up": Slot("Whose turn", "data", EVERYONE, start=0),
    "turns": Slot("Turns", "data", EVERYONE, start=0),
    "suit": Slot("Suit being drafted", "data", EVERYONE),
    "drafted": Slot("Characters", "data", EVERYONE, start=[]),
    "tp": Slot("TP", "counter", EVERYONE, each_seat=True),
    "character": Slot("As", "text", EVERYONE, each_seat=True, hide_empty=True),
}
DRAFTING = ("suit", "court")


class Race(Referee):
    params = {
        "draw_on_one": Param(Number(0, 10), "1", "Cards drawn on a 1"),
        "fortify_forced": Param(Pick(["on", "off"]), "on", "A player who can Fortify must"),
        "hand_limit": Param(Number(1, 100, blank="none"), "none", "Hand limit"),
        "max_turns": Param(Number(1, 5000), "1000", "Most turns in a game"),
        "start_cards": Param(Number(0, 20), "5", "Cards to start with", "setup"),
        "start_tp": Param(Number(0, 100), "1", "TP to start with", "setup"),
        "fortify_tp": Param(Number(0, 100), "4", "TP for a Fortify"),
        "steal_tp": Param(Number(0, 100), "2", "TP for a Steal"),
        "search_cost": Param(Number(0, 100), "3", "TP that a Search costs"),
    }
    lists = cards.COLUMNS

    def problems(self, rules: Rules) -> Sequence[str]:
        return list(cards.problems_with(rules))

    def face(self, list_name: str, card: Card) -> Face:
        return cards.face_of(list_name, card)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        cast = Slot("Court cards", "row", EVERYONE, start=CHARACTERS, on_board=True)
        return {**SLOTS, "courts": cast}

    def status(self, view: View) -> str:
        if view.get("stage") in DRAFTING:
            return "The draft"
        return f"Turn {view.get('turns')} · {who(view.get('up'))}"


def draft_offer(view: View) -> Offer:
    cast = view.cards("courts")
    if view.get("stage") == "suit":
        taken = goals(view)
        free = dict.fromkeys(c.values["Suit"] for c in cast if c.values["Suit"] not in taken)
        return Offer("suit", "Suit", {"suit": Pick(list(free), label="Suit to collect")})
    courts = [card for card in cast if card.values["Suit"] == view.get("suit")]
    return Offer("court", "Play as this character", {"card": Pick(courts)})


def draft(table: Table, action: Action) -> bool:
    """Whether the draft is now over."""
    seat = table.get("up")
    if action.verb == "suit":
        table.set("suit", action.values["suit"])
        table.set("stage", "court")
        return False
    card = action.values["card"]
    table.set("drafted", [*table.get("drafted"), card.key])
    table.set(f"character.{seat}", card.name)
    table.set(f"tp.{seat}", table.rules.params["start_tp"])
    table.say(f"{who(seat)} plays the {card.name}. {card.face.text}".strip())
    table.set("up", table.left_of(seat))
    table.set("stage", "suit")
    return len(table.get("drafted")) == table.rules.players


def earn(table: Table, seat: int, amount: int | None, why: str) -> None:
    if amount:
        table.add(f"tp.{seat}", amount)
        table.add("tp_earned", amount)
        table.say(f"{who(seat)} gains {amount} TP {why}.")


def spend(table: Table, seat: int, amount: int) -> None:
    table.add(f"tp.{seat}", -amount)
    table.add("tp_spent", amount)


def can_pay(table: Table | View, seat: int, price: int | None) -> bool:
    return price is not None and table.get(f"tp.{seat}") >= price


def buy_offers(view: View, window: str = "") -> list[Offer]:
    seat = view.get("up")
    price = power(view, seat, "Draw price")
    offer = Offer("buy", f"Buy a Draw for {price} TP", window=window)
    return [offer] if can_pay(view, seat, price) else []


def buy_draw(table: Table, seat: int) -> None:
    price = power(table, seat, "Draw price")
    spend(table, seat, price)
    table.say(f"{who(seat)} buys a Draw for {price} TP.")


def pay_for_steal(table: Table, seat: int, victim: int) -> None:
    earn(table, seat, table.rules.params["steal_tp"], "for the Steal")
    earn(table, victim, power(table, victim, "Robbed TP"), "for being robbed")


def fire_steal_power(table: Table, seat: int) -> bool:
    """Whether the thief's power applies: never on a free Steal, nor in an extra turn."""
    if table.get("power_used"):
        return False
    table.set("power_used", True)
    table.set("extra_turn", power(table, seat, "Steal earns") == EXTRA_TURN)
    return True


def pass_turn(table: Table) -> None:
    seat, again = table.get("up"), bool(table.get("extra_turn"))
    table.set("extra_turn", False)
    table.set("power_used", again)
    if again:
        table.say(f"{who(seat)} takes an extra turn.")
    else:
        table.set("up", table.left_of(seat))


def complete(table: Table | View, held: Sequence[int]) -> list[int]:
    suits = suits_of(table.rules)
    return [seat for seat, goal in enumerate(goals(table)) if held[seat] >= len(suits[goal])]


def finish(table: Table, held: Sequence[int] | None) -> None:
    """`held` is how many of their own suit each player has."""
    done = complete(table, held) if held else []
    most = max((table.get(f"tp.{seat}") for seat in done), default=0)
    winners = [seat for seat in done if table.get(f"tp.{seat}") == most]
    for seat in done:
        table.say(f"{who(seat)} holds all the {power(table, seat, 'Suit')}.")
    if len(done) > 1:
        table.say(f"The tie goes to {listed(map(who, winners))}, with {most} TP.")
    if not done:
        table.say(f"Nobody has a whole suit after {table.get('turns')} turns.")
    for name in ("turns", "tp_earned", "tp_spent", "searches"):
        table.measure(name, table.get(name) or 0)
    cast = {seat: character(table, seat) for seat in range(table.rules.players)}
    for seat, card in cast.items():
        for name, column in (("suit_wins", "Suit"), ("court_wins", "Court")):
            table.measure(f"{name}:{card.values[column]}", seat in winners, per=len(winners) or 1)
    roles = {seat: card.name for seat, card in cast.items()}
    table.finish("whole_suit" if done else "max_turns", winners, held, roles)
