"""What both modes share: cards, parameters, knock-outs and endings."""

from collections.abc import Iterable, Sequence

from games.engine import (
    Card,
    Face,
    Number,
    Param,
    Pick,
    Piece,
    Referee,
    Rules,
    Table,
    Tone,
    listed,
    who,
)

CARDS = "Cards"
KILLER, RED_HANDED, DAGGER, LOCK = "killer", "red handed", "dagger", "lock"
CLOSED_ROOM, OPEN_SPACE = "closed room", "open space"

# Tone, glyph, and the text of a card that has none of its own.
_LOOKS: dict[str, tuple[Tone, str, str]] = {
    KILLER: ("black", "💀", "You are the killer. Never be seen with Red Handed."),
    RED_HANDED: ("red", "✋", "With a dagger you are out. With the Killer card you are caught."),
    DAGGER: ("orange", "🗡️", "With another dagger or Red Handed, you are out."),
    LOCK: ("yellow", "🔒", "With a lock-marked room, it keeps you safe for a round."),
    CLOSED_ROOM: ("blue", "🚪", "Discard it to live through an attack."),
    OPEN_SPACE: ("green", "", "Nowhere to hide."),
}

ENDINGS = {
    "caught": "The killer was caught red-handed",
    "killer_last": "The killer was the last one standing",
    "lone_survivor": "A lone survivor",
    "nobody_left": "Nobody was left",
    "showdown_killer": "The killer won the showdown",
    "showdown_survivor": "The killer lost the showdown",
    "home_free": "Home free",
    "draw": "A draw at the round limit",
}
MEASURES = {
    "rounds": "Rounds",
    "killer_wins": "Killer wins",
    "murdered": "Players murdered",
    "suspects": "Players out as suspects",
    "attacks_survived": "Attacks survived",
    "first_knock_out": "Round of the first knock-out",
}
_PROWLS = {
    "none": "No prowl",
    "switch": "Switch two doorstep cards",
    "place": "Place the Killer card on a doorstep",
    "swap": "Swap the Killer card for a doorstep card",
}
_MODES = {"last_one_standing": "Last One Standing", "survival": "Survival"}


class RedHanded(Referee):
    params = {
        "prowl": Param(Pick(_PROWLS), "place", "Killer’s prowl"),
        "showdown": Param(Pick({"on": "On", "off": "Off"}), "on", "Showdown"),
        "mode": Param(Pick(_MODES), "last_one_standing", "Mode"),
        "max_rounds": Param(Number(1, 1_000), "100", "Round limit"),
    }
    lists = {CARDS: {"Kind": Pick(list(_LOOKS)), "Lock mark": Pick(["yes", "no"], least=0)}}

    def problems(self, rules: Rules) -> list[str]:
        problems = []
        if (killers := copies(rules, KILLER)) != 1:
            problems.append(f"{CARDS} needs exactly one card of Kind killer, and has {killers}.")
        needed = 2 * rules.players
        if (total := sum(card.quantity for card in rules.lists[CARDS])) < needed:
            problems.append(
                f"{rules.players} players need {needed} cards, and {CARDS} has {total}."
            )
        return problems

    def face(self, list_name: str, card: Card) -> Face:
        tone, glyph, text = _LOOKS[kind(card)]
        glyph += "🔒" if has_lock_mark(card) else ""
        return Face(card.name, card.cells.get("Text") or text, tone, glyph)


def kind(card: Card | Piece) -> str:
    value: str = card.values["Kind"]
    return value


def of_kind(wanted: str, cards: Iterable[Piece]) -> list[Piece]:
    return [card for card in cards if card.values["Kind"] == wanted]


def has_lock_mark(card: Card | Piece) -> bool:
    return bool(card.values["Lock mark"] == "yes")


def copies(rules: Rules, wanted: str) -> int:
    return sum(card.quantity for card in rules.lists[CARDS] if kind(card) == wanted)


def called(*cards: Piece) -> str:
    """Cards as a sentence names them: "the Study and a Dagger"."""
    forms = {KILLER: "the {} card", RED_HANDED: "{}", DAGGER: "a {}"}
    return listed(forms.get(kind(card), "the {}").format(card.name) for card in cards)


def survive_attack(table: Table, seat: int) -> None:
    table.add("attacks_survived")
    table.say(f"{who(seat)} slams a door on the killer and lives!")


def murder(table: Table, seat: int) -> None:
    table.say(f"{who(seat)} has nowhere to hide, and is murdered.")
    _knock_out(table, seat, "murdered")


def arrest(table: Table, seat: int, evidence: str) -> None:
    table.say(f"{who(seat)} is found with {evidence}, and is out as a suspect.")
    _knock_out(table, seat, "suspects")


def _knock_out(table: Table, seat: int, cause: str) -> None:
    if not table.out:
        table.measure("first_knock_out", table.get("round"))
    table.add(cause)
    table.knock_out(seat)


def end_caught(table: Table, killer: int) -> None:
    others = [seat for seat in table.still_in if seat != killer]
    table.say(f"{who(killer)} is the killer, caught red-handed! {_escape(others)}")
    _end(table, "caught", others, killer)


def end_with_last(table: Table, killer: int | None) -> None:
    """One player is left, or none."""
    left = table.still_in
    if not left:
        table.say("The house falls silent. Nobody is left, and nobody wins.")
        _end(table, "nobody_left", [], killer)
    elif left == [killer]:
        table.say(f"Only {who(left[0])} is left: the killer wins.")
        _end(table, "killer_last", left, killer)
    else:
        table.say(f"{who(left[0])} walks out of the house alone, and wins.")
        _end(table, "lone_survivor", left, killer)


def end_showdown(table: Table, killer: int, killer_won: bool) -> None:
    other = table.left_of(killer)
    if killer_won:
        table.say(f"A dagger comes first. {who(killer)} strikes down {who(other)} and wins.")
        _end(table, "showdown_killer", [killer], killer)
    else:
        table.say(f"No dagger comes in time. {who(other)} unmasks {who(killer)} and wins.")
        _end(table, "showdown_survivor", [other], killer)


def end_home_free(table: Table, killer: int | None) -> None:
    others = [seat for seat in table.still_in if seat != killer]
    left_behind = "" if killer is None else f" {who(killer)} is left holding the Killer card."
    table.say(f"Home free! {_escape(others)}{left_behind}")
    _end(table, "home_free", others, killer)


def end_drawn(table: Table, killer: int | None) -> None:
    table.say("The round limit is reached. The game is a draw.")
    _end(table, "draw", [], killer)


def _escape(seats: Sequence[int]) -> str:
    verbs = "escapes and wins" if len(seats) == 1 else "escape and win"
    return f"{listed(map(who, seats))} {verbs}."


def _end(table: Table, ending: str, winners: Sequence[int], killer: int | None) -> None:
    table.measure("rounds", table.get("round"))
    table.measure("killer_wins", killer in winners)
    for name in ("murdered", "suspects", "attacks_survived"):
        table.measure(name, table.get(name) or 0)
    roles = {
        seat: "Killer" if seat == killer else "Innocent" for seat in range(table.rules.players)
    }
    table.finish(ending, winners, roles=roles)
