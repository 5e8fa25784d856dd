"""What an undo says: what it took back, and who had seen a card. It names no hidden card."""

from collections.abc import Iterator, Sequence
from typing import Any

from games.engine.contract.words import listed, who
from games.engine.state.log import LogEntry
from games.engine.state.table_state import ALL_BITS, ONLOOKER_BIT, State

Effect = list[Any]


def undo_sentences(
    actor: str, taken: Sequence[LogEntry], before: State, quote: str
) -> list[Effect]:
    """`taken` is a person's entry and the bots' moves since, and `before` is the table then."""
    first = taken[0]
    said = [effect for effect in first.effects if effect[0] == "say"]
    quote = quote or next((effect[1] for effect in said if _is_public(effect)), "")
    what = {"move": "the last move", "end": "the ending"}.get(first.kind, "the last change")
    since = " and the bots’ moves since" * (len(taken) > 1)
    told = f"{actor} takes back {what}{since}"
    sentences = [["say", f"{told}: “{quote}”" if quote else f"{told}."]]
    if said and not quote:
        sentences.append(["say", f"Taken back: “{said[0][1]}”", said[0][2]])
    return [*sentences, *_sightings(taken, before)]


def _sightings(taken: Sequence[LogEntry], before: State) -> Iterator[Effect]:
    """Where a card went is public, but to whom it was shown is not, and nor is a silent move."""
    openly = discreetly = secretly = 0
    state = before.copy()
    for entry in taken:
        is_announced = any(effect[0] == "say" and _is_public(effect) for effect in entry.effects)
        for effect in entry.effects:
            state.fold([effect])
            if effect[0] not in ("move", "show"):
                continue
            audience = state.sees[effect[2]] if effect[0] == "move" else effect[2]
            newly = audience & ~_known_to_see(before, effect[1])
            if not state.is_unseen and (effect[0] == "move" or audience == ALL_BITS):
                openly |= newly
            elif not state.is_unseen and is_announced:
                discreetly |= newly
            else:
                secretly |= newly
    seen = "had seen a card that is now hidden again."
    if openly & ONLOOKER_BIT:
        yield ["say", f"Everyone {seen}"]
    elif openly:
        seats = [who(seat) for seat in range(before.rules.seats) if openly >> seat & 1]
        yield ["say", f"{listed(seats)} {seen}"]
    elif discreetly:
        yield ["say", f"Someone {seen}"]
    if privately := secretly & ~openly & (1 << before.rules.seats) - 1:
        yield ["say", f"You {seen}", privately]


def _known_to_see(state: State, piece_id: int) -> int:
    if piece_id >= len(state.where):
        return 0
    return ALL_BITS if state.shown.get(piece_id) == ALL_BITS else state.sees[state.where[piece_id]]


def _is_public(say: Effect) -> bool:
    return len(say) < 3 or bool(say[2] & ONLOOKER_BIT)
