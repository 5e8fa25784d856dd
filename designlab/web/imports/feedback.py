from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.models import Game, RememberedMapping
from designlab.formats.feedback import Feedback, Review, read_feedback
from designlab.formats.mapping import TableMapping
from designlab.playtests.feedback.questions import QUESTIONS, Kind, question_for
from designlab.playtests.importing.arrivals import labels_in
from designlab.playtests.importing.feedback import Responses, import_feedback
from designlab.playtests.importing.labels import notices_of_missing
from designlab.playtests.importing.repeats import arrivals
from designlab.playtests.importing.response_facts import answers_in
from designlab.playtests.importing.stored_details import stored_private_columns
from designlab.playtests.importing.uploads import discard_upload
from designlab.playtests.listing import names_at, newest_playtests
from designlab.playtests.models import Playtest
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.imports.forms import ChoicesForm, UploadForm
from designlab.web.imports.mapped_files import MappedFile
from designlab.web.imports.previews import EXPIRED, announce, choices_in, summary_of

RESPONSES_SHOWN = 20
PLAYTESTS_OFFERED = 50


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    form = UploadForm(posted(request), request.FILES or None)
    form.describe(
        "Responses from Google Forms, or any table with a question above each column: CSV, its "
        "zip, XLSX, XLS or ODS.",
        "One review or several, with numbered questions. Or cells copied from a spreadsheet.",
        "1. Was it fun?\nYes, the last round most of all.\n2. How long did it take to learn?\n"
        "About ten minutes.",
    )
    if form.is_valid():
        with refusals_on(form):
            return redirect("preview_feedback", slug, form.keep(game, read_feedback).pk)
    context = {"game": game, "form": form, "private_columns": stored_private_columns(game)}
    return render(request, "imports/feedback.html", context)


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, slug: str, upload_id: UUID) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    if not (kept := game.uploads.filter(pk=upload_id).first()):
        messages.info(request, EXPIRED)
        return redirect("feedback", slug)
    form = ChoicesForm(request.POST.dict())
    context: dict[str, Any] = {"game": game, "upload": kept, "form": form}
    file = _read(form, game, bytes(kept.data))
    feedback = file.read
    context |= {"step": file.step, "notices": feedback and feedback.notices}
    if feedback and feedback.reviews:
        reviews, playtest = feedback.reviews, _chosen_playtest(form, game)
        if not playtest and not all(review.version for review in reviews):
            form.ask_version(game, some_are_named=any(review.version for review in reviews))
        records = Responses(game, playtest=playtest)
        found = arrivals(records, reviews)
        choices = choices_in(form, found)
        if "save" in request.POST and form.is_valid():
            with refusals_on(form):
                version = form.cleaned_data.get("version")
                file.carry_out(lambda: import_feedback(game, reviews, version, playtest, choices))
                discard_upload(kept)
                announce(request, records, found, choices)
                return redirect("feedback", slug)
        labels = () if playtest else labels_in(found, choices)
        context |= summary_of(records, found, choices, RESPONSES_SHOWN)
        context["shown"] = [(each, _answers(records, each.item)) for each in context["shown"]]
        context["questions"] = [] if reviews[0].is_our_export else _questions(feedback)
        context["notices"] = [
            *notices_of_missing(game, labels),
            *records.notices,
            *feedback.notices,
        ]
    return render(request, "imports/preview_feedback.html", context)


def _read(form: ChoicesForm, game: Game, data: bytes) -> MappedFile[Feedback]:
    def read(mapping: TableMapping, dates: str, encoding: str) -> Feedback:
        return read_feedback(data, mapping, dates=dates, encoding=encoding)

    return MappedFile(form, game, RememberedMapping.Subject.FEEDBACK, data, read)


def _chosen_playtest(form: ChoicesForm, game: Game) -> Playtest | None:
    playtests = {str(each.pk): each for each in newest_playtests(game)[:PLAYTESTS_OFFERED]}
    if not playtests:
        return None
    choices = [
        (pk, f"{playtest}: {', '.join(filter(None, names_at(playtest)))}".removesuffix(": "))
        for pk, playtest in playtests.items()
    ]
    return playtests.get(
        form.ask("playtest", "Playtest", [("", "Several, or not sure"), *choices], "")
    )


def _answers(records: Responses, review: Review) -> list[tuple[Any, ...]]:
    answers = records.answers_in(review).items()
    return [(given.question or question_for(key), given) for key, given in answers]


def _questions(feedback: Feedback) -> list[dict[str, Any]]:
    answers = [answers_in(review) for review in feedback.reviews]
    scales = {
        key: one.question.span for each in answers for key, one in each.items() if one.question
    }
    return [
        {
            "heading": heading,
            "built_in": QUESTIONS.get(key),
            "scale": scales.get(key),
            "takes_values": key in scales or question_for(key).kind != Kind.TEXT,
            "answers": sum(key in each for each in answers),
            "values": sum(key in each and each[key].value is not None for each in answers),
        }
        for key, heading in feedback.headings.items()
    ]
