from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.outages import if_it_can_be_saved
from designlab.playtests import listing
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.feedback.tags import with_tags
from designlab.playtests.log.card_marks import card_names, marked_cards
from designlab.web import access
from designlab.web.access import Level
from designlab.web.playtests.summaries import (
    is_corrected,
    measures_of,
    options_picked,
    outcome_of,
    team_totals,
)
from designlab.web.playtests.version_filter import VersionFilter
from games.engine import MODES

PLAYTESTS_PER_PAGE = 25
RESPONSES_PER_PAGE = 20


@require_safe
def playtests(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    shown = VersionFilter(request, game)
    found = listing.with_response_counts(shown.narrow(listing.newest_playtests(game)))
    page = Paginator(found, PLAYTESTS_PER_PAGE).get_page(request.GET.get("page"))
    rows = [(playtest, outcome_of(playtest)) for playtest in page]
    context = {"game": game, "shown": shown, "page": page, "rows": rows}
    return render(request, "playtests/list.html", context)


@require_safe
def playtest(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.VIEWER)
    game = playtest.game
    playtest = listing.newest_playtests(game).get(pk=playtest.pk)
    responses = with_tags(listing.newest_responses(game).filter(playtest=playtest))
    cards = card_names(playtest.version)
    link = None
    if access.can(request, game).edit:
        with if_it_can_be_saved():
            link = feedback_link(playtest)
    context = {
        "game": game,
        "playtest": playtest,
        "outcome": outcome_of(playtest),
        "is_corrected": is_corrected(playtest),
        "options": options_picked(playtest),
        "mode": MODES.get(playtest.mode, playtest.mode),
        "is_unordered": len(playtest.seated) > 1 and not playtest.seat_order_known,
        "teams": team_totals(playtest),
        "measures": measures_of(playtest, by_seat=False),
        "seat_measures": measures_of(playtest, by_seat=True),
        "has_cards": bool(cards),
        "marked": [(m.label, names) for m, names in marked_cards(playtest, cards).items() if names],
        "photos": playtest.photos.order_by("pk"),
        "page": Paginator(responses, RESPONSES_PER_PAGE).get_page(request.GET.get("page")),
        "link": link,
    }
    return render(request, "playtests/playtest.html", context)
