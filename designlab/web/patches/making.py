"""Making a patch: pick what changes, type its new value, and send it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.designs.content import Content
from designlab.playtests.models import Patch, Playtest
from designlab.playtests.patches import making
from designlab.playtests.patches.making import Target
from designlab.tables import edits
from designlab.tables.models import Table
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted
from designlab.web.patches import tray
from designlab.web.patches.targets import targets_in
from designlab.web.tables.visitor import visitor_at
from games.engine import Pick


@never_cache
@require_http_methods(["GET", "POST"])
def new_patch(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    table, content = tray.table_in_play(playtest), making.content_in_force(playtest)
    target = Target(*(request.GET.get(name, "") for name in ("list", "of", "column")))
    blank = making.blank_patch(content, target)
    form = tray.TrayForm(posted(request), initial=request.GET.dict())
    form.ask_briefly(_label(blank), blank.before)
    form.initial["shown"] = blank.before
    context: dict[str, Any] = {"form": form, "table": table, "patch": blank}
    if form.is_valid():
        context["cannot_obey"] = _make(request, playtest, target, form)
        if not form.errors:
            return tray.done(request, playtest)
    if blank.kind != Patch.Kind.RULE:
        context["choices"] = _choices(content, table, blank)
        context["will_obey"] = table and edits.will_obey(table, content, blank)
        return tray.show(request, playtest, "patches/_value.html", context)
    context["targets"] = targets_in(content, form["text"].value() or "")
    context["has_targets"] = bool(content.parameters or content.card_lists)
    if request.headers.get("HX-Target") == "patch-targets":
        return render(request, "patches/_pick.html#targets", context)
    return tray.show(request, playtest, "patches/_pick.html", context)


def _make(request: HttpRequest, playtest: Playtest, target: Target, form: tray.TrayForm) -> bool:
    """Whether it was the referee that refused, so that the players could still keep to it."""
    # A button that stands for a value, such as a choice or no copies, outranks the box.
    text = request.POST.get("becomes", form.cleaned_data["text"])
    reason, table = form.cleaned_data["reason"], tray.table_in_play(playtest)
    if not table:
        with tray.refusals_at_table(form):
            key = form.cleaned_data["key"]
            making.note_patch(playtest, target, text, reason, key, seen=form.seen)
        return False
    host, anyway = visitor_at(request, table), "anyway" in request.POST
    with tray.refusals_at_table(form, host.names):
        try:
            tap = tray.tap_of(host, form)
            edits.patch_table(table, tap, target, text, reason, players_only=anyway, seen=form.seen)
        except edits.CannotObey as refusal:
            form.data = {**request.POST.dict(), "text": text}
            form.add_error(None, str(refusal))
            return True
    return False


def _label(blank: Patch) -> str:
    if blank.kind == Patch.Kind.RULE:
        return "From now on"
    if blank.kind == Patch.Kind.QUANTITY:
        return f"Copies of {blank.subject}"
    return f"{blank.column} of {blank.subject}" if blank.column else blank.subject


def _choices(content: Content, table: Table | None, blank: Patch) -> dict[str, str]:
    """Labels by value, for a parameter that has only a few."""
    if blank.kind != Patch.Kind.PARAMETER:
        return {}
    param = table.referee.params.get(blank.key) if table and table.referee else None
    if param and isinstance(param.field, Pick):
        return {choice.token: choice.label.replace("_", " ") for choice in param.field.choices()}
    return {c: c for each in content.parameters if each.name == blank.key for c in each.choices}
