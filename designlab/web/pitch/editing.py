"""The team's side of a pitch."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab import limits
from designlab.pitch import editing, quotes
from designlab.pitch.one_page import font_notice
from designlab.pitch.showing import shown_pitch
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted, refusals_on
from designlab.web.pitch.forms import PitchForm
from designlab.web.pitch.visiting import pitch_context, send_pdf
from designlab.web.versions.turns import in_turn

QUOTES_PER_PAGE = 30


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    with in_turn(request, game):
        page = editing.pitch_page_of(game)
        form = PitchForm(posted(request), page)
        if form.is_valid():
            with refusals_on(form):
                then = request.POST.get("then")
                editing.save_pitch_page(game, with_link=then == "link", **form.choices())
                if then in (None, "link"):
                    messages.success(request, "Saved.")
                return redirect(_after_saving(slug, then))
    shown = shown_pitch(page)
    context = pitch_context(page, shown, "cover_picture", slug)
    context |= {"game": game, "form": form, "font_notice": font_notice(shown)}
    return render(request, "pitch/edit.html", context)


def _after_saving(slug: str, then: str | None) -> str:
    """Every button of the form saves it first, so that leaving by one loses nothing."""
    match then:
        case "cover" | "details":
            return reverse(f"game_{then}", args=[slug]) + "?pitch"
        case "quotes":
            return reverse("pitch_quotes", args=[slug])
        case "preview":
            return reverse("preview_pitch", args=[slug])
        case _:
            return reverse("edit_pitch", args=[slug])


@require_POST
def end_link(request: HttpRequest, slug: str) -> HttpResponse:
    editing.end_pitch_link(access.game_for(request, slug, Level.EDITOR))
    messages.success(request, "The link no longer works, and nor do its rulebook and cards.")
    return redirect("edit_pitch", slug)


@require_safe
def pick_quotes(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    words = request.GET.get("q", "").replace("\0", "")[:200]
    pages = Paginator(quotes.on_offer(game, words), QUOTES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    picked = quotes.as_quotes(game, quotes.picked(game).select_related("response__version"))
    context = {
        "game": game,
        "words": words,
        "page": page,
        "offered": quotes.as_quotes(game, page),
        "picked": picked,
        "most": limits.PITCH_QUOTES,
    }
    return render(request, "pitch/quotes.html", context)


@require_POST
def change_quote(request: HttpRequest, slug: str, answer_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    (editing.remove_quote if "remove" in request.POST else editing.add_quote)(game, answer_id)
    return redirect(reverse("pitch_quotes", args=[slug], query=request.GET or None))


@require_safe
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    page = editing.pitch_page_of(access.game_for(request, slug, Level.VIEWER))
    context = pitch_context(page, shown_pitch(page), "cover_picture", slug)
    return render(request, "pitch/preview.html", context)


@require_safe
def preview_pdf(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.VIEWER)
    return send_pdf(request, editing.pitch_page_of(game), with_link=access.can(request, game).edit)
