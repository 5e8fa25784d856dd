"""One move, the same at a live table and in a simulation: offer, check, apply."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from games.engine.contract.errors import Refused
from games.engine.contract.referee import Referee
from games.engine.contract.rules import Action, Offer
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.state.table_state import State


def offers_to(referee: Referee, state: State, view: View) -> Sequence[Offer]:
    if view.seat in state.awaited or (referee.shared and state.outcome is None):
        return referee.offers(view)
    if referee.interrupts and view.seat >= 0 and state.outcome is None:
        return [offer for offer in referee.offers(view) if offer.optional]
    return ()


def has_tools(referee: Referee, state: State, view: View) -> bool:
    may_act = state.outcome is None and (referee.shared or view.seat >= 0)
    return may_act and type(referee).by_hand is not Referee.by_hand


def offers_to_people(referee: Referee, state: State, view: View) -> Sequence[Offer]:
    """Those of `offers_to`, and then the tools that bots never get."""
    offers = offers_to(referee, state, view)
    if not has_tools(referee, state, view):
        return offers
    tools = [replace(tool, optional=True, aside=True) for tool in referee.by_hand(view)]
    return [*offers, *tools] if tools else offers


def offer_for(view: View, offers: Sequence[Offer], action: Action) -> Offer:
    """The offer that an action answers. Or `Refused`."""
    for offer in offers:
        if offer.verb == action.verb:
            break
    else:
        if view.finished:
            raise Refused("The game is over.")
        raise Refused("You cannot do that now." if offers else "It is not your turn.")
    if action.window != offer.window:
        raise Refused("Too late: the game has moved on.")
    return offer


def checked(
    referee: Referee, view: View, offers: Sequence[Offer], action: Action
) -> tuple[Offer, Action]:
    """The offer that an action answers, and the action with its values read. Or `Refused`."""
    offer = offer_for(view, offers, action)
    values: dict[str, Any] = {}
    for name, field in offer.fields.items():
        if name in offer.narrows:
            field = referee.narrow(view, offer, name, values)
            offer = replace(offer, fields=offer.fields | {name: field})
        try:
            values[name] = field.read(action.values.get(name))
        except Refused as refusal:
            if field.label and len(offer.fields) > 1:
                raise Refused(f"{field.label.rstrip('?:')}: {refusal}") from None
            raise
    action = Action(action.verb, values, action.window)
    reason = referee.refuse(view, action)
    if reason:
        raise Refused(reason)
    return offer, action


def play(
    referee: Referee, state: State, table: Table, seat: int, offer: Offer, action: Action
) -> None:
    if not offer.optional:
        if len(state.awaited) == 1 or referee.shared:
            state.awaited = ()
        else:
            state.awaited = tuple(each for each in state.awaited if each != seat)
    referee.apply(table, seat, action)
    table.run_agenda(referee)
