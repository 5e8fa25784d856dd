"""A problem told in the order of its game's versions: what was seen, what changed, what came."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from designlab.designs.diff import Diff
from designlab.designs.models import Game, Version
from designlab.designs.rules.sections import keyed_sections
from designlab.designs.versions.history import versions_of
from designlab.designs.versions.publishing import changes_in
from designlab.journal.evidence import evidence_in, version_of
from designlab.journal.models import Attempt, Evidence, Problem
from designlab.journal.problems import attempts_in, verdicts_due


class Chapter(NamedTuple):
    """One version's part in a story: its attempt comes first, then what was seen in it."""

    version: Version | None
    attempt: Attempt | None
    evidence: list[Evidence]
    verdict_is_due: bool


class Story(NamedTuple):
    problem: Problem
    chapters: list[Chapter]


def stories_of(game: Game, problems: Sequence[Problem]) -> list[Story]:
    versions = {version.pk: version for version in versions_of(game, drafts=True)}
    due = set(verdicts_due(game))
    attempts = {(a.problem_id, a.version_id): a for a in attempts_in(game)}
    seen: dict[tuple[int, int | None], list[Evidence]] = defaultdict(list)
    for each in evidence_in(game).filter(problem__in=problems).select_related("problem"):
        places = (getattr(version_of(each.source), "pk", None), each.problem.version_id)
        seen[each.problem_id, next((pk for pk in places if pk in versions), None)].append(each)

    def chapters(problem: Problem) -> list[Chapter]:
        told = []
        for pk in [None, *versions]:
            attempt = attempts.get((problem.pk, pk or 0))
            evidence = sorted(seen.get((problem.pk, pk), ()), key=lambda each: each.pk)
            if attempt or evidence or (pk and pk == problem.version_id):
                told.append(Chapter(versions.get(pk or 0), attempt, evidence, attempt in due))
        return told

    return [Story(problem, chapters(problem)) for problem in problems]


def change_about(problem: Problem, version: Version) -> Diff:
    """What the version did to the section or card that the problem concerns."""
    if not problem.section_key and not problem.card_key:
        return Diff()
    diff, key = changes_in(version), problem.card_key
    lists = (
        structs.replace(
            cards,
            added=tuple(card for card in cards.added if card.key == key),
            removed=tuple(card for card in cards.removed if card.key == key),
            changed=tuple(c for c in cards.changed if key in (c.before.key, c.after.key)),
        )
        for cards in diff.cards
    )
    return Diff(
        rules=tuple(section for section in diff.rules if section.key == problem.section_key),
        cards=tuple(cards for cards in lists if cards.added or cards.removed or cards.changed),
    )


class Part(NamedTuple):
    kind: str
    key: str
    name: str


def parts_of(version: Version) -> list[Part]:
    content = version.content
    return [
        *(Part("section", key, section.title) for key, section in keyed_sections(content).items()),
        *(Part("card", c.key, c.name) for cards in content.card_lists for c in cards.cards),
    ]


def part_concerned(problem: Problem) -> Part | None:
    """Under its name in the newest version that has it."""
    key = problem.section_key or problem.card_key
    holders = problem.game.versions.filter(stored_content__document__contains=f'"{key}"')
    holder = holders.order_by("-pk").first() if key else None
    return next((part for part in parts_of(holder) if part.key == key), None) if holder else None
