"""A game's cover: a picture that its team uploaded, or else its cards and colours."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

import msgspec
from django.db import transaction
from django.db.models import F
from PIL import Image

from designlab.accounts.models import User
from designlab.designs.attachments import add_picture, file_path
from designlab.designs.models import Attachment, Game, Version, VersionContent
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.history import latest_of
from designlab.pitch.cover_cards import PickedCard
from designlab.pitch.cover_drawing import Cover, CoverCard, inks_of
from designlab.playtests.log.photos import delete_photos
from designlab.printing.guessing import PALETTE
from designlab.printing.models import PrintSetup
from designlab.printing.setup import Setup

# The shorter side of a small copy: twice what the largest cover or its cards take on a screen.
PHOTO_PIXELS, ART_PIXELS = 640, 280


def covers_of(games: Iterable[Game], *, drafts: bool = False) -> dict[int, Cover]:
    """By game id, in three queries. With `drafts`, a draft stands in for cards not published."""
    by_id = {game.pk: game for game in games}
    versions = defaultdict(list)
    rows = Version.objects.filter(game__in=by_id).defer("change_note")
    for version in rows.annotate(hand=F("cover_hand__document")):
        versions[version.game_id].append(version)
    photos, setups = _photos(by_id), _setups(by_id)
    covers = {}
    for pk, game in by_id.items():
        waiting = [version for version in versions[pk] if drafts and version.is_draft]
        waiting.sort(key=lambda draft: draft.edited_at, reverse=True)
        hands = (_decoded(getattr(v, "hand", None)) for v in (latest_of(versions[pk]), *waiting))
        covers[pk] = _cover(game, photos.get(pk), next(filter(None, hands), []), setups.get(pk))
    return covers


def cover_from(game: Game, version: Version | None, lists_left_out: list[str]) -> Cover:
    """With no card but this version's."""
    hand = _decoded(version.cover_hand.document) if version else []
    shown = [one for one in hand if one.list_key not in lists_left_out]
    return _cover(game, _photos([game.pk]).get(game.pk), shown, _setups([game.pk]).get(game.pk))


def uploaded_cover(game: Game) -> Attachment | None:
    return game.attachments.filter(is_cover=True).exclude(width=None).order_by("pk").last()


def set_cover(game: Game, data: bytes, name: str, uploader: User) -> None:
    # Redrawing takes seconds, so it is done before the transaction that others would wait for.
    picture = add_picture(game, data, name, uploader)
    with transaction.atomic():
        remove_cover(game)
        picture.is_cover = True
        picture.save(update_fields=["is_cover"])


@transaction.atomic
def remove_cover(game: Game) -> None:
    """A picture that the rules or cards show too stays, since a game keeps one row for both."""
    lock_history(game)
    covers, contents = game.attachments.filter(is_cover=True), VersionContent.objects
    delete_photos(
        cover
        for cover in covers
        if not contents.filter(version__game=game, document__contains=cover.key).exists()
    )
    covers.update(is_cover=False)


@lru_cache(maxsize=64)
def small_copy(key: str, pixels: int) -> bytes:
    """A JPEG. The stored picture can be megabytes, and a shelf shows dozens."""
    with Image.open(file_path(key)) as image:
        scale = min(1, pixels / min(image.size))
        image.thumbnail((max(1, image.width * scale), max(1, image.height * scale)))
        flat, output = Image.new("RGBA", image.size, "white"), BytesIO()
        flat.alpha_composite(image.convert("RGBA"))
    flat.convert("RGB").save(output, "JPEG", quality=85)
    return output.getvalue()


def _cover(game: Game, photo: str | None, hand: list[PickedCard], setup: Setup | None) -> Cover:
    if photo:
        return Cover(game.title, photo)
    cards = []
    for list_key, card, colour, art in map(msgspec.structs.astuple, hand):
        look = setup.looks.get(list_key) if setup else None
        chosen = look and look.colours.get(look.category(card))
        # Every game's first list starts in one colour, which would tell no two covers apart.
        guessed = inks_of(game.title).mid if colour == PALETTE[0] else colour
        cards.append(CoverCard(card.name, chosen or guessed, art))
    return Cover(game.title, cards=tuple(cards))


def _decoded(hand: str | None) -> list[PickedCard]:
    return msgspec.json.decode(hand or "[]", type=list[PickedCard])


def _photos(game_ids: Iterable[int]) -> dict[int, str]:
    uploaded = Attachment.objects.filter(game__in=game_ids, is_cover=True).exclude(width=None)
    return dict(uploaded.order_by("pk").values_list("game", "key"))


def _setups(game_ids: Iterable[int]) -> dict[int, Setup]:
    stored = PrintSetup.objects.filter(game__in=game_ids).values_list("game", "document")
    return {pk: msgspec.json.decode(document, type=Setup) for pk, document in stored}
