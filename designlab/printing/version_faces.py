"""The printed face of any card of one version, for the pages that show a few."""

from designlab.designs.cards.art import Matcher, icons_of
from designlab.designs.content import Card, CardList, Content
from designlab.designs.models import Version
from designlab.printing.decks import looks_of
from designlab.printing.guessing import extended
from designlab.printing.looks import face_of
from designlab.printing.setup import setup_of
from designlab.printing.typeset.cards import PrintedFace


class VersionFaces:
    def __init__(self, version: Version, played: Content | None = None) -> None:
        """`played` is its content with a table's options and patches."""
        self.content = content = played or version.content
        self.looks = looks_of(version, setup_of(version.game).looks) if content.card_lists else {}
        if played:
            # A patch may have filled a column that was empty, and so had no part yet.
            self.looks = {
                one.key: extended(self.looks[one.key], one, ()) for one in content.card_lists
            }
        self.icons = icons_of(content)
        self._art = Matcher(content.art)
        self._cards = {card.key: card for one in content.card_lists for card in one.cards}
        self._lists = {card.key: one for one in content.card_lists for card in one.cards}

    def list_of(self, card_key: str) -> CardList | None:
        return self._lists.get(card_key)

    def of(self, card: Card) -> PrintedFace:
        look = self.looks[self._lists[card.key].key]
        return face_of(card, look, self.content.parameters, self._art, self.icons)

    def with_key(self, card_key: str) -> PrintedFace | None:
        return self.of(self._cards[card_key]) if card_key in self._cards else None
