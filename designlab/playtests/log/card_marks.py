"""Cards that were ticked after a play as used, too strong or ignored."""

from collections import Counter
from collections.abc import Mapping

from django.db import models, transaction

from designlab.designs.models import Version
from designlab.errors import Refusal
from designlab.playtests.models import Playtest


class CardMark(models.TextChoices):
    USED = "used", "Used"
    STRONG = "strong", "Too strong"
    IGNORED = "ignored", "Ignored"


def card_names(version: Version | None) -> dict[str, str]:
    """By key. Cards of the same name also name their list."""
    lists = version.content.card_lists if version else ()
    seen = Counter(card.name for cards in lists for card in cards.cards)
    return {
        card.key: f"{card.name} ({cards.name})" if seen[card.name] > 1 else card.name
        for cards in lists
        for card in cards.cards
    }


@transaction.atomic
def mark_cards(playtest: Playtest, marks: Mapping[str, str]) -> None:
    """By card key. An empty mark clears a card; cards left out stay as they are."""
    if not marks.keys() <= card_names(playtest.version).keys():
        raise Refusal("One of those cards is not in the version that was played. Reload the page.")
    if not set(marks.values()) <= {"", *CardMark.values}:
        raise Refusal("A card is marked as used, too strong or ignored.")
    locked = Playtest.with_binned.select_for_update()
    playtest.refresh_from_db(fields=["card_marks"], from_queryset=locked)
    playtest.card_marks = {
        key: mark for key, mark in {**playtest.card_marks, **marks}.items() if mark
    }
    playtest.save(update_fields=["card_marks"])


def marked_cards(playtest: Playtest, names: Mapping[str, str]) -> dict[CardMark, list[str]]:
    """The names under each mark. `names` are its version's `card_names`."""
    marks = playtest.card_marks
    return {
        mark: [name for key, name in names.items() if marks.get(key) == mark] for mark in CardMark
    }
