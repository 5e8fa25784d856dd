"""Why a sheet cannot be played, each time saying where."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from games.sheet.data.choices import Choices, Materials, known_at
from games.sheet.data.grammar import Gap, fields_of, gap_of
from games.sheet.data.parts import Button, Counter, Deck, Exit, Item, Play, Sheet
from games.sheet.data.refs import BLANK, ONE, Comparison, Ref, number_in
from games.sheet.data.steps import Ask, MovesOn
from games.sheet.data.walking import refs_in
from games.sheet.data.wording import ref_words, title_of

_KINDS = {"highest": "counter", "lowest": "counter", "place": "deck", "total": "deck"}
_KINDS |= {"still_in": "team", "die": "die or roll table"}
_KEYED = {*_KINDS, "counter", "team", "phase", "ending"}


class Problem(NamedTuple):
    item: Item | Play
    # From 1, or 0 for the item itself.
    step: int
    text: str

    def __str__(self) -> str:
        where = f"step {self.step} of " * bool(self.step) + title_of(self.item)
        return f"In {where}: {self.text}"


def problems_of(sheet: Sheet, materials: Materials) -> list[Problem]:
    found = [Problem(sheet.play, 0, text) for text in _of_play(sheet, materials)]
    for item in sheet.items():
        choices = Choices(sheet, materials, item)
        texts = [*_of_gaps(item, choices), *_of_item(item, sheet, materials)]
        for test in getattr(item, "when", ()):
            texts += _of_gaps(test, choices)
        found += [Problem(item, 0, text) for text in texts]
        if isinstance(item, Button):
            found += _of_steps(item, choices)
    return list(dict.fromkeys(found))


def constant(ref: Ref, materials: Materials) -> int | None:
    if ref.kind == "parameter":
        return number_in(materials.params.get(ref.of, ""))
    return number_in(ref.of) if ref.kind == "fixed" else None


def _of_play(sheet: Sheet, materials: Materials) -> Iterator[str]:
    play = sheet.play
    if not 1 <= play.fewest_players <= play.most_players <= Play().most_players:
        yield f"it cannot be for {play.fewest_players} to {play.most_players} players."
    if sheet.teams and all(team.size != BLANK for team in sheet.teams):
        yield "every team has a size. Leave one blank, to take the rest of the players."
    placed = sum(constant(team.size, materials) or 0 for team in sheet.teams) // ONE
    if placed > play.fewest_players:
        yield f"the teams need {placed} players, but it is for as few as {play.fewest_players}."


def _of_item(item: Item, sheet: Sheet, materials: Materials) -> Iterator[str]:
    for other in sheet.items():
        if other is not item and other.key == item.key:
            yield f"its key “{item.key}” is also that of {title_of(other)}."
        if other is not item and type(other) is type(item) and other.name == item.name:
            yield "another one has the same name."
    if isinstance(item, Exit) and not item.when:
        yield "add a condition, to say when a player is out."
    if isinstance(item, Button) and not item.steps:
        yield "it has no steps yet."
    if isinstance(item, Button) and item.is_pressed:
        yield from _of_secrets(item.when, sheet)
    if isinstance(item, Counter):
        least, most = (constant(limit, materials) for limit in (item.least, item.most))
        if least is not None and most is not None and least > most:
            yield "its lowest value is above its highest."
        if item.kept == "team" and not sheet.teams:
            yield "it is kept for each team, but the sheet has no teams."
        elif item.kept == "team" and sheet.has_secret_teams:
            yield "changing a team’s counter would give the secret teams away."
        elif item.kept == "team" and item.secret and sheet.play.teams != "seats":
            yield "a team’s counter can be secret only when teams are made by seats."


def _of_steps(button: Button, choices: Choices) -> Iterator[Problem]:
    for index, step in enumerate(button.steps):
        texts = list(_of_gaps(step, replace(choices, earlier=known_at(button, index, False))))
        for test in step.when:
            texts += _of_gaps(test, replace(choices, earlier=known_at(button, index, True)))
        if not button.is_pressed and isinstance(step, Ask | MovesOn):
            texts.append("only a button that is pressed can ask, or move the game on.")
        if isinstance(step, Ask):
            texts += _of_secrets(step, choices.sheet)
        yield from (Problem(button, index + 1, text) for text in texts)


def _of_gaps(piece: Any, choices: Choices) -> Iterator[str]:
    for field in fields_of(piece, choices.sheet):
        value, gap = getattr(piece, field), gap_of(piece, field)
        if value in (BLANK, "", ()):
            if not gap.blank:
                is_test = isinstance(piece, Comparison)
                yield "a condition is unfinished." if is_test else f"fill in “{gap.label}”."
        elif isinstance(value, Ref):
            is_ordered = isinstance(piece, Comparison) and piece.test not in ("is", "is_not")
            if problem := _of_ref(value, gap, is_ordered or gap.takes == "number", choices):
                yield problem


def _of_ref(ref: Ref, gap: Gap, is_number: bool, choices: Choices) -> str:
    materials = choices.materials
    if ref.kind == "fixed" and gap.takes in ("number", "value"):
        return f"“{ref.of}” is not a number." if is_number and number_in(ref.of) is None else ""
    if ref.kind == "parameter" and not materials.params.get(ref.of):
        return f"the parameter “{ref.of}” is missing or empty."
    if is_number and ref.kind == "parameter" and constant(ref, materials) is None:
        return f"the parameter “{ref.of}” is “{materials.params[ref.of]}”, not a number."
    if ref.kind == "list" and ref.of not in materials.lists:
        return f"the card list “{ref.of}” is missing or empty."
    if ref.column and (problem := _of_column(ref, is_number or ref.kind == "total", choices)):
        return problem
    if any(ref in refs for refs in choices.for_gap(gap.takes).values()):
        return ""
    key = ref.of.partition(".")[0]
    if ref.kind in _KEYED and key and not choices.sheet.find(key):
        return f"the {_KINDS.get(ref.kind, ref.kind)} “{key}” is not on the sheet."
    if ref.answer and Ref("answer", ref.answer) not in _answers(choices):
        return f"no earlier step gives “{ref.answer}”."
    return f"{ref_words(ref, choices.sheet)} cannot be used here. Choose again."


def _answers(choices: Choices) -> list[Ref]:
    return [ref for refs in choices.for_gap("value").values() for ref in refs]


def _of_column(ref: Ref, is_number: bool, choices: Choices) -> str:
    materials = choices.materials
    lists = [name for name in choices.lists_behind(ref) if name in materials.lists]
    if lists and not any(ref.column in materials.columns(name) for name in lists):
        return f"the list {' or '.join(lists)} has no column “{ref.column}”."
    for name in lists if is_number else ():
        for card in materials.lists[name]:
            cell = card.cells.get(ref.column, "").strip()
            if cell and number_in(cell) is None:
                return (
                    f"the {ref.column} of “{card.name}” in {name} is “{cell[:40]}”, not a number."
                )
    return ""


def _of_secrets(piece: Any, sheet: Sheet) -> Iterator[str]:
    """What a player is offered must follow from what that player can see."""
    own = piece.whom.whose if isinstance(piece, Ask) else ""
    for ref in refs_in(piece):
        if ref is not getattr(piece, "among", None) and _is_hidden(ref, own, sheet):
            yield f"offering this would give away {ref_words(ref, sheet)}, which is secret."


def _is_hidden(ref: Ref, own: str, sheet: Sheet) -> bool:
    key, _, zone = ref.of.partition(".")
    item, is_anothers = sheet.find(key), ref.whose != own
    if isinstance(item, Counter) and ref.kind in ("counter", "highest", "lowest"):
        return item.secret and (is_anothers or ref.kind != "counter" or item.kept == "shared")
    if isinstance(item, Deck) and ref.kind == "total":
        return zone == "pile" or (zone == "hand" and item.hands == "hidden" and is_anothers)
    is_about_teams = (ref.kind == "team_of" and is_anothers) or (ref.kind == "still_in" and key)
    return sheet.has_secret_teams and bool(is_about_teams)
