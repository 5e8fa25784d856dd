"""What the mover may do next on the app's own table, and why not."""

from collections.abc import Iterable

from games.engine import Action, Offer, Pick, Point, View, who
from games.samples.oases import clock, routes, turns
from games.samples.oases.draft import Draft, token_of
from games.samples.oases.ground import CHIP, Spot

# A finger may land beyond the table's edge, and still show a direction.
_ANYWHERE = Point(-100 * CHIP, -100 * CHIP, 100 * CHIP, 100 * CHIP, "Lay chips towards")
_EXACTLY = Point(-30 * CHIP, -30 * CHIP, 30 * CHIP, 30 * CHIP, "Lay one chip exactly at")
_UNITS = "Spots are measured from the middle of the table. A chip is 1000 across."


def offers_in(view: View) -> list[Offer]:
    draft = Draft(view)
    if not view.get("turn"):
        label = f"Give an Oasis to {who(1 - view.seat)}"
        vacant = {token_of(oasis): f"Oasis at {_place(oasis)}" for oasis in draft.ground.vacant}
        return [Offer("give", label, {"oasis": Pick(vacant)}, on_board=True)]
    if view.get(f"beads.{view.seat}") <= 0:
        return [Offer("pass", "Pass")]
    own = draft.piles_to_pick(view.seat)
    picking = [_pile_offer("pick", "Choose a pile", draft, own)] if own else []
    if draft.is_begun:
        return [*_while_drafting(view, draft), *picking]
    passing = [] if turns.beads_owed(view) else [Offer("pass", "Pass")]
    return [Offer("wait", "Wait"), *passing, *picking]


def _while_drafting(view: View, draft: Draft) -> list[Offer]:
    offers = []
    if draft.laid or draft.taken:
        verb = "De-stack" if draft.laid else "Stack"
        offers.append(Offer("done", f"{verb} {len(draft.laid + draft.taken)}"))
    if draft.can_found(view.rules.params["found_cost"]):
        offers.append(Offer("found", "Found"))
    if not draft.taken and any(chips > 1 for chips in draft.chips_to_take.values()):
        offers.append(Offer("spares", "Stack spares"))
    if not draft.taken and draft.chips_to_take:
        offers.append(Offer("gather", "Stack all"))
    offers.append(Offer("cancel", "Cancel"))
    if draft.chips_to_lay:
        offers.append(Offer("reach", "Lay chips", {"at": _ANYWHERE}, help=_UNITS, on_board=True))
        offers.append(Offer("lay", "Lay one chip", {"at": _EXACTLY}, on_board=True))
    if draft.chips_to_take:
        offers.append(_pile_offer("take", "Take a chip from", draft, draft.chips_to_take))
    return offers


def refusal_of(view: View, action: Action) -> str | None:
    if action.verb not in ("lay", "reach"):
        return None
    draft, spot = Draft(view), tuple(action.values["at"])
    ground = draft.ground
    if action.verb == "reach":
        way = routes.toward_tap(ground, draft.chain, spot, draft.chips_to_lay)
        return None if way else "There is no room for a chip beside that pile."
    if routes.snapped(ground, draft.chain, spot):
        return None
    if not ground.is_on_table(spot):
        return "That spot is off the table."
    if not ground.is_clear(spot, draft.chain):
        return "A chip there would overlap another."
    return "Each chip must touch its pile, or a chip laid from it in this action."


def prompt_for(view: View) -> str:
    if view.seat not in view.awaited:
        return ""
    if not view.get("turn"):
        return f"Tap an Oasis to give to {who(1 - view.seat)}."
    draft = Draft(view)
    if not draft.is_begun:
        growth = " This bead grows the Oases first." if clock.coming_growth(view) else ""
        return f"Tap one of your piles.{growth}"
    ways = []
    if draft.chips_to_lay:
        ways.append(f"anywhere to lay up to {turns.counted(draft.chips_to_lay, 'chip')}")
    if draft.chips_to_take:
        ways.append("a ringed pile to take a chip")
    if ways:
        return f"Tap {', or '.join(ways)}."
    return "No more chips can move." if draft.laid or draft.taken else "A lone chip cannot move."


def _pile_offer(verb: str, label: str, draft: Draft, piles: Iterable[Spot]) -> Offer:
    options = {token_of(spot): f"{draft.piles[spot].height} at {_place(spot)}" for spot in piles}
    return Offer(verb, label, {"pile": Pick(options)}, on_board=True)


def _place(spot: Spot) -> str:
    return f"({spot[0]}, {spot[1]})"
