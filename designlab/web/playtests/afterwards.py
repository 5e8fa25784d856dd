"""What is added to a playtest once it is logged: ticks for cards, and photos."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.errors import Refusal
from designlab.playtests import card_marks, photos
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import Uploads

CARDS_PER_PAGE = 400
CARD_FIELD = "card "


class PhotosForm(forms.Form):
    photos = Uploads(required=False)


@require_http_methods(["GET", "POST"])
def mark_cards(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    names = card_marks.card_names(playtest.version)
    pages = Paginator(list(names.items()), CARDS_PER_PAGE)
    if request.method == "POST":
        sent = request.POST.dict().items()
        marks = {k.removeprefix(CARD_FIELD): mark for k, mark in sent if k.startswith(CARD_FIELD)}
        card_marks.mark_cards(playtest, marks)
        if "page" in request.POST:
            return redirect(f"{request.path}?page={pages.get_page(request.POST['page']).number}")
        return redirect(f"{playtest.get_absolute_url()}#cards")
    page = pages.get_page(request.GET.get("page"))
    context = {
        "game": playtest.game,
        "playtest": playtest,
        "page": page,
        "rows": [(key, name, playtest.card_marks.get(key)) for key, name in page],
        "marks": card_marks.Mark.choices,
    }
    return render(request, "playtests/mark_cards.html", context)


@require_POST
def add_photos(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    form = PhotosForm(request.POST, request.FILES)
    try:
        if not form.is_valid():
            raise Refusal(str(form.errors["photos"][0]))
        photos.add_photos(playtest, form.cleaned_data["photos"], access.signed_in(request))
    except Refusal as refusal:
        messages.error(request, f"No photo was added. {refusal}")
        return redirect(playtest)
    return redirect(f"{playtest.get_absolute_url()}#photos")


@require_POST
def remove_photo(request: HttpRequest, slug: str, playtest_id: int, photo_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    photos.delete_photos([get_object_or_404(playtest.photos, pk=photo_id)])
    return redirect(f"{playtest.get_absolute_url()}#photos")
