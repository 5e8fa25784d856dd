from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.cards import editing, lists
from designlab.designs.cards.fields import stamp
from designlab.designs.content import Card, CardList
from designlab.designs.models import Version
from designlab.designs.referee.card_code import code_columns, mistakes_by_cell
from designlab.errors import Refusal
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.browsing import list_address
from designlab.web.cards.forms import CardForm, ListForm
from designlab.web.forms import posted, refusals_on
from designlab.web.sheets.names import names_for


def draft_for(request: HttpRequest, slug: str, ref: str) -> Version:
    """A post to a version that was published meanwhile is let through, to keep what was typed."""
    version = access.version_for(request, access.game_for(request, slug, Level.EDITOR), ref)
    if not version.is_draft and request.method == "GET":
        raise Refusal(f"{version} is published, so it cannot change. Start a draft from it.")
    return version


def _list(request: HttpRequest, draft: Version, key: str) -> CardList:
    found = next((one for one in draft.content.card_lists if one.key == key), None)
    if not found and request.method == "GET":
        raise Http404
    return found or CardList(key, "")


def _card(
    request: HttpRequest, draft: Version, list_key: str, key: str
) -> tuple[CardList, Card | None]:
    """It may have been moved to another list, or removed, since its form was opened."""
    for card_list in sorted(draft.content.card_lists, key=lambda one: one.key != list_key):
        if card := next((card for card in card_list.cards if card.key == key), None):
            return card_list, card
    if request.method == "GET":
        raise Http404
    return _list(request, draft, list_key), None


def _page(request: HttpRequest, template: str, draft: Version, **context: object) -> HttpResponse:
    return render(request, template, {"game": draft.game, "version": draft, **context})


@require_http_methods(["GET", "POST"])
def new_list(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    name = "" if draft.content.card_lists else "Cards"
    form = ListForm(posted(request), initial={"name": name, "added": "Type\nCost\nText"})
    if form.is_valid():
        with refusals_on(form):
            columns = form.cleaned_data["added"].splitlines()
            added = lists.add_list(draft, form.cleaned_data["name"], columns)
            return redirect("new_card", slug, draft.ref, added.key)
    return _page(request, "cards/list_form.html", draft, form=form)


@require_http_methods(["GET", "POST"])
def change_list(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    card_list = _list(request, draft, list_key)
    if "remove" in request.POST:
        if card_list in draft.content.card_lists:
            lists.remove_list(draft, list_key, request.POST.get("stamp", ""))
        return redirect(list_address(draft))
    form = ListForm(posted(request), card_list)
    if form.is_valid():
        with refusals_on(form):
            name, added = form.cleaned_data["name"], form.cleaned_data["added"].splitlines()
            lists.reshape_list(draft, list_key, name, form.renamed(), added, form.seen(card_list))
            return redirect(list_address(draft, list_key))
        form.catch_up(card_list)
    return _page(request, "cards/list_form.html", draft, form=form, list=card_list)


@require_http_methods(["GET", "POST"])
def new_card(request: HttpRequest, slug: str, ref: str, list_key: str) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    card_list = _list(request, draft, list_key)
    form = CardForm(posted(request), card_list, code=code_columns(draft.content, card_list))
    if form.is_valid():
        with refusals_on(form):
            card = editing.add_card(draft, list_key, form.texts())
            if to_mend := _back_to_mistakes(request, draft, list_key, card.key):
                return to_mend
            messages.success(request, f"{card.name} was added.")
            return redirect(
                request.path if "another" in request.POST else list_address(draft, list_key)
            )
    return _card_page(request, draft, form)


@require_http_methods(["GET", "POST"])
def change_card(
    request: HttpRequest, slug: str, ref: str, list_key: str, card_key: str
) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    card_list, card = _card(request, draft, list_key, card_key)
    query = request.GET.copy()
    query["list"] = card_list.key
    back = f"{list_address(draft)}?{query.urlencode()}"
    code = code_columns(draft.content, card_list)
    form = CardForm(posted(request), card_list, card, is_gone=not card, code=code)
    if "remove" in request.POST:
        if card and not form.showed_what_is_stored():
            raise Refusal("This card was changed since you opened it. Look at it again.")
        if card:
            editing.remove_cards(draft, card_list.key, {card_key}, stamp(card_list))
        return redirect(back)
    if form.is_valid():
        with refusals_on(form):
            if card:
                editing.edit_cells(draft, card_list.key, form.edits(card_key))
            elif "again" in request.POST:
                card_key = editing.add_card(draft, card_list.key, form.texts()).key
            else:
                raise Refusal("This card was removed while you edited it. You can add it again.")
            to_mend = _back_to_mistakes(request, draft, card_list.key, card_key)
            return to_mend or redirect(f"{back}#{card_key}")
    return _card_page(request, draft, form, back=back)


def _card_page(
    request: HttpRequest, draft: Version, form: CardForm, **context: object
) -> HttpResponse:
    mistakes = form.mistakes(draft.content)
    context |= {
        "form": form,
        "list": form.card_list,
        "card": form.card,
        "boxes": [(box, mistakes.get(box.name)) for box in form],
        "names": names_for(draft.content) if form.code_boxes else None,
    }
    return _page(request, "cards/card_form.html", draft, **context)


def _back_to_mistakes(
    request: HttpRequest, draft: Version, list_key: str, card_key: str
) -> HttpResponse | None:
    """A card that was saved with a mistake stays open, so that the mistake is not missed."""
    card_list = editing.find_list(draft.content.card_lists, list_key)
    columns = [c for key, c in mistakes_by_cell(draft.content, card_list) if key == card_key]
    if not columns:
        return None
    messages.warning(request, f"The card was saved, but its {columns[0]} has a mistake.")
    address = reverse("edit_card", args=[draft.game.slug, draft.ref, list_key, card_key])
    return redirect(f"{address}?{request.GET.urlencode()}".removesuffix("?"))


@require_POST
def undo(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    draft = draft_for(request, slug, ref)
    editing.undo_last_change(draft, request.POST.get("stamp", ""))
    messages.success(request, "That was undone.")
    return redirect(f"{list_address(draft)}?{request.GET.urlencode()}")
