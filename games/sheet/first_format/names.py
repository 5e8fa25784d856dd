"""Names for the new text. Each kind of name was kept apart, and in the language none is."""

from collections.abc import Iterable
from itertools import chain, count

from games.sheet.first_format.parts import ORDINARY_DICE
from games.sheet.language.formulas import Name
from games.sheet.language.printer import name_text
from games.sheet.machine.values import key_from

BUILT_IN = {
    "player", "players", "others", "everyone", "teams", "team", "seat", "name", "round", "turn",
    "it", "this", "that", "yes", "no", "none", "nobody", "standard", *ORDINARY_DICE,
}  # fmt: skip
BUILT_IN_COLUMNS = {"name", "quantity", "number", "value", "column", "row"}


def key_of(name: str) -> str:
    return Name(name).key


class Names:
    def __init__(self, reserved: Iterable[str]) -> None:
        self._declared = {*BUILT_IN, *map(key_of, reserved)}
        self._given: set[str] = set()

    def declare(self, wanted: str, noun: str = "", avoid: Iterable[str] = ()) -> str:
        """The name as it is to be shown. A taken one gets the `noun` after it, or a number."""
        name = _free(wanted, noun, self._declared | self._given | set(avoid))
        self._declared.add(key_of(name))
        return name

    def give(self, wanted: str, noun: str = "", avoid: Iterable[str] = ()) -> str:
        """For an answer or a roll, as it is written. Several buttons may give the same."""
        name = _free(wanted, noun, self._declared | set(avoid))
        self._given.add(key_of(name))
        return name_text(name)


class Labels:
    """Those of one kind, such as options, which must differ from each other."""

    def __init__(self, keys: Iterable[str] = ()) -> None:
        self._taken: set[str] = set()
        self._keys = set(keys)

    def add(self, wanted: str) -> str:
        label = _free(wanted, "", self._taken)
        self._taken.add(key_of(label))
        return label

    def add_new(self, wanted: str) -> str:
        """For what the old sheet did not have, which must not take a key that it did."""
        return self.add(f"{wanted} now" if key_from(wanted) in self._keys else wanted)


def _free(wanted: str, noun: str, taken: set[str]) -> str:
    wanted = " ".join(wanted.split()) or noun or "unnamed"
    names = chain([wanted, f"{wanted} {noun}".strip()], (f"{wanted} {n}" for n in count(2)))
    return next(name for name in names if key_of(name) not in taken and not _is_a_die(name))


def _is_a_die(name: str) -> bool:
    return name[0] in "dD" and name[1:].isdecimal()
