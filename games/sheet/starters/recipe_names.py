"""What a recipe's parts are called in one sheet, and which of them have to be declared."""

from collections.abc import Iterator, Sequence
from string import Template

from games.sheet.checker.materials import STANDARD, STANDARD_NAME, Materials
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.printer import name_text
from games.sheet.starters.columns import columns_of, guessed_column
from games.sheet.starters.names import free_name, key_of, names_in
from games.sheet.starters.recipes import DECK, Part, Recipe, Trait

Declared = tree.Place | tree.Value


class Naming:
    def __init__(self, recipe: Recipe, sheet: tree.Sheet, materials: Materials) -> None:
        self.names: dict[str, str] = {}
        self.for_the_table: list[str] = []
        self.for_each_player: list[str] = []
        self.definitions: list[str] = []
        self.setup: list[str] = []

        self._sheet, self._declared = sheet, list(_declared_in(sheet))
        self._lists = {STANDARD_NAME: STANDARD, **materials.lists}
        self._columns = {key_of(c) for cards in self._lists.values() for c in columns_of(cards)}
        self._taken = {name.key for name in names_in(sheet)} | self._columns
        self._taken |= {key_of(_name_of(each)) for each, _ in self._declared}
        self._taken |= set(map(key_of, materials.parameters))

        deck = self._existing(DECK)
        self._list = self._list_of(deck) if deck else self._likeliest_list(materials)
        self.names["cards"] = name_text(self._list)
        # A pile may share its name with the list that it starts from. Nothing else should.
        self._taken |= {key_of(name) for name in materials.lists if name != self._list}
        for part in recipe.parts:
            self._name_part(part)
        self._taken.add(key_of(self._list))
        for trait in recipe.traits:
            self._name_trait(trait)
        for name in recipe.given:
            self.names[name.replace(" ", "_")] = self._new_name((name,))

    def _name_part(self, part: Part) -> None:
        if existing := self._existing(part):
            name = _name_of(existing)
            self.names[part.names[0]] = name_text(name)
            return
        name = self.names[part.names[0]] = self._new_name(part.names)
        opening = name if name == part.shape else f"{part.shape} {name}"
        declarations = self.for_each_player if part.is_each_players else self.for_the_table
        declarations.append(opening + Template(part.settings).substitute(self.names))
        if part.setup:
            self.setup.append(Template(part.setup).substitute(self.names))

    def _name_trait(self, trait: Trait) -> None:
        column = guessed_column(trait.column, self._lists.get(self._list, ()))
        formula = f"its {name_text(column)}" if column else "1"
        for line in self._sheet.lines:
            defined = line.sentence
            if not isinstance(defined, tree.Define) or defined.parameters:
                continue
            if _is_among(defined.name.text, trait.names):
                self.names[trait.names[0]] = name_text(defined.name.text)
                return
        name = self.names[trait.names[0]] = self._new_name(trait.names)
        hint = "" if column else f"  # With a column for it, write: its {trait.column.name}"
        self.definitions.append(f"define {name} as {formula}{hint}")

    def _existing(self, part: Part) -> Declared | None:
        alike = [
            each
            for each, is_each_players in self._declared
            if (each.shape, is_each_players) == (part.shape, part.is_each_players)
        ]
        if part.names == DECK.names:
            alike = [each for each in alike if isinstance(each, tree.Place) and each.source]
        named = [each for each in alike if _is_among(_name_of(each), part.names)]
        # Any pile that starts with cards is a deck, whatever it is called.
        return next(iter(named or (alike if part.names == DECK.names else ())), None)

    def _list_of(self, deck: Declared) -> str:
        source: list[Name] = names_in(deck.source) if isinstance(deck, tree.Place) else []
        lists = {key_of(name): name for name in self._lists}
        return next((lists[name.key] for name in source if name.key in lists), STANDARD_NAME)

    def _likeliest_list(self, materials: Materials) -> str:
        parameters = set(map(key_of, materials.parameters))
        sizes = {
            name: sum(card.quantity for card in cards)
            for name, cards in materials.lists.items()
            if cards and key_of(name) not in parameters
        }
        return max(sizes, key=sizes.__getitem__, default=STANDARD_NAME)

    def _new_name(self, wishes: tuple[str, ...]) -> str:
        name = free_name(wishes, self._taken)
        self._taken.add(key_of(name))
        return name_text(name)


def _declared_in(sheet: tree.Sheet) -> Iterator[tuple[Declared, bool]]:
    """Each with whether every player has one."""
    for line in sheet.lines:
        is_each_players = line.sentence == tree.EachHas("player")
        for each in line.block if is_each_players else (line,):
            if isinstance(each.sentence, Declared):
                yield each.sentence, is_each_players


def _name_of(declared: Declared) -> str:
    return declared.name.text if declared.name else declared.shape


def _is_among(name: str, names: Sequence[str]) -> bool:
    """Also with the number that an earlier recipe had to give it."""
    return key_of(name).rstrip("0123456789").rstrip(" _") in map(key_of, names)
