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

from designlab.designs.referee.sheet_trial import Trial, TrialTable
from designlab.web import access
from designlab.web.tables import offers, page
from games.engine import MODES, EngineError, Refused, with_names

SALT = "try a sheet"


@never_cache
@require_http_methods(["GET", "POST"])
def try_sheet(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    version = access.version_for(request, game, ref)
    form, trial = request.POST, _trial_in(request.GET.get("play", ""))
    context: dict[str, Any] = {
        "game": game,
        "version": version,
        "address": _address(request, trial),
    }
    try:
        table = TrialTable(version.content, trial)
        if request.method == "POST":
            try:
                return redirect(_address(request, _after(table, form)))
            except Refused as refusal:
                context["refusal"] = str(refusal)
        context |= _drawn(table, form)
    except EngineError as error:
        context["problems"] = [with_names(problem) for problem in map(str, error.args)]
    return render(request, "sheets/try.html", context, status=409 if "refusal" in context else 200)


def _after(table: TrialTable, form: QueryDict) -> Trial:
    do, trial = form.get("do"), table.trial
    if do == "move":
        action = offers.action_in(form)
        table.play(table.viewer, action.verb, action.values)
        return table.trial
    if do == "undo":
        return replace(trial, moves=trial.moves[:-1])
    players = {str(count): count for count in table.plugin.players}.get(str(form.get("players")))
    mode = str(form.get("mode", table.mode))
    if do == "restart" or (players, mode) != (trial.players, table.mode):
        mode = mode if mode in table.modes else ""
        return Trial(secrets.token_hex(4), players or trial.players, mode)
    seats = {str(seat): seat for seat in range(trial.players)}
    return replace(trial, viewer=seats.get(str(form.get("viewer"))))


def _drawn(table: TrialTable, sent: QueryDict) -> dict[str, Any]:
    screen, result = table.game.screen(table.viewer), table.game.result
    forms = [offers.form_for(offer, sent) for offer in screen.offers]
    return {
        **page.dock_of(screen, forms, is_over=bool(result)),
        **(page.outcome_of(result) if result else {}),
        "trying": table,
        "modes": {mode: MODES[mode] for mode in table.modes},
        "screen": screen,
        "lines": table.game.log(table.viewer, last=page.LINES_SHOWN),
        "names": [f"Player {seat + 1}" for seat in range(table.trial.players)],
    }


def _trial_in(token: str) -> Trial:
    try:
        return msgspec.convert(signing.loads(token, salt=SALT), Trial)
    except (signing.BadSignature, msgspec.ValidationError):
        return Trial(secrets.token_hex(4))


def _address(request: HttpRequest, trial: Trial) -> str:
    token = signing.dumps(msgspec.to_builtins(trial), salt=SALT, compress=True)
    return f"{request.path}?play={token}"
