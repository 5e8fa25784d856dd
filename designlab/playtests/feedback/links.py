"""Making, closing and setting up the links through which testers answer."""

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from designlab import limits
from designlab.accounts.tokens import new_token
from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.designs.versions.publishing import freeze
from designlab.errors import Refusal
from designlab.playtests.models import FeedbackLink, Playtest, Seat
from designlab.playtests.models.feedback import DEFAULT_FORM

Kind = FeedbackLink.Kind
BLIND_FORM = "blind-rules-test"


def feedback_link(playtest: Playtest, seat: Seat | None = None) -> FeedbackLink:
    """The playtest's own link or, given a seat, the one that answers as that seat."""
    links = playtest.feedback_links.order_by("-id")
    if seat:
        # After names are swapped, such a link opens the answers of someone who sat elsewhere.
        moved = playtest.responses.filter(link__seat=seat).exclude(seat=seat)
        links = links.exclude(pk__in=moved.values("link"))
    if existing := links.filter(seat=seat).first():
        return existing
    game = playtest.game
    if not seat:
        return links.create(game=game, playtest=playtest, form=usual_form(game))
    own = feedback_link(playtest)
    return links.create(
        game=game, playtest=playtest, seat=seat, form=own.form, closed_at=own.closed_at
    )


def game_link(game: Game) -> FeedbackLink:
    return game.feedback_links.get_or_create(kind=Kind.GAME)[0]


def usual_form(game: Game) -> str:
    """The key of the form that the game's new playtests ask."""
    keys = game.feedback_links.filter(kind=Kind.GAME).values_list("form", flat=True)
    return keys.first() or DEFAULT_FORM


@transaction.atomic
def open_blind_test(version: Version, label: str = "", form: str = BLIND_FORM) -> FeedbackLink:
    """A draft is published first, so that every group reads the same rules."""
    game = version.game
    if game.feedback_links.filter(kind=Kind.BLIND, closed_at=None).count() >= limits.BLIND_TESTS:
        raise Refusal(f"A game has at most {limits.BLIND_TESTS} open blind tests. Close one first.")
    if not version.content.rules.strip():
        raise Refusal(f"{version.name_in_list} has no rules for a group to read.", field="version")
    return game.feedback_links.create(
        kind=Kind.BLIND, version=freeze(version, Version.Seal.SHARED), label=label, form=form
    )


def blind_tests(game: Game) -> QuerySet[FeedbackLink]:
    """Newest first, each with its `play_count`."""
    links = game.feedback_links.filter(outside_bin(FeedbackLink), kind=Kind.BLIND)
    plays = Count("plays", filter=outside_bin(Playtest, "plays__playtest"))
    return links.select_related("version").annotate(play_count=plays).order_by("-id")


def set_link_open(link: FeedbackLink, is_open: bool) -> None:
    """A playtest's seats close and reopen with it, and a blind test's plays with the test."""
    of_its_plays = FeedbackLink.objects.filter(playtest__in=link.plays.values("playtest"))
    links = _with_its_seats(link) | of_its_plays
    links.update(closed_at=None if is_open else timezone.now())


def choose_form(link: FeedbackLink, form: str) -> None:
    """Answers already given stay as they are."""
    _with_its_seats(link).update(form=form)


def replace_token(link: FeedbackLink) -> None:
    """The old address, and every code printed with it, stops working."""
    link.token = new_token()
    link.save(update_fields=["token"])


def _with_its_seats(link: FeedbackLink) -> QuerySet[FeedbackLink]:
    return FeedbackLink.objects.filter(
        Q(playtest=link.playtest) if link.playtest else Q(pk=link.pk)
    )
