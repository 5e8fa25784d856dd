"""Other people's words that name a tester."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import JSONField, Q, QuerySet
from django.utils.text import Truncator

from designlab.accounts.models import User
from designlab.designs.models import Game, Version
from designlab.groups.logged_plays import erase_notes_of, notes_shown
from designlab.groups.models import ShelfPlay
from designlab.library.registry import REGISTRY, Declaration, Erase
from designlab.playtests.models import Playtest
from designlab.playtests.testers.erased_names import ERASED
from designlab.playtests.testers.names import Names
from designlab.tables.typed_words import Typed, reword

# Members of stored JSON whose strings the code reads, and nobody types.
_CODES = frozenset(["key", "kind", "state"])


class Mention(NamedTuple):
    """One text, in however many places it is stored."""

    # It follows from the text, so it means the same in a backup.
    key: str
    title: str
    excerpt: list[tuple[str, str]]
    is_sure: bool
    erase: Callable[[], None]


class _Place(NamedTuple):
    title: str
    longest: int | None
    store: Callable[[str], None]


def mentions_of(
    names: Names,
    games: QuerySet[Game],
    user: User | None,
    going: dict[type, QuerySet],
    typed: Iterable[Typed],
) -> Iterator[Mention]:
    """In the bin too, and in what this user has not filed. `going` rows will be deleted."""
    is_named = cache(lambda text: bool(names.found_in(text)))
    places = defaultdict(list)
    for declared, field, pk, text in stored_texts(games, user, going):
        if is_named(text):
            store = partial(_store, declared, field, pk, text)
            longest = declared.model._meta.get_field(field).max_length
            places[text].append(_Place(declared.title, longest, store))
    for one in typed:
        if is_named(one.text):
            places[one.text].append(_Place("Typed at a table", None, partial(reword, one)))
    for text, found in places.items():
        yield Mention(
            _key(text),
            " · ".join(dict.fromkeys(place.title for place in found)),
            names.excerpt(text),
            names.are_surely_in(text),
            partial(_store_everywhere, found, names.erased_from(text)),
        )


def stored_texts(
    games: QuerySet[Game], user: User | None, going: dict[type, QuerySet]
) -> Iterator[tuple[Declaration, str, Any, str]]:
    """Each text from which a name is erased, after its model, its field and its row's id."""
    strings_in_document = cache(lambda document: _strings(json.loads(document)))
    for declared in REGISTRY:
        for field in declared.erased(Erase.NAME, Erase.NAME_IN_JSON):
            use = declared.fields[field]
            rows = declared.model._base_manager.filter(
                _reach(declared, games, user), use.erase_where
            )
            rows = rows.exclude(pk__in=going.get(declared.model, ())).order_by("pk")
            for pk, value in rows.values_list("pk", field).iterator():
                if not value:
                    continue
                if use.erase is Erase.NAME:
                    strings = [value]
                else:
                    strings = (strings_in_document if isinstance(value, str) else _strings)(value)
                yield from ((declared, field, pk, text) for text in strings)


def reports_in(played: QuerySet[Playtest]) -> Iterator[Mention]:
    """A blind test's group writes its own notes, so they may be this tester's words."""
    from_a_pack = Q(source=Playtest.Source.IMPORTED, kind=Playtest.Kind.BLIND)
    by_the_group = Q(feedback_links__blind_test__isnull=False) | from_a_pack
    logged = played.filter(by_the_group).exclude(notes="")
    for pk, notes in logged.values_list("pk", "notes").distinct():
        yield Mention(
            f"report-{_key(notes)}",
            "Their group's notes on a blind test",
            [("", Truncator(notes).chars(300))],
            True,
            partial(_erase_notes, pk),
        )


def shelf_notes_in(played: QuerySet[Playtest], names: Names) -> Iterator[Mention]:
    """What a group's member wrote on a play that this tester sat at, or logged."""
    for play in ShelfPlay.objects.filter(playtest__in=played).order_by("pk"):
        if (notes := notes_shown(play)) and notes != ERASED:
            yield Mention(
                f"shelf-{_key(notes)}",
                f"Notes logged by {play.member_name}",
                [("", Truncator(notes).chars(300))],
                names.are_surely_in(play.member_name),
                partial(erase_notes_of, play),
            )


def versions_naming(names: Names, games: QuerySet[Game]) -> list[Version]:
    versions = Version.with_binned.filter(game__in=games).select_related("game", "stored_content")
    return [version for version in versions if names.are_surely_in(_words_of(version))]


def _key(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def _reach(declared: Declaration, games: QuerySet[Game], user: User | None) -> Q:
    reach = Q(**{f"{declared.game}__in": games}) if declared.game else Q(pk__in=[])
    if declared.account and user:
        reach |= Q(**{declared.account: user}, **({declared.game: None} if declared.game else {}))
    return reach


def _erase_notes(playtest_id: int) -> None:
    Playtest.with_binned.filter(pk=playtest_id).update(notes=ERASED)


def _words_of(version: Version) -> str:
    cards = (card for each in version.content.card_lists for card in each.cards)
    cells = (text for card in cards for text in (card.name, *card.cells.values()))
    return "\n".join((version.label, version.content.rules, version.content.sheet, *cells))


def _store_everywhere(places: list[_Place], text: str) -> None:
    """Cut alike in each, because one may be copied from another later."""
    longest = min((place.longest for place in places if place.longest), default=None)
    for place in places:
        place.store(text[:longest])


def _store(declared: Declaration, name: str, pk: Any, old: str, new: str) -> None:
    rows, field = declared.model._base_manager.filter(pk=pk), declared.model._meta.get_field(name)
    stored = rows.select_for_update().values_list(name, flat=True).first()
    if isinstance(field, JSONField):
        rows.update(**{name: _swapped(stored, old, new)})
    elif stored and declared.fields[name].erase is Erase.NAME_IN_JSON:
        document = _swapped(json.loads(stored), old, new)
        rows.update(**{name: json.dumps(document, ensure_ascii=False, separators=(",", ":"))})
    elif stored == old:
        _store_apart(rows, name, new, field.max_length)


def _store_apart(rows: QuerySet, name: str, text: str, longest: int | None) -> None:
    """Two tags that differed only by a tester's name must still differ."""
    for number in count(1):
        suffix = f" {number}" if number > 1 else ""
        try:
            with transaction.atomic():
                rows.update(**{name: text[: longest and longest - len(suffix)] + suffix})
            return
        except IntegrityError as error:
            if "unique" not in str(error).lower():
                raise


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict):
        value = [member for name, member in value.items() if name not in _CODES]
    if isinstance(value, list):
        return [text for member in value for text in _strings(member)]
    return [value] if isinstance(value, str) else []


def _swapped(value: Any, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {k: v if k in _CODES else _swapped(v, old, new) for k, v in value.items()}
    if isinstance(value, list):
        return [_swapped(member, old, new) for member in value]
    return new if value == old else value
