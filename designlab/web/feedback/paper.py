"""Feedback on paper: forms and QR cards to print, and typing the answers in afterwards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from designlab.playtests.feedback.answering import record_once
from designlab.playtests.feedback.link_subjects import Occasion, occasion_at, occasion_of
from designlab.playtests.feedback.questionnaires import forms_for, with_change_questions
from designlab.playtests.models import FeedbackLink
from designlab.web.feedback.asking import link_to_manage
from designlab.web.feedback.forms import picks_of
from designlab.web.feedback.paper_form import PaperForm
from designlab.web.feedback.shown import unseal
from designlab.web.forms import posted, refusals_on

CARDS_ON_A_SHEET = 8


@require_safe
def paper_form(request: HttpRequest, slug: str, link_id: int) -> HttpResponse:
    occasion = _occasion(request, link_to_manage(request, slug, link_id))
    rows = [(question, picks_of(question)) for question in occasion.form.questions]
    return render(request, "feedback/paper/form.html", _context(occasion) | {"rows": rows})


@require_safe
def qr_cards(request: HttpRequest, slug: str, link_id: int) -> HttpResponse:
    link = link_to_manage(request, slug, link_id)
    context = {"game": link.game, "link": link, "copies": range(CARDS_ON_A_SHEET)}
    return render(request, "feedback/paper/cards.html", context)


@require_http_methods(["GET", "POST"])
def type_in(request: HttpRequest, slug: str, link_id: int) -> HttpResponse:
    link = link_to_manage(request, slug, link_id)
    occasion = unseal(link, request.POST.get("shown", "")) or _occasion(request, link)
    form = PaperForm(posted(request), occasion)
    if form.is_valid():
        with refusals_on(form):
            sending = form.cleaned_data["sending"]
            if record_once(form.about(), form.answers(), sending, form.sender()):
                messages.success(request, "Saved. Here is an empty form for the next sheet.")
            else:
                messages.warning(request, "That form had no answers, so nothing was saved.")
            return redirect(request.get_full_path())
    return render(request, "feedback/paper/type_in.html", _context(occasion) | {"form": form})


def _occasion(request: HttpRequest, link: FeedbackLink) -> Occasion:
    """The paper on the table may be any form, whatever the link asks today."""
    is_unlogged = "unlogged" in request.GET and not link.playtest
    occasion = occasion_at(link, None) if is_unlogged else occasion_of(link)
    if chosen := forms_for(link.game, link.form).get(request.GET.get("form", "")):
        return occasion._replace(form=with_change_questions(chosen, occasion.version))
    return occasion


def _context(occasion: Occasion) -> dict[str, object]:
    game = occasion.link.game
    others = forms_for(game, occasion.form.key).values()
    return {"game": game, "link": occasion.link, "occasion": occasion, "others": others}
