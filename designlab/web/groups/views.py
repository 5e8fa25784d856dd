"""One's groups, making one, and its details."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.groups import groups
from designlab.groups.members import usual_name
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.groups.forms import GroupDetailsForm, NewGroupForm


@login_required
@require_safe
def my_groups(request: HttpRequest) -> HttpResponse:
    places = access.signed_in(request).group_places.filter(left_at=None)
    archived = places.exclude(group__archived_at=None).select_related("group")
    return render(request, "groups/list.html", {"archived": archived.order_by("-pk")})


@login_required
@require_http_methods(["GET", "POST"])
def new_group(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    form = NewGroupForm(posted(request), initial={"name": usual_name(user) or user.username})
    if form.is_valid():
        with refusals_on(form):
            group = groups.create_group(user, form.cleaned_data["title"], form.cleaned_data["name"])
            return redirect("group_link", group.pk)
    return render(request, "groups/new.html", {"form": form})


@login_required
@require_http_methods(["GET", "POST"])
def details(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    form = GroupDetailsForm(posted(request), initial={"title": group.name, "about": group.about})
    if form.is_valid():
        with refusals_on(form):
            groups.describe_group(group, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(group)
    return render(request, "groups/details.html", {"group": group, "form": form})


@login_required
@require_POST
def archive(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.member_for(request, group_id, organiser=True, or_archived=True).group
    groups.archive_group(group)
    return redirect(group)


@login_required
@require_POST
def reopen(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.member_for(request, group_id, organiser=True, or_archived=True).group
    groups.reopen_group(group)
    messages.success(request, f"{group} is open to its members again.")
    return redirect(group)
