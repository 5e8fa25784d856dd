"""Who may see and do what. Every view asks here first, and strangers get 404."""

from enum import IntEnum
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.accounts.models import User
from designlab.designs.binning import outside_bin
from designlab.designs.games import games_of
from designlab.designs.lookup import find_binned_version, find_version
from designlab.designs.models import (
    Attachment,
    Binnable,
    Game,
    Membership,
    Role,
    TeamInvitation,
    Version,
    VersionContent,
)
from designlab.designs.versions.history import latest_version, newest_draft, versions_of
from designlab.errors import Refusal
from designlab.journal.models import Attempt, Evidence, Note, Problem
from designlab.library import bin
from designlab.library.search import Scope
from designlab.playtests.feedback.link_subjects import Occasion, why_closed
from designlab.playtests.models import FeedbackLink, Playtest, Questionnaire, Seat, Tester
from designlab.playtests.testers.register import testers_of
from designlab.printing.models import PrintJob
from designlab.tables.models import SeatLink, Table
from designlab.tables.seating import link_of, seats_at

SHARE_TOKENS = "share_tokens"
SEAT_TOKENS = "seat_tokens"
SEATS_REMEMBERED = 60

Item = TypeVar("Item", bound=Binnable)
Part = TypeVar("Part", Attempt, Evidence)


class Level(IntEnum):
    NONE = 0
    # Published versions only: what a public or link-shared game shows.
    READER = 1
    # Drafts, notes, playtests and responses too: what a sample shows to everyone.
    VIEWER = 2
    EDITOR = 3
    OWNER = 4


LEVEL_OF_ROLE: dict[str, Level] = {
    Role.VIEWER: Level.VIEWER,
    Role.EDITOR: Level.EDITOR,
    Role.OWNER: Level.OWNER,
}


class Permissions(NamedTuple):
    """What a visitor may do with one game."""

    view_notebook: bool
    edit: bool
    manage: bool

    @classmethod
    def at(cls, level: Level) -> "Permissions":
        return cls(level >= Level.VIEWER, level >= Level.EDITOR, level >= Level.OWNER)


def game_for(request: HttpRequest, slug: str, need: Level, *, or_binned: bool = False) -> Game:
    """Only its team finds one in the bin, or is told why a post to it did nothing."""
    game = get_object_or_404(Game.with_binned, slug=slug)
    if game.binned_at and (role := _role(game, request.user.pk or 0)):
        if or_binned and LEVEL_OF_ROLE[role] >= need:
            return game
        if request.method == "POST":
            raise PermissionDenied(f"{game} is in the bin. An owner can restore it from there.")
    require(request, game, need)
    return game


def membership_for(game: Game, membership_id: int) -> Membership | None:
    """None for one that has been removed."""
    membership = Membership.objects.select_related("user").filter(pk=membership_id).first()
    if membership and membership.game_id != game.pk:
        raise Http404
    return membership


def example_to_remove(request: HttpRequest, slug: str) -> Game:
    game = get_object_or_404(Game, slug=slug, is_sample=True, is_example=True)
    require_site_host(request, to="remove the example data")
    return game


def game_to_play(request: HttpRequest, slug: str) -> Game:
    """Anyone may start a table of a sample, because they play their own copy."""
    game = game_for(request, slug, Level.VIEWER)
    if not game.is_sample:
        require(request, game, Level.EDITOR)
    return game


def is_site_host(request: HttpRequest) -> bool:
    return request.user.is_staff


def require_site_host(request: HttpRequest, *, to: str) -> None:
    if not is_site_host(request):
        raise PermissionDenied(f"Only this site's host can {to}.")


def may_sign_up_uninvited() -> bool:
    """The host's account comes from the first-start link, even on a site that is open to all."""
    return settings.OPEN_SIGN_UP and User.objects.exists()


def may_see_link(request: HttpRequest, invitation: TeamInvitation) -> bool:
    """Of a game's owners, only its inviter, where that is known."""
    return invitation.inviter_id in (None, request.user.pk)


