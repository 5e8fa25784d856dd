"""Writing a form of one's own, and questions about a version's change."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab import limits
from designlab.designs.models import Game
from designlab.playtests.feedback import questionnaires
from designlab.playtests.feedback.questions import Form
from designlab.playtests.models import FeedbackLink, Questionnaire
from designlab.web import access
from designlab.web.access import Level
from designlab.web.feedback.builder_forms import QuestionsForm
from designlab.web.forms import posted, refusals_on


@require_http_methods(["GET", "POST"])
def new_form(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    copied = questionnaires.forms_for(game).get(request.GET.get("copy", ""))
    start = copied._replace(title=f"{copied.title[:90]} (mine)") if copied else Form("", "", ())
    return _build(request, game, Questionnaire(account=access.signed_in(request)), start)


@require_http_methods(["GET", "POST"])
def edit_form(request: HttpRequest, slug: str, form_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    own = access.questionnaire_for(request, form_id)
    return _build(request, game, own, own.form)


@require_POST
def bin_form(request: HttpRequest, slug: str, form_id: int) -> HttpResponse:
    access.game_for(request, slug, Level.EDITOR)
    # Another of the author's devices may have just done the same.
    own = access.questionnaire_for(request, form_id, or_binned=True)
    if not own.binned_at:
        own.move_to_bin()
    is_chosen = FeedbackLink.objects.filter(form=own.form.key, closed_at=None).exists()
    still = " Where it is chosen, it is asked until you choose another." if is_chosen else ""
    messages.success(request, f"Moved to the bin: {own}. Its answers are kept.{still}")
    return redirect("ask_testers", slug)


@require_http_methods(["GET", "POST"])
def change_questions(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    version = access.version_for(request, game, ref)
    known = questionnaires.change_questions_of(version)
    form = QuestionsForm(posted(request), known, most=limits.CHANGE_QUESTIONS)
    if form.is_valid():
        with refusals_on(form):
            questionnaires.set_change_questions(version, form.questions())
            messages.success(request, f"Saved what testers of {version} are asked first.")
            return redirect("ask_testers", slug)
    context = {"game": game, "version": version, "form": form}
    return render(request, "feedback/builder.html", context)


def _build(request: HttpRequest, game: Game, own: Questionnaire, start: Form) -> HttpResponse:
    form = QuestionsForm(
        posted(request), start.questions, most=limits.FORM_QUESTIONS, title=start.title
    )
    if form.is_valid():
        with refusals_on(form):
            questionnaires.save_questionnaire(own, form.cleaned_data["title"], form.questions())
            messages.success(request, f"Saved “{own}”. Choose it below, or on any playtest's page.")
            return redirect(reverse("ask_testers", args=[game.slug]))
    return render(request, "feedback/builder.html", {"game": game, "own": own, "form": form})
