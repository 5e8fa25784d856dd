"""What the plug-in must know of a sheet before it has a table's rules. It is `Design.sheet`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from games.engine import Design
from games.sheet.checker import check
from games.sheet.checker.checked import Checked
from games.sheet.checker.materials import Materials
from games.sheet.language import tree
from games.sheet.language.formulas import Formula, Name, Possession
from games.sheet.language.tokens import typed_lines
from games.sheet.language.tree import every_line
from games.sheet.table.script import PAD_FLOW, has_room
from games.sheet.table.walking import declarations, mentions

FORMAT = 2


class Facts(Struct, frozen=True, omit_defaults=True):
    format: int
    text: str
    players: tuple[int, int] = (1, 12)
    # The likeliest first.
    modes: tuple[str, ...] = ("digital",)
    # Whether its scorepad is one that the app makes up.
    has_made_pad: bool = False
    has_any_time: bool = False
    has_teams: bool = False
    needs_people: bool = False
    # Those that it reads, and those among them that no patch can change.
    parameters: tuple[str, ...] = ()
    setup_parameters: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    fixed_lists: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    code_columns: tuple[str, ...] = ()
    # A patched cell may come to mention one of these.
    other_parameters: dict[str, str] = {}
    # Labels by key.
    endings: dict[str, str] = {}
    measures: dict[str, str] = {}


def sheet_data(text: str, design: Design) -> dict[str, Any]:
    """Any text has some. One with mistakes keeps everything, so that they can be told again."""
    materials = Materials.of(design)
    checked = check(text, materials)
    sentences = [line.sentence for line in checked.sheet.lines]
    parameters = tuple(materials.parameters if checked.mistakes else checked.parameters)
    lists = tuple(materials.lists if checked.mistakes else checked.lists)
    has_card_places = any(
        owner == "card" and isinstance(sentence, tree.Place)
        for owner, _, sentence in declarations(checked.sheet)
    )
    modes = ("digital",) if checked.mistakes else _modes(checked)
    if _needs_a_pad(checked) and not has_room(typed_lines(text.rstrip()), PAD_FLOW):
        modes = tuple(mode for mode in modes if mode != "scorepad")
    facts = Facts(
        FORMAT,
        text,
        (checked.players[0], checked.players[-1]),
        modes,
        has_made_pad=_needs_a_pad(checked),
        has_any_time=any(isinstance(each, tree.AnyTime) for each in sentences),
        has_teams=any(isinstance(each, tree.Teams) for each in sentences),
        needs_people=checked.needs_people,
        parameters=parameters,
        setup_parameters=tuple(checked.setup_parameters),
        lists=lists,
        # A new copy would need slots of its own, and a table's slots are fixed.
        fixed_lists=lists if has_card_places else tuple(checked.fixed_lists),
        columns=tuple(checked.columns),
        code_columns=tuple(checked.code_columns),
        other_parameters={n: v for n, v in materials.parameters.items() if n not in parameters},
        endings=dict(checked.endings),
        measures=dict(checked.measures),
    )
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(facts))
    return data


def _modes(checked: Checked) -> tuple[str, ...]:
    """Secrets need a phone each, and cards that are typed in must be public."""
    declared = [sentence for _, _, sentence in declarations(checked.sheet)]
    top = [line.sentence for line in checked.sheet.lines]
    has_scorepad = any(isinstance(each, tree.Scorepad) for each in top)
    has_secrets = any(isinstance(each, tree.Teams) and each.is_secret for each in top) or any(
        isinstance(each, tree.Value) and each.is_secret and _rules_out_sharing(owner, each)
        for owner, _, each in declarations(checked.sheet)
    )
    shared = ["scorepad"] if has_scorepad or not has_secrets else []
    if not has_secrets and _can_be_typed_in(checked):
        shared.append("real")
    has_flow = any(not isinstance(each, tree.Declaration) for each in top)
    is_dealt = has_flow and any(not isinstance(each, tree.Value) for each in declared)
    return ("digital", *shared) if is_dealt else (*shared, "digital")


def _rules_out_sharing(owner: str, secret: tree.Value) -> bool:
    """A secret note, like the table's secret flag, is most often only a working value."""
    return secret.shape == "counter" or (secret.shape == "flag" and owner != "table")


def _needs_a_pad(checked: Checked) -> bool:
    top = [line.sentence for line in checked.sheet.lines]
    has_cards = any(isinstance(each, tree.Place) for _, _, each in declarations(checked.sheet))
    has_flow = any(not isinstance(each, tree.Declaration) for each in top)
    return (has_cards or not has_flow) and not any(isinstance(each, tree.Scorepad) for each in top)


def _can_be_typed_in(checked: Checked) -> bool:
    """It has chance, no hidden hands, and never needs to know a card that stays face down."""
    places = {k: s for _, k, s in declarations(checked.sheet) if isinstance(s, tree.Place)}
    face_down = {key for key, p in places.items() if p.shape == "pile" and not p.is_face_up}
    sentences = list(_played(checked))
    for each in sentences:
        if isinstance(each, tree.Draw | tree.Deal) and _key_of(each.place) in face_down:
            return False
        if isinstance(each, tree.Ask | tree.Pick) and mentions(each.question.source, face_down):
            return False
    has_chance = any(isinstance(each, tree.Roll | tree.Pick | tree.Shuffle) for each in sentences)
    has_chance |= any(place.refill for place in places.values())
    has_chance |= any(isinstance(line.sentence, tree.Die) for line in checked.sheet.lines)
    return has_chance and all(each.shape != "hand" or each.is_face_up for each in places.values())


def _played(checked: Checked) -> Iterator[tree.Sentence]:
    for routine in checked.routines.values():
        yield from (line.sentence for line in every_line(routine.lines))


def _key_of(place: Formula) -> str:
    name = place.name if isinstance(place, Possession) else place
    return name.key if isinstance(name, Name) else ""
