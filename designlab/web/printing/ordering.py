from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import asdict, replace

from designlab.designs.models import Version
from designlab.errors import Refusal
from designlab.outages import if_it_can_be_saved
from designlab.playtests.feedback.links import game_link
from designlab.playtests.models import FeedbackLink
from designlab.printing.jobs import order_print
from designlab.printing.online_decks import online_decks
from designlab.printing.orders import Order, plan
from designlab.printing.setup import remember_paper, remember_printing, setup_of
from designlab.printing.texts import Code
from designlab.printing.typeset.pdfs import count_sheets
from designlab.web import access
from designlab.web.access import Level
from designlab.web.addresses import public_address, reach_of
from designlab.web.forms import posted
from designlab.web.printing.forms import OrderForm


@require_http_methods(["GET", "POST"])
def order(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    versions = access.versions_for(request, game)
    setup = setup_of(game)
    # A kit from a version to itself brings its old faces up to date.
    others = [other for other in versions if other != version or setup.has_old_box(version)]
    paper = setup.paper
    since = access.version_for(request, game, box) if (box := request.GET.get("box")) else None
    # While choices are being made, the page asks for itself to bring its summary up to date.
    data = request.GET if "HX-Request" in request.headers else posted(request)
    form = OrderForm(data, version, others, since=since, **asdict(paper))
    can_edit = access.can(request, game).edit
    if can_edit:
        with if_it_can_be_saved():
            game_link(game)
        own = game.feedback_links.filter(kind=FeedbackLink.Kind.GAME)
        form.offer_codes([*own, *version.blind_links.all()])
    if request.method == "POST" and form.is_valid():
        try:
            return _start(request, version, form)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    context: dict[str, Any] = {"game": game, "version": version, "versions": versions, "form": form}
    context["has_cards"] = version.content.card_lists and "rules" not in request.GET
    context |= {"boxes": others, "has_old_boxes": any(map(setup.has_old_box, versions))}
    context["online_decks"] = online_decks(game) if can_edit else []
    if request.method == "GET" and not form.is_bound:
        context |= _summary(version, Order(paper=paper), since)
    elif request.method == "GET" and form.is_valid():
        context |= _summary(version, form.order(""), form.cleaned_data["since"])
    return render(request, "printing/print.html", context)


def _start(request: HttpRequest, version: Version, form: OrderForm) -> HttpResponse:
    wanted = form.order(public_address(request))
    if wanted.kind == "rules" and form.link:
        wanted = replace(wanted, code=printed_code(request, form.link))
    since = form.cleaned_data["since"] if wanted.kind == "cards" else None
    if since and wanted.box_is_old is None:
        # Settled now, since the record may have changed by the time that a worker makes the file.
        wanted = replace(wanted, box_is_old=setup_of(version.game).has_old_box(since))
    job = order_print(version, wanted, since, by_team=access.is_on_team(request, version.game))
    if access.can(request, version.game).edit:
        remember_paper(version.game, form.paper)
        if wanted.kind == "cards" and not wanted.without and since != version:
            remember_printing(version)
    return redirect("print_job", version.game.slug, job.token)


def printed_code(request: HttpRequest, link: FeedbackLink) -> Code:
    address = public_address(request, link.get_absolute_url())
    return Code(address, is_local=reach_of(address) != "anywhere")


def _summary(version: Version, wanted: Order, since: Version | None) -> dict[str, Any]:
    try:
        planned = plan(version, wanted, since)
    except Refusal as refusal:
        return {"obstacle": str(refusal)}
    return {"plan": planned, "since": since, "sheets": count_sheets(planned.decks, wanted.paper)}
