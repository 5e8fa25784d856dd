"""Finding words in everything that one person may read."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q, QuerySet, TextField, Value
from django.db.models.functions import Cast

from designlab.accounts.models import User
from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.groups.members import places_of
from designlab.groups.review_lists import search_reviews
from designlab.journal.models import Note, Problem
from designlab.library.models import Outline, Passage
from designlab.library.passages import words_of
from designlab.library.registry import REGISTRY, Declaration, Search
from designlab.library.trigrams import INDEXED, may_have, narrows
from designlab.playtests.models import Answer, Playtest

MOST_WORDS = 8
MOST_OF_A_KIND = 20
EVERY_FIELD = (Search.TEAM, Search.READERS)
PUBLIC_FIELDS = (Search.READERS,)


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
    # Once, since nearly every query needs them.
    notebooks = scope.notebooks.in_bulk()
    versions = Version.objects.filter(
        Q(game__in=[*notebooks]) | Q(game__in=scope.published, is_draft=False)
    ).select_related("game")
    whole = Game.objects.filter(pk__in=[*notebooks])
    only_published = scope.published.exclude(pk__in=[*notebooks])
    found = {
        "game": [
            Hit(game.title, _besides(game.title, _said("game", game, by)), None, game)
            for games, by in [(whole, EVERY_FIELD), (only_published, PUBLIC_FIELDS)]
            for game in _having("game", games, words, by)
        ],
        "group": _in_groups(scope.user, words),
        **_in_content(versions, words),
        "version": [
            Hit(str(v), words_of(_besides(v.label, _said("version", v, PUBLIC_FIELDS))), v.game, v)
            for v in _having("version", versions, words, PUBLIC_FIELDS)
        ],
        **_in_notebooks(notebooks, scope.user, words),
        "review": [
            Hit(str(review), text, None, review)
            for review, text in (search_reviews(scope.user, words) if scope.user else ())
        ],
    }
    return {kind: hits[: MOST_OF_A_KIND + 1] for kind, hits in found.items() if hits}


def _in_groups(user: User | None, words: Sequence[str]) -> list[Hit]:
    groups = [place.group for place in places_of(user)] if user else []
    return [Hit(g.name, g.about, None, g) for g in groups if _has(f"{g.name} {g.about}", words)]


def _in_notebooks(
    games: dict[int, Game], user: User | None, words: Sequence[str]
) -> dict[str, list[Hit]]:
    in_scope = Q(game__in=[*games])
    unfiled = Q(game=None, author=user) if user else Q(pk__in=[])
    answers = Answer.objects.filter(outside_bin(Answer), response__game__in=[*games])
    readable: dict[str, QuerySet[Any]] = {
        "problem": Problem.objects.filter(in_scope),
        "note": Note.objects.filter(in_scope | unfiled),
        "playtest": Playtest.objects.filter(in_scope).select_related("version"),
        "answer": answers.select_related("response__tester"),
    }
    found = {kind: _having(kind, rows, words, EVERY_FIELD) for kind, rows in readable.items()}
    # A row whose own words show why it was found needs no excerpt from its parts.
    unexplained = {
        kind: [row for row in rows if not _has(_own_words(kind, row), words)]
        for kind, rows in found.items()
    }
    in_parts = _said_in_parts(unexplained, words)

    def hit(kind: str, row: Any) -> Hit:
        said = _said(kind, row, EVERY_FIELD) + in_parts.get((kind, row.pk), [])
        shown = row.response if kind == "answer" else row
        shown.game = games.get(shown.game_id)
        return Hit(str(shown), _besides(getattr(row, "title", ""), said), shown.game, shown)

    return {kind: [hit(kind, row) for row in rows] for kind, rows in found.items()}


def _in_content(versions: QuerySet[Version], words: Sequence[str]) -> dict[str, list[Hit]]:
    """Each section or card once, in the newest version where it has the words."""
    having = Passage.objects.filter(game__in=versions.values("game"))
    for word in map(str.casefold, words):
        having = having.filter(may_have(Passage, word), words__contains=word)
    waiting = {row[0]: row[1:] for row in having.values_list("pk", "kind", "game", "key")}
    outlines = Outline.objects.filter(pk__in=versions.values("pk")).order_by("-pk")
    newest: dict[str, dict[tuple[int, str], tuple[int, int]]] = {
        kind: {} for kind, _, _ in waiting.values()
    }
    for version, ids in outlines.values_list("pk", "document").iterator(20) if waiting else ():
        for pk in filter(waiting.__contains__, msgspec.json.decode(ids)):
            kind, game, key = waiting.pop(pk)
            if len(newest[kind]) <= MOST_OF_A_KIND:
                newest[kind].setdefault((game, key), (pk, version))
        if not waiting or all(len(found) > MOST_OF_A_KIND for found in newest.values()):
            break
    shown = dict(place for found in newest.values() for place in found.values())
    passages = Passage.objects.defer("words").in_bulk(shown)
    by_id = versions.in_bulk(set(shown.values()))
    hits: dict[str, list[Hit]] = {kind: [] for kind in Passage.Kind.values}
    for pk, version in shown.items():
        # Either may have gone in the meantime.
        if (one := passages.get(pk)) and (row := by_id.get(version)):
            hits[one.kind].append(Hit(one.title, one.text, row.game, row, one.key))
    return hits


def _having(
    kind: str, rows: QuerySet[Any], words: Sequence[str], by: Sequence[Search]
) -> list[Any]:
    """The newest rows with every word, in themselves or in their parts."""
    own, parts = _sources(kind, by)
    having = rows
    for word in words:
        in_own = _in_fields(own, [word], by)
        in_parts = [_parts(each, [word], by).order_by().values(each.found_at) for each in parts]
        having = having.filter(reduce(or_, (Q(pk__in=ids) for ids in in_parts), in_own))
        if narrows(own.model, word):
            # Neither database would use its index for one side of that OR.
            indexed = own.model._base_manager.filter(may_have(own.model, word) or in_own)
            ids = indexed.order_by().values("pk").union(*in_parts, all=True)
            having = having.filter(pk__in=ids)
    newest = having.order_by("-pk")[: MOST_OF_A_KIND + 1]
    if own.model._meta.db_table in INDEXED and not any(narrows(own.model, w) for w in words):
        # Nearly every row may have so short a word, and ids sort faster than whole rows.
        newest = rows.filter(pk__in=list(newest.values_list("pk", flat=True))).order_by("-pk")
    return list(newest)


@cache
def _sources(kind: str, by: Sequence[Search]) -> tuple[Declaration, list[Declaration]]:
    """A result's own fields, and those of its parts, such as a problem's attempts."""
    sources = [each for each in REGISTRY if each.found_as == kind and each.searched(*by)]
    (own,) = (each for each in sources if each.found_at == "pk")
    return own, [each for each in sources if each is not own]


def _said(kind: str, row: Any, by: Sequence[Search]) -> list[str]:
    own, _ = _sources(kind, by)
    return [_as_shown(own, name, getattr(row, name)) for name in own.searched(*by)]


def _own_words(kind: str, row: Any) -> str:
    return _besides(getattr(row, "title", ""), _said(kind, row, EVERY_FIELD))


def _said_in_parts(
    found: dict[str, list[Any]], words: Sequence[str]
) -> dict[tuple[str, int], list[str]]:
    """By a result's kind and id: the texts of those of its parts that have a word. One query."""
    queries = [
        _parts(each, words, EVERY_FIELD)
        .filter(**{f"{each.found_at}__in": [row.pk for row in rows]})
        .annotate(source=Value(REGISTRY.index(each)), field=Value(name))
        .order_by()
        .values_list("source", "pk", "field", each.found_at, Cast(name, TextField()))
        for kind, rows in found.items()
        if rows
        for each in _sources(kind, EVERY_FIELD)[1]
        for name in each.searched(*EVERY_FIELD)
    ]
    said: dict[tuple[str, int], list[str]] = {}
    matches = queries[0].union(*queries[1:], all=True) if queries else ()
    for source, _, name, pk, text in sorted(matches, key=lambda match: match[:2]):
        each = REGISTRY[source]
        said.setdefault((each.found_as, pk), []).append(_as_shown(each, name, text))
    return said


