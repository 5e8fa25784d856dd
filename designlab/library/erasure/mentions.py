"""Every place where other people's words may name a tester."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from designlab.accounts.models import User
from designlab.designs.models import Attachment, Game, Version
from designlab.journal.models import Attempt, Evidence, Note, Problem
from designlab.library.erasure.names import ERASED, Names
from designlab.playtests.models import Answer, FeedbackLink, Patch, Playtest, Seat
from designlab.tables.models import Moment, Table
from designlab.tables.typed_words import Typed, reword


class Place(NamedTuple):
    title: str
    model: Any
    # The path from a row to its game.
    game: str
    # Separated by spaces.
    fields: str


PLACES = (
    Place("A playtest", Playtest, "game", "notes ending"),
    Place("A seat", Seat, "playtest__game", "team role"),
    Place("Someone's answer", Answer, "response__game", "text"),
    Place("A moment at a table", Moment, "playtest__game", "text"),
    Place("Why a table was ended", Table, "playtest__game", "end_reason"),
    Place("A change made in play", Patch, "playtest__game", "after reason"),
    Place("A blind test's link", FeedbackLink, "game", "label"),
    Place("A note", Note, "game", "title text reason tags"),
    Place("A problem", Problem, "game", "title text"),
    Place("A problem's evidence", Evidence, "problem__game", "remark"),
    Place("An attempt at a problem", Attempt, "problem__game", "change result"),
    Place("A change note", Version, "game", "change_note"),
    Place("A file's name or credit", Attachment, "game", "name credit"),
    Place("About the game", Game, "pk", "pitch credit goals inspired_by next_step"),
)


class Mention(NamedTuple):
    key: str
    title: str
    excerpt: list[tuple[str, str]]
    is_sure: bool
    erase: Callable[[], None]


def mentions_in_rows(
    names: Names, games: QuerySet[Game], user: User, going: dict[type, QuerySet]
) -> Iterator[Mention]:
    """In the bin too, and in this user's unfiled notes. `going` are rows that will be deleted."""
    for place in PLACES:
        reach = Q(**{f"{place.game}__in": games})
        if place.model is Note:
            reach |= Q(game=None, author=user)
        rows = place.model._base_manager.filter(reach).exclude(pk__in=going.get(place.model, ()))
        fields = place.fields.split()
        for pk, *texts in rows.order_by("pk").values_list("pk", *fields).iterator():
            for field, text in zip(fields, texts, strict=True):
                if names.found_in(text):
                    erase = partial(_erase_from_row, names, place.model, pk, field)
                    key = f"{place.model.__name__}.{pk}.{field}"
                    yield Mention(
                        key, place.title, names.excerpt(text), names.are_surely_in(text), erase
                    )


def mentions_in_logs(names: Names, typed: list[Typed]) -> Iterator[Mention]:
    for one in typed:
        if names.found_in(one.text):
            yield Mention(
                f"Entry.{one.playtest_id}.{one.entry}",
                "Typed at a table",
                names.excerpt(one.text),
                names.are_surely_in(one.text),
                partial(reword, one, names.erased_from(one.text)),
            )


def reports_in(played: QuerySet[Playtest]) -> Iterator[Mention]:
    """A blind test's group writes its own notes, so they may be this tester's words."""
    logged = played.filter(feedback_links__blind_test__isnull=False).exclude(notes="")
    for pk, notes in logged.values_list("pk", "notes").distinct():
        yield Mention(
            f"Report.{pk}",
            "Their group's notes on a blind test",
            [("", Truncator(notes).chars(300))],
            True,
            partial(_erase_notes, pk),
        )


def _erase_notes(playtest_id: int) -> None:
    Playtest.with_binned.filter(pk=playtest_id).update(notes=ERASED)


def versions_naming(names: Names, games: QuerySet[Game]) -> list[Version]:
    versions = Version.with_binned.filter(game__in=games).select_related("game", "stored_content")
    return [version for version in versions if names.are_surely_in(_words_of(version))]


def _words_of(version: Version) -> str:
    cards = (card for each in version.content.card_lists for card in each.cards)
    cells = (text for card in cards for text in (card.name, *card.cells.values()))
    return "\n".join((version.content.rules, *cells))


def _erase_from_row(names: Names, model: Any, pk: int, field: str) -> None:
    rows = model._base_manager.filter(pk=pk)
    if not (row := rows.select_for_update().first()):
        return
    text = names.erased_from(getattr(row, field))[: model._meta.get_field(field).max_length]
    rows.update(**{field: text})
    if model is Seat:
        _correct(row.playtest_id, f"{field} {row.number}", text)
    elif field == "ending":
        _correct(pk, field, text)


def _correct(playtest_id: int, fact: str, text: str) -> None:
    """A result is also kept as the facts that it was combined from."""
    playtest = Playtest.with_binned.select_for_update().get(pk=playtest_id)
    for facts in (playtest.table_result, playtest.corrections):
        if fact in facts:
            facts[fact] = text
    playtest.save(update_fields=["table_result", "corrections"])
