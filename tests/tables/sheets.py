"""Tables of a version that has a sheet."""

from designlab.designs.content import Card, CardList, Content, Parameter
from tests.factories import make_version
from tests.games.sheet.looks.sheets import sheet


def sheet_content(name):
    text, design = sheet(name)
    lists = tuple(
        CardList(
            f"list{n}",
            title,
            tuple(cards[0].cells),
            tuple(
                Card(f"l{n}c{m}", c.name, c.quantity, dict(c.cells)) for m, c in enumerate(cards)
            ),
        )
        for n, (title, cards) in enumerate(design.lists.items())
    )
    parameters = tuple(Parameter(name, value) for name, value in design.params.items())
    return Content(card_lists=lists, parameters=parameters, sheet=text)


def sheet_version(game, name):
    return make_version(game, "1.0", content=sheet_content(name))
