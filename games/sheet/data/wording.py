"""A sheet in plain words, for its page, for diffs and for messages."""

from typing import Any

from games.engine import listed
from games.sheet.data.grammar import NOUNS, clauses_of, gap_of, split
from games.sheet.data.parts import ORDINARY_DICE, Button, Deck, Ending, Exit, Item, Play, Sheet
from games.sheet.data.refs import ANSWER, BLANK, EACH, OTHERS, Comparison, Ref
from games.sheet.data.steps import Ask, Step
from games.sheet.data.walking import refs_in

PLAY_TITLE = "Players and turns"
_PLAYERS = {
    "": "the player",
    EACH: "each player",
    OTHERS: "each other player",
    "left": "the next player",
    "right": "the previous player",
}
_ZONES = {"pile": "pile", "row": "row", "hand": "hand", "played": "cards in play"}
# These go without saying.
_UNSAID = {
    ("optional", False),
    ("in_play", False),
    ("hands", "none"),
    ("answers", "open"),
    ("starter_moves", False),
}


def title_of(item: Item | Play) -> str:
    return f"the {NOUNS[type(item)]} “{item.name}”" if isinstance(item, Item) else PLAY_TITLE


def describe(item: Item | Play, sheet: Sheet) -> list[str]:
    """Its sentences, without a button's steps."""
    lines = _filled(item, sheet)
    if isinstance(item, Button) and item.when:
        lines.append(f"Only if {_tests(item.when, sheet)}.")
    if isinstance(item, Exit):
        tests = _tests(item.when, sheet) or "…"
        lines.append(f"A player is knocked out when {tests.replace('the player', 'that player')}.")
    if isinstance(item, Ending):
        by_hand = "It is chosen by hand, or by a button."
        tests = _tests(item.when, sheet).replace("the player", "any player", 1)
        lines.insert(0, f"It comes when {tests}." if item.when else by_hand)
    return lines


def describe_step(step: Step, sheet: Sheet) -> str:
    sentence = " ".join(_filled(step, sheet))
    if narrowing := [test for test in step.when if narrows(test, step)]:
        sentence += f", where {_tests(narrowing, sheet)}"
    if tests := [test for test in step.when if not narrows(test, step)]:
        sentence = f"If {_tests(tests, sheet)}, {sentence[0].lower()}{sentence[1:]}"
    if picks_out_players(step):
        sentence = f"For each player: i{sentence[1:].replace('each player', 'that player')}"
    return f"{sentence}."


def picks_out_players(step: Step) -> bool:
    """Whether its condition decides, player by player, who it is done for."""
    tests = [test for test in step.when if not narrows(test, step)]
    return any(ref.whose == EACH for ref in refs_in(tests))


def every_sentence(item: Item | Play, sheet: Sheet) -> list[str]:
    steps = item.steps if isinstance(item, Button) else ()
    return [*describe(item, sheet), *(describe_step(step, sheet) for step in steps)]


def narrows(test: Comparison, step: Step) -> bool:
    """Whether it limits a question's choices, rather than deciding if the step happens."""
    return isinstance(step, Ask) and any(ref.answer == step.name != "" for ref in refs_in(test))


def zone_label(deck: Deck, zone: str, sheet: Sheet) -> str:
    """A player's hand needs no deck's name unless there are two kinds of hand."""
    label = _ZONES.get(zone, zone)
    is_plain = deck.zones.get(zone) and sum(bool(d.zones.get(zone)) for d in sheet.decks) == 1
    return label if is_plain else f"{deck.name} {label}"


def ref_words(ref: Ref, sheet: Sheet, as_amount: bool = False) -> str:
    item = sheet.find(ref.of.partition(".")[0])
    name = item.name if item else ref.of if ref.of in ORDINARY_DICE else f"(missing: {ref.of})"
    player = _PLAYERS.get(ref.whose) or ref.whose.removeprefix(ANSWER)
    if ref.kind in ("place", "total"):
        zone = ref.of.partition(".")[2]
        if isinstance(item, Deck):
            label = zone_label(item, zone, sheet)
            name = f"{player}’s {label}" if item.zones.get(zone) else f"the {label}"
        if ref.kind == "total":
            return f"the total {ref.column} in {name}"
        return f"the number of cards in {name}" if as_amount else name
    owner = {"player": f"{player}’s ", "team": f"{player}’s team’s "}
    return {
        "fixed": ref.of or "…",
        "parameter": f"the parameter {ref.of}",
        "counter": owner.get(getattr(item, "kept", ""), "") + name,
        "highest": f"the highest {name}",
        "lowest": f"the lowest {name}",
        "answer": ref.of,
        "column": f"the {ref.column} of {ref.of}",
        "list": f"the list {ref.of}",
        "round": "the round number",
        "players": "the number of players",
        "still_in": f"the number of {name if ref.of else 'players'} still in",
        "team_of": f"{player}’s team",
        "player": player,
        "everyone": "everyone",
    }.get(ref.kind, name)


def _tests(tests: Any, sheet: Sheet) -> str:
    return " and ".join(_filled(test, sheet)[0] for test in tests)


def _filled(piece: Any, sheet: Sheet) -> list[str]:
    return [
        "".join(words + (field and _gap(piece, field, sheet)) for words, field in split(clause))
        for clause in clauses_of(piece, sheet)
        if not any(_is_unsaid(piece, field) for _, field in split(clause) if field)
    ]


def _is_unsaid(piece: Any, field: str) -> bool:
    value = getattr(piece, field)
    is_blank = value in (BLANK, "") and gap_of(piece, field).blank and field != "size"
    return bool(is_blank) or (field, value) in _UNSAID


def _gap(piece: Any, field: str, sheet: Sheet) -> str:
    value, gap = getattr(piece, field), gap_of(piece, field)
    if value == BLANK:
        return gap.blank or "…"
    if gap.takes == "ranking":
        counter = sheet.find(value.of)
        return counter.name if counter else ref_words(value, sheet)
    if isinstance(value, Ref):
        return ref_words(value, sheet, as_amount=gap.takes in ("number", "value"))
    if gap.takes == "pick":
        return gap.picks.get(value, str(value))
    if isinstance(value, tuple):
        words = [f"“{row}”" for row in value] if gap.takes == "lines" else value
        return listed(words, "and" if field == "faces" else "or") or "…"
    return f"“{value}”" if field in ("text", "measure") else value or "…"
