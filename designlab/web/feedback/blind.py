"""What a remote group gets from a blind test's link: the rules, the cards, and a log of its own."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.playtests.log.blind_plays import log_blind_play
from designlab.playtests.models import FeedbackLink
from designlab.printing import jobs, online_decks
from designlab.printing.decks import printed_lists
from designlab.printing.orders import Order
from designlab.printing.setup import setup_of
from designlab.web import access
from designlab.web.addresses import public_address
from designlab.web.cards.faces import face_html, pictures_at
from designlab.web.feedback.blind_form import BlindPlayForm
from designlab.web.forms import posted, refusals_on
from designlab.web.games.files import send_attachment
from designlab.web.printing.files import send_print
from designlab.web.printing.ordering import printed_code

CARDS_PER_PAGE = 100


def welcome(request: HttpRequest, link: FeedbackLink) -> HttpResponse:
    return render(request, "feedback/blind/welcome.html", {"link": link, "version": link.version})


@require_safe
def rules(request: HttpRequest, token: str) -> HttpResponse:
    link, version = access.blind_test_for(token)
    return render(request, "feedback/blind/rules.html", {"link": link, "version": version})


@require_safe
def cards(request: HttpRequest, token: str) -> HttpResponse:
    link, version = access.blind_test_for(token)
    decks = (one.deck for one in printed_lists(version, setup_of(version.game).looks))
    rows = [(deck.name, card) for deck in decks for card in deck.wanted]
    page = Paginator(rows, CARDS_PER_PAGE).get_page(request.GET.get("page"))
    address = pictures_at("blind_picture", token)
    shown = [
        {"list_name": name, "copies": card.copies, "face": face_html(card.face, address)}
        for name, card in page
    ]
    context = {"link": link, "page": page, "shown": shown}
    return render(request, "feedback/blind/cards.html", context)


@require_safe
def picture(request: HttpRequest, token: str, key: str) -> HttpResponseBase:
    return send_attachment(access.attachment_shown_by(access.blind_test_for(token)[1], key))


@require_POST
def order_print(request: HttpRequest, token: str) -> HttpResponse:
    link, version = access.blind_test_for(token)
    paper = setup_of(link.game).paper
    match request.POST.get("kind"):
        case "cards":
            order = Order("cards", paper)
        case "tabletop-simulator":
            order = Order("tabletop-simulator", site=public_address(request))
        case "screentop":
            order = Order("screentop")
        case _:
            order = Order("rules", paper, code=printed_code(request, link))
    job = jobs.order_print(version, order, None, by_team=False, blind_token=link.token)
    return redirect("blind_print_file", token, job.token)


@require_safe
def print_file(request: HttpRequest, token: str, job_token: str) -> HttpResponseBase:
    link, version = access.blind_test_for(token)
    jobs.give_up_on_lost_jobs()
    job = get_object_or_404(version.print_jobs, token=job_token, since=None)
    if job.state == job.State.DONE and "file" in request.GET:
        return send_print(job)
    context = {
        "link": link,
        "job": job,
        "order": jobs.order_of(job),
        "days_online": online_decks.ONLINE_FOR.days,
    }
    return render(request, "feedback/blind/print.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def log_play(request: HttpRequest, token: str) -> HttpResponse:
    link, version = access.blind_test_for(token, or_closed=request.method == "POST")
    form = BlindPlayForm(posted(request), version)
    if form.is_valid():
        with refusals_on(form):
            play = log_blind_play(link, form.entry(), form.cleaned_data["sending"])
            return redirect("blind_logged", token, play.token)
    return render(request, "feedback/blind/log.html", {"link": link, "form": form})


@require_safe
def logged(request: HttpRequest, token: str, play_token: str) -> HttpResponse:
    link, _ = access.blind_test_for(token)
    play = access.feedback_link_for(play_token)
    if play.blind_test_id != link.pk:
        raise Http404
    return render(request, "feedback/blind/logged.html", {"link": link, "play": play})
