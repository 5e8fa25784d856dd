"""Moving, drawing and shuffling cards by hand."""

from collections.abc import Iterator

from games.engine import Field, Number, Pick, View
from games.sheet.machine.values import Card, Player
from games.sheet.table.live import Live
from games.sheet.table.paused import Paused
from games.sheet.table.telling import words
from games.sheet.table.tools.tool import Given, Tool, tool, usual_seat

MOST_DRAWN = 100
# A page lists every place in each of these forms.
MOST_PLACES = 200


def tools(machine: Paused, view: View) -> Iterator[Tool]:
    kit, held, seat = machine.kit, machine.layout.held, usual_seat(view)
    places = {kit.names[index]: held[index] for index in _places(machine, view)}
    titles = {name: words.capital(words.place_title(place)) for name, place in places.items()}
    filled = {name: title for name, title in titles.items() if view.count(name)}
    if not filled:
        return
    for name, (_, owner) in places.items():
        is_others = view.seat >= 0 and isinstance(owner, Player) and owner.index != seat
        if name in filled and view.sees(name) and not is_others and len(titles) > 1:
            cards = view.cards(name)
            fields: dict[str, Field] = {
                "cards": Pick(cards, 1, len(cards), label="Which cards?"),
                "to": Pick({slot: t for slot, t in titles.items() if slot != name}, label="To"),
            }
            yield tool(
                f"move-{name}", f"Move from {words.place_title(places[name])}", fields, _move
            )
    own = {
        n: p for n, p in places.items() if not isinstance(p.owner, Player) or p.owner.index == seat
    }
    decks = [name for name, place in own.items() if place.holding.is_face_down and name in filled]
    hands = [name for name, place in own.items() if place.holding.shape == "hand"]
    fields = {
        "source": Pick(filled, label="From", default=decks[:1]),
        "count": Number(1, MOST_DRAWN, label="How many?", default=1),
        "to": Pick(titles, label="To", default=hands[:1]),
    }
    yield tool("draw", "Draw or deal cards", fields, _draw)
    piles = {name: title for name, title in titles.items() if places[name].holding.is_face_down}
    if piles:
        yield tool("shuffle", "Shuffle…", {"pile": Pick(piles, label="Which pile?")}, _shuffle)
    if refilled := {name: title for name, title in piles.items() if places[name].holding.refill}:
        yield tool(
            "refill", "Refill and shuffle…", {"pile": Pick(refilled, label="Which pile?")}, _refill
        )


def _places(machine: Paused, view: View) -> list[int]:
    """A card's own place would name the card, so it is listed only while that can be seen."""
    kit, slots = machine.kit, machine.engine.slots
    listed = [
        index
        for index in kit.places
        if not slots[kit.names[index]].on_board
        if not isinstance(owner := machine.layout.held[index].owner, Card)
        or (view.card(owner.index) and view.count(kit.names[index]))
    ]
    return listed[:MOST_PLACES]


def _move(machine: Live, given: Given) -> None:
    pieces = given["cards"] if isinstance(given["cards"], list) else [given["cards"]]
    cards = tuple(machine.layout.cards[piece.id] for piece in pieces)
    machine.move(cards, machine.kit.indexes[given["to"]], picked=len(cards) == 1)
    machine.reach_afresh()


def _draw(machine: Live, given: Given) -> None:
    """From a hand, the cards are taken at random."""
    source, place = (machine.kit.indexes[given[name]] for name in ("source", "to"))
    if source == place:
        return
    if machine.layout.held[source].holding.shape != "hand":
        machine.draw(given["count"], source, place)
    else:
        with machine.moving("draw", place):
            for _ in range(min(given["count"], len(machine.state[source]))):
                machine.put_top(source, place, blind=True)
    machine.reach_afresh()


def _shuffle(machine: Live, given: Given) -> None:
    machine.shuffle(machine.kit.indexes[given["pile"]])


def _refill(machine: Live, given: Given) -> None:
    if not machine.refill(machine.kit.indexes[given["pile"]]):
        _shuffle(machine, given)
    machine.reach_afresh()
