"""Cards that move, as play."""

from collections.abc import Iterator, Sequence

from games.engine import listed
from games.sheet.machine.layout import Held
from games.sheet.machine.values import Item, Player, Space
from games.sheet.table.telling import words
from games.sheet.table.telling.clauses import Clause
from games.sheet.table.telling.events import Gathered, Moved, Shuffled
from games.sheet.table.telling.words import place_title

# A player draws from a pile of such a name without the log saying so.
_DECKS = ("deck", "pile", "draw pile", "draw_pile", "stock")
_SWEPT = 3


def move_clause(reader: int, event: Moved) -> Clause:
    source, place = event.sources[0], event.place
    cards = words.things_for(reader, event.cards)
    giver = source.owner if all(each.owner is source.owner for each in event.sources) else None
    if event.how in ("draw", "deal") and source.holding.shape == "pile":
        return _drawn(event, cards)
    if isinstance(giver, Player) and giver is place.owner:
        return Clause(_within(event, cards, giver), giver, plays=_played(event))
    if isinstance(giver, Player) and (giver is event.setting.actor or event.how == "pass"):
        return Clause(_parted_with(event, cards, giver), giver, plays=_played(event))
    if isinstance(taker := place.owner, Player):
        is_swept = event.is_all and event.how == "move" and len(event.cards) >= _SWEPT
        if is_swept and source.owner is None and source.holding.shape == "row":
            return Clause(f"takes {_sources(event)} ({words.cards(len(event.cards))})", taker)
        is_from_hand = isinstance(giver, Player) and source.holding.shape == "hand"
        origin = giver.name if giver and is_from_hand else _sources(event, taker)
        return Clause(f"takes {cards} from {origin}", taker)
    if isinstance(giver, Player):
        return Clause(_parted_with(event, cards, giver), giver)
    if event.how == "play":
        actor = event.setting.actor
        return Clause(f"moves {cards} from {_sources(event)} to {place_title(place)}", actor)
    return _goes(event, cards)


def _drawn(event: Moved, cards: str) -> Clause:
    source, place, count = event.sources[0], event.place, len(event.cards)
    is_deck = source.holding.key in _DECKS and source.owner in (None, place.owner)
    if isinstance(owner := place.owner, Player):
        origin = "" if is_deck else f" from {place_title(source, owner)}"
        target = "" if place.holding.shape == "hand" else f" for {place_title(place, owner)}"
        return Clause(
            f"{'is dealt' if event.how == 'deal' else 'draws'} {cards}{origin}{target}", owner
        )
    if place.holding.shape == "hand":
        return Clause(f"{cards} {'is' if count == 1 else 'are'} drawn for {place_title(place)}")
    if place.holding.is_face_down or source.holding.is_face_up:
        return _goes(event, cards)
    if place.holding.shape == "pile" and event.setting.is_acting:
        origin = "" if is_deck else f" from {place_title(source, event.setting.actor)}"
        return Clause(f"turns up {cards}{origin}", event.setting.actor)
    return Clause(f"{cards} {'is' if count == 1 else 'are'} turned up for {place_title(place)}")


def _within(event: Moved, cards: str, owner: Player) -> str:
    """From one of a player's places to another."""
    source, place = event.sources[0], event.place
    if _is_for_discards(place):
        return f"discards {cards}"
    if place.holding.shape == "hand":
        return f"picks up {cards} from {_sources(event, owner)}"
    if source.holding.shape == "hand" and place.holding.shape == "row":
        return f"{'plays' if event.how == 'play' else 'lays down'} {cards}"
    return f"moves {cards} to {place_title(place, owner)}"


def _parted_with(event: Moved, cards: str, giver: Player) -> str:
    source, place = event.sources[0], event.place
    if isinstance(place.owner, Player) and (place.holding.shape == "hand" or event.how == "pass"):
        return f"{'passes' if event.how == 'pass' else 'gives'} {cards} to {place.owner.name}"
    if _is_for_discards(place) and not isinstance(place.owner, Player):
        return f"discards {cards}"
    if place.holding.key == "aside":
        return f"sets {cards} aside"
    if source.holding.shape == "hand" and event.how == "play" and not place.holding.is_face_down:
        if isinstance(place.owner, Space):
            return f"plays {cards} on {words.name_of(place.owner)}"
        if place.holding.shape == "row":
            target = f" on {place.owner.name}" if isinstance(place.owner, Player) else ""
            return f"plays {cards}{target}"
    return f"puts {cards} {'on' if place.holding.shape == 'pile' else 'in'} {place_title(place)}"


def _goes(event: Moved, cards: str) -> Clause:
    is_one = len(event.cards) == 1
    if event.place.holding.key == "aside":
        return Clause(f"{cards} {'is' if is_one else 'are'} set aside")
    goes = "goes" if is_one else "go"
    return Clause(f"{cards} {goes} from {_sources(event)} to {place_title(event.place)}")


def _played(event: Moved) -> Item | None:
    return event.cards[0].value if event.how == "play" and len(event.cards) == 1 else None


def _sources(event: Moved, subject: Player | None = None) -> str:
    if len(event.sources) > _SWEPT:
        return f"{len(event.sources)} places"
    return listed(place_title(source, subject) for source in event.sources)


def _is_for_discards(place: Held) -> bool:
    return "discard" in place.holding.key


def deal_clauses(reader: int, run: Sequence[Moved], players: int) -> Iterator[Clause]:
    """The same number for all is one line, and then a line for each whose cards are named."""
    counts = {len(event.cards) for event in run}
    owners = {event.place.owner for event in run if isinstance(event.place.owner, Player)}
    clauses = [move_clause(reader, event) for event in run]
    if len(counts) > 1 or len(owners) < max(len(run), 2):
        yield from clauses
        return
    count = words.cards(counts.pop())
    named = [words.things_for(reader, event.cards) != count for event in run]
    if not all(named):
        everyone = "everyone" if len(owners) == players else "each player still in"
        yield Clause(f"{everyone} {_drawn(run[0], count).words}")
    yield from (clause for clause, is_named in zip(clauses, named, strict=True) if is_named)


def shuffle_clause(event: Shuffled | Gathered, was_gathered: bool = False) -> Clause:
    owner = event.place.owner if isinstance(event.place.owner, Player) else None
    place = place_title(event.place, owner)
    if isinstance(event, Shuffled) and event.refill:
        refill = place_title(event.refill, owner)
        if owner:
            return Clause(f"shuffles {refill} into {place}", owner)
        return Clause(f"{words.verb(refill, 'is', 'are')} shuffled into {place}")
    done = [("gathers", "gathered")] if was_gathered or isinstance(event, Gathered) else []
    done += [("shuffles", "shuffled")] if isinstance(event, Shuffled) else []
    active, passive = (listed(forms) for forms in zip(*done, strict=True))
    if owner:
        return Clause(f"{active} {place}", owner)
    return Clause(f"{words.verb(place, 'is', 'are')} {passive}")
