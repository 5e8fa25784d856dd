"""What happened when people played: each measure's dots and interval, under its verdict."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from django.utils.text import capfirst

from designlab.analysis.group_reviews import GROUP_NOTE, ReviewsKey
from designlab.analysis.measures import Measure, measures_in, questions_in
from designlab.analysis.outcomes import outcomes_in, outcomes_panel
from designlab.analysis.panels import Panel, PanelNumbers, PanelRow
from designlab.analysis.plays import UNLINKED, SidePlays
from designlab.playtests.feedback.questions import Kind
from designlab.stats import wording
from designlab.stats.charts import Dot, Strip, dot_chart, tally_chart
from designlab.stats.comparisons import Comparison, Summary, compare
from designlab.stats.frames import Axis
from designlab.stats.measures import MeasureKind
from designlab.stats.samples import CountedPlay
from designlab.stats.seats import SeatComparison, SeatRecord, wins_by_seat
from designlab.stats.verdicts import Strength, Verdict, judge
from designlab.stats.wording import counted

Sides = Sequence[SidePlays]


def people_panels(sides: Sides, labels: dict[str, str], target: str | None) -> list[Panel]:
    """Only measures with something to show. All are judged together, as one page."""
    compared = [
        (measure, compare(measure.key, measure.kind, *samples))
        for measure, samples in measures_in(sides, labels)
    ]
    seatings = [
        (place, wins_by_seat(f"seats-{place}", side.label, results))
        for place, side in enumerate(sides)
        if (results := side.results())
    ]
    outcomes = outcomes_in(sides)
    claims = [one.claim for _, one in compared] + [one.claim for _, one in seatings]
    verdicts = judge(claims + [one.claim for one in outcomes], target)
    return [
        *(_measure_panel(what, found, verdicts[what.key], sides) for what, found in compared),
        *(
            _seats_panel(sides[place].label, place, found, verdicts[found.claim.key])
            for place, found in seatings
        ),
        *(outcomes_panel(found, verdicts[found.claim.key]) for found in outcomes),
    ]


def _measure_panel(measure: Measure, found: Comparison, verdict: Verdict, sides: Sides) -> Panel:
    kind = measure.kind
    strips = [
        Strip(
            side.label, place, caption(kind, side), dots_of(kind, side), side.centre, side.interval
        )
        for place, side in enumerate(found.sides)
    ]
    sizes = [
        f"{side.label}: {_playtests(side, evidence)}{_answered(measure, evidence)}"
        for side, evidence in zip(found.sides, sides, strict=True)
    ]
    tables = [plays_table(measure, found.sides)]
    if kind.answered:
        tables[:0] = _answers_table(measure.key, sides)
    notes = [*found.notes, "" if verdict.strength == Strength.CLEAR else found.advice]
    if reasons := {_why_not(kind, p) for s in found.sides for p in s.plays if p not in s.used}:
        notes.append(f"Hollow dots are not counted: {'; '.join(sorted(reasons))}.")
    notes.append(unlinked_note(found.sides))
    return Panel(
        measure.key,
        measure.topic,
        verdict.text,
        " · ".join(sizes),
        dot_chart(strips, measure.axis),
        tables,
        [note for note in notes if note],
        verdict.strength,
        measure.is_minor,
    )


def unlinked_note(sides: Sequence[Summary]) -> str:
    keys = [play.key for side in sides for play in side.plays]
    notes = [GROUP_NOTE] if any(isinstance(key, ReviewsKey) for key in keys) else []
    if UNLINKED in keys:
        notes.append(
            "Answers with no playtest share one dot, as they may all be from one table. "
            "To count them, give each response its playtest under Feedback."
        )
    return " ".join(notes)


def playtests_shown(side: Summary) -> int:
    return sum(one.key != UNLINKED and not isinstance(one.key, ReviewsKey) for one in side.plays)


def _playtests(side: Summary, evidence: SidePlays) -> str:
    shown, played = playtests_shown(side), len(evidence.playtests)
    groups = sum(isinstance(play.key, ReviewsKey) for play in side.plays)
    reviews = f"reviews by {counted(groups, 'group')}"
    if groups and not shown:
        return reviews
    noted = f"noted in {shown} of {counted(played, 'playtest')}"
    return (counted(shown, "playtest") if shown >= played else noted) + f" and {reviews}" * bool(
        groups
    )


def _answered(measure: Measure, side: SidePlays) -> str:
    answers = side.answers.get(measure.key, [])
    if not measure.kind.answered or not answers:
        return ""
    valued = sum(answer.value is not None for answer in answers)
    if valued == len(answers):
        return f", {counted(valued, 'answer')}"
    return f", {valued} of {counted(len(answers), 'answer')} with a value"


def caption(kind: MeasureKind, side: Summary) -> str:
    if side.centre is None:
        return "" if side.plays else "nothing yet"
    centre = f"{'median' if kind.ratio else 'average'} {kind.show(side.centre)}"
    if kind.exact and kind.is_share:
        seen = [value for play, value in side.plays.items() if play in side.used]
        of = "first plays " if len(seen) > side.sittings else ""
        centre = f"{sum(seen):.0f} of {len(seen)}, {of}{kind.show(side.centre)}"
    if not side.interval:
        return centre
    # For lengths the interval belongs to the geometric mean, which is called typical.
    value, low, high = map(kind.show, side.interval)
    return f"{centre}{f', typical {value}' if kind.ratio else ''} ({low} to {high})"


def dots_of(kind: MeasureKind, side: Summary) -> list[Dot]:
    return [
        Dot(value, f"{play.label}: {kind.show(value)}", play.url, hollow=play not in side.used)
        for play, value in side.plays.items()
    ]


def _why_not(kind: MeasureKind, play: CountedPlay) -> str:
    return play.set_aside or ("testers left out" if kind.answered else "another player count")


def plays_table(measure: Measure, sides: Sequence[Summary]) -> PanelNumbers:
    rows = [
        PanelRow(
            play.label + ("" if play in side.used else " (not counted)"),
            [side.label, str(play.players or ""), measure.kind.show(value)],
            play.url,
        )
        for side in sides
        for play, value in side.plays.items()
    ]
    unit = "Minutes" if measure.kind.ratio else "Result"
    return PanelNumbers(["Playtest", "Of", "Players", unit], rows)


def _answers_table(key: str, sides: Sides) -> list[PanelNumbers]:
    question = questions_in(sides)[key]
    picks = question.points if question.kind == Kind.SCALE else question.options
    counts = [Counter(answer.value for answer in side.answers.get(key, ())) for side in sides]
    rows = [
        PanelRow(str(pick).capitalize(), [str(seen[pick]) for seen in counts]) for pick in picks
    ]
    return [PanelNumbers(["Answer", *(side.label for side in sides)], rows)] if rows else []


def _seats_panel(label: str, place: int, found: SeatComparison, verdict: Verdict) -> Panel:
    has_later = found.games > found.sittings
    strips = [_seat_strip(record, place) for record in found.seats]
    rows = [
        PanelRow(
            f"Seat {one.seat}",
            [str(one.games), *map(wording.wins, (one.share, one.fair_share))]
            + [_later(one)] * has_later,
        )
        for one in found.seats
    ]
    ends = [dot.value for strip in strips for dot in strip.dots]
    most = max(ends + [float(one.fair_share) for one in found.seats], default=0)
    columns = ["Seat", "Playtests", "Wins", "Fair share"] + ["Later games won"] * has_later
    size = f"{counted(found.games, 'game')} with a winner and a seat order"
    axis = Axis("Wins; the tick is a fair share", (0, max(most, 3)), step=1 if most < 9 else None)
    is_open = verdict.strength != Strength.CLEAR
    return Panel(
        found.claim.key,
        f"Wins by seat in {label}",
        verdict.text,
        f"{size}, in {counted(found.sittings, 'playtest')}" if has_later else capfirst(size),
        tally_chart(strips, axis) if strips else None,
        [PanelNumbers(columns, rows)] if rows else [],
        [*found.notes, found.advice] if found.advice and is_open else found.notes,
        verdict.strength,
        is_minor=not found.games,
    )


def _seat_strip(record: SeatRecord, place: int) -> Strip:
    """Each win is a dot, placed at the seat's running total."""
    wins = record.wins | record.later_wins
    dots = [
        Dot(
            float(total),
            play.label + ("" if share == 1 else ": a shared win"),
            play.url,
            hollow=play in record.later_wins,
        )
        for (play, share), total in zip(wins.items(), accumulate(wins.values()), strict=True)
    ]
    caption = f"won {wording.wins(record.share)} of {record.games}"
    caption += f", then {_later(record)}" if record.later_games else ""
    return Strip(f"Seat {record.seat}", place, caption, dots, float(record.fair_share))


def _later(record: SeatRecord) -> str:
    return f"{wording.wins(sum(record.later_wins.values(), Fraction(0)))} of {record.later_games}"
