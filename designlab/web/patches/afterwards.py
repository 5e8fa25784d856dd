"""What follows a playtest: a draft from its patches, and the next play."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from designlab.errors import Refusal
from designlab.groups.plays import play_again_from_shelf
from designlab.playtests.models import Patch, Playtest
from designlab.playtests.patches import making
from designlab.playtests.patches.patch_drafts import draft_patches
from designlab.tables import next_table, seating, starting
from designlab.tables.blind_tables import blind_test_of, play_blind_again
from designlab.tables.models import Table
from designlab.web import access
from designlab.web.access import Level
from designlab.web.tables.following import follow


@require_POST
def use_patches(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    if "remove" in request.POST:
        for patch in _sent(request, playtest, "remove"):
            making.remove_patch(patch)
        return redirect(f"{playtest.get_absolute_url()}#patches")
    chosen, plays = _sent(request, playtest, "patch"), "play" in request.POST
    table: Table | None = getattr(playtest, "table", None)
    waiting = next_table.next_table(table) if plays and table else None
    if table and waiting and {p.taken_into_id for p in chosen} == {waiting.playtest.version_id}:
        return _sit_down(request, table, waiting)
    draft, notices = draft_patches(playtest, [patch.pk for patch in chosen])
    for notice in notices:
        messages.warning(request, notice)
    if plays and table:
        options = {p.key: p.after for p in chosen if p.kind == Patch.Kind.PARAMETER}
        try:
            return _sit_down(request, table, next_table.play_again(table, draft, options))
        except Refusal as refusal:
            messages.error(request, f"No table was opened. {refusal}")
    elif plays:
        return redirect(
            f"{reverse('start_table', args=[slug])}?{urlencode({'version': draft.ref})}"
        )
    messages.success(request, "The patches are in this draft, and its change note is written.")
    return redirect(draft)


@require_POST
def play_again(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    table = access.table_for(request, slug, playtest_id, Level.EDITOR, or_host=True)
    if test := access.hosted_blind_test(request, table):
        following = play_blind_again(table, test)
        if blind_test_of(following.playtest):
            access.host_blind_table(request, following)
    elif access.can(request, table.playtest.game).edit:
        return _sit_down(request, table, next_table.play_again(table))
    else:
        following = play_again_from_shelf(table, request.user.pk or 0)
    if not access.is_host(request, following):
        links = follow(request, table)
        return redirect(links[0]) if links else redirect("join_table", following.code)
    return _sit_down(request, table, following)


def _sent(request: HttpRequest, playtest: Playtest, name: str) -> list[Patch]:
    ids = request.POST.getlist(name)
    return [patch for patch in making.rule_patches(playtest) if str(patch.pk) in ids]


def _sit_down(request: HttpRequest, table: Table, new: Table) -> HttpResponse:
    """A host who plays alone with bots has nobody to wait for."""
    here = [link.seat for link in follow(request, table)]
    people = [seat for seat in seating.seats_at(new) if not seat.is_bot]
    if len(people) < 2 and people == here and new.playtest.mode != "real":
        starting.begin(new)
    return redirect(new)
