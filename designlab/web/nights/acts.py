"""The buttons of a playtest night's page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from designlab.errors import Refusal
from designlab.groups.members import members_of
from designlab.groups.models import Night
from designlab.groups.nights import arranging, attending
from designlab.web import access


@login_required
@require_POST
def start(request: HttpRequest, group_id: int) -> HttpResponse:
    attending.start_night(access.group_for(request, group_id, organiser=True))
    return redirect("nights", group_id)


@login_required
@require_POST
def come_or_go(request: HttpRequest, group_id: int, night_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    night = get_object_or_404(me.group.nights, pk=night_id)
    if "go" in request.POST:
        attending.go_home(night, night.attendees.filter(member=me).values_list("pk", flat=True))
    else:
        attending.arrive(night, [me.pk])
    return redirect("nights", group_id)


@login_required
@require_POST
def arrange(request: HttpRequest, group_id: int, night_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    part = _press(request, get_object_or_404(group.nights, pk=night_id))
    return redirect(reverse("nights", args=[group_id], fragment=part))


def _press(request: HttpRequest, night: Night) -> str:
    """Gives the part of the page that it changed."""

    def numbers(name: str) -> list[int]:
        return [int(n) for n in request.POST.getlist(name) if n.isdecimal() and len(n) < 10]

    def ticked() -> list[int]:
        if not (people := numbers("people")):
            raise Refusal("Tick the people first, and then press that button.")
        return people

    seen = max(numbers("round"), default=0)
    match request.POST.get("press", "").split():
        case ["arrive"]:
            attending.arrive(night, numbers("members"))
        case ["everyone"]:
            attending.arrive(night, members_of(night.group).values_list("pk", flat=True))
        case ["guest"]:
            attending.add_guest(night)
        case ["all-games"]:
            attending.want_designers_games(night)
            return "games"
        case ["end"]:
            attending.end_night(night)
            return ""
        case ["propose"]:
            arranging.propose_tables(night, seen)
            return "tables"
        case ["next"]:
            arranging.next_round(night, seen)
            return "tables"
        case ["add"]:
            entry = access.entry_for(night.group, max(numbers("entry"), default=0))
            arranging.add_table(night, seen, entry, numbers("people"))
            return "tables"
        case ["remove", table] if table.isdecimal() and len(table) < 10:
            arranging.remove_table(night, seen, int(table))
            return "tables"
        case ["move", table] if table.isdecimal() and len(table) < 10:
            arranging.move_people(night, seen, ticked(), int(table) or None)
            return "tables"
        case ["watch"]:
            arranging.let_watch(night, seen, ticked())
            return "tables"
        case ["gone"]:
            attending.go_home(night, ticked())
            return "tables"
    return "here"
