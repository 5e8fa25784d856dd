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

from designlab.playtests import reading
from designlab.playtests.models import Response
from designlab.playtests.questions import question_for
from designlab.playtests.responses import correct_value
from designlab.web import access
from designlab.web.access import Level
from designlab.web.feedback.forms import ValuesForm
from designlab.web.forms import posted, refusals_on
from designlab.web.playtests.version_filter import VersionFilter

RESPONSES_PER_PAGE = 20
ANSWERS_PER_PAGE = 50


@require_safe
def feedback(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    shown = VersionFilter(request, game)
    responses = shown.narrow(reading.newest_responses(game))
    context = {"game": game, "shown": shown, "questions": reading.questions_answered(responses)}
    if request.GET.get("question"):
        context |= _by_question(request, responses, shown)
        return render(request, "feedback/by_question.html", context)
    page = Paginator(responses, RESPONSES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "feedback/by_response.html", context | {"page": page})


@require_http_methods(["GET", "POST"])
def correct_response(request: HttpRequest, slug: str, response_id: int) -> HttpResponse:
    response = _response_to_edit(request, slug, response_id)
    form = ValuesForm(posted(request), response.answers.all())
    back = _way_back(request, slug)
    if form.is_valid():
        with refusals_on(form):
            for answer, value in form.corrections():
                correct_value(answer, value)
            return redirect(f"{back}#response-{response.pk}")
    context = {"game": response.game, "response": response, "form": form, "back": back}
    return render(request, "feedback/correct.html", context)


@require_POST
def bin_response(request: HttpRequest, slug: str, response_id: int) -> HttpResponse:
    response = _response_to_edit(request, slug, response_id)
    response.move_to_bin()
    messages.success(request, f"Moved to the bin: {response}.")
    return redirect(_way_back(request, slug))


def _by_question(
    request: HttpRequest, responses: QuerySet[Response], shown: VersionFilter
) -> dict[str, Any]:
    question = question_for(request.GET["question"])
    answers = reading.answers_to(question, responses, shown.versions)
    tallies = reading.tallies(question, answers)
    page = Paginator(answers, ANSWERS_PER_PAGE).get_page(request.GET.get("page"))
    groups = [
        (version, tallies.get(version.pk if version else None), list(group))
        for version, group in groupby(page, key=lambda answer: answer.response.version)
    ]
    return {"question": question, "page": page, "groups": groups}


def _response_to_edit(request: HttpRequest, slug: str, response_id: int) -> Response:
    game = access.game_for(request, slug, Level.EDITOR)
    return get_object_or_404(reading.newest_responses(game), pk=response_id)


def _way_back(request: HttpRequest, slug: str) -> str:
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return back if is_ours else reverse("feedback", args=[slug])
