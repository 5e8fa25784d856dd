"""The team's pages for reading and tidying feedback."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs.models import Game
from designlab.playtests import listing
from designlab.playtests.feedback import bookmarks, tags
from designlab.playtests.feedback.questions import question_for
from designlab.playtests.feedback.responses import correct_value, move_response, questions_asked
from designlab.playtests.models import Answer, Response
from designlab.web import access
from designlab.web.access import Level
from designlab.web.feedback.filters import ResponseFilter
from designlab.web.feedback.forms import ResponseCorrectionForm
from designlab.web.forms import posted, refusals_on
from designlab.web.playtests.version_filter import VersionFilter

RESPONSES_PER_PAGE = 10
ANSWERS_PER_PAGE = 30


@require_safe
def feedback(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    shown = VersionFilter(request, game)
    on_team = access.is_on_team(request, game)
    read_up_to = bookmarks.note_look(game, access.signed_in(request)) if on_team else None
    filters = ResponseFilter(request.GET, game, read_up_to)
    everything = listing.newest_responses(game)
    responses = filters.narrow(shown.narrow(everything))
    context = {
        "game": game,
        "shown": shown,
        "filters": filters,
        "read_up_to": read_up_to,
        "new_count": 0 if read_up_to is None else everything.filter(pk__gt=read_up_to).count(),
        "questions": listing.questions_answered(responses),
    }
    if request.GET.get("question"):
        context |= _by_question(request, game, responses, shown, filters)
        return render(request, "feedback/by_question.html", context)
    if "tags" in request.GET:
        context |= _by_tag(game, responses, shown)
        return render(request, "feedback/by_tag.html", context)
    page = listing.page_of(responses, RESPONSES_PER_PAGE, request.GET.get("page"))
    return render(request, "feedback/by_response.html", context | {"page": page})


@require_POST
def mark_read(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    if access.is_on_team(request, game):
        bookmarks.mark_all_read(game, access.signed_in(request))
    return redirect("feedback", slug)


@require_http_methods(["GET", "POST"])
def correct_response(request: HttpRequest, slug: str, response_id: int) -> HttpResponse:
    response = _response_to_edit(request, slug, response_id)
    form = ResponseCorrectionForm(posted(request), response)
    back = _way_back(request, slug)
    if form.is_valid():
        with refusals_on(form):
            for answer, value in form.corrections():
                correct_value(answer, value)
            if form.is_moved:
                move_response(response, form.playtest)
            return redirect(f"{back}#response-{response.pk}")
    context = {"game": response.game, "response": response, "form": form, "back": back}
    return render(request, "feedback/correct.html", context)


@require_POST
def bin_response(request: HttpRequest, slug: str, response_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    # Someone else may have just done the same.
    response = get_object_or_404(Response.with_binned, game=game, pk=response_id)
    if not response.binned_at:
        response.move_to_bin()
    messages.success(request, f"Moved to the bin: {response}.")
    return redirect(_way_back(request, slug))


def _by_question(
    request: HttpRequest,
    game: Game,
    responses: QuerySet[Response],
    shown: VersionFilter,
    filters: ResponseFilter,
) -> dict[str, Any]:
    key = request.GET["question"]
    asked = questions_asked(Answer.objects.filter(response__game=game, question=key))
    question = asked.get(key) or question_for(key)
    answers = listing.answers_to(question, responses, shown.versions)
    if tag := filters.chosen_tag:
        answers = answers.filter(tags=tag)
    tallies = listing.tallies(question, answers)
    pages = Paginator(answers.prefetch_related(tags.tag_lists("tags")), ANSWERS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    groups = [
        (version, tallies.get(version.pk if version else None), list(group))
        for version, group in groupby(page, key=lambda answer: answer.response.version)
    ]
    return {"question": question, "page": page, "groups": groups}


def _by_tag(game: Game, responses: QuerySet[Response], shown: VersionFilter) -> dict[str, Any]:
    ids: dict[int | None, list[int]] = {}
    for version_id, pk in responses.values_list("version", "id"):
        ids.setdefault(version_id, []).append(pk)
    keys = [*((one, one.pk) for one in reversed(shown.versions)), (None, None)]
    columns = [(version, ids[pk]) for version, pk in keys if pk in ids]
    found = tags.recurrences(game, [group for _, group in columns])
    rows = [(tag, list(zip(columns, counts, strict=True))) for tag, counts in found]
    return {"columns": columns, "rows": rows, "by_tag": True}


def _response_to_edit(request: HttpRequest, slug: str, response_id: int) -> Response:
    game = access.game_for(request, slug, Level.EDITOR)
    return get_object_or_404(listing.newest_responses(game), pk=response_id)


def _way_back(request: HttpRequest, slug: str) -> str:
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours else reverse("feedback", args=[slug])
