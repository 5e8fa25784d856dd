"""The camels, their dice and what bets pay, read from the version's lists."""

from functools import lru_cache
from typing import get_args

from msgspec import Struct

from games.engine import Card, Field, Number, Pick, Rules, Text, Tone

CAMELS, LEG_TILES, OVERALL = "Camels", "Leg tiles", "Overall bets"
# The bot weighs every way that the dice can fall, which more camels would make slow.
MOST_CAMELS = 5
MOST_LEG_TILES = 20
PAY = Number(-99, 99)
LISTS: dict[str, dict[str, Field]] = {
    CAMELS: {"Colour": Pick(get_args(Tone)), "Die": Text(40)},
    LEG_TILES: {"First": PAY, "Second": PAY, "Otherwise": PAY},
    OVERALL: {"Right": PAY, "Wrong": PAY},
}


class Components(Struct, frozen=True):
    # The first three are by a camel's key.
    names: dict[str, str]
    tones: dict[str, Tone]
    dice: dict[str, tuple[int, ...]]
    # One camel's stack, the top tile first: what each pays for first, second and any other place.
    leg_tiles: list[tuple[int, int, int]]
    # For a right and a wrong card, by how many right ones came before. The last repeats.
    overall: list[tuple[int, int]]


@lru_cache(maxsize=32)
def components_of(rules: Rules) -> Components:
    camels = rules.lists[CAMELS]
    return Components(
        {camel.key: camel.name for camel in camels},
        {camel.key: camel.values["Colour"] for camel in camels},
        {camel.key: tuple(map(int, _faces(camel))) for camel in camels},
        [(v["First"], v["Second"], v["Otherwise"]) for v in _each_copy(rules, LEG_TILES)],
        [(v["Right"], v["Wrong"]) for v in _each_copy(rules, OVERALL)],
    )


def _each_copy(rules: Rules, name: str) -> list[dict[str, int]]:
    return [card.values for card in rules.lists[name] for _ in range(card.quantity)]


def _faces(camel: Card) -> list[str]:
    return str(camel.values["Die"]).replace(",", " ").split()


def component_problems(rules: Rules) -> list[str]:
    camels = rules.lists[CAMELS]
    problems = [
        f"Die of “{camel.name}” in {CAMELS} is “{camel.values['Die']}”. "
        "List its faces, each from 1 to 6, such as “1 1 2 2 3 3”."
        for camel in camels
        if not _faces(camel) or not set(_faces(camel)) <= set("123456")
    ]
    if not 2 <= len(camels) <= MOST_CAMELS or any(camel.quantity != 1 for camel in camels):
        problems.append(f"{CAMELS} needs 2 to {MOST_CAMELS} camels, each with a quantity of 1.")
    if sum(tile.quantity for tile in rules.lists[LEG_TILES]) > MOST_LEG_TILES:
        problems.append(f"{LEG_TILES} holds at most {MOST_LEG_TILES} tiles for each camel.")
    if not any(row.quantity for row in rules.lists[OVERALL]):
        problems.append(f"{OVERALL} needs at least one row.")
    return problems