def require(request: HttpRequest, game: Game, need: Level) -> None:
    level = level_of(request, game)
    if level < need and level <= Level.READER:
        raise Http404
    if level < need:
        if game.is_sample:
            raise PermissionDenied("Samples are read-only. Copy this one to change it.")
        raise PermissionDenied(f"Only {need.name.lower()}s of this game can do that.")
    vars(request)["_page_level"] = level


def level_of(request: HttpRequest, game: Game) -> Level:
    known: dict[int, Level] = vars(request).setdefault("_levels", {})
    if game.pk not in known:
        known[game.pk] = _work_out_level(request, game)
    return known[game.pk]


def _role(game: Game, user_id: int) -> str | None:
    return Membership.objects.filter(game=game, user=user_id).values_list("role", flat=True).first()


def _work_out_level(request: HttpRequest, game: Game) -> Level:
    if game.binned_at:
        return Level.NONE
    if game.is_sample:
        return Level.VIEWER
    user = request.user
    if user.is_authenticated and (role := _role(game, user.pk)):
        return LEVEL_OF_ROLE[role]
    has_link = game.share_token in request.session.get(SHARE_TOKENS, ())
    if game.visibility == Game.Visibility.PUBLIC or (
        game.visibility == Game.Visibility.LINK and has_link
    ):
        return Level.READER
    return Level.NONE


def can(request: HttpRequest, game: Game) -> Permissions:
    return Permissions.at(level_of(request, game))


def is_on_team(request: HttpRequest, game: Game) -> bool:
    """Everyone may view a sample, so viewing does not make a team."""
    return can(request, game).view_notebook and not game.is_sample


def permissions(request: HttpRequest) -> dict[str, object]:
    """Gives templates `can`, for the game that the view asked about, and `is_site_host`."""
    return {
        "can": Permissions.at(vars(request).get("_page_level", Level.NONE)),
        # Only a template that asks pays for loading the user.
        "is_site_host": lambda: is_site_host(request),
    }


def signed_in(request: HttpRequest) -> User:
    """For views under `login_required`."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def open_share_link(request: HttpRequest, token: str) -> Game:
    shared = Game.objects.exclude(visibility=Game.Visibility.PRIVATE)
    game = get_object_or_404(shared, share_token=token)
    request.session[SHARE_TOKENS] = sorted({token, *request.session.get(SHARE_TOKENS, ())})
    return game


def version_for(request: HttpRequest, game: Game, ref: str, *, or_binned: bool = False) -> Version:
    """Only an editor finds one in the bin, or is told why a post to it did nothing."""
    version = find_version(game, ref)
    may_look = or_binned or request.method == "POST"
    if not version and may_look and level_of(request, game) >= Level.EDITOR:
        version = find_binned_version(game, ref)
        if version and not or_binned:
            raise Refusal(f"{version.name_in_list} is in the bin. Restore it, then try again.")
    if not version or (version.is_draft and level_of(request, game) < Level.VIEWER):
        raise Http404
    return version


def versions_for(request: HttpRequest, game: Game) -> list[Version]:
    return versions_of(game, drafts=level_of(request, game) >= Level.VIEWER)


def default_version(request: HttpRequest, game: Game) -> Version | None:
    """What the Rules and Cards tabs open: the team's draft, or else the latest version."""
    draft = newest_draft(game) if level_of(request, game) >= Level.VIEWER else None
    return draft or latest_version(game)


def playtest_for(request: HttpRequest, slug: str, playtest_id: int, need: Level) -> Playtest:
    game = game_for(request, slug, max(need, Level.VIEWER))
    playtests = Playtest.with_binned.filter(game=game).select_related("version")
    playtest = get_object_or_404(playtests, pk=playtest_id)
    playtest.game = game
    return _unless_binned(request, playtest, need)


