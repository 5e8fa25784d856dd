"""The example sheets as a version holds them."""

from designlab.designs.content import Card, CardList, Content, Parameter
from games.sheet.starters.folders import EXAMPLES, read_folder


def example_content(name):
    text, parameters, lists = read_folder(EXAMPLES / name)
    return Content(
        sheet=text,
        parameters=tuple(Parameter(*pair) for pair in parameters.items()),
        card_lists=tuple(
            CardList(
                title.lower(),
                title,
                tuple(cards[0].cells),
                tuple(Card(c.key, c.name, c.quantity, dict(c.cells)) for c in cards),
            )
            for title, cards in lists.items()
        ),
    )


def card_named(content, name):
    return next(card for one in content.card_lists for card in one.cards if card.name == name)
