"""A group's one link: showing it, and coming in through it."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from designlab.accounts.models import User
from designlab.accounts.sign_up import new_account, store_account
from designlab.errors import Refusal
from designlab.groups import groups
from designlab.groups.members import members_of, usual_name
from designlab.groups.models import Group
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.groups.forms import GroupJoinForm, NewcomerForm

CHANGES = {
    "open": (groups.open_link, "The link is open."),
    "close": (groups.close_link, "The link is closed. Those who have joined stay."),
    "replace": (groups.replace_link, "This is the new link. The old one no longer works."),
}


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def link(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    if request.method == "POST":
        if request.POST.get("do") not in CHANGES:
            raise Refusal("Choose whether to open, close or replace the link.")
        change, outcome = CHANGES[request.POST["do"]]
        change(group, access.signed_in(request))
        messages.success(request, outcome)
        return redirect("group_link", group.pk)
    context = {
        "group": group,
        "members": members_of(group).order_by("-joined_at"),
        "makes_accounts": access.link_makes_accounts(group),
        "may_make_accounts": access.may_make_accounts(request),
    }
    part = "#arrivals" if request.headers.get("HX-Target") == "arrivals" else ""
    return render(request, f"groups/link.html{part}", context)


@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    group = access.group_to_join(token)
    if not group:
        return _ended(request)
    place = group.everyone.filter(user=request.user.pk or 0).first()
    is_in = place and not place.left_at
    makes_accounts = access.link_makes_accounts(group)
    may_sponsor = group.is_link_open and access.is_site_host(request) and not makes_accounts
    if is_in and not may_sponsor:
        return redirect(group)
    if not group.is_link_open:
        return _ended(request, is_closed=True)
    form = _form_for(request, makes_accounts, place.name if place else "")
    if form and form.is_valid() and _join(request, group, token, form):
        messages.success(request, f"Welcome to {group}.")
        return redirect(group)
    context = {
        "group": group,
        "token": token,
        "form": form,
        "is_in": is_in,
        "was_removed": place and place.was_removed,
        "may_sponsor": may_sponsor,
        "organisers": members_of(group).filter(is_organiser=True),
    }
    return render(request, "groups/join.html", context)


@login_required
@require_POST
def sponsor(request: HttpRequest, token: str) -> HttpResponse:
    access.require_site_host(request, to="let a link create accounts")
    if not (group := access.group_to_join(token)):
        return _ended(request)
    groups.sponsor_link(group, token, access.signed_in(request))
    messages.success(request, f"The link of {group} now creates accounts, until it is replaced.")
    return redirect("join_group", token)


def _form_for(request: HttpRequest, makes_accounts: bool, old_name: str) -> GroupJoinForm | None:
    if isinstance(request.user, User):
        name = old_name or usual_name(request.user)
        return GroupJoinForm(posted(request), initial={"name": name})
    return NewcomerForm(posted(request)) if makes_accounts else None


def _join(request: HttpRequest, group: Group, token: str, form: GroupJoinForm) -> bool:
    typed, is_new = form.cleaned_data, isinstance(form, NewcomerForm)
    # Hashing a password is slow, and in the transaction a whole class would queue behind it.
    user = new_account(typed["username"], typed["password"]) if is_new else None
    with refusals_on(form):
        if user:
            store_account(user)
        groups.join_group(group, token, user or access.signed_in(request), typed["name"])
        if user and not access.link_makes_accounts(group):
            raise Refusal("This link no longer creates accounts. Ask an organiser.")
    if user and not form.errors:
        auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return not form.errors


def _ended(request: HttpRequest, *, is_closed: bool = False) -> HttpResponse:
    return render(request, "groups/join_ended.html", {"is_closed": is_closed}, status=404)
