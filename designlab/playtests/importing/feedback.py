import datetime
import re
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from designlab.designs.drafts import lock_history
from designlab.designs.models import Game, Version
from designlab.designs.versions import freeze
from designlab.errors import Refusal
from designlab.formats.feedback import Review
from designlab.planner import recount_on_commit
from designlab.playtests.importing.labels import versions_named
from designlab.playtests.importing.repeats import Arrival, arrivals
from designlab.playtests.models import Answer, Playtest, Response, Seat, Tester
from designlab.playtests.questions import FORMS, question_for
from designlab.playtests.responses import Given, record_response, with_parsed_value
from designlab.playtests.testers import Register


def answers_in(review: Review) -> dict[str, Given]:
    """A value only where it was ticked, or the words state one outright."""
    answers = {}
    for key, said in review.answers.items():
        if said.ticked in question_for(key).options:
            answers[key] = Given(said.text, said.ticked, Answer.Origin.PICKED)
        else:
            text = f"{said.ticked.capitalize()}. {said.text}".strip() if said.ticked else said.text
            answers[key] = with_parsed_value(key, Given(text))
    return answers


def arriving_reviews(game: Game, reviews: Sequence[Review]) -> list[Arrival[Review]]:
    """A response that is in the bin, or was erased, was imported before, and stays so."""
    stored = Response.with_binned.filter(game=game).values_list("uuid", flat=True)
    erased = game.erased_responses.values_list("uuid", flat=True)
    return arrivals(game, reviews, map(_key, reviews), [*stored, *erased])


@transaction.atomic
def import_feedback(
    game: Game,
    reviews: Sequence[Review],
    version: Version | None = None,
    playtest: Playtest | None = None,
) -> int:
    """How many were new. `version` is for those that name none; `playtest` is for them all."""
    lock_history(game)
    new = [arrival for arrival in arriving_reviews(game, reviews) if arrival.is_new]
    mentions = () if playtest else ((each.item.version, each.item.date) for each in new)
    versions = versions_named(game, mentions)
    register = Register(game)
    for number, (review, uuid, _) in enumerate(new, 1):
        about = None if playtest else versions.get(review.version, version)
        try:
            record_response(
                game,
                answers_in(review),
                version=about and freeze(about, Version.Seal.PLAYED),
                playtest=playtest,
                seat=_seat_of(review.name, playtest) if playtest else None,
                name=review.name,
                register=register,
                uuid=uuid,
                form=_nearest_form(review),
                created_at=_noon(review.date) if review.date else timezone.now(),
            )
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported. In new response {number}: {refusal}") from None
    recount_on_commit(Response, Answer, Tester)
    return len(new)


def _key(review: Review) -> str:
    # Without the headings, so that rewording a question on the form does not make old rows new.
    # Without separators, which differ between a form's download and its linked sheet's.
    answers = review.answers.values()
    words = sorted((*re.split(r"[\s,;]+", said.text), said.ticked) for said in answers)
    return review.uuid or repr((str(review.date), review.name.casefold(), words))


def _seat_of(name: str, playtest: Playtest) -> Seat | None:
    seats = playtest.seats.select_related("tester")
    theirs = [seat for seat in seats if seat.tester and seat.tester.answers_to(name)]
    return theirs[0] if len(theirs) == 1 else None


def _nearest_form(review: Review) -> str:
    return max(FORMS, key=lambda form: sum(q.key in review.answers for q in FORMS[form].questions))


def _noon(date: datetime.date) -> datetime.datetime:
    return timezone.make_aware(datetime.datetime.combine(date, datetime.time(12)))
