"""The testers' pages. They are never cached, so Back shows the next person nothing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.errors import Refusal
from designlab.playtests.answering import answer_through, why_closed
from designlab.playtests.models import Answer, FeedbackLink, Response
from designlab.playtests.questions import FORMS
from designlab.playtests.responses import correct_value
from designlab.web import access
from designlab.web.feedback.forms import ResponseForm, ValuesForm
from designlab.web.forms import posted, refusals_on


@never_cache
@require_http_methods(["GET", "POST"])
def feedback_form(request: HttpRequest, token: str) -> HttpResponse:
    link = access.feedback_link_for(token)
    # Opening the form again hands the device on: the last response can no longer be seen from it.
    request.session.pop(_sent_key(link), None)
    if request.method == "GET" and (reason := why_closed(link)):
        return render(request, "feedback/closed.html", {"link": link, "reason": reason})
    form = ResponseForm(posted(request), link)
    if form.is_valid():
        with refusals_on(form):
            response = answer_through(
                link,
                form.answers(),
                form.cleaned_data["sending"],
                seat=form.chosen_seat(),
                name=form.cleaned_data.get("name", ""),
            )
            request.session[_sent_key(link)] = response and response.pk
            return redirect("feedback_thanks", token)
    context = {"link": link, "form": form, "title": FORMS[link.form].title}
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
            return redirect(f"{request.path}?corrected")
    context = {"link": link, "form": form, "skipped_all": response_id is None}
    return render(request, "feedback/thanks.html", context)


def _sent_key(link: FeedbackLink) -> str:
    return f"sent_through_{link.pk}"


def _is_worth_checking(answer: Answer) -> bool:
    """A value that the person did not pick, or a number that could not be read from their words."""
    if answer.origin:
        return answer.origin != Answer.Origin.PICKED
    return answer.asked.is_numeric
