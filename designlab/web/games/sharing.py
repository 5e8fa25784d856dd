from contextlib import suppress

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.accounts.sign_up import create_account
from designlab.designs import team
from designlab.designs.models import Game, Role, TeamInvitation
from designlab.designs.other_readers import other_ways_into
from designlab.errors import Refusal
from designlab.groups.shelf import take_off_ownerless
from designlab.web import access
from designlab.web.access import Level
from designlab.web.accounts.forms import SignUpForm
from designlab.web.forms import posted, refusals_on
from designlab.web.games.forms import MemberForm, RoleForm, VisibilityForm
from designlab.web.versions.turns import in_turn


@require_http_methods(["GET", "POST"])
def sharing(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    with in_turn(request, game):
        game.refresh_from_db()
        form = VisibilityForm(posted(request), initial={"visibility": game.visibility})
        if form.is_valid():
            team.set_visibility(game, form.cleaned_data["visibility"])
            readers = game.get_visibility_display()
            if game.visibility == Game.Visibility.PRIVATE and other_ways_into(game):
                readers += ", and the groups on whose shelves it is,"
            messages.success(request, f"Saved. {readers} can read the published versions.")
            return redirect("sharing", slug)
    return _sharing_page(request, game, form)


def _sharing_page(
    request: HttpRequest, game: Game, form: VisibilityForm, refused: MemberForm | None = None
) -> HttpResponse:
    members = game.memberships.select_related("user").order_by("id")
    invitations = game.invitations.filter(ending="").select_related("inviter").order_by("id")
    context = {
        "game": game,
        "form": form,
        "roles": Role.choices,
        "member_forms": [
            refused if refused and refused.member == member else MemberForm(None, member)
            for member in members
        ],
        "invitations": [(one, access.may_see_link(request, one)) for one in invitations],
    }
    return render(request, "games/sharing.html", context)


@require_POST
def new_link(request: HttpRequest, slug: str) -> HttpResponse:
    team.replace_share_link(access.game_for(request, slug, Level.OWNER))
    messages.success(request, "The old link no longer works.")
    return redirect("sharing", slug)


@require_safe
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    return redirect(access.open_share_link(request, token))


@require_POST
def invite(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role: viewer, editor or owner.")
    team.invite(game, access.signed_in(request), form.cleaned_data["role"])
    return redirect("sharing", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str, invitation_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    team.withdraw_invitation(get_object_or_404(game.invitations, pk=invitation_id))
    messages.success(request, "That invitation no longer works.")
    return redirect("sharing", slug)


@require_POST
def change_role(request: HttpRequest, slug: str, membership_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    with in_turn(request, game):
        member = access.membership_for(game, membership_id)
        if not member:
            messages.info(request, "They are no longer on the team.")
            return redirect("sharing", slug)
        form, was_owner = MemberForm(request.POST, member), member.role == Role.OWNER
        if "remove" in request.POST:
            team.remove_member(member)
            outcome = f"{member.user} is no longer on the team."
        elif form.is_valid():
            team.set_role(member, form.cleaned_data["role"])
            outcome = f"{member.user} is now {member.role}."
        else:
            readers = VisibilityForm(initial={"visibility": game.visibility})
            return _sharing_page(request, game, readers, form)
        take_off_ownerless(game.shelf_entries.all())
    if was_owner and (not member.pk or member.role != Role.OWNER):
        outcome += " Any invitation whose link they could see no longer works."
    messages.success(request, outcome)
    return redirect("home") if member.user == request.user else redirect("sharing", slug)


@require_http_methods(["GET", "POST"])
def join_team(request: HttpRequest, token: str) -> HttpResponse:
    invitation = TeamInvitation.objects.select_related("game").filter(token=token).first()
    if not invitation or invitation.game.binned_at:
        return _ended(request, "binned" if invitation else "")
    game, form = invitation.game, SignUpForm(posted(request))
    if access.can(request, game).view_notebook:
        unused = "" if invitation.ending else " The invitation is still good for someone else."
        messages.info(request, f"You are on the team of {game}.{unused}")
        return redirect(game)
    if not invitation.ending and request.method == "POST" and _join(request, invitation, form):
        return redirect(game)
    if invitation.ending:
        return _ended(request, invitation.ending)
    return render(request, "games/join.html", {"invitation": invitation, "form": form})


def _join(request: HttpRequest, invitation: TeamInvitation, form: SignUpForm) -> bool:
    if request.user.is_authenticated:
        with suppress(team.InvitationEnded):
            team.accept_invitation(invitation, access.signed_in(request))
            return True
    elif form.is_valid():
        with refusals_on(form):
            user = create_account(form.cleaned_data["username"], form.cleaned_data["password"])
            team.accept_invitation(invitation, user)
            # Last, because a refusal would take back the session that this makes.
            auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
            return True
    return False


def _ended(request: HttpRequest, ending: str) -> HttpResponse:
    return render(request, "games/join_ended.html", {"ending": ending}, status=404)
