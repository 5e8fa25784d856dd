"""A playtest night's page, its screen, and what a table's code opens."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.groups.members import members_of
from designlab.groups.models import Chair, GroupMember, Night
from designlab.groups.nights import attending
from designlab.groups.nights.arranging import live_table_of
from designlab.groups.nights.standing import NightStanding, night_of
from designlab.tables.models import Table
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.nights.forms import WantedTestForm

EARLIER_NIGHTS = 10


@login_required
@require_safe
def night(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    earlier = me.group.nights.exclude(pk__in=Night.going_on()).order_by("-pk")[:EARLIER_NIGHTS]
    context: dict[str, Any] = {"group": me.group}
    context["earlier"] = earlier.prefetch_related("tables", "attendees")
    if going_on := night_of(me.group):
        context |= _as_seen_by(me, NightStanding(going_on))
    return render(request, "nights/night.html", context)


def _as_seen_by(me: GroupMember, standing: NightStanding) -> dict[str, Any]:
    here = {one.member_id for one in standing.present}
    mine = access.entries_to_bring(me)
    listed = {queued.wanted.entry_id for queued in standing.queue}
    return {
        "night": standing.night,
        "standing": standing,
        "is_here": me.pk in here,
        "my_table": standing.table_of(me),
        "absent": [member for member in members_of(me.group) if member.pk not in here],
        "mine": mine,
        "unlisted": [entry for entry in mine if entry.pk not in listed],
    }


@login_required
@require_safe
def screen(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id)
    going_on = night_of(group)
    context = {"group": group, "night": going_on, "standing": going_on and NightStanding(going_on)}
    return render(request, "nights/screen.html", context)


@login_required
@require_http_methods(["GET", "POST"])
def bring(request: HttpRequest, group_id: int, night_id: int, entry_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    entry = access.entry_to_bring(me, entry_id)
    night = get_object_or_404(me.group.nights, pk=night_id)
    if "withdraw" in request.POST:
        attending.withdraw(night, entry)
        return redirect("nights", group_id)
    stored = night.wanted.filter(entry=entry).values(*WantedTestForm.base_fields).first()
    usual = dict(zip(("fewest", "most"), attending.usual_counts(entry), strict=True))
    form = WantedTestForm(posted(request), initial=stored or usual | {"designer_watches": False})
    if form.is_valid():
        with refusals_on(form):
            attending.want_test(night, entry, **form.cleaned_data)
            return redirect("nights", group_id)
    context = {"group": me.group, "entry": entry, "form": form, "is_listed": bool(stored)}
    return render(request, "nights/bring.html", context)


@require_http_methods(["GET", "POST"])
def table(request: HttpRequest, token: str) -> HttpResponse:
    if not (found := access.night_table_for(token)):
        return render(request, "nights/moved_on.html", status=404)
    me = access.place_at_night(request, found)
    if request.method == "POST":
        return _way_in(
            request, live_table_of(found, me), watches=bool(me) and "watch" in request.POST
        )
    watchers = Chair.objects.filter(table=found, is_watching=True)
    is_watcher = me and watchers.filter(attendee__member=me).exists()
    context = {"table": found, "member": me, "is_watcher": is_watcher}
    return render(request, "nights/table.html", context)


def _way_in(request: HttpRequest, live: Table, *, watches: bool) -> HttpResponse:
    """The seats are counted out for the players, so a host who only watches must not take one."""
    if (watches or live.started_at) and access.is_host(request, live):
        return redirect(live)
    if watches:
        return redirect("shared_screen", live.stream_token)
    return redirect("join_table", live.code)
