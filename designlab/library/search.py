"""Finding words in everything that one person may read."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import JSONObject

from designlab.accounts.models import User
from designlab.designs.content import Card, Content
from designlab.designs.markdown import block_tokens, plain_text
from designlab.designs.models import Game, Version, VersionContent
from designlab.designs.placeholders import fill_card, fill_parameters
from designlab.designs.sections import keyed_sections
from designlab.journal.models import Note, Problem
from designlab.library.texts import TEXTS, Search, Texts
from designlab.playtests.models import Answer, Playtest

MOST_WORDS = 8
MOST_OF_A_KIND = 20
EVERY_FIELD = (Search.TEAM, Search.READERS)
PUBLIC_FIELDS = (Search.READERS,)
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
    only_published = scope.published.exclude(pk__in=scope.notebooks)
    found = {
        "game": [
            Hit(game.title, _besides(game.title, _said("game", game, by)), None, game)
            for games, by in [(scope.notebooks, EVERY_FIELD), (only_published, PUBLIC_FIELDS)]
            for game in _having("game", games, words, by)
        ],
        "section": sections,
        "card": cards,
        "version": [
            Hit(str(v), _words_of(_besides(v.label, _said("version", v, PUBLIC_FIELDS))), v.game, v)
            for v in _having("version", versions, words, PUBLIC_FIELDS)
        ],
        **_in_notebooks(scope, words),
    }
    return {kind: hits[: MOST_OF_A_KIND + 1] for kind, hits in found.items() if hits}


def _in_notebooks(scope: Scope, words: Sequence[str]) -> dict[str, list[Hit]]:
    in_scope = Q(game__in=scope.notebooks)
    unfiled = Q(game=None, author=scope.user) if scope.user else Q(pk__in=[])
    readable: dict[str, QuerySet[Any]] = {
        "problem": Problem.objects.filter(in_scope).select_related("game"),
        "note": Note.objects.filter(in_scope | unfiled).select_related("game"),
        "playtest": Playtest.objects.filter(in_scope).select_related("game", "version"),
        "answer": Answer.objects.filter(
            response__game__in=scope.notebooks,
            response__binned_at=None,
            response__playtest__binned_at=None,
        ).select_related("response__game", "response__tester", "response__playtest__game"),
    }
    found = {kind: _having(kind, rows, words, EVERY_FIELD) for kind, rows in readable.items()}
    in_parts = _said_in_parts(found, words)

    def hit(kind: str, row: Any) -> Hit:
        said = _said(kind, row, EVERY_FIELD) + in_parts.get((kind, row.pk), [])
        shown = row.response if kind == "answer" else row
        return Hit(str(shown), _besides(getattr(row, "title", ""), said), shown.game, shown)

    return {kind: [hit(kind, row) for row in rows] for kind, rows in found.items()}


def _in_content(versions: QuerySet[Version], words: Sequence[str]) -> tuple[list[Hit], list[Hit]]:
    """Each section or card once, in the newest version where it has the words."""
    # JSON escapes some characters, so only the rest can narrow down the stored documents.
    pieces = [piece for word in words for piece in re.findall(r"\w+", word)]
    # Apart from their versions: joined to them, the documents would all be copied to be sorted.
    document = VersionContent._meta.get_field("document")
    candidates = VersionContent.objects.filter(
        *(_in_field(document, piece) for piece in pieces), pk__in=versions
    )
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


def _having(
    kind: str, rows: QuerySet[Any], words: Sequence[str], by: Sequence[Search]
) -> list[Any]:
    """The newest rows with every word, in themselves or in their parts."""
    own, parts = _sources(kind, rows.model, by)
    for word in words:
        in_parts = (Q(pk__in=_parts(each, [word], by).values(each.found_at)) for each in parts)
        rows = rows.filter(reduce(or_, in_parts, _in_fields(own, [word], by)))
    return list(rows.order_by("-pk")[: MOST_OF_A_KIND + 1])


def _sources(kind: str, model: Any, by: Sequence[Search]) -> tuple[Texts, list[Texts]]:
    """A result's own fields, and those of its parts, such as a problem's attempts."""
    sources = [each for each in TEXTS if each.found_as == kind and each.searched(*by)]
    (own,) = (each for each in sources if each.model is model)
    return own, [each for each in sources if each is not own]


def _said(kind: str, row: Any, by: Sequence[Search]) -> list[str]:
    own, _ = _sources(kind, type(row), by)
    return [_as_shown(own, name, getattr(row, name)) for name in own.searched(*by)]


def _said_in_parts(
    found: dict[str, list[Any]], words: Sequence[str]
) -> dict[tuple[str, int], list[str]]:
    """By a result's kind and id: the texts of those of its parts that have a word. One query."""
    queries = [
        _parts(each, words, EVERY_FIELD)
        .filter(**{f"{each.found_at}__in": [row.pk for row in rows]})
        .annotate(
            source=Value(TEXTS.index(each)),
            texts=JSONObject(**{name: name for name in each.searched(*EVERY_FIELD)}),
        )
        .order_by()
        .values_list("source", "pk", each.found_at, "texts")
        for kind, rows in found.items()
        if rows
        for each in _sources(kind, type(rows[0]), EVERY_FIELD)[1]
    ]
    said: dict[tuple[str, int], list[str]] = {}
    matches = queries[0].union(*queries[1:], all=True) if queries else ()
    for source, _, pk, texts in sorted(matches, key=lambda match: match[:2]):
        each = TEXTS[source]
        said.setdefault((each.found_as, pk), []).extend(
            _as_shown(each, name, texts[name]) for name in each.searched(*EVERY_FIELD)
        )
    return said


def _as_shown(texts: Texts, name: str, value: str) -> str:
    return str(dict(texts.model._meta.get_field(name).flatchoices).get(value, value))


def _parts(texts: Texts, words: Sequence[str], by: Sequence[Search]) -> QuerySet[Any]:
    rows: QuerySet[Any] = texts.model._default_manager.filter(texts.found_where)
    return rows.filter(_in_fields(texts, words, by))


def _in_fields(texts: Texts, words: Sequence[str], by: Sequence[Search]) -> Q:
    """Any of the words, in any searched field."""
    fields = [texts.model._meta.get_field(name) for name in texts.searched(*by)]
    return reduce(or_, (_in_field(field, word) for field in fields for word in words))


def _in_field(field: Any, word: str) -> Q:
    if field.choices:
        chosen = [value for value, label in field.flatchoices if _has(label, [word])]
        return Q(**{f"{field.name}__in": chosen})
    # SQLite's LIKE ignores the case of ASCII letters only.
    if word.isascii():
        return Q(**{f"{field.name}__icontains": word})
    return Q(**{f"{field.name}__iregex": re.escape(word)})


def _besides(title: str, texts: Iterable[str]) -> str:
    return _joined(text for text in texts if text != title)


def _has(text: str, words: Sequence[str]) -> bool:
    folded = text.casefold()
    return all(word.casefold() in folded for word in words)


def _joined(texts: Iterable[str]) -> str:
    return " · ".join(filter(None, texts))
