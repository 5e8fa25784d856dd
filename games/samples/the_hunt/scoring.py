"""Points, the end of a phase and the end of the game: the same with real cards and without."""

from collections.abc import Sequence

from games.engine import (
    EVERYONE,
    Card,
    Face,
    Number,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    listed,
    who,
)
from games.samples.the_hunt import deck
from games.samples.the_hunt.animals import ANIMALS, Animal, Claim, quarry_of
from games.samples.the_hunt.hands import LEFTOVER_PAIR, NEEDS

ANY_TIME, PHASE_END, CALL = "any_time", "phase_end", "call"

ENDINGS = {"target": "Reached the goal", "max_phases": "Stopped at the phase limit"}
# By what the animal needs, so that renaming one does not break its measure.
_SHARES = {
    "two pairs": "duck_share",
    "run of four": "rabbit_share",
    "three of a kind": "quail_share",
    "five of one suit": "elk_share",
    "full house": "duck_and_quail_share",
    "four of a kind": "moose_share",
}
MEASURES = {
    "phases": "Phases",
    "laps_per_phase": "Laps per phase",
    "seconds_per_phase": "Seconds per phase",
    "points_from_dealer": "Points per phase, by seat counted from the dealer",
    "phase_gap": "Gap between the best and worst score of a phase",
    "pet_rate": "Share of hands that take a Pet",
    "caller_scores_most": "Share of calls in which nobody outscores the caller",
    **{name: f"Share of catches made with {needs}" for needs, name in _SHARES.items()},
}

SLOTS = {
    "phase": Slot("Phase", "data", EVERYONE, start=0),
    "dealer": Slot("Dealer", "data", EVERYONE, start=0),
    "caller": Slot("Caller", "data", EVERYONE),
    "stage": Slot("Stage", "data", EVERYONE),
    "score": Slot("Score", "counter", EVERYONE, each_seat=True),
    "this_phase": Slot("This phase", "text", EVERYONE, each_seat=True, hide_empty=True),
    "last_phase": Slot("Last phase", "text", EVERYONE, each_seat=True, hide_empty=True),
    "animals": Slot("Animals", "row", EVERYONE, start=ANIMALS),
}


class Hunt(Referee):
    """What both modes read from a version."""

    params = {
        "cashing": Param(Pick([ANY_TIME, PHASE_END, CALL]), CALL, "When animals are cashed in"),
        "ace": Param(Pick(["both", "low", "high"]), "both", "Where an ace goes in a run"),
        "target": Param(Number(1, 10_000), "100", "Points to win"),
        "max_phases": Param(Number(1, 200), "50", "Most phases in a game"),
    }
    lists = {ANIMALS: {"Needs": Pick(list(NEEDS)), "Points": Number(-10_000, 10_000)}}

    def problems(self, rules: Rules) -> Sequence[str]:
        quarry = quarry_of(rules)
        if not quarry.animals:
            return [f"{ANIMALS} has no animal to catch."]
        if len(quarry.pets) > 1:
            pets = listed(f"“{pet.name}”" for pet in quarry.pets)
            return [f"Only one of {pets} in {ANIMALS} can need a {LEFTOVER_PAIR}."]
        return ()

    def face(self, list_name: str, card: Card) -> Face:
        if list_name != ANIMALS:
            return deck.face_of(card)
        needs, points = card.values["Needs"], card.values["Points"]
        return Face(card.name, needs.capitalize(), "orange", str(points))


def call_cash(table: Table, seat: int) -> None:
    table.set("caller", seat)
    table.say(f"{who(seat)} calls “Cash!” All drawing stops.")


def lay_down(table: Table, seat: int, animal: Animal, cards: str = "") -> None:
    table.say(f"{who(seat)} lays down {cards or animal.needs} and catches {Claim(animal).label}.")
    _take(table, seat, Claim(animal))


def settle(table: Table, seat: int, claim: Claim) -> None:
    if claim.taken:
        table.say(f"{who(seat)} {'catches' if claim.animal else 'is left with'} {claim.label}.")
        _take(table, seat, claim)
    else:
        table.say(f"{who(seat)} catches nothing.")
    table.measure("pet_rate", claim.pet is not None)


def _take(table: Table, seat: int, claim: Claim) -> None:
    table.add(f"score.{seat}", claim.points)
    table.add(f"phase_points.{seat}", claim.points)
    before = table.get(f"this_phase.{seat}")
    table.set(f"this_phase.{seat}", f"{before}, {claim.label}" if before else claim.label)
    if claim.animal:
        for needs, name in _SHARES.items():
            table.measure(name, needs == claim.animal.needs)


def close_phase(table: Table) -> None:
    """Finish the game, or move the deal one seat left."""
    seats = range(table.rules.players)
    _measure_phase(table, [table.get(f"phase_points.{seat}") or 0 for seat in seats])
    for seat in seats:
        table.set(f"last_phase.{seat}", table.get(f"this_phase.{seat}") or "Nothing")
        table.set(f"this_phase.{seat}", "")
        table.set(f"phase_points.{seat}", 0)
    totals = [table.get(f"score.{seat}") for seat in seats]
    standings = listed(f"{who(seat)} has {totals[seat]}" for seat in seats)
    table.say(f"After phase {table.get('phase')}, {standings}.")
    _finish_if_won(table, totals)
    if not table.finished:
        table.set("caller", None)
        table.set("dealer", table.left_of(table.get("dealer")))


def _measure_phase(table: Table, points: list[int]) -> None:
    dealer, caller = table.get("dealer"), table.get("caller")
    for seat, scored in enumerate(points):
        table.measure("points_from_dealer", scored, (seat - dealer) % len(points))
    table.measure("phase_gap", max(points) - min(points))
    if caller is not None:
        table.measure("caller_scores_most", points[caller] == max(points))


def _finish_if_won(table: Table, totals: list[int]) -> None:
    params, best = table.rules.params, max(totals)
    leaders = [seat for seat, total in enumerate(totals) if total == best]
    named = listed(map(who, leaders))
    if best >= params["target"] and len(leaders) == 1:
        ending = "target"
    elif table.get("phase") >= params["max_phases"]:
        ending = "max_phases"
        table.say("That was the last phase allowed, so the highest total wins.")
    else:
        if best >= params["target"]:
            table.say(f"{named} are tied on {best}, so there is another phase.")
        return
    table.say(f"{named} {'wins' if len(leaders) == 1 else 'share the win'} with {best}.")
    table.measure("phases", table.get("phase"))
    table.finish(ending, leaders, totals)
