"""Testers' words as outsiders may read them."""

import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, QuerySet, Value, When

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game
from designlab.formats.contact_details import without_contact_details
from designlab.playtests.models import Answer, Playtest
from designlab.playtests.testers.erased_names import ERASED
from designlab.playtests.testers.names import Names
from designlab.playtests.testers.register import testers_of

QUOTE_CHARACTERS = 280
SOMEONE = "[a player]"
# The questions whose answers make the best quotes, which are offered first.
_LIKELY = ("fun", "favorite", "play_again")
# Found in testers' names ("Will", "The Smiths", "Player 2"), but in lower case they are none.
_EVERYDAY = {
    *("a", "i", "me", "my", "the", "and", "from", "will", "may", "mark", "max", "art", "chance"),
    *("hope", "joy", "player", "tester", "friend", "group", "club", "game", "table", "team"),
}


class PitchQuote(NamedTuple):
    answer_id: int
    text: str
    # The name that they agreed to, or else that they are a tester; and the version.
    source: str
    # For the team alone, since a question of their own may say anything.
    question: str


def quotable(game: Game) -> QuerySet[Answer]:
    """Not what the designer said in a self-test, nor a review, which was for a group alone."""
    answers = Answer.objects.filter(
        outside_bin(Answer), response__game=game, response__group_key=None
    )
    answers = answers.exclude(text__regex=r"^\s*$")
    return answers.exclude(response__playtest__kind=Playtest.Kind.SELF)


def picked(game: Game) -> QuerySet[Answer]:
    return quotable(game).filter(pitch_pages__game=game).order_by("pk")


def on_offer(game: Game, words: str = "") -> QuerySet[Answer]:
    answers = quotable(game).exclude(pitch_pages__game=game)
    for word in words.split()[:10]:
        answers = answers.filter(text__icontains=word)
    likely_first = Case(When(question__in=_LIKELY, then=Value(0)), default=Value(1))
    return answers.select_related("response__version").order_by(likely_first, "-pk")


def as_quotes(game: Game, answers: Iterable[Answer]) -> list[PitchQuote]:
    """Any tester's name in the words goes: agreeing to be named is for one's own quote only."""
    names = Names((name for tester in testers_of(game) for name in tester.names), ())
    return [
        PitchQuote(
            answer.pk, _without_names(answer.text, names), _source(answer), answer.asked.title
        )
        for answer in answers
    ]


def shortened(text: str, most: int) -> str:
    """On one line, and cut between words where it has any."""
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    whole_words = textwrap.wrap(line[: most + 1], most - 1, break_on_hyphens=False)[0]
    return f"{whole_words}…"


def _without_names(text: str, names: Names) -> str:
    # First, because an address that has lost a name from its middle no longer looks like one.
    text = without_contact_details(text)
    for match in reversed(names.found_in(text)):
        if match[0] not in _EVERYDAY and match[0] not in ("I", "A", "The"):
            text = text[: match.start()] + SOMEONE + text[match.end() :]
    return shortened(text.replace(ERASED, SOMEONE), QUOTE_CHARACTERS)


def _source(answer: Answer) -> str:
    name, version = answer.response.quoted_as, answer.response.version
    who = name if name and ERASED not in name else "A tester"
    return f"{who}, on version {version}" if version else who
