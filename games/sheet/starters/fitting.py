"""Fitting a starter to a game's own lists and parameters. What the game has is never changed."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from games.engine import Card
from games.sheet.checker import check
from games.sheet.checker.materials import Materials
from games.sheet.language import tree
from games.sheet.language.formulas import Name, Node, Possession
from games.sheet.language.mistakes import Mistake
from games.sheet.language.parser import parse_cell, parse_formula, parse_sheet
from games.sheet.language.printer import name_text
from games.sheet.starters.catalogue import STARTERS, ListUse, Starter
from games.sheet.starters.columns import columns_of, guessed_column, is_words
from games.sheet.starters.names import free_name, key_of, names_in, nodes_in, rewritten
from games.sheet.vocabulary import BUILT_IN_NAMES


class OwnList(NamedTuple):
    """A list of the game's that stands in for one of a starter's."""

    name: str
    # The game's column for each of the starter's. One that is left out is added, empty.
    columns: Mapping[str, str]


class Fitted(NamedTuple):
    text: str
    # What the game must be given.
    parameters: dict[str, str]
    lists: dict[str, list[Card]]
    columns: dict[str, list[str]]
    mistakes: Sequence[Mistake] = ()


def guessed_columns(use: ListUse, cards: Sequence[Card]) -> dict[str, str]:
    guesses: dict[str, str] = {}
    for column in use.columns:
        if (guess := guessed_column(column, cards)) and guess not in guesses.values():
            guesses[column.name] = guess
    return guesses


def guessed_lists(starter: Starter, materials: Materials) -> dict[str, OwnList]:
    """An outline is for the game's own cards. An example takes only a list that suits it whole."""
    chosen: dict[str, OwnList] = {}
    for use in starter.uses:
        free = set(materials.lists) - {own.name for own in chosen.values()}
        lists = [
            OwnList(name, guessed_columns(use, cards))
            for name, cards in materials.lists.items()
            if cards and name in free and _may_be_meant(starter, use, name, cards)
        ]
        lists.sort(key=lambda own: (-len(own.columns), key_of(own.name) != key_of(use.name)))
        for own in lists:
            suits = len(own.columns) == len(use.columns) or not starter.is_example
            if suits and not fitted(starter, materials, chosen | {use.name: own}).mistakes:
                chosen[use.name] = own
                break
    return chosen


def _may_be_meant(starter: Starter, use: ListUse, name: str, cards: Sequence[Card]) -> bool:
    """Not the cards that another starter left behind, nor any list that has an Effect column."""
    rows = [card.name for card in cards]
    for other in STARTERS.values():
        if any(rows == [card.name for card in each] for each in other.files.lists.values()):
            return other is starter and rows == [card.name for card in other.files.lists[use.name]]
    is_telling = any(column.holds != "sentences" for column in use.columns)
    return is_telling or key_of(name) == key_of(use.name)


def fitted(starter: Starter, materials: Materials, own_lists: Mapping[str, OwnList]) -> Fitted:
    """`own_lists` goes by the starter's names for them. For the rest it brings its own cards."""
    first = _Fitting(starter, materials, own_lists, give_way=False).result()
    if not first.mistakes:
        return first
    second = _Fitting(starter, materials, own_lists, give_way=True).result()
    return first if second.mistakes else second


