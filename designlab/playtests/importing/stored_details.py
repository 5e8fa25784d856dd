"""Contact and tracking details that an import once stored as answers."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet

from designlab.designs.models import Game
from designlab.designs.versions.drafts import lock_history
from designlab.formats.contact_details import private_columns
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.models import Answer, ImportedRow


def stored_private_columns(game: Game) -> dict[str, int]:
    """By heading, how many answers each has, in the bin too."""
    cells = defaultdict(list)
    for heading, text in _imported_columns(game).values_list("question", "text").iterator():
        cells[heading].append(text)
    columns = sorted(cells.items())
    return {columns[n][0]: len(columns[n][1]) for n in sorted(private_columns(columns))}


@transaction.atomic
def delete_private_columns(game: Game, headings: Collection[str]) -> int:
    """For good. Gives the number of answers."""
    lock_history(game)
    going = {key: n for key, n in stored_private_columns(game).items() if key in headings}
    _imported_columns(game).filter(question__in=list(going)).delete()
    for row in ImportedRow.objects.filter(response__game=game).exclude(before={}):
        if facts := [fact for fact in row.before if fact.partition(" ")[2] in going]:
            for fact in facts:
                del row.before[fact], row.after[fact]
            row.save(update_fields=["before", "after"])
    return sum(going.values())


def _imported_columns(game: Game) -> QuerySet[Answer]:
    answers = Answer.objects.filter(response__game=game, definition="")
    return answers.exclude(question__in=list(QUESTIONS))
