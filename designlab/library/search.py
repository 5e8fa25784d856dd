"""Finding words in everything that one person may read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import and_, or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from designlab.accounts.models import User
from designlab.designs.content import Card, Content
from designlab.designs.markdown import block_tokens, plain_text
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.placeholders import fill_card, fill_parameters
from designlab.designs.sections import keyed_sections
from designlab.journal.models import Note, Problem
from designlab.playtests.models import Answer, Playtest

MOST_WORDS = 8
MOST_OF_A_KIND = 20
_OTHER_HEADING = re.compile(r"\n(?: *==| *--| +#)")


class Scope(NamedTuple):
    # Games whose whole notebook may be read, and those of which only published versions may.
    notebooks: QuerySet[Game]
    published: QuerySet[Game]
    user: User | None


class Hit(NamedTuple):
    title: str
    text: str
    game: Game | None
    # The row that was found, and for a section or a card its key in that version.
    row: Any
    key: str = ""


def words_in(query: str) -> list[str]:
    """Words in double quotes count as one."""
    found = re.findall(r'["“]([^"“”]+)["”]|([^\s"“”]+)', query)
    return [word for phrase, single in found if (word := phrase.strip() or single)][:MOST_WORDS]


def search(scope: Scope, words: Sequence[str]) -> dict[str, list[Hit]]:
    """Hits by kind, newest first: one more than `MOST_OF_A_KIND` where there are more."""
    if not words:
        return {}
    versions = Version.objects.filter(
        Q(game__in=scope.notebooks) | Q(game__in=scope.published, is_draft=False)
    ).prefetch_related("game")
    sections, cards = _in_content(versions, words)
    found: dict[str, Iterable[Hit]] = {
        "game": _games(scope, words),
        "section": sections,
        "card": cards,
        "version": (
            Hit(str(version), _words_of(version.change_note), version.game, version)
            for version in _having(versions, words, "label", "change_note")
        ),
        **_in_notebooks(scope, words),
    }
    hits = {kind: list(islice(each, MOST_OF_A_KIND + 1)) for kind, each in found.items()}
    return {kind: each for kind, each in hits.items() if each}


def _games(scope: Scope, words: Sequence[str]) -> Iterator[Hit]:
    public = ("title", "pitch", "credit")
    private = ("aliases", "goals", "inspired_by", "next_step")
    others = scope.published.exclude(pk__in=scope.notebooks)
    for games, fields in [(scope.notebooks, public + private), (others, public)]:
        for game in _having(games, words, *fields):
            yield Hit(game.title, _joined(getattr(game, name) for name in fields[1:]), None, game)


def _in_notebooks(scope: Scope, words: Sequence[str]) -> dict[str, Iterable[Hit]]:
    in_scope = Q(game__in=scope.notebooks)
    unfiled = Q(game=None, author=scope.user) if scope.user else Q(pk__in=[])
    notes = Note.objects.filter(in_scope | unfiled).select_related("game")
    problems = Problem.objects.filter(in_scope).select_related("game")
    playtests = Playtest.objects.filter(in_scope).select_related("game", "version")
    answers = Answer.objects.filter(
        response__game__in=scope.notebooks,
        response__binned_at=None,
        response__playtest__binned_at=None,
    ).select_related("response__game", "response__tester", "response__playtest__game")
    return {
        "problem": (
            Hit(problem.title, problem.text, problem.game, problem)
            for problem in _having(problems, words, "title", "text")
        ),
        "note": (
            Hit(str(note), _joined([note.text, note.reason, note.tags]), note.game, note)
            for note in _having(notes, words, "title", "text", "reason", "tags")
        ),
        "playtest": (
            Hit(str(playtest), _joined([playtest.ending, playtest.notes]), playtest.game, playtest)
            for playtest in _having(playtests, words, "notes", "ending", "seats__tester__name")
        ),
        "answer": (
            Hit(str(answer.response), answer.text, answer.response.game, answer.response)
            for answer in _having(answers, words, "text")
        ),
    }


def _in_content(versions: QuerySet[Version], words: Sequence[str]) -> tuple[list[Hit], list[Hit]]:
    """Each section or card once, in the newest version where it has the words."""
    # JSON escapes some characters, so only the rest can narrow down the stored documents.
    pieces = [piece for word in words for piece in re.findall(r"\w+", word)]
    # Apart from their versions: joined to them, the documents would all be copied to be sorted.
    candidates = VersionContent.objects.filter(_every(pieces, ["document"]), pk__in=versions)
    by_id = versions.in_bulk()
    sections: dict[tuple[int, str], Hit] = {}
    cards: dict[tuple[int, str], Hit] = {}
    read: set[object] = set()
    seen: dict[int, dict[str, Card]] = {}
    for stored in candidates.order_by("-pk").iterator(20):
        if not (version := by_id.get(stored.pk)):
            continue
        content, game = stored.read(), version.game
        # From one version to the next, the words seldom move to another section.
        outline = (game.pk, content.section_keys, _places_of(content.rules, list(words), pieces))
        if len(sections) <= MOST_OF_A_KIND and outline not in read:
            read.add(outline)
            for key, section in keyed_sections(content).items() if outline[2] else ():
                if (game.pk, key) not in sections and _has(section.text, pieces):
                    text = _words_of(fill_parameters(section.body, content.parameters))
                    if _has(f"{section.heading} {text}", words) or _has(section.text, words):
                        sections[game.pk, key] = Hit(section.title, text, game, version, key)
        for card in _not_yet_seen(content, seen.setdefault(game.pk, {})):
            if (game.pk, card.key) not in cards and _has(
                _joined([card.name, *card.cells.values()]), words
            ):
                shown = fill_card(card, content.parameters)
                text = _joined(shown.cells.values())
                cards[game.pk, card.key] = Hit(shown.name, text, game, version, card.key)
        if min(len(sections), len(cards)) > MOST_OF_A_KIND:
            break
    return list(sections.values()), list(cards.values())


def _words_of(markdown: str) -> str:
    """Without the marks of lists and tables either."""
    blocks = (token.content for token in block_tokens(markdown) if token.content)
    return " ".join(map(plain_text, blocks))


def _places_of(rules: str, words: Sequence[str], pieces: Sequence[str]) -> tuple[object, ...]:
    """Between which headings each word lies, without parsing. Empty if the rules lack a piece."""
    if not _has(rules, pieces):
        return ()
    # A phrase may run across formatting marks, and only the usual headings are split at.
    if words != pieces or _OTHER_HEADING.search(rules):
        return (rules,)
    parts = rules.casefold().split("\n#")
    return tuple(tuple(word in part for part in parts) for word in map(str.casefold, words))


def _not_yet_seen(content: Content, seen: dict[str, Card]) -> list[Card]:
    """Most cards are the same as in the version that was read before."""
    new = [c for each in content.card_lists for c in each.cards if seen.get(c.key) != c]
    seen.update({card.key: card for card in new})
    return new


def _having(rows: QuerySet[Any], words: Sequence[str], *fields: str) -> QuerySet[Any]:
    found = rows.filter(_every(words, fields))
    # Only a join can repeat a row, and weeding out repeats means reading every match.
    if any("__" in field for field in fields):
        found = found.distinct()
    return found.order_by("-pk")[: MOST_OF_A_KIND + 1]


def _every(words: Sequence[str], fields: Sequence[str]) -> Q:
    def has(field: str, word: str) -> Q:
        # SQLite's LIKE ignores the case of ASCII letters only.
        if word.isascii():
            return Q(**{f"{field}__icontains": word})
        return Q(**{f"{field}__iregex": re.escape(word)})

    return reduce(and_, (reduce(or_, (has(f, word) for f in fields)) for word in words), Q())


def _has(text: str, words: Sequence[str]) -> bool:
    folded = text.casefold()
    return all(word.casefold() in folded for word in words)


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))
