"""Everything that can be measured about people's plays: one list, for Compare and for targets."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import isfinite
from statistics import fmean
from typing import NamedTuple

from designlab.analysis.answer_values import AnswerValue
from designlab.analysis.plays import SidePlays
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import plugin_of
from designlab.errors import Refusal
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question
from designlab.playtests.log.own_measures import measures_by_key
from designlab.playtests.log.results import side_scores
from designlab.playtests.models import OwnMeasure, Playtest
from designlab.playtests.own_questions import is_imported_scale
from designlab.stats import measures as kinds
from designlab.stats.frames import Axis
from designlab.stats.measures import MeasureKind
from designlab.stats.samples import Sample

# What every table's clock reports. Its "sittings" is no measure of the game.
TIMES = {
    "minutes_teaching": "Minutes of teaching",
    "seconds_per_turn": "Seconds per turn",
    "longest_wait_in_seconds": "Longest wait, in seconds",
    "minutes_paused": "Minutes paused",
}
NOT_REPORTED = ("minutes_waiting", "sittings")
LONGEST_TARGET = 60
# A survey may have dozens. Only these come before the minor measures.
LEADING_RATINGS = 4


class Measure(NamedTuple):
    # For a tester's answer, the question's key.
    key: str
    topic: str
    kind: MeasureKind
    axis: Axis
    sample: Callable[[SidePlays], Sample]
    is_minor: bool = True


def _said_yes(answer: AnswerValue) -> float | None:
    return float(answer.choice == "yes") if answer.choice else None


def _number(question: Question, answer: AnswerValue) -> float | None:
    """Two imports may have put one heading on two scales, whose numbers cannot be pooled."""
    is_alike = not answer.definition or answer.asked.span == question.span
    return answer.number if is_alike else None


def questions_in(sides: Sequence[SidePlays]) -> dict[str, Question]:
    """As each was last asked. An imported rating may also have answers that are only words."""
    asked: dict[str, Question] = {}
    for side in sides:
        for key, some in side.answers.items():
            described = next((answer for answer in some if answer.definition), None)
            asked[key] = described.asked if described else asked.get(key, some[0].asked)
    return asked


def _asked(question: Question) -> Measure:
    (least, most), (low, high) = question.span, question.ends or question.span
    kind, axis = {
        Kind.SCALE: (
            replace(kinds.RATING, least=least, most=most),
            Axis(
                f"Average rating, from {low} to {high}",
                question.span,
                step=max(1, (most - least) // 10),
            ),
        ),
        Kind.YES_NO: (
            kinds.YES_ANSWER,
            Axis("Testers who said yes", (0, 1), percent=True, step=0.25),
        ),
        Kind.MINUTES: (kinds.MINUTES_ANSWER, Axis("Minutes")),
    }.get(question.kind, (kinds.COUNT_ANSWER, Axis("Average answer")))
    value = partial(_number, question) if question.is_numeric else _said_yes
    return Measure(
        question.key, question.title, kind, axis, lambda side: side.answered(question.key, value)
    )


def _has_value(question: Question) -> bool:
    return question.is_numeric or question.kind == Kind.YES_NO


def _fact(key: str, topic: str, unit: str, value: Callable[[Playtest], float | None]) -> Measure:
    return Measure(key, topic, kinds.AMOUNT, Axis(unit), lambda side: side.measured(value))


def _scores(playtest: Playtest, *won: bool | None) -> list[float]:
    return [s.score for s in playtest.seated if s.score is not None and s.won in won]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _margin(playtest: Playtest) -> float | None:
    """From the winners to the nearest other score, whether high or low scores win."""
    seats = playtest.seated
    totals = side_scores(playtest)
    known = [(seat.won, n) for seat, n in zip(seats, totals, strict=True) if n is not None]
    winners, others = ([n for won, n in known if won is side] for side in (True, False))
    if playtest.is_cooperative or not winners or len(winners + others) < max(2, len(seats)):
        return None
    return min((abs(won - lost) for won in winners for lost in others), default=0)


def _happened(
    key: str, topic: str, unit: str, value: Callable[[Playtest], float | None]
) -> Measure:
    axis = Axis(unit, (0, 1), percent=True, step=0.25)
    return Measure(key, topic, kinds.OUTCOME, axis, lambda side: side.measured(value))


def _beat_the_game(is_solo: bool, playtest: Playtest) -> float | None:
    seats = playtest.seated
    counts = len(seats) == 1 if is_solo else playtest.is_cooperative and len(seats) > 1
    results = [seat.won for seat in seats if seat.won is not None]
    return float(any(results)) if counts and results else None


def _yes_or_no(name: str, playtest: Playtest) -> float | None:
    count = playtest.measures.get(name)
    return float(count) if count in (0, 1) else None


def _numbers(name: str, playtest: Playtest) -> list[float]:
    """A reported measure: one number, or one for each seat that has it."""
    reported = playtest.measures.get(name)
    values = reported if isinstance(reported, list) else [reported]
    return [float(one) for one in values if isinstance(one, int | float) and isfinite(one)]


def _average(name: str, playtest: Playtest) -> float | None:
    return _mean(_numbers(name, playtest))


def _first_seats_lead(name: str, playtest: Playtest) -> float | None:
    values = _numbers(name, playtest)
    if len(values) < 2 or playtest.measures[name][0] is None:
        return None
    return values[0] - fmean(values[1:])


_LEADING = (
    _asked(QUESTIONS["fun"]),
    _asked(QUESTIONS["play_again"])._replace(topic="Would play again"),
    _fact("length", "Length", "Minutes", lambda one: one.minutes or None)._replace(
        kind=kinds.LENGTH
    ),
    _asked(QUESTIONS["learn_time"]),
    Measure(
        "completion",
        "Played to the end",
        kinds.OUTCOME,
        Axis("Games finished", (0, 1), percent=True, step=0.25),
        SidePlays.completion,
    ),
    _happened("cooperative_wins", "Co-operative wins", "Games won", partial(_beat_the_game, False)),
    _happened("solo_wins", "Solo wins", "Games won", partial(_beat_the_game, True)),
)
_MINOR = (
    _fact("winning_score", "Winning score", "Points", lambda one: _mean(_scores(one, True))),
    _fact(
        "average_score",
        "Average score",
        "Points",
        lambda one: _mean(_scores(one, True, False, None)),
    ),
    _fact("margin", "Winning margin", "Points from the winner to the next score", _margin),
    _fact("waiting", "Waiting time", "Minutes a player", partial(_average, "minutes_waiting")),
    *(_asked(question) for question in QUESTIONS.values() if _has_value(question)),
)
MEASURES = {one.key: one._replace(is_minor=False) for one in _LEADING}
MEASURES |= {one.key: one for one in _MINOR if one.key not in MEASURES}


def labels_of(*versions: Version) -> dict[str, str]:
    """What their referees or sheets call the measures that they report."""
    labels: dict[str, str] = {}
    for version in versions:
        try:
            labels |= plugin_of(version.content).measures
        except Refusal:
            continue
    return labels


def targets_of(*versions: Version) -> dict[str, str]:
    """What a version can set out to move, by the name that it stores."""
    reported = {v.target_measure: plain_name(v.target_measure) for v in versions}
    reported |= labels_of(*versions) | TIMES
    reported |= {key: own.name for key, own in measures_by_key(versions[0].game).items()}
    named = {name: label for name, label in reported.items() if 0 < len(name) <= LONGEST_TARGET}
    built_in = {key: measure.topic for key, measure in MEASURES.items()}
    return built_in | {name: label for name, label in named.items() if name not in built_in}


def key_of_target(target: str) -> str:
    return target if target in MEASURES else f"reported-{target}"


def plain_name(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def measures_in(
    sides: Sequence[SidePlays], labels: dict[str, str]
) -> Iterator[tuple[Measure, list[Sample]]]:
    """Those that any side has a value for, each with its sample from every side."""
    asked = questions_in(sides)
    own = [_asked(one) for key, one in asked.items() if key not in MEASURES and _has_value(one)]
    ratings = [key for key, one in asked.items() if is_imported_scale(one)][:LEADING_RATINGS]
    own = [one._replace(is_minor=one.key not in ratings) for one in own]
    for measure in (*MEASURES.values(), *own, *_reported(sides, labels)):
        samples = [measure.sample(side) for side in sides]
        values = {seen.value for sample in samples for seen in sample.observations}
        if not values or (measure.key == "completion" and all(values)):
            continue
        if measure.kind in (kinds.AMOUNT, kinds.FIRST_SEATS_LEAD) and max(map(abs, values)) <= 1:
            small = replace(measure.kind, places=2, exact=values <= {0, 1})
            measure = measure._replace(kind=small)
        yield measure, samples


def _reported(sides: Sequence[SidePlays], labels: dict[str, str]) -> Iterator[Measure]:
    seen = {n: v for side in sides for one in side.playtests for n, v in one.measures.items()}
    own = measures_by_key(sides[0].game) if sides else {}
    titles = labels | TIMES | {key: measure.name for key, measure in own.items()}
    for name in dict.fromkeys((*own, *labels, *sorted(seen))):
        if name not in seen or (name in NOT_REPORTED and name not in own) or ":" in name:
            continue
        topic, by_seat = titles.get(name) or plain_name(name), isinstance(seen[name], list)
        unit = "Average of the seats" if by_seat else ""
        measure = _fact(f"reported-{name}", topic, unit, partial(_average, name))
        if name in own and own[name].kind == OwnMeasure.Kind.YES_NO:
            measure = _happened(measure.key, topic, "Games with a yes", partial(_yes_or_no, name))
        yield measure._replace(is_minor=name not in own or own[name].is_retired)
        if by_seat and name not in TIMES:
            yield Measure(
                f"lead-{name}",
                f"{topic}: the first seat's lead",
                kinds.FIRST_SEATS_LEAD,
                Axis("First seat, less the others' average"),
                partial(SidePlays.of_first_seat, value=partial(_first_seats_lead, name)),
            )
