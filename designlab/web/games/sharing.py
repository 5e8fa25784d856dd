from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs import team
from designlab.designs.models import Role, TeamInvitation
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.access import Level
from designlab.web.accounts.forms import SignUpForm
from designlab.web.accounts.views import sign_in_as_new
from designlab.web.forms import posted, refusals_on
from designlab.web.games.forms import RoleForm, VisibilityForm


@require_http_methods(["GET", "POST"])
def sharing(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    form = VisibilityForm(posted(request), initial={"visibility": game.visibility})
    if form.is_valid():
        team.set_visibility(game, form.cleaned_data["visibility"])
        messages.success(request, "Saved.")
        return redirect("sharing", slug)
    context = {
        "game": game,
        "form": form,
        "roles": Role.choices,
        "members": game.memberships.select_related("user").order_by("id"),
        "invitations": game.invitations.order_by("id"),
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
    game.invitations.create(role=_chosen_role(request))
    return redirect("sharing", slug)


@require_POST
def withdraw(request: HttpRequest, slug: str, invitation_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    get_object_or_404(game.invitations, pk=invitation_id).delete()
    return redirect("sharing", slug)


@require_POST
def change_role(request: HttpRequest, slug: str, membership_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.OWNER)
    membership = get_object_or_404(game.memberships, pk=membership_id)
    if "remove" in request.POST:
        team.remove_member(membership)
        messages.success(request, f"{membership.user} is no longer on the team.")
    else:
        team.set_role(membership, _chosen_role(request))
        messages.success(request, f"{membership.user} is now {membership.role}.")
    return redirect("home") if membership.user == request.user else redirect("sharing", slug)


def _chosen_role(request: HttpRequest) -> str:
    form = RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose a role: viewer, editor or owner.")
    return str(form.cleaned_data["role"])


@require_http_methods(["GET", "POST"])
def join_team(request: HttpRequest, token: str) -> HttpResponse:
    invitation = get_object_or_404(TeamInvitation, token=token, game__binned_at=None)
    form = SignUpForm(posted(request))
    if request.user.is_authenticated:
        if request.method == "POST":
            team.accept_invitation(invitation, access.signed_in(request))
            return redirect(invitation.game)
    elif form.is_valid():
        with refusals_on(form):
            team.accept_invitation(invitation, sign_in_as_new(request, form, None))
            return redirect(invitation.game)
    return render(request, "games/join.html", {"invitation": invitation, "form": form})
