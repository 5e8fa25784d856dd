"""The testers' pages. They are never cached, so Back shows the next person nothing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.errors import Refusal
from designlab.playtests.feedback.answering import answer_through, with_earlier_questions
from designlab.playtests.feedback.link_subjects import (
    Occasion,
    occasion_at,
    occasion_of,
    why_closed,
)
from designlab.playtests.feedback.links import BLIND_FORM
from designlab.playtests.feedback.pointers import Targets
from designlab.playtests.feedback.questions import QUESTIONS, Form
from designlab.playtests.feedback.responses import correct_value
from designlab.playtests.models import Answer, FeedbackLink, Response
from designlab.web import access
from designlab.web.feedback import blind
from designlab.web.feedback.forms import ResponseForm, ValuesForm
from designlab.web.feedback.shown import unseal
from designlab.web.forms import posted, refusals_on
from designlab.web.offline.entries import entered_on, is_unattended

STUCK = Form(BLIND_FORM, "Stuck on a rule", (QUESTIONS["unclear_rule"],))


@never_cache
@require_http_methods(["GET", "POST"])
def feedback_form(request: HttpRequest, token: str) -> HttpResponse:
    link = access.feedback_link_for(token)
    # Opening the form again hands the device on: the last response can no longer be seen from it.
    request.session.pop(_sent_key(link), None)
    occasion = unseal(link, request.POST.get("shown", "")) or _occasion(request, link)
    # A page that finds unsent answers to an earlier form asks for that form again.
    is_sent = request.method == "POST" and "resume" not in request.POST
    if not is_sent:
        if reason := why_closed(link, occasion.playtest):
            closed = {"link": link, "playtest": occasion.playtest, "reason": reason}
            return render(request, "feedback/closed.html", closed)
        if link.kind == link.Kind.BLIND and not {"answer", "stuck"} & request.GET.keys():
            return blind.welcome(request, link)
    shows_names = access.may_see_names(request, occasion)
    stuck = Targets(link.version).label_of(request.GET.get("stuck", "")) if shows_names else ""
    initial = {"about_unclear_rule": stuck} if stuck else {}
    form = ResponseForm(request.POST if is_sent else None, occasion, initial)
    if form.is_valid():
        with refusals_on(form):
            sender = form.sender()._replace(date=entered_on(request))
            response = answer_through(
                occasion, form.answers(), form.cleaned_data["sending"], sender
            )
            # The phone may be in someone else's hands by now, who must not see the thanks page.
            if not is_unattended(request):
                request.session[_sent_key(link)] = response and response.pk
            return redirect(reverse("feedback_thanks", args=[token], query=request.GET or None))
    context = occasion._asdict() | {
        "form": form,
        "shows_names": shows_names,
        "title": occasion.form.title,
        "readers": link.game.memberships.count(),
    }
    return render(request, "feedback/form.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def feedback_thanks(request: HttpRequest, token: str) -> HttpResponse:
    link = access.feedback_link_for(token)
    if _sent_key(link) not in request.session:
        return redirect(link)
    response_id = request.session[_sent_key(link)]
    answers = Answer.objects.filter(response__in=Response.objects.filter(pk=response_id))
    form = ValuesForm(posted(request), filter(_is_worth_checking, answers.order_by("id")))
    if form.is_valid():
        with refusals_on(form):
            if reason := why_closed(link):
                raise Refusal(reason)
            for answer, value in form.corrections():
                correct_value(answer, value)
            messages.success(request, "Saved.")
            return redirect(request.get_full_path())
    context = {
        "link": link,
        "form": form,
        "skipped_all": response_id is None,
        "playtest": occasion_of(link).playtest,
    }
    return render(request, "feedback/thanks.html", context)


def _occasion(request: HttpRequest, link: FeedbackLink) -> Occasion:
    if link.kind == link.Kind.BLIND and "stuck" in request.GET:
        return Occasion(link, None, link.version, STUCK)
    if link.kind == link.Kind.GAME and "unlogged" in request.GET:
        return occasion_at(link, None)
    return with_earlier_questions(occasion_of(link))


def _sent_key(link: FeedbackLink) -> str:
    return f"sent_through_{link.pk}"


def _is_worth_checking(answer: Answer) -> bool:
    """A value that the person did not pick, or a number that could not be read from their words."""
    if answer.origin:
        return answer.origin != Answer.Origin.PICKED
    return answer.asked.is_numeric