class _Fitting:
    """With `give_way`, the starter renames whatever it calls as the game calls something."""

    def __init__(
        self,
        starter: Starter,
        materials: Materials,
        own_lists: Mapping[str, OwnList],
        give_way: bool,
    ) -> None:
        self._starter, self._materials, self._own_lists = starter, materials, own_lists
        self._new_names: dict[str, str] = {}
        self._new_columns: dict[tuple[str, str], str] = {}
        self._added_columns: dict[str, list[str]] = {}
        sheet = parse_sheet(starter.files.text)
        self._used = {name.key for name in names_in(sheet)}
        self._theirs = {key_of(name) for name in (*materials.parameters, *materials.lists)}
        for use in starter.uses:
            if use.name in own_lists:
                self._take_list(use, own_lists[use.name])
        self._parameters = self._new_parameters()
        self._brought = {
            use: self._name_for_list(use) for use in starter.uses if use.name not in own_lists
        }
        if give_way:
            self._give_way(sheet)

    def result(self) -> Fitted:
        starter, materials = self._starter, self._materials
        text = self._renamed(starter.text, parse_sheet(starter.text))
        lists = {
            name: self._cards_of(use)
            for use, name in self._brought.items()
            if name not in materials.lists
        }
        widened = {
            name: [
                replace(card, cells=card.cells | dict.fromkeys(added, ""))
                for card in materials.lists[name]
            ]
            for name, added in self._added_columns.items()
        }
        after = Materials(
            {**materials.parameters, **self._parameters}, {**materials.lists, **lists, **widened}
        )
        mistakes = check(text, after).mistakes
        return Fitted(text, self._parameters, lists, self._added_columns, mistakes)

    def _take_list(self, use: ListUse, own: OwnList) -> None:
        self._new_names[key_of(use.name)] = own.name
        has = set(map(key_of, columns_of(self._materials.lists[own.name])))
        for column in use.columns:
            name = own.columns.get(column.name)
            if not name:
                name = free_name((column.name,), has)
                added = self._added_columns.setdefault(own.name, [])
                added += [] if name in added else [name]
            self._new_columns[use.read_through, key_of(column.name)] = name

    def _new_parameters(self) -> dict[str, str]:
        """A number that the game has under the same name is taken to mean the same."""
        theirs = {key_of(name): value for name, value in self._materials.parameters.items()}
        new = {}
        for name, value in self._starter.files.parameters.items():
            own = theirs.get(key_of(name), "")
            if not own.strip() or is_words(own):
                self._new_names[key_of(name)] = free_name((name,), self._theirs)
                new[self._new_names[key_of(name)]] = value
        return new

    def _name_for_list(self, use: ListUse) -> str:
        """If the game has these very cards, from an earlier start, they are not brought again."""
        key = key_of(use.name)
        for name, cards in self._materials.lists.items():
            self._new_names[key] = name
            if _contents(cards) == _contents(self._cards_of(use)):
                return name
        wishes = (use.name, f"{self._starter.title.rstrip('!')} {use.name.lower()}")
        self._new_names[key] = free_name(wishes, self._theirs)
        return self._new_names[key]

    def _cards_of(self, use: ListUse) -> list[Card]:
        return [self._renamed_card(card, use) for card in self._starter.files.lists[use.name]]

    def _give_way(self, sheet: tree.Sheet) -> None:
        theirs = set(self._theirs)
        for own in self._own_lists.values():
            theirs |= set(map(key_of, columns_of(self._materials.lists[own.name])))
        for node in nodes_in(sheet):
            if isinstance(node, _NAMING):
                name = node.name.text if node.name else getattr(node, "shape", "")
                if key_of(name) in theirs:
                    self._new_names[key_of(name)] = free_name((name,), theirs | self._used)

    def _renamed_card(self, card: Card, use: ListUse) -> Card:
        cells = dict(card.cells)
        for column in use.columns:
            if column.holds == "sentences":
                text = cells[column.name]
                formula = parse_formula(text)
                read = parse_cell(text) if isinstance(formula, Mistake) else formula
                cells[column.name] = self._renamed(text, read)
        return replace(card, cells=cells)

    def _renamed(self, text: str, read: object) -> str:
        owners = {
            node.name.span: node.owner.key if isinstance(node.owner, Name) else ""
            for node in nodes_in(read)
            if isinstance(node, Possession)
        }
        columns = self._new_columns
        not_columns = (self._used - {key for _, key in columns}) | self._theirs | _BUILT_IN
        changes: list[tuple[Node, str]] = [
            (node, f"hand {self._new_names['hand']}")
            for node in nodes_in(read)
            if node == tree.Place("hand") and "hand" in self._new_names
        ]
        for name in names_in(read):
            owner = owners.get(name.span)
            column = columns.get((owner or "", name.key)) or columns.get(("", name.key))
            new = column or self._new_names.get(name.key, name.text)
            # Bare, a column called like something else could mean either.
            if column and owner is None and key_of(column) in not_columns:
                changes.append((name, f"its {name_text(column)}"))
            elif key_of(new) != name.key:
                changes.append((name, name_text(new)))
        return rewritten(text, changes)


_NAMING = (tree.Place, tree.Value, tree.Track, tree.Pawn, tree.Define, tree.Let, tree.Question)
_BUILT_IN = {*map(key_of, BUILT_IN_NAMES), "team", "hand"}


def _contents(cards: Sequence[Card]) -> list[tuple[str, int, dict[str, str]]]:
    return [(card.name, card.quantity, card.cells) for card in cards]
