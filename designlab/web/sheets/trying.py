"""The "try it" table. Its whole state travels in its address."""

import secrets
from typing import Any

import msgspec
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from designlab.designs.referee.sheet_editing import checked_sheet
from designlab.designs.referee.sheet_trial import Trial, TrialTable
from designlab.tables import pad
from designlab.web import access
from designlab.web.sheets.trial_screen import Place, drawn
from designlab.web.tables import offers
from games.engine import EngineError, Refused, with_names

SALT = "try a sheet"
MISTAKES_SHOWN = 3


@never_cache
@require_http_methods(["GET", "POST"])
def try_sheet(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    version = access.version_for(request, game, ref)
    form, trial = request.POST, _trial_in(request.GET.get("play", ""))
    # The address keeps moves that do not apply now, for when a half-made edit is finished.
    context: dict[str, Any] = {
        "game": game,
        "version": version,
        "address": _address(request, trial),
    }
    content = version.content
    if content.sheet and (mistakes := checked_sheet(content).mistakes):
        places = [Place(each.cell, each.span.line, each.message) for each in mistakes]
        context |= {"mistakes": places[:MISTAKES_SHOWN], "has_moves": bool(trial.moves)}
        return render(request, "sheets/try.html", context)
    try:
        if request.method == "POST" and offers.NARROW not in form:
            try:
                return redirect(_address(request, _after(TrialTable(content, trial), form)))
            except Refused as refusal:
                context["refusal"] = str(refusal)
        context |= drawn(request, TrialTable(content, trial), version)
    except EngineError as error:
        context["problems"] = [with_names(problem) for problem in map(str, error.args)]
    return render(request, "sheets/try.html", context, status=409 if "refusal" in context else 200)


def _after(table: TrialTable, form: QueryDict) -> Trial:
    match form.get("do"):
        case "move":
            # Numbers that were typed when Finish was pressed go first.
            sent = filter(None, [offers.typed_in(form), offers.action_in(form)])
            return table.with_moves([each for one in sent for each in pad.actions_in(one)])
        case "answer":
            return table.with_answer(next(iter(offers.answers_in(form)), []))
        case "undo":
            return table.undone()
    return _with_settings(table, form)


def _with_settings(table: TrialTable, form: QueryDict) -> Trial:
    trial = table.trial
    counts = {str(count): count for count in table.plugin.players}
    players = counts.get(str(form.get("players")), trial.players)
    mode = str(form.get("mode")) if form.get("mode") in table.plugin.modes else table.mode
    if form.get("do") == "restart" or (players, mode) != (trial.players, table.mode):
        trial = Trial(secrets.token_hex(4), players, mode if mode != table.mode else trial.mode)
    seats = {str(seat): seat for seat in range(players)}
    return replace(
        trial,
        viewer=seats.get(str(form.get("viewer"))),
        has_bots="bots" in form,
        shows_hidden="hidden" in form,
    )


def _trial_in(token: str) -> Trial:
    try:
        return msgspec.convert(signing.loads(token, salt=SALT), Trial)
    except (signing.BadSignature, msgspec.ValidationError):
        return Trial(secrets.token_hex(4))


def _address(request: HttpRequest, trial: Trial) -> str:
    token = signing.dumps(msgspec.to_builtins(trial), salt=SALT, compress=True)
    return f"{request.path}?play={token}"
