"""A group's members: their names, roles and leaving."""

from collections import defaultdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.groups import roles
from designlab.groups.groups import replace_link
from designlab.groups.members import members_of, rename_member
from designlab.groups.shelf import designers_in, shelf_of
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.groups.forms import MemberNameForm


@login_required
@require_safe
def members(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    group, games = me.group, defaultdict(list)
    designers = designers_in(group)
    for entry in shelf_of(group):
        for designer in designers.get(entry.game_id, ()):
            games[designer.pk].append(entry)
    everyone = sorted(members_of(group).select_related("user"), key=lambda m: not m.is_organiser)
    former = group.everyone.exclude(left_at=None).order_by("-left_at") if me.is_organiser else []
    context = {"group": group, "members": [(m, games[m.pk]) for m in everyone], "former": former}
    return render(request, "groups/members.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def member(request: HttpRequest, group_id: int, member_id: int) -> HttpResponse:
    member = access.member_to_change(request, group_id, member_id)
    form = MemberNameForm(posted(request), initial={"name": member.name})
    if form.is_valid():
        with refusals_on(form):
            rename_member(member, form.cleaned_data["name"])
            messages.success(request, "Saved.")
            return redirect("group_members", group_id)
    makes_accounts = access.link_makes_accounts(member.group)
    context = {
        "group": member.group,
        "member": member,
        "form": form,
        "link_is_risky": member.group.is_link_open and makes_accounts,
        "may_make_accounts": access.may_make_accounts(request),
    }
    return render(request, "groups/member.html", context)


@login_required
@require_POST
def set_role(request: HttpRequest, group_id: int, member_id: int) -> HttpResponse:
    member = access.member_to_change(request, group_id, member_id, organiser=True)
    roles.set_organiser(member, "organiser" in request.POST)
    role = "an organiser" if member.is_organiser else "a member, and no longer an organiser"
    messages.success(request, f"{member} is now {role}.")
    return redirect("group_members", group_id)


@login_required
@require_POST
def remove(request: HttpRequest, group_id: int, member_id: int) -> HttpResponse:
    member = access.member_to_change(request, group_id, member_id, organiser=True)
    outcome = f"{member} has been removed, and keeps their own games and reviews."
    with transaction.atomic():
        roles.leave_group(member, is_removed=True)
        if "replace" in request.POST and member.group.is_link_open:
            replace_link(member.group, access.signed_in(request))
            outcome += " The group has a new join link."
    messages.success(request, outcome)
    is_me = member.user_id == request.user.pk
    return redirect("groups") if is_me else redirect("group_members", group_id)


@login_required
@require_POST
def let_back_in(request: HttpRequest, group_id: int, member_id: int) -> HttpResponse:
    member = access.member_to_change(request, group_id, member_id, organiser=True)
    roles.let_back_in(member)
    messages.success(request, f"{member} can join again, through the group's link.")
    return redirect("group_members", group_id)


@login_required
@require_POST
def leave(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, or_archived=True)
    roles.leave_group(me)
    messages.success(request, f"You have left {me.group}. Your games and reviews are still yours.")
    return redirect("groups")
