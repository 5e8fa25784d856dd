"""Which of a game's lists and columns a starter is to use."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms

from games.sheet.checker.materials import Materials
from games.sheet.starters.catalogue import ListUse, Starter
from games.sheet.starters.columns import able_columns, why_passed_over
from games.sheet.starters.fitting import OwnList, guessed_columns, guessed_lists


class Option(NamedTuple):
    # Empty for the starter's own cards.
    list_name: str
    cards: int
    is_chosen: bool
    columns: list[forms.BoundField]


class StarterForm(forms.Form):
    def __init__(self, starter: Starter, materials: Materials, data: Any) -> None:
        super().__init__(data)
        self._starter = starter
        self._lists = {name: cards for name, cards in materials.lists.items() if cards}
        guesses = guessed_lists(starter, materials)
        for use in starter.uses:
            self.fields[use.name] = forms.ChoiceField(
                label=use.about,
                choices=[("", ""), *((name, name) for name in self._lists)],
                initial=guesses[use.name].name if use.name in guesses else "",
                required=False,
                error_messages={"invalid_choice": "That list has just been renamed or removed."},
            )
            for name in self._lists:
                self._add_columns(use, name, guesses.get(use.name))

    def _add_columns(self, use: ListUse, name: str, guess: OwnList | None) -> None:
        cards = self._lists[name]
        guessed = guess.columns if guess and guess.name == name else guessed_columns(use, cards)
        for column in use.columns:
            self.fields[_field_name(use, name, column.name)] = forms.ChoiceField(
                label=column.about,
                help_text=why_passed_over(column, cards),
                choices=[
                    *((each, each) for each in able_columns(column, cards)),
                    ("", f"A new, empty column: {column.name}"),
                ],
                initial=guessed.get(column.name, ""),
                required=False,
            )

    def questions(self) -> Iterator[tuple[forms.BoundField, list[Option]]]:
        for use in self._starter.uses:
            chosen = self[use.name].value()
            lists = {**self._lists, "": self._starter.files.lists[use.name]}
            options = [
                Option(
                    name,
                    sum(card.quantity for card in cards),
                    name == (chosen if chosen in lists else ""),
                    [self[_field_name(use, name, each.name)] for each in use.columns if name],
                )
                for name, cards in lists.items()
            ]
            yield self[use.name], options

    def own_lists(self) -> dict[str, OwnList]:
        chosen = self.cleaned_data
        return {
            use.name: OwnList(
                name, {c.name: chosen[_field_name(use, name, c.name)] for c in use.columns}
            )
            for use in self._starter.uses
            if (name := chosen[use.name])
        }


def _field_name(use: ListUse, list_name: str, column: str) -> str:
    """By the list's name and not its place, which changes when another list is removed."""
    return f"{use.name}-{list_name.encode().hex()}-{column.replace(' ', '-')}"
