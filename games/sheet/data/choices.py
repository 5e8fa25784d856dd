"""What each gap may refer to. The editor offers these, and anything else is a problem."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.sheet.data.grammar import Takes
from games.sheet.data.parts import ORDINARY_DICE, Button, Ending, Exit, Item, Play, Sheet
from games.sheet.data.refs import ANSWER, EACH, OTHERS, Ref, number_in
from games.sheet.data.steps import AskCard, AskOption, AskPlayer, Draw, Step, name_given

Groups = dict[str, list[Ref]]


class Materials:
    """The version's parameters, as text, and its card lists."""

    def __init__(self, params: Mapping[str, str], lists: Mapping[str, Sequence[Any]]) -> None:
        self.params = params
        self.lists = {name: cards for name, cards in lists.items() if cards}
        self._numeric: dict[str, list[str]] = {}

    def columns(self, list_name: str) -> list[str]:
        cards = self.lists.get(list_name, ())
        return list(dict.fromkeys(column for card in cards for column in card.cells))

    def numeric_columns(self, list_name: str) -> list[str]:
        if list_name not in self._numeric:
            self._numeric[list_name] = [
                column
                for column in self.columns(list_name)
                if any(
                    number_in(card.cells.get(column, "")) is not None
                    for card in self.lists[list_name]
                )
            ]
        return self._numeric[list_name]


@dataclass
class Choices:
    sheet: Sheet
    materials: Materials
    item: Item | Play
    # In a step: the steps whose answers are known there.
    earlier: Sequence[Step] | None = None

    def for_gap(self, takes: Takes) -> Groups:
        sheet = self.sheet
        targets = self._whose(EACH, OTHERS, "left", "right")
        lists = [Ref("list", name) for name in self.materials.lists]
        players = [Ref("player", whose=whose) for whose in targets]
        if takes in ("number", "value"):
            groups = self._amounts(takes == "value")
        elif takes == "die":
            groups = {
                "Your dice": [Ref("die", die.key) for die in sheet.dice],
                "Roll tables": [Ref("die", table.key) for table in sheet.tables],
                "Ordinary dice": [Ref("die", name) for name in ORDINARY_DICE],
            }
        elif takes == "visible":
            places = [ref for ref in self._places([""]) if not ref.of.endswith(".pile")]
            groups = {"On the table": places, "Any card of a list": lists}
        else:
            groups = {
                "": {
                    "counter": list(self._counters(targets)),
                    "ranking": [
                        Ref("counter", c.key) for c in sheet.counters if c.kept != "shared"
                    ],
                    "player": players,
                    "audience": [Ref("everyone"), *players],
                    "place": list(self._places(targets)),
                    "pile": [ref for ref in self._places(targets) if ref.of.endswith(".pile")],
                    "card": [Ref("answer", name) for name in self._cards(only_real=True)],
                    "list": lists,
                    "team": [Ref("team", team.key) for team in sheet.teams],
                    "phase": [Ref("phase", phase.key) for phase in sheet.phases],
                    "ending": [Ref("ending", ending.key) for ending in sheet.endings],
                }.get(takes, [])
            }
        return {title: list(dict.fromkeys(refs)) for title, refs in groups.items() if refs}

    def lists_behind(self, ref: Ref) -> list[str]:
        """The lists whose cards a column or a total may be read from."""
        return self._cards().get(ref.of, []) if ref.kind == "column" else self._deck_lists()

    def _amounts(self, words_too: bool) -> Groups:
        sheet, materials = self.sheet, self.materials
        groups = {"Parameters": [Ref("parameter", name) for name in materials.params]}
        if not isinstance(self.item, Button | Exit | Ending):
            return groups | {"The game": [Ref("players")]}
        whose = self._whose(EACH)
        ranked = [counter.key for counter in sheet.counters if counter.kept != "shared"]
        columns = materials.columns if words_too else materials.numeric_columns
        summed = [c for name in self._deck_lists() for c in materials.numeric_columns(name)]
        places = list(self._places(whose))
        answers = [
            name_given(step)
            for step in self.earlier or ()
            if words_too or not isinstance(step, AskPlayer | AskCard | Draw)
        ]
        people = [Ref("player", whose=each) for each in whose]
        people += [Ref("team_of", whose=each) for each in whose if sheet.teams]
        return {
            "Answers and rolls": [Ref("answer", name) for name in answers if name],
            "A card’s column": [
                Ref("column", card, column=column)
                for card, lists in self._cards().items()
                for name in lists
                for column in columns(name)
            ],
            "Counters": [
                *self._counters(whose),
                *(ref for key in ranked for ref in (Ref("highest", key), Ref("lowest", key))),
            ],
            **groups,
            "The game": [
                Ref("round"),
                Ref("players"),
                Ref("still_in"),
                *(Ref("still_in", team.key) for team in sheet.teams),
            ],
            "Players and teams": [*people, *(Ref("team", team.key) for team in sheet.teams)]
            if words_too
            else [],
            "Cards counted": places,
            "Cards added up": [Ref("total", p.of, p.whose, c) for c in summed for p in places],
        }

    def _whose(self, *in_steps: str) -> list[str]:
        if self.earlier is None:
            return [""]
        picked = [step.name for step in self.earlier if isinstance(step, AskPlayer) and step.name]
        return ["", *(ANSWER + name for name in picked), *in_steps]

    def _counters(self, whose: Sequence[str]) -> Iterator[Ref]:
        for counter in self.sheet.counters:
            for each in [""] if counter.kept == "shared" else whose:
                yield Ref("counter", counter.key, each)

    def _places(self, whose: Sequence[str]) -> Iterator[Ref]:
        for deck in self.sheet.decks:
            for zone, is_own in deck.zones.items():
                for each in whose if is_own else [""]:
                    yield Ref("place", f"{deck.key}.{zone}", each)

    def _deck_lists(self) -> list[str]:
        """Cards move between decks, so any deck's cards may turn up in any place."""
        return list(dict.fromkeys(deck.cards.of for deck in self.sheet.decks))

    def _cards(self, only_real: bool = False) -> dict[str, list[str]]:
        cards = {}
        for step in self.earlier or ():
            if isinstance(step, AskCard) and step.among.kind == "list":
                if not only_real:
                    cards[step.name] = [step.among.of]
            elif isinstance(step, AskCard | Draw):
                cards[step.name] = self._deck_lists()
        return {name: lists for name, lists in cards.items() if name}


def known_at(button: Button, index: int, in_test: bool) -> Sequence[Step]:
    """A question's comparisons may mention the card, player or option being picked."""
    step = button.steps[index]
    narrows = in_test and isinstance(step, AskCard | AskPlayer | AskOption)
    return button.steps[: index + narrows]
