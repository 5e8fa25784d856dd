from collections.abc import Sequence

from designlab.designs.cards.fields import field, headers
from designlab.designs.content import CardList
from designlab.formats.spreadsheets.writing import Rows, write_csv, write_xlsx


def cards_as_csv(card_list: CardList) -> bytes:
    return write_csv(_rows(card_list))


def cards_as_xlsx(lists: Sequence[CardList], mark: str = "") -> bytes:
    return write_xlsx(((card_list.name, _rows(card_list)) for card_list in lists), mark)


def _rows(card_list: CardList) -> Rows:
    yield headers(card_list)
    for card in card_list.cards:
        yield [card.name, card.quantity, *(field(card, column) for column in card_list.columns)]
