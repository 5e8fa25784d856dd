"""One section, card or parameter, or the sheet, followed from version to version."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.diff import CardListDiff, Diff, diff_content
from designlab.designs.models import Version, VersionContent
from designlab.designs.rules.sections import keyed_sections
from designlab.designs.versions.never_entered import was_never_entered
from designlab.designs.versions.putting_back import with_taken

# Each kind of item, and the part of a version's content that holds it.
KINDS = {"section": "rules", "card": "cards", "parameter": "parameters", "sheet": "referee"}


class ItemDiff(NamedTuple):
    kind: str
    key: str
    diff: Diff


class Step(NamedTuple):
    version: Version
    title: str
    event: str
    diff: Diff
    # A content with nothing but the item, as this version has it.
    item: Content


def differences(diff: Diff) -> Iterator[ItemDiff]:
    """The diff in pieces that can each be taken alone."""
    for section in diff.rules:
        if section.state != "same" or section.renamed:
            yield ItemDiff("section", section.key, Diff(rules=(section,)))
    for cards in diff.cards:
        for key, piece in _by_card(cards):
            yield ItemDiff("card", key, Diff(cards=(piece,)))
    for parameter in diff.parameters:
        yield ItemDiff("parameter", parameter.name, Diff(parameters=(parameter,)))
    # Whole, because its lines depend on each other.
    if diff.sheet:
        yield ItemDiff("sheet", "sheet", Diff(sheet=diff.sheet))


def _by_card(cards: CardListDiff) -> Iterator[tuple[str, CardListDiff]]:
    bare = replace(cards, added=(), removed=(), changed=(), reordered=False)
    bare = replace(bare, added_columns=(), removed_columns=(), renamed_columns=())
    yield from ((change.after.key, replace(bare, changed=(change,))) for change in cards.changed)
    yield from ((card.key, replace(bare, added=(card,))) for card in cards.added)
    yield from ((card.key, replace(bare, removed=(card,))) for card in cards.removed)


def history_of(kind: str, key: str, in_order: Sequence[Version]) -> list[Step]:
    """Each version that added, changed or removed it, oldest first."""
    stored = VersionContent.objects.in_bulk([version.pk for version in in_order])
    # What each version holds of the item; for one whose part was never entered, its parent's.
    held: dict[int | None, Content] = {}
    # Those up to which its part was never entered, so that nobody knows if they had the item.
    unknown: set[int | None] = set()
    steps = []
    for version in in_order:
        version.stored_content = stored[version.pk]
        is_known = not was_never_entered(version, KINDS[kind])
        if not is_known and (version.parent_id is None or version.parent_id in unknown):
            unknown.add(version.pk)
        before = held.get(version.parent_id, Content())
        after = held[version.pk] = _only(version.content, kind, key) if is_known else before
        if before != after and (pieces := list(differences(diff_content(before, after)))):
            event = "Added" if before == Content() else "Changed"
            event = "Removed" if after == Content() else event
            event = "First entered" if version.parent_id in unknown else event
            title = _title(after) or _title(before)
            steps.append(Step(version, title, event, pieces[0].diff, after))
    return steps


def can_put_back(step: Step, kind: str, key: str, into: Content) -> bool:
    """Not if it is there already, word for word."""
    if step.item == Content():
        return False
    # The key may differ, where the item was deleted and then typed or imported again.
    source = step.version.content if kind == "section" else step.item
    return with_taken(into, source, kind, key) != into


def _only(content: Content, kind: str, key: str) -> Content:
    if kind == "parameter":
        return Content(parameters=tuple(each for each in content.parameters if each.name == key))
    if kind == "sheet":
        return Content(sheet=content.sheet if key == kind else "")
    if kind == "section":
        section = keyed_sections(content).get(key)
        return Content(rules=section.text, section_keys=(key,)) if section else Content()
    for card_list in content.card_lists:
        if cards := tuple(card for card in card_list.cards if card.key == key):
            return Content(card_lists=(replace(card_list, cards=cards),))
    return Content()


def _title(item: Content) -> str:
    titles = [
        *(section.title for section in keyed_sections(item).values()),
        *(card.name for card_list in item.card_lists for card in card_list.cards),
        *(parameter.label or parameter.name for parameter in item.parameters),
    ]
    return titles[0] if titles else "The sheet" if item.sheet else ""
