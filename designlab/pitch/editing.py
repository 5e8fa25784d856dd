"""Changing a pitch page, its quotes and its link."""

from django.db import transaction

from designlab import limits
from designlab.accounts.tokens import new_token
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import lock_history
from designlab.designs.versions.history import latest_version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.pitch.models import PitchPage
from designlab.pitch.quotes import picked, quotable

CHOICES = (
    *("version", "description", "contact", "other_components"),
    *("lists_left_out", "offers_rules", "offers_cards"),
)


def pitch_page_of(game: Game) -> PitchPage:
    """Until one is saved, an unsaved one that offers the latest version."""
    page = PitchPage.objects.filter(game=game).select_related("version").first()
    page = page or PitchPage(version=latest_version(game), offers_rules=True, offers_cards=True)
    page.game = game
    return page


@transaction.atomic
def save_pitch_page(game: Game, *, with_link: bool = False, **choices: object) -> PitchPage:
    """`choices` are among `CHOICES`. A link that it has already stays as it is."""
    lock_history(game)
    page = pitch_page_of(game)
    for name, value in choices.items():
        setattr(page, name, value)
    if page.version:
        page.version.refresh_from_db()
        if page.version.game_id != game.pk or page.version.is_draft:
            raise Refusal(f"Choose a published version of {game}.", field="version")
    if with_link:
        page.token = page.token or new_token()
    if page.token and page.version:
        freeze(page.version, Version.Seal.SHARED)
    page.save()
    return page


def end_pitch_link(game: Game) -> None:
    with transaction.atomic():
        lock_history(game)
        PitchPage.objects.filter(game=game).update(token="")


@transaction.atomic
def add_quote(game: Game, answer_id: int) -> None:
    lock_history(game)
    if not quotable(game).filter(pk=answer_id).exists():
        raise Refusal("That answer has been changed or deleted meanwhile.")
    if picked(game).exclude(pk=answer_id).count() >= limits.PITCH_QUOTES:
        raise Refusal(f"A pitch has room for {limits.PITCH_QUOTES} quotes. Remove one first.")
    page = pitch_page_of(game)
    page.save()
    page.quotes.add(answer_id)
    # Those that the bin hides give up their places, or restoring them could overfill the page.
    if page.quotes.count() > limits.PITCH_QUOTES:
        page.quotes.set(list(picked(game)))


def remove_quote(game: Game, answer_id: int) -> None:
    PitchPage.quotes.through.objects.filter(pitchpage__game=game, answer=answer_id).delete()
