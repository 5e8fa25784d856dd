"""Setting a value or moving a card by hand. The page knows only what the host's seat sees."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from designlab.errors import Refusal
from designlab.tables import edits
from designlab.tables.log import reading
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import posted
from designlab.web.patches import tray
from designlab.web.tables.offers import answers_in, chance_question
from designlab.web.tables.visitor import visitor_at
from games.engine import ChanceNeeded, MoveCard, SetValue, Slot, View, who, with_names
from games.engine.contract.rules import CARD_SHAPES
from games.engine.state.edits import LOOSE_SHAPES


class EditableSlot(NamedTuple):
    name: str
    owner: str
    slot: Slot
    # None if it is hidden.
    value: str | None = None
    # The same, with marks in place of the players' names.
    stored: str | None = None
    size: int = 0
    # The names of those that are face up, by token.
    cards: Mapping[int, str] = {}

    @property
    def title(self) -> str:
        return f"{self.owner}’s {self.slot.label}" if self.owner else self.slot.label

    @property
    def holds_cards(self) -> bool:
        return self.slot.shape in CARD_SHAPES


@never_cache
@require_http_methods(["GET", "POST"])
def override(request: HttpRequest, slug: str, playtest_id: int) -> HttpResponse:
    table = access.table_for(request, slug, playtest_id, Level.EDITOR)
    if not tray.table_in_play(table.playtest):
        raise Refusal("The game is over. Undo its ending, or edit the playtest’s result.")
    host = visitor_at(request, table)
    with reading(table) as game:
        view = game.view(host.seat)
        places = [_place(view, *each, host.names) for each in game.slots.items()]
    places = [place for place in places if place.slot.shape != "data"]
    place = next((each for each in places if each.name == request.GET.get("slot")), None)
    context: dict[str, Any] = {"table": table, "names": host.names, "place": place}
    if not place:
        offered = [each for each in places if each.size or not each.holds_cards]
        context["places"] = sorted(offered, key=_seats_first)
        return tray.show(request, table.playtest, "patches/_places.html", context)
    form = context["form"] = tray.TrayForm(posted(request))
    form.ask_briefly(place.title, place.value or "")
    form.initial["shown"] = place.stored
    if form.is_valid():
        edit, reason = _edit(place, request.POST, form), form.cleaned_data["reason"]
        try:
            with tray.refusals_at_table(form, host.names):
                tap, answers = tray.tap_of(host, form), answers_in(request.POST)
                edits.override(table, tap, edit, reason, answers, seen=form.seen)
                return tray.done(request, table.playtest)
        except ChanceNeeded as needed:
            context |= chance_question(needed, request.POST)
    context["goals"] = [p for p in places if p.slot.shape in LOOSE_SHAPES and p is not place]
    return tray.show(request, table.playtest, "patches/_override.html", context)


def _edit(place: EditableSlot, sent: QueryDict, form: tray.TrayForm) -> SetValue | MoveCard:
    if place.holds_cards:
        return MoveCard(place.name, sent.get("to", place.name), sent.get("card", ""))
    return SetValue(place.name, form.cleaned_data["text"])


def _place(view: View, name: str, slot: Slot, names: list[str]) -> EditableSlot:
    place = EditableSlot(
        name, "" if slot.owner is None else with_names(who(slot.owner), names), slot
    )
    if place.holds_cards:
        cards = {card.id: card.name for card in reversed(view.cards(name))}
        return place._replace(size=view.count(name), cards=cards)
    stored = edits.value_text(view, name, slot)
    return place._replace(stored=stored, value=stored and with_names(stored, names))


def _seats_first(place: EditableSlot) -> tuple[bool, int]:
    return place.slot.owner is None, place.slot.owner or 0
