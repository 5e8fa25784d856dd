"""What the referee reads from a version: parameters, the four decks and the Stranded die."""

import re
from collections.abc import Iterator
from functools import lru_cache

from games.engine import Card, Face, Field, Number, Param, Pick, Rules, Text

LAND, SEA = "land", "sea"
LOOT = {LAND: "Land Loot", SEA: "Sea Loot"}
ENCOUNTERS = {LAND: "Land Encounters", SEA: "Sea Encounters"}
MATERIALS = {"wood": "Wood", "lashing": "Lashing", "paddle": "Paddle"}
RAFT, WEAPON, SHIELD = "raft", "weapon", "shield"
SWORDS, BOOTS, BAG = "swords", "boots", "bag"
D12 = range(1, 13)
CONSEQUENCES = {
    "discard": "Discard {}",
    "lose_wood": "Lose {} Wood",
    "lose_gear": "Lose {} gear",
    "lose_level": "Go down {} in Level",
    "skip_turn": "Miss {} turn",
}

_SWITCH = Pick(["true", "false"])
PARAMS = {
    "raft_wood": Param(Number(1, 20), "5", "Pieces of Wood in a raft"),
    "raft_lashing": Param(Number(0, 20), "1", "Lashings in a raft"),
    "raft_paddle": Param(Number(0, 20), "1", "Paddles in a raft"),
    "starting_loot": Param(Number(0, 30), "10", "Land Loot dealt to each", "setup"),
    "hand_limit": Param(Number(0, 30), "6", "Hand limit"),
    "spacing": Param(Number(0, 30), "5", "Spaces between pawns at the start", "setup"),
    "die_faces": Param(Text(60), "2 Swords, 2 Boots, 2 Bags", "Faces of the Stranded die"),
    "run_target": Param(Number(1, 13), "9", "Least roll to Run Away"),
    "knockout_clears_board": Param(_SWITCH, "false", "A knockout also clears the board"),
    "pvp": Param(_SWITCH, "true", "Players may attack each other"),
    "defender_takes": Param(_SWITCH, "false", "A winning defender takes a card"),
    "max_rounds": Param(Number(1, 500), "100", "Most rounds in a game"),
}
_N = Number(1, 99, optional=True)
_LOOT_COLUMNS: dict[str, Field] = {
    "Slot": Text(20, optional=True),
    "Effect": Pick([*MATERIALS, "attack", "hand_limit"], least=0),
    "N": _N,
}
_ENCOUNTER_COLUMNS: dict[str, Field] = {
    "Level": Number(0, 999),
    "Effect": Pick(list(CONSEQUENCES), least=0),
    "N": _N,
}
LISTS = {
    **dict.fromkeys(LOOT.values(), _LOOT_COLUMNS),
    **dict.fromkeys(ENCOUNTERS.values(), _ENCOUNTER_COLUMNS),
}


def is_on(rules: Rules, switch: str) -> bool:
    return bool(rules.params[switch] == "true")


@lru_cache(maxsize=16)
def die_of(typed: str) -> tuple[str, ...]:
    """Every face. Empty unless it reads like "2 Swords, 2 Boots, 2 Bags" and a turn can end."""
    names = {"sword": SWORDS, "boot": BOOTS, "bag": BAG}
    faces: list[str] = []
    for part in typed.casefold().split(","):
        if not (found := re.fullmatch(r"\s*([0-9]{1,2}) *(sword|boot|bag)s?\s*", part)):
            return ()
        faces += [names[found[2]]] * int(found[1])
    return tuple(faces) if set(faces) - {BOOTS} else ()


def rule_problems(rules: Rules) -> Iterator[str]:
    if not die_of(typed := rules.params["die_faces"]):
        advice = f"Write it like “{PARAMS['die_faces'].default}”, and not with Boots alone."
        yield f"Parameter die_faces is “{typed[:40]}”. {advice}"
    for name in LISTS:
        for card in rules.lists[name]:
            if problem := _cell_problem(card):
                column, advice = problem
                found = f"“{card.values[column]}”" if card.values[column] else "empty"
                yield f"{column} of “{card.name}” in {name} is {found}. {advice}"


def _cell_problem(card: Card) -> tuple[str, str] | None:
    effect, slot = card.values["Effect"], card.values.get("Slot", "").casefold()
    if effect and card.values["N"] is None:
        return "N", "An effect needs a number from 1 to 99."
    if slot == RAFT and effect not in MATERIALS:
        return "Effect", "A card in the raft slot is wood, lashing or paddle."
    if slot not in (RAFT, "") and effect in MATERIALS:
        return "Slot", "A material goes in the raft slot."
    return None


def consequence_text(effect: str | None, n: int | None) -> str:
    plural = "s" * (effect == "skip_turn" and n != 1)
    return CONSEQUENCES[effect].format(n) + plural if effect else "Knockout"


def face_of(list_name: str, card: Card) -> Face:
    effect, n = card.values.get("Effect"), card.values.get("N")
    if list_name in ENCOUNTERS.values():
        return Face(card.name, consequence_text(effect, n), "red", str(card.values["Level"]))
    if not (slot := card.values.get("Slot", "").capitalize()):
        return Face(card.name, "Junk")
    if effect in MATERIALS:
        return Face(card.name, "Raft", "green", "" if n == 1 else f"×{n}")
    if effect == "attack":
        return Face(card.name, slot, "orange", f"+{n}")
    return Face(
        card.name, f"{slot}: hand limit" if effect else slot, "purple", f"+{n}" if n else ""
    )
