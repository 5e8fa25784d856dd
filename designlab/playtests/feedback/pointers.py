"""Answers that point at a rules section or a card."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from designlab.designs.binning import outside_bin
from designlab.designs.models import Version
from designlab.designs.rules.placeholders import fill_parameters
from designlab.designs.rules.sections import keyed_sections
from designlab.designs.versions.history import lineage
from designlab.playtests.models import Answer

NAME_CHARACTERS = 200
# The questions whose answers tell of trouble.
TROUBLES = frozenset(
    [
        "frustration",
        "blocked_wish",
        "rules_clarity",
        "setup_ok",
        "rule_lookups",
        "rules_gap",
        "misplayed",
        "unclear_rule",
    ]
)


class Pointer(NamedTuple):
    """A rules section or a card of one version. The names are those of an answer's fields."""

    pointer_version_id: int | None = None
    section_key: str = ""
    card_key: str = ""
    pointer_name: str = ""


class Targets:
    """What can be pointed at in one version, under the names that a tester picks from."""

    def __init__(self, version: Version | None) -> None:
        self.version = version

    @cached_property
    def by_label(self) -> dict[str, Pointer]:
        if not self.version:
            return {}
        content, pk = self.version.content, self.version.pk
        sections = [
            Pointer(pk, key, "", _name(fill_parameters(section.title, content.parameters)))
            for key, section in keyed_sections(content).items()
        ]
        cards = [
            Pointer(pk, "", card.key, _name(card.name))
            for card_list in content.card_lists
            for card in card_list.cards
            if card.name.strip()
        ]
        labelled, seen = {}, Counter[str]()
        for pointer in (*sections, *cards):
            label = f"{'Card' if pointer.card_key else 'Rules'}: {pointer.pointer_name}"
            seen[label] += 1
            labelled[f"{label} ({seen[label]})" if seen[label] > 1 else label] = pointer
        return labelled

    def named(self, typed: str) -> Pointer | None:
        """A bare name will do. Words that name nothing are kept as they are."""
        if not (typed := " ".join(typed.split())):
            return None
        if typed in self.by_label:
            return self.by_label[typed]
        for label, pointer in self.by_label.items():
            if typed.casefold() in (label.casefold(), pointer.pointer_name.casefold()):
                return pointer
        return Pointer(pointer_name=_name(typed))

    def label_of(self, section_key: str, card_key: str = "") -> str:
        keys = (section_key, card_key)
        return next((label for label, one in self.by_label.items() if one[1:3] == keys), "")


def repoint(answers: QuerySet[Answer], version: Version | None) -> None:
    """For answers that turn out to be about another version. What it lacks stays as a name."""
    there = {(one.section_key, one.card_key): one for one in Targets(version).by_label.values()}
    pointing = list(answers.exclude(section_key="", card_key=""))
    for answer in pointing:
        found = there.get((answer.section_key, answer.card_key))
        answer.pointer_version_id = found.pointer_version_id if found else None
    Answer.objects.bulk_update(pointing, ["pointer_version"])


class Remarks(NamedTuple):
    """The answers that point at one section or card, newest first."""

    name: str
    answers: list[Answer]
    # How many testers had trouble with it in the version being read, and in those before.
    stuck: int
    stuck_earlier: int


def remarks_on(version: Version) -> tuple[dict[str, Remarks], dict[str, Remarks]]:
    """By section key, and by card key. Those made on its ancestors count while the key lasts."""
    pointing = Answer.objects.filter(
        outside_bin(Answer), pointer_version__game=version.game_id
    ).select_related("pointer_version", "response__tester", "response__seat", "response__playtest")
    found: dict[tuple[str, str], list[Answer]] = {}
    for answer in pointing.order_by("-id"):
        found.setdefault((answer.section_key, answer.card_key), []).append(answer)
    sections: dict[str, Remarks] = {}
    cards: dict[str, Remarks] = {}
    if not found:
        return sections, cards
    line = {each.pk for each in lineage(version)}
    for _, section_key, card_key, name in Targets(version).by_label.values():
        answers = [
            a for a in found.get((section_key, card_key), ()) if a.pointer_version_id in line
        ]
        stuck = {(a.response_id, a.pointer_version_id) for a in answers if a.question in TROUBLES}
        now = sum(version_id == version.pk for _, version_id in stuck)
        if answers:
            remarks = Remarks(name, answers, now, len(stuck) - now)
            (cards if card_key else sections)[card_key or section_key] = remarks
    return sections, cards


def _name(text: str) -> str:
    return " ".join(text.split())[:NAME_CHARACTERS].rstrip()