def tester_for(request: HttpRequest, slug: str, tester_id: int, need: Level) -> tuple[Game, Tester]:
    """A team sees only those of its owner's testers who took part in this game."""
    game = game_for(request, slug, max(need, Level.VIEWER))
    return game, get_object_or_404(testers_of(game), pk=tester_id)


def problem_for(
    request: HttpRequest, slug: str, problem_id: int, need: Level, *, or_binned: bool = False
) -> Problem:
    game = game_for(request, slug, max(need, Level.VIEWER))
    problem = get_object_or_404(Problem.with_binned, game=game, pk=problem_id)
    problem.game = game
    return problem if or_binned else _unless_binned(request, problem, need)


def part_of(problem: Problem, model: type[Part], part_id: int) -> Part | None:
    """None for one that has been removed."""
    part = model.objects.filter(pk=part_id).first()
    if part and part.problem_id != problem.pk:
        raise Http404
    return part


def note_for(request: HttpRequest, note_id: int, need: Level, *, or_binned: bool = False) -> Note:
    """An unfiled note is its author's alone."""
    note = get_object_or_404(Note.with_binned, pk=note_id)
    if note.game:
        require(request, note.game, max(need, Level.VIEWER))
    elif note.author != signed_in(request):
        raise Http404
    return note if or_binned else _unless_binned(request, note, need)


def _unless_binned(request: HttpRequest, item: Item, need: Level) -> Item:
    """An editor is told why a post to it did nothing."""
    if not item.binned_at:
        return item
    if request.method == "POST" and need >= Level.EDITOR:
        raise Refusal(f"That {item._meta.verbose_name} is in the bin. Restore it, then try again.")
    raise Http404


def feedback_link_for(token: str) -> FeedbackLink:
    """One that takes no answers is still found, so that its page can say why."""
    links = FeedbackLink.objects.filter(outside_bin(Game, "game"))
    related = ("game", "playtest__version", "seat", "version")
    return get_object_or_404(links.select_related(*related), token=token)


def blind_test_for(token: str, *, or_closed: bool = False) -> tuple[FeedbackLink, Version]:
    """The link, and the one version that it lets its holder read until it is closed."""
    link = feedback_link_for(token)
    if not link.version:
        raise Http404
    if (link.closed_at or link.version.binned_at) and not or_closed:
        raise PermissionDenied("The designer has closed this test. Thank you for playing.")
    return link, link.version


def may_see_names(request: HttpRequest, occasion: Occasion) -> bool:
    """A version's headings and card names are for those who played it, or may read it.

    Other links are handed to the players of one version. The game's code moves on to versions
    that its holder has never seen.
    """
    link, playtest, version, _ = occasion
    if not version:
        return False
    if level_of(request, link.game) >= Level.READER:
        return True
    if link.kind != link.Kind.GAME:
        return not why_closed(link, playtest)
    return SeatLink.objects.filter(
        token__in=request.session.get(SEAT_TOKENS, ()),
        is_claimed=True,
        table__playtest__version=version,
        table__started_at__isnull=False,
    ).exists()


def may_change_form(request: HttpRequest, form: Questionnaire) -> bool:
    """Team-mates may use and copy a form. Only its author changes it."""
    return form.account_id == request.user.pk


def questionnaire_for(
    request: HttpRequest, form_id: int, *, or_binned: bool = False
) -> Questionnaire:
    form = get_object_or_404(Questionnaire.with_binned if or_binned else Questionnaire, pk=form_id)
    if not may_change_form(request, form):
        raise Http404
    return form


def search_scope(request: HttpRequest) -> Scope:
    user = request.user if isinstance(request.user, User) else None
    mine = Q(pk__in=games_of(user)) if user else Q(pk__in=[])
    linked = Q(
        visibility=Game.Visibility.LINK, share_token__in=request.session.get(SHARE_TOKENS, ())
    )
    return Scope(
        notebooks=Game.objects.filter(mine | Q(is_sample=True)),
        published=Game.objects.filter(linked | Q(visibility=Game.Visibility.PUBLIC)),
        user=user,
    )


