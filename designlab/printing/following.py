"""Handing a list's look down from one version to the next, through renames of its columns."""

from collections.abc import Collection, Iterable, Mapping
from itertools import count

from msgspec.structs import replace

from designlab.designs.content import CardList
from designlab.printing.guessing import sounds_private
from designlab.printing.looks import ListLook, Look, Role


def followed(look: ListLook, card_list: CardList, renames: Mapping[str, str]) -> ListLook:
    """Under the names that the columns have now. `renames` gives the old name by the new."""
    names = {old: new for new, old in renames.items()}
    keys = {
        names.get(name, name): key
        for name, key in look.keys.items()
        if name in names or name not in renames
    }
    for column in (*renames, *card_list.columns):
        if column not in keys:
            keys[column] = _free_key(renames.get(column, column), keys.values())
    roles: dict[str, Role] = {}
    for name, role in look.roles.items():
        if name not in names and name not in renames:
            roles[name] = role
        # "Labelled value" is what is left when a header says nothing, and the new one may say more.
        elif name in names and role != "fact":
            roles[names[name]] = "hidden" if sounds_private(names[name]) else role
    colour_by = look.colour_by and names.get(look.colour_by, look.colour_by)
    return replace(look, roles=roles, colour_by=colour_by, keys=keys)


def with_choices(look: ListLook, chosen: Look, card_list: CardList) -> ListLook:
    """What the team chose comes before any guess."""
    names = look.names
    roles: dict[str, Role] = {}
    for stored, role in chosen.roles.items():
        # A column that was chosen for under two of its names is printed only if both say so.
        if stored in names and roles.get(names[stored]) != "hidden":
            roles[names[stored]] = role
    guessed = {name: role for name, role in look.roles.items() if name not in roles}
    look = replace(look, roles=roles | guessed)
    # An earlier version may have lacked the chosen column, and have been coloured by a guess.
    if (colour_by := names.get(chosen.colour_by or "")) in card_list.columns:
        return replace(look, colour_by=colour_by)
    return look


def with_secrets_kept(
    look: ListLook, card_list: CardList, pasts: Mapping[str, set[str]], hidden: set[str]
) -> ListLook:
    """A column with no part yet is not printed if, under any name that it has had, it was not."""
    kept: dict[str, Role] = {
        column: "hidden"
        for column in card_list.columns
        if column not in look.roles
        and (pasts[column] & hidden or any(map(sounds_private, pasts[column] - {column})))
    }
    return replace(look, roles=look.roles | kept)


def without_code(look: ListLook, code: Collection[str], chosen: Look | None) -> ListLook:
    """What the sheet runs is not printed beside a text, unless the team gave it a part."""
    if not set(look.columns("text")).difference(code):
        return look
    asked_for = {look.names.get(stored) for stored in chosen.roles} if chosen else set()
    hidden: dict[str, Role] = {column: "hidden" for column in code if column not in asked_for}
    return replace(look, roles=look.roles | hidden)


def _free_key(name: str, taken: Iterable[str]) -> str:
    used = set(taken)
    keys = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(key for key in keys if key not in used)
