"""Where the dogs, cards and tokens are, and the things that any turn or card can do to them."""

from typing import Any

from games.engine import EVERYONE, Pick, Piece, Slot, Table, View, who
from games.samples.strays.steps import CARDS, DIE
from games.samples.strays.town import TOKENS, town_of

Sight = Table | View


def _public(label: str, start: Any = None, each_seat: bool = False) -> Slot:
    return Slot(label, "data", EVERYONE, start=start, each_seat=each_seat)


SLOTS = {
    "round": _public("Round", 0),
    "turn": _public("Whose turn"),
    "stage": _public("Stage"),
    # The dog that is awaited, and the step that it must choose a target for.
    "asked": _public("Asked"),
    "question": _public("Question"),
    "last_roll": _public("Last roll"),
    "last_card": _public("Last card"),
    # Effects that last: each names its card and user.
    "goals": _public("Hydrant goals", []),
    "races": _public("Races", []),
    "bonuses": _public("Bonuses", []),
    "rain": _public("Rain this round", 0, each_seat=True),
    "forecast": _public("Rain next round", 0, each_seat=True),
    "passed": _public("Hydrants passed", [], each_seat=True),
    "deck": Slot("Deck", "pile", start=CARDS, on_board=True),
    "discards": Slot("Discards", "pile", EVERYONE, on_board=True),
    "used": Slot("Cards used this turn", "pile", EVERYONE, on_board=True),
    "out": Slot("Still in play", "row", EVERYONE, on_board=True),
    "spare": Slot("Spare tokens", "pile", EVERYONE, start=TOKENS, on_board=True),
    "houses": Slot("Houses", "track", EVERYONE, on_board=True),
    "lost": Slot("Lost tokens", "pile", EVERYONE, on_board=True),
    "space": Slot("Space", "counter", EVERYONE, each_seat=True, on_board=True),
    "points": Slot("Points", "counter", EVERYONE, each_seat=True),
    "skips": Slot("Turns to miss", "counter", EVERYONE, each_seat=True, hide_empty=True),
    "no_fetch": Slot("Fetches to miss", "counter", EVERYONE, each_seat=True, hide_empty=True),
}
TOKENS_HELD = Slot("Tokens", "row", EVERYONE, each_seat=True, hide_empty=True)


def space_of(sight: Sight, seat: int) -> int:
    """An override or a patch can leave a dog's number beyond the end of the loop."""
    return int(sight.get(f"space.{seat}")) % town_of(sight.rules).size


def tokens_out(sight: Sight) -> dict[int, Piece]:
    """The tokens still on the board, by space."""
    if isinstance(sight, Table):
        places = range(town_of(sight.rules).size)
        return {at: token for at in places if (token := sight.card_at("houses", at))}
    return {
        spot.at: spot.card for spot in sight.spots("houses") if spot.card and spot.at is not None
    }


def tokens_of(sight: Sight, seat: int, colour: str = "") -> list[Piece]:
    """The cheapest first."""
    tokens = sight.cards(f"tokens.{seat}")
    held = [t for t in tokens if t.list_name == TOKENS and colour in ("", t.values["Colour"])]
    return sorted(held, key=worth)


def worth(token: Piece) -> int:
    return int(token.values["Value"])


def score_of(sight: Sight, seat: int) -> int:
    return int(sight.get(f"points.{seat}")) + sum(map(worth, tokens_of(sight, seat)))


def seats_from(sight: Sight, first: int) -> list[int]:
    players = sight.rules.players
    return [(first + step) % players for step in range(players)]


def hydrants_counted(sight: Sight, seat: int) -> int:
    passed = sight.get(f"passed.{seat}")
    return len(set(passed) if sight.rules.params["hydrant_count"] == "distinct" else passed)


def roll(table: Table, seat: int, face: int | None = None) -> int:
    face = face or table.chance(f"What did {who(seat)} roll?", Pick(DIE))
    table.set("last_roll", face)
    return int(face)


def loses_roll(sight: Sight, seat: int) -> bool:
    return bool(sight.rules.params["rain_mode"] == "no_move" and sight.get(f"rain.{seat}"))


def roll_and_move(table: Table, seat: int, face: int | None = None) -> None:
    if loses_roll(table, seat):
        table.add(f"rain.{seat}", -1)
        table.say(f"{who(seat)} loses this roll to the rain.")
        return
    face = roll(table, seat, face)
    spaces = max(0, face - table.get(f"rain.{seat}"))
    rolls = f"rolls {face}" if spaces == face else f"rolls {face}, less {face - spaces} for rain,"
    if spaces:
        move(table, seat, spaces, f"{rolls} and runs")
    else:
        table.say(f"{who(seat)} {rolls} and stays put.")


def move(table: Table, seat: int, spaces: int, how: str) -> None:
    town, start = town_of(table.rules), space_of(table, seat)
    if hydrants := town.entered(start, spaces):
        table.set(f"passed.{seat}", [*table.get(f"passed.{seat}"), *hydrants])
    arrive(table, seat, (start + spaces) % town.size, how)


def arrive(table: Table, seat: int, space: int, how: str) -> None:
    table.set(f"space.{seat}", space)
    if token := table.card_at("houses", space):
        table.move(token, f"tokens.{seat}")
        table.say(f"{who(seat)} {how} to {space}, taking the {token.face.name}.")
    else:
        table.say(f"{who(seat)} {how} to {space}.")
    if races := table.get("races"):
        house = town_of(table.rules).houses.get(space)
        if won := [race for race in races if race["colour"] == house]:
            table.set("races", [race for race in races if race["colour"] != house])
            for race in won:
                pay(table, seat, race["points"], f" for {race['name']}")
                note_late_swing(table, race, seat, race["points"])
            put_away_finished(table)


def pay(table: Table, seat: int, points: int, why: str = "") -> None:
    table.add(f"points.{seat}", points)
    verb = "loses" if points < 0 else "gains"
    table.say(f"{who(seat)} {verb} {counted(abs(points), 'point')}{why}.")


def note_late_swing(table: Table, effect: dict[str, Any], seat: int, points: int) -> None:
    if seat == effect["user"]:
        table.add(f"swing:{effect['name']}", points)


def put_away_finished(table: Table) -> None:
    lasting = [effect["card"] for effect in (*table.get("goals"), *table.get("races"))]
    for card in table.cards("out"):
        if card.id not in lasting:
            table.move(card, "used")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
