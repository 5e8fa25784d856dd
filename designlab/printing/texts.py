"""The pages of text: a rulebook, and an upgrade kit's instructions."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from designlab.designs.cards.art import icons_of
from designlab.designs.content import Content, Parameter
from designlab.designs.diff import Diff, ParameterChange, Run, SectionChange, diff_content
from designlab.designs.diff.passages import Passage
from designlab.designs.models import Version
from designlab.designs.rules.markdown import PARSER
from designlab.designs.rules.placeholders import fill_parameters
from designlab.printing.kits import Kit
from designlab.printing.typeset.prose import Node, from_markdown, table, with_icons

_STYLES = {"bold": "strong", "italic": "em", "code": "code", "struck": "s"}
# Shorter rules are quicker to leaf through than to look up.
_WORDS_FOR_CONTENTS = 1_500


class Code(Struct, frozen=True):
    """A QR code that leads to feedback."""

    address: str
    is_local: bool


def name_of(version: Version) -> str:
    return str(version) if version.label else "draft"


def rulebook(version: Version, code: Code | None = None) -> Node:
    content, game = version.content, version.game
    tokens = PARSER.parse(content.rules)
    if len(tokens) > 2 and tokens[0].type == "heading_open":
        repeats_title = tokens[1].content.casefold() == game.title.casefold()
        tokens = tokens[3:] if repeats_title else tokens
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type == "heading_open":
            token.tag = f"h{levels.index(token.tag) + 1}"
        for child in token.children or ():
            if child.type == "text":
                child.content = fill_parameters(child.content, content.parameters)
    edition = "Draft rules" if version.is_draft else f"Rules of version {version}"
    date = f"{version.date.day} {version.date:%B %Y}" if version.date else ""
    opening = [Node("title", [game.title]), _subtitle(edition, date, game.credit)]
    if levels and len(content.rules.split()) > _WORDS_FOR_CONTENTS:
        opening.append(Node("contents", value=1 if content.rules.count("\n#") > 25 else 2))
    rules = with_icons(from_markdown(tokens), icons_of(content))
    return Node("group", [*opening, rules, *([_invitation(code)] if code else [])])


def _invitation(code: Code) -> Node:
    lines: list[Node | str] = [
        Node("strong", ["How was it?"]),
        "Scan this to tell the designer, and to point at any rule that was unclear.",
        Node("link", [Node("small", [code.address])], code.address),
    ]
    if code.is_local:
        lines.append(Node("small", ["This address is local to one network, and will not last."]))
    return Node("qr", [Node("paragraph", [line]) for line in lines], code.address)


def kit_instructions(kit: Kit, box: Version, version: Version) -> Node:
    added = ", ".join(f"{c.copies}\u00a0×\u00a0{c.name}" for deck in kit.decks for c in deck.wanted)
    pages = Node(
        "group",
        [
            Node("title", ["Upgrade kit"]),
            _subtitle(version.game.title, f"from {name_of(box)} to {name_of(version)}"),
            Node("heading", [f"Cards to pull out ({kit.pulled})"], 1),
            _pulls(kit) if kit.pulls else Node("paragraph", ["None."]),
            Node("heading", [f"Cards to cut out and add ({kit.copies})"], 1),
            Node("paragraph", [Node("small", [added]) if added else "None."]),
            *_rule_changes(_changes_for_players(box, version)),
        ],
    )
    return with_icons(pages, icons_of(version.content))


def _pulls(kit: Kit) -> Node:
    rows: list[list[Node | str]] = [
        [Node("tick"), str(pull.copies), pull.card.name, pull.card.stamp, pull.why, pull.list_name]
        for pull in kit.pulls
    ]
    end = None if len(kit.decks) > 1 or len({pull.list_name for pull in kit.pulls}) > 1 else -1
    header = ["", "Copies", "Card", "Marked", "Why", "List"]
    return table(header[:end], [row[:end] for row in rows])


def _changes_for_players(box: Version, version: Version) -> Diff:
    """As players read them: with parameters' values, and without changes of formatting."""
    diff = diff_content(_as_read(box.content), _as_read(version.content))
    rules = (s for s in diff.rules if s.edits or s.renamed or s.state in ("added", "removed"))
    values = (p for p in diff.parameters if not p.before or not p.after or _differ(p))
    return Diff(rules=tuple(rules), parameters=tuple(values))


def _differ(change: ParameterChange) -> bool:
    return _value(change.before) != _value(change.after)


def _value(parameter: Parameter | None) -> str:
    return (" or ".join(parameter.choices) or parameter.value) if parameter else "—"


def _as_read(content: Content) -> Content:
    rules = fill_parameters(content.rules, content.parameters)
    return replace(content, rules=rules, card_lists=(), art=())


def _subtitle(*parts: str) -> Node:
    return Node("subtitle", ["  ·  ".join(filter(None, parts))])


def _rule_changes(diff: Diff) -> Iterator[Node]:
    if diff:
        yield Node("page")
    yield Node("heading", ["Rule changes"], 1)
    key: list[Node | str] = [Node("added", ["New words"]), " and ", Node("removed", ["old words"])]
    if diff.rules:
        yield Node("paragraph", [*key, " are marked like this."])
    elif not diff:
        yield Node("paragraph", ["None."])
    if diff.parameters:
        rows = [[p.title, _value(p.before), _value(p.after)] for p in diff.parameters]
        yield table(["Parameter", "Was", "Now"], rows)
    for section in diff.rules:
        yield from _section(section)


def _section(section: SectionChange) -> Iterator[Node]:
    is_marked = section.renamed or section.state in ("added", "removed")
    yield Node("heading", _runs(section.title_runs) if is_marked else [section.title], 2)
    shown = (p for p in section.passages if p.changes_wording or p.kind == "header")
    for are_rows, group in groupby(shown, lambda passage: passage.kind in ("header", "row")):
        passages = list(group)
        if not are_rows:
            yield from map(_paragraph, passages)
        elif any(passage.changes_wording for passage in passages):
            rows = [Node("tr", [Node("td", _runs(cell)) for cell in p.cells]) for p in passages]
            yield Node("table", rows)


def _paragraph(passage: Passage) -> Node:
    marker = f"{passage.marker} " if passage.marker else ""
    paragraph = Node("paragraph", [marker, *_runs(passage.cells[0])])
    return Node("indented", [paragraph], min(passage.depth, 6))


def _runs(runs: Iterable[Run]) -> list[Node | str]:
    nodes: list[Node | str] = []
    for run in runs:
        node: Node | str = run.text
        for style in run.style.split():
            node = Node(_STYLES[style], [node])
        nodes.append(node if run.change == "same" else Node(run.change, [node]))
    return nodes
