"""What a step can be aimed at. All of it is public, so offers, refusals and bots share it."""

from collections.abc import Collection

from games.engine import Pick, Piece, who
from games.samples.strays.dogs import Sight, seats_from, space_of, tokens_of, tokens_out
from games.samples.strays.steps import COLOURS, Step, steps_in
from games.samples.strays.town import town_of


def choices(sight: Sight, seat: int, step: Step) -> dict[str, Pick]:
    """A step is impossible if any of these has no option."""
    rivals = seats_from(sight, seat)[1:]
    if step.scope == "pair":
        return {"rival": _rival(rivals, "Which dog shares it?")}
    match step.verb, step.word:
        case "goto", "dog":
            return {"rival": _rival(rivals, "Join which dog?")}
        case "goto", _:
            return {"space": _space(_destinations(sight, seat, step.word), "Go to which space?")}
        case "add_token", _:
            return {"space": _space(_empty_spaces(sight, step.word), "Where does the token go?")}
        case "roll_off", _:
            return {"rival": _rival(rivals, "Roll against which dog?")}
        case "steal", _:
            holding = [rival for rival in rivals if sight.count(f"hand.{rival}")]
            return {"rival": _rival(holding, "Take a card from which dog?")}
        case "give", _:
            own = _own(tokens_of(sight, seat, step.word), "Give which token?")
            return {"own": own, "rival": _rival(rivals, "To which dog?")}
        case "discard_token", _:
            own_tokens = tokens_of(sight, seat)
            return {"own": _own(own_tokens[:1] if step.word == "lowest" else own_tokens[-1:], "")}
        case "swap", _:
            first = -1 if step.word == "highest" else 0
            theirs = {
                token.id: f"{who(rival)}’s {token.face.name}"
                for rival in rivals
                for token in _unlike(tokens_of(sight, rival)[first:])
            }
            own = _own(tokens_of(sight, seat)[first:], "Give which token?")
            return {"own": own, "theirs": Pick(theirs, label="Take which token?")}
    return {}


def is_possible(sight: Sight, seat: int, step: Step) -> bool:
    if step.verb == "draw":
        return sight.count("deck") + sight.count("discards") > 0
    return all(pick.options for pick in choices(sight, seat, step).values())


def obstacle(sight: Sight, seat: int, card: Piece) -> str:
    """Why a kept card cannot be played now. Blank if it can."""
    steps = steps_in(card.values["Effect"])
    if not steps or card.values["Faces"] or is_possible(sight, seat, steps[0]):
        return ""
    colour = steps[0].word.capitalize()
    reasons = {
        "draw": "there is no card left to draw",
        "steal": "no other dog holds a card",
        "swap": "you and another dog both need a token",
        "give": f"you have no {colour} token",
        "discard_token": "you have no token",
        "add_token": f"it needs a spare {colour} token and an empty space",
    }
    return f"{card.name} cannot be played: {reasons.get(steps[0].verb, 'there is nowhere to go')}."


def spare_token(sight: Sight, colour: str) -> Piece | None:
    return next((t for t in sight.cards("spare") if t.values.get("Colour") == colour), None)


def _destinations(sight: Sight, seat: int, kind: str) -> list[int]:
    town, here = town_of(sight.rules), space_of(sight, seat)
    if kind in COLOURS:
        out = tokens_out(sight).items()
        return town.closest(here, [at for at, token in out if token.values["Colour"] == kind])
    return town.across_alleys(here) if kind == "alley" else town.intersection_behind(here)


def _empty_spaces(sight: Sight, colour: str) -> list[int]:
    if not spare_token(sight, colour):
        return []
    town = town_of(sight.rules)
    dogs = [space_of(sight, seat) for seat in range(sight.rules.players)]
    taken = {*town.houses, *tokens_out(sight), *dogs}
    return [space for space in range(town.size) if space not in taken and not town.features[space]]


def _rival(seats: Collection[int], label: str) -> Pick:
    return Pick(seats, label=label, of="seat")


def _space(spaces: Collection[int], label: str) -> Pick:
    return Pick(spaces, label=label)


def _own(tokens: list[Piece], label: str) -> Pick:
    options = {token.id: token.face.name for token in _unlike(tokens)}
    return Pick(options, label=label, default=next(iter(options)) if len(options) == 1 else None)


def _unlike(tokens: list[Piece]) -> Collection[Piece]:
    return {token.face.name: token for token in tokens}.values()
