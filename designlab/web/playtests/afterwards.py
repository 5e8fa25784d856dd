"""What is added to a playtest once it is logged: ticks for cards, and photos."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from designlab.errors import Refusal
from designlab.playtests.log import card_marks, photos
from designlab.playtests.models import Playtest
from designlab.web import access
from designlab.web.access import Level
from designlab.web.edits import EditForm
from designlab.web.forms import Uploads, posted

CARDS_PER_PAGE = 400
CARD_FIELD = "card "


class PhotosForm(forms.Form):
    photos = Uploads(required=False)


class MarksForm(EditForm):
    def __init__(self, data: Any, playtest: Playtest, names: Mapping[str, str]) -> None:
        super().__init__(data)
        for key, name in names.items():
            self.fields[CARD_FIELD + key] = forms.CharField(
                label=name,
                initial=playtest.card_marks.get(key),
                required=False,
                widget=forms.RadioSelect(choices=card_marks.CardMark.choices),
            )

    def rows(self) -> list[tuple[str, str, str]]:
        return [(box.name.removeprefix(CARD_FIELD), str(box.label), box.value()) for box in self]

    def marks(self) -> dict[str, str]:
        """Only those that differ from what is stored."""
        sent = [name for name in self.data if name.startswith(CARD_FIELD)]
        return {
            name.removeprefix(CARD_FIELD): self.data[name]
            for name in sent
            if name not in self.fields or name in self.changed_data
        }


@require_http_methods(["GET", "POST"])
def mark_cards(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    playtest = access.playtest_for(request, slug, playtest_id, Level.EDITOR)
    pages = Paginator(list(card_marks.card_names(playtest.version).items()), CARDS_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    form = MarksForm(posted(request), playtest, dict(page.object_list))
    if form.is_valid():
        card_marks.mark_cards(playtest, form.marks())
        if "page" in request.POST:
            return redirect(f"{request.path}?page={pages.get_page(request.POST['page']).number}")
        return redirect(f"{playtest.get_absolute_url()}#cards")
    context = {
        "game": playtest.game,
        "playtest": playtest,
        "page": page,
        "form": form,
        "rows": form.rows(),
        "marks": card_marks.CardMark.choices,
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
