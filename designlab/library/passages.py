"""Each distinct section, card and sheet of a game, kept once for search in all its versions."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec
from django.db import connection, transaction

from designlab.designs.content import Card, Content
from designlab.designs.models import Game, VersionContent
from designlab.designs.rules.markdown import block_tokens, plain_text
from designlab.designs.rules.placeholders import fill_card, fill_parameters
from designlab.designs.rules.sections import Section, keyed_sections
from designlab.designs.versions.drafts import lock_history
from designlab.library.models import Outline, Passage


def index_saved_content(instance: VersionContent, **signal: Any) -> None:
    _index(instance.version.game_id, instance.pk, instance.read())


def forget_deleted_content(instance: Outline, **signal: Any) -> None:
    # The game itself may have gone by now.
    if game := Game.with_binned.filter(pk=instance.game_id).only("pk").first():
        lock_history(game)
        _delete_unused(game.pk, _ids(instance.document))


def index_older_content(**signal: Any) -> None:
    """After an upgrade or a restore. A migration can delete outlines to have them made again."""
    if Outline._meta.db_table in connection.introspection.table_names():
        waiting = VersionContent.objects.filter(outline=None).order_by("pk")
        for game_id, pk in list(waiting.values_list("version__game", "pk")):
            _index(game_id, pk, VersionContent.objects.get(pk=pk).read())


def words_of(markdown: str) -> str:
    """Without the marks of lists and tables either."""
    blocks = (token.content for token in block_tokens(markdown) if token.content)
    return " ".join(map(plain_text, blocks))


@transaction.atomic
def _index(game_id: int, version_id: int, content: Content) -> None:
    lock_history(Game(pk=game_id))
    makers = dict(_passages_in(content))
    ids = dict(Passage.objects.filter(game=game_id).values_list("digest", "pk"))
    new = [make(game_id=game_id, digest=each) for each, make in makers.items() if each not in ids]
    ids |= {passage.digest: passage.pk for passage in Passage.objects.bulk_create(new, 100)}
    before = Outline.objects.filter(pk=version_id).first()
    document = msgspec.json.encode([ids[each] for each in makers]).decode()
    Outline(pk=version_id, game_id=game_id, document=document).save(force_insert=not before)
    if before:
        _delete_unused(game_id, _ids(before.document) - _ids(document))


def _delete_unused(game_id: int, ids: set[int]) -> None:
    outlines = Outline.objects.filter(game=game_id).order_by("-pk")
    for document in outlines.values_list("document", flat=True) if ids else ():
        ids.difference_update(msgspec.json.decode(document))
        if not ids:
            return
    Passage.objects.filter(pk__in=ids).delete()


def _ids(document: str) -> set[int]:
    return msgspec.json.decode(document, type=set[int])


def _passages_in(content: Content) -> Iterator[tuple[str, Callable[..., Passage]]]:
    """Each one's digest and how to make it, since only a new one is worth parsing."""
    for key, section in keyed_sections(content).items():
        body = fill_parameters(section.body, content.parameters)
        yield _digest(key, section, body), partial(_of_section, key, section, body)
    for card in (card for each in content.card_lists for card in each.cards):
        shown = fill_card(card, content.parameters)
        digest = _digest(card.key, card.name, card.cells, shown.name, shown.cells)
        yield digest, partial(_of_card, card, shown)
    if sheet := content.sheet:
        kind = Passage.Kind.SHEET
        yield _digest(sheet), partial(_passage, "The sheet", sheet, sheet, kind=kind, key=kind)


def _of_section(key: str, section: Section, body: str, **fields: Any) -> Passage:
    text = words_of(body)
    # As shown and as typed: a phrase may run across formatting marks, or include them.
    words = f"{section.heading} {text}\n{section.text}"
    return _passage(section.title, text, words, kind=Passage.Kind.SECTION, key=key, **fields)


def _of_card(card: Card, shown: Card, **fields: Any) -> Passage:
    text = " · ".join(filter(None, shown.cells.values()))
    words = " · ".join(filter(None, [card.name, *card.cells.values()]))
    return _passage(shown.name, text, words, kind=Passage.Kind.CARD, key=card.key, **fields)


def _passage(title: str, text: str, words: str, **fields: Any) -> Passage:
    # A version's JSON can hold a NUL, and PostgreSQL's text cannot.
    title, text, words = (each.replace("\0", " ") for each in (title, text, words))
    return Passage(title=title, text=text, words=words.casefold(), **fields)


def _digest(*parts: object) -> str:
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:32]
