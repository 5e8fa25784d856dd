"""What a seat is asked in a digital game. All of it comes from that seat's view."""

from games.engine import Offer, Pick, Piece, View, who
from games.samples.red_handed.house import holds_killer, is_stuck, targets
from games.samples.red_handed.rules import CLOSED_ROOM, KILLER, of_kind

PHASES = {
    "pick_up": "Turns",
    "pass": "Turns",
    "lights_out": "Lights Out",
    "defend": "Attack",
    "tidy": "Tidy",
}
_PROWLS = {
    "switch": ("Switch their cards", "Their doorstep cards change places, unseen."),
    "place": (
        "Attack",
        "You give up the Killer card and draw a discard. Either card can save them.",
    ),
    "swap": (
        "Attack",
        "You trade the Killer card for their doorstep card. Only their hand can save them.",
    ),
}


def offers(view: View) -> list[Offer]:
    phase, hand = view.get("phase"), view.cards(f"hand.{view.seat}")
    if phase == "pick_up":
        return [Offer("take", "Take the doorstep card"), Offer("draw", "Draw from the deck")]
    if phase == "lights_out":
        return _in_the_dark(view)
    if phase == "defend":
        return [_one_card("defend", "Slam the door", "Room to discard", of_kind(CLOSED_ROOM, hand))]
    # The killer has no choice here, but is asked like anyone else so that nobody can tell.
    verb = "pass" if phase == "pass" else "tidy"
    return [_one_card(verb, "Keep this card", "Card to keep", of_kind(KILLER, hand) or hand)]


def _one_card(verb: str, label: str, question: str, cards: list[Piece]) -> Offer:
    if not cards:
        # A patch or an override has taken them away since the question was asked.
        return Offer(verb, "Carry on")
    only = cards[0] if len(cards) == 1 else None
    return Offer(verb, label, {"card": Pick(cards, label=question, default=only)})


def _in_the_dark(view: View) -> list[Offer]:
    seats, prowl = targets(view, view.seat), view.rules.params["prowl"]
    if not (seats and holds_killer(view, view.seat)):
        return [Offer("hide", "Shut your eyes")]
    label, help_text = _PROWLS[prowl]
    if prowl == "switch":
        pick = Pick(seats, 2, 2, label="Two doorsteps", of="seat")
    else:
        pick = Pick(seats, label="Victim", of="seat")
    return [Offer(prowl, label, {"target": pick}, help=help_text), Offer("hide", "Lie low")]


def status(view: View) -> str:
    if view.finished:
        return f"Ended in round {view.get('round')}"
    last = " (the last)" if view.get("last_round") else ""
    return f"Round {view.get('round')}{last} · {PHASES[view.get('phase')]}"


def prompt(view: View) -> str:
    phase, seat = view.get("phase"), view.seat
    if seat in view.out:
        return "You are out. Watch, and give nothing away."
    if seat not in view.awaited:
        return "The lights are out. Someone may be prowling." if phase == "lights_out" else ""
    is_killer = holds_killer(view, seat)
    if phase == "pick_up":
        return "A card lies on your doorstep. Do you trust it?"
    if phase == "lights_out":
        if is_killer and targets(view, seat):
            return "The lights are out, and you are the killer."
        return "The lights are out. Everyone taps, so that nobody can tell who prowls."
    if phase == "defend":
        return "The killer has come for you! Discard a closed room to live."
    keep = "You must keep the Killer card." if is_killer else "Keep one card."
    if phase == "tidy":
        return f"{keep} The other is discarded."
    if is_stuck(view, seat):
        return f"{keep} You are stuck, so the other goes on your own doorstep."
    return f"{keep} The other goes on {who(view.left_of(seat))}’s doorstep."
