from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from designlab.designs.models import Game
from designlab.formats.spreadsheets.writing import write_csv
from designlab.playtests import exporting
from designlab.playtests.importing.downloads import with_fingerprints
from designlab.playtests.importing.feedback import Responses
from designlab.playtests.importing.plays import Playtests
from designlab.playtests.importing.records import Records
from designlab.web import access
from designlab.web.downloads import offer_as_file


@require_safe
def playtests(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.VIEWER)
    return _file(request, Playtests(game), exporting.playtest_records, exporting.playtest_rows)


@require_safe
def responses(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.VIEWER)
    return _file(request, Responses(game), exporting.response_records, exporting.response_rows)


def _file(
    request: HttpRequest,
    stored: Records[Any],
    records: Callable[[Game], list[exporting.Record]],
    rows: Callable[[Game], list[list[str | float]]],
) -> HttpResponse:
    response: HttpResponse
    game, name = stored.game, f"{stored.kind}s"
    stem = f"{game.slug} {name}{' (example data)' * game.is_example}"
    if request.GET.get("as") == "json":
        data = {"game": game.title, "example_data": game.is_example, name: records(game)}
        response = JsonResponse(data, json_dumps_params={"indent": 2, "ensure_ascii": False})
        file_name = f"{stem}.json"
    else:
        response = HttpResponse(
            write_csv(with_fingerprints(stored, rows(game))), "text/csv; charset=utf-8"
        )
        file_name = f"{stem}.csv"
    offer_as_file(response, file_name)
    return response