def print_job_for(request: HttpRequest, slug: str, token: str) -> PrintJob:
    """Outside the team, only one that is made from published versions."""
    game = game_for(request, slug, Level.READER)
    job = get_object_or_404(PrintJob, outside_bin(PrintJob), token=token, version__game=game)
    has_draft = job.version.is_draft or (job.since and job.since.is_draft)
    if has_draft and level_of(request, game) < Level.VIEWER:
        raise Http404
    return job


def print_job_by_token(token: str) -> PrintJob:
    jobs = PrintJob.objects.filter(outside_bin(PrintJob, across_games=True))
    return get_object_or_404(jobs, token=token, state=PrintJob.State.DONE)


def binned_item_for(request: HttpRequest, kind: str, item_id: int) -> Binnable | None:
    """Someone else may have just restored it, or deleted it for good, which gives None."""
    if kind not in bin.kinds():
        raise Http404
    model = bin.kinds()[kind]
    item = bin.within_reach(model, signed_in(request)).filter(pk=item_id).first()
    if not item and model.with_binned.filter(pk=item_id).exists():
        raise Http404
    return item


def table_for(request: HttpRequest, slug: str, playtest_id: int, need: Level) -> Table:
    playtest = playtest_for(request, slug, playtest_id, need)
    table = get_object_or_404(Table, playtest=playtest)
    table.playtest = playtest
    return table


def is_host(request: HttpRequest, table: Table) -> bool:
    return level_of(request, table.playtest.game) >= Level.EDITOR


def table_with_code(code: str) -> Table | None:
    return _tables().select_related("playtest__game").filter(code=code).first()


def seat_link_for(token: str, *, or_unclaimed: bool = False) -> SeatLink:
    links = SeatLink.objects.select_related(
        "seat", "table__playtest__game", "table__playtest__version"
    ).filter(table__playtest__binned_at=None, table__playtest__game__binned_at=None)
    return get_object_or_404(links if or_unclaimed else links.filter(is_claimed=True), token=token)


def remember_seat(request: HttpRequest, link: SeatLink) -> None:
    tokens = [*request.session.get(SEAT_TOKENS, ()), link.token]
    request.session[SEAT_TOKENS] = tokens[-SEATS_REMEMBERED:]


def remembered_seats(request: HttpRequest, table: Table) -> list[SeatLink]:
    """A device that is passed round has several."""
    return remembered_among(request, seats_at(table))


def remembered_among(request: HttpRequest, seats: list[Seat]) -> list[SeatLink]:
    tokens = request.session.get(SEAT_TOKENS, ())
    links = (link for link in map(link_of, seats) if link and link.token in tokens)
    return sorted(links, key=lambda link: link.pk)


def remembered_seat(request: HttpRequest, table: Table) -> SeatLink | None:
    return next(iter(remembered_seats(request, table)), None)


def table_to_show(token: str) -> Table:
    """For the shared screen, which shows only what is public."""
    tables = _tables().select_related("playtest__game", "playtest__version")
    return get_object_or_404(tables, stream_token=token)


def _tables() -> QuerySet[Table]:
    return Table.objects.filter(outside_bin(Playtest, "playtest", across_games=True))


def attachment_for(request: HttpRequest, game: Game, key: str) -> Attachment:
    """Outside the team, only a file that a published version shows."""
    if level_of(request, game) < Level.VIEWER:
        published = game.versions.filter(is_draft=False)
        if not VersionContent.objects.filter(
            version__in=published, document__contains=key
        ).exists():
            raise Http404
    return _attachment(game, key)


def attachment_shown_by(version: Version, key: str) -> Attachment:
    """For the holder of a seat or feedback link, who may read this one version."""
    if key not in version.stored_content.document:
        raise Http404
    return _attachment(version.game, key)


def _attachment(game: Game, key: str) -> Attachment:
    if attachment := game.attachments.filter(key=key).first():
        return attachment
    raise Http404
