from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from designlab.designs.cards import finding
from designlab.designs.cards.editing import waiting_undo
from designlab.designs.cards.exporting import cards_as_csv, cards_as_xlsx
from designlab.designs.cards.faces import guess_layout
from designlab.designs.cards.fields import NAME, QUANTITY, field, headers, stamp
from designlab.designs.cards.importing.bases import mark_of, remember_download
from designlab.designs.cards.importing.undoing import undoable_imports
from designlab.designs.content import Card, CardList
from designlab.designs.models import Game, Version
from designlab.designs.referee.card_code import code_columns, first_mistakes
from designlab.outages import if_it_can_be_saved
from designlab.printing.version_faces import VersionFaces
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.faces import face_fragment, face_html, pictures_at
from designlab.web.downloads import offer_as_file

CARDS_A_PAGE = 200
VIEWS = {"table": "Table", "gallery": "Gallery", "counts": "Counts"}
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class CardColumn(NamedTuple):
    header: str
    # "ascending" or "descending" for the one that the rows are sorted by.
    order: str
    # How its cells are laid out: "figure", "words", "sentences" or "code".
    kind: str


def list_address(version: Version, list_key: str = "") -> str:
    address = reverse("version_cards", args=[version.game.slug, version.ref])
    return f"{address}?{urlencode({'list': list_key})}" if list_key else address


@require_safe
def cards(request: HttpRequest, slug: str, ref: str = "") -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    version = (
        access.version_for(request, game, ref) if ref else access.default_version(request, game)
    )
    if version and "card" in request.GET:
        face = VersionFaces(version).with_key(request.GET["card"])
        return face_fragment(face, pictures_at("attachment", slug))
    return cards_page(request, game, version)


def cards_page(
    request: HttpRequest, game: Game, version: Version | None, **extra: Any
) -> HttpResponse:
    context: dict[str, Any] = {
        "game": game,
        "version": version,
        "versions": access.versions_for(request, game),
    }
    context |= extra
    if version:
        editable = version.is_draft and access.can(request, game).edit
        context |= {
            "lists": version.content.card_lists,
            "here": list_address(version),
            "editable": editable,
            "undo": editable and waiting_undo(version),
            "last_import": editable and undoable_imports(version).first(),
        }
        if card_list := _chosen_list(request, version):
            context |= _list_context(request, version, card_list)
    return render(request, "cards/cards.html", context)


@require_safe
def download(request: HttpRequest, slug: str, ref: str) -> HttpResponse:
    """Every list as a workbook or, with `list`, that one as CSV."""
    game = access.game_for(request, slug, Level.READER)
    version = access.version_for(request, game, ref)
    if not (card_list := _chosen_list(request, version)):
        raise Http404
    lists = (card_list,) if "list" in request.GET else version.content.card_lists
    mark = mark_of(version, lists)
    if "list" in request.GET:
        response = HttpResponse(cards_as_csv(card_list), "text/csv; charset=utf-8")
        name = f"{card_list.name} {mark}.csv"
    else:
        response, name = HttpResponse(cards_as_xlsx(lists, mark), XLSX), f"cards {mark}.xlsx"
    if access.is_on_team(request, game):
        # A full disk must not keep anyone from their cards. Importing the file will then ask.
        with if_it_can_be_saved():
            remember_download(version, lists)
    offer_as_file(response, f"{game.slug} {version} {name}")
    return response


def _chosen_list(request: HttpRequest, version: Version) -> CardList | None:
    lists = version.content.card_lists
    return next(
        (one for one in lists if one.key == request.GET.get("list")), next(iter(lists), None)
    )


def _list_context(request: HttpRequest, version: Version, card_list: CardList) -> dict[str, Any]:
    view = request.GET.get("view", "")
    query = request.GET.get("q", "")[:500]
    found = finding.matching(card_list, query)
    sort, descending = request.GET.get("sort", ""), "down" in request.GET
    if sort in headers(card_list):
        found = finding.in_order(found, sort, descending=descending)
    context = {
        "list": card_list,
        "headers": headers(card_list),
        "stamp": stamp(card_list),
        "view": view if view in VIEWS else "table",
        "views": VIEWS,
        "query": query,
        "found": len(found),
        "found_copies": sum(card.quantity for card in found),
    }
    if view == "counts":
        return context | _counts(request, card_list, found, query)
    page = Paginator(found, CARDS_A_PAGE).get_page(request.GET.get("page"))
    if view == "gallery":
        faces, address = VersionFaces(version), pictures_at("attachment", version.game.slug)
        drawn = [(card, face_html(faces.of(card), address)) for card in page]
        return context | {"page": page, "faces": drawn}
    code = code_columns(version.content, card_list)
    orders = {sort: "descending" if descending else "ascending"}
    columns = [
        CardColumn(h, orders.get(h, ""), "code" if h in code else _kind(card_list, h))
        for h in headers(card_list)
    ]
    marks = first_mistakes(version.content, card_list)
    rows = [
        (
            card,
            [(c.kind, field(card, c.header), marks.get((card.key, c.header))) for c in columns[1:]],
        )
        for card in page
    ]
    faulty = {key for key, _ in marks}
    return context | {"page": page, "columns": columns, "rows": rows, "faulty": faulty}


def _kind(card_list: CardList, header: str) -> str:
    values = [text for card in card_list.cards if (text := field(card, header))]
    if header != NAME and values and all(map(finding.NUMBER.fullmatch, values)):
        return "figure"
    return "sentences" if max(map(len, values), default=0) > 30 else "words"


def _counts(
    request: HttpRequest, card_list: CardList, found: list[Card], query: str
) -> dict[str, Any]:
    by = request.GET.get("by", "")
    if by not in headers(card_list):
        layout = guess_layout(card_list)
        by = layout.kind or layout.cost or QUANTITY
    counts = finding.counts_by(found, by)
    page = Paginator(counts, CARDS_A_PAGE).get_page(request.GET.get("page"))
    queries = (", ".join(filter(None, (query, finding.query_for(by, c.value)))) for c in page)
    return {
        "by": by,
        "page": page,
        "counts": list(zip(page, queries, strict=True)),
        "most": max((count.copies for count in counts), default=0),
    }