def _as_shown(declared: Declaration, name: str, value: str) -> str:
    return str(dict(declared.model._meta.get_field(name).flatchoices).get(value, value))


def _parts(declared: Declaration, words: Sequence[str], by: Sequence[Search]) -> QuerySet[Any]:
    rows: QuerySet[Any] = declared.model._default_manager.filter(declared.found_where)
    # What only its result would hide needs no check of its own.
    if declared.binned_with != declared.found_at:
        rows = rows.filter(outside_bin(declared.model))
    return rows.filter(_in_fields(declared, words, by))


def _in_fields(declared: Declaration, words: Sequence[str], by: Sequence[Search]) -> Q:
    """Any of the words, in any searched field."""
    fields = [declared.model._meta.get_field(name) for name in declared.searched(*by)]
    return reduce(or_, (_in_field(field, word) for field in fields for word in words))


def _in_field(field: Any, word: str) -> Q:
    if field.choices:
        chosen = [value for value, label in field.flatchoices if _has(label, [word])]
        return Q(**{f"{field.name}__in": chosen})
    # SQLite's LIKE ignores the case of ASCII letters only.
    if all(letter.isascii() or letter.lower() == letter.upper() for letter in word):
        return Q(**{f"{field.name}__icontains": word})
    return Q(**{f"{field.name}__iregex": re.escape(word)})


def _besides(title: str, texts: Iterable[str]) -> str:
    return _joined(text for text in texts if text != title)


def _has(text: str, words: Sequence[str]) -> bool:
    folded = text.casefold()
    return all(word.casefold() in folded for word in words)


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))
