"""What Tune has come to, in words."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from designlab.analysis.balance.findings import Bar, Chart
from designlab.analysis.balance.words import with_interval
from designlab.simulations.studies.tuning import Tuning
from designlab.stats.balance.tuning import MOST_DOUBT, Aim, TuningEvidence, ValueSearch, ValueTried
from designlab.stats.wording import counted, listed, percent, short_number

State = Literal["searching", "confirming", "found", "already", "none"]


class Tuned(Struct, frozen=True):
    state: State
    # Only if it is found, as is the change note.
    value: str | None
    text: str
    change_note: str
    chart: Chart
    games: int


def tuned(tuning: Tuning, evidence: TuningEvidence) -> Tuned:
    search, label, aim = tuning.search(evidence), tuning.knob.label, tuning.aim
    coming, answer = search.next_games(), search.answer()
    chart, games = _chart(tuning, search, answer), evidence.games
    if coming and coming[0] == "search":
        text = f"Trying values of {label}: {counted(games, 'game')} so far."
        return Tuned("searching", None, text, "", chart, games)
    if coming:
        text = f"{coming[1]} looks best. Confirming it on fresh games."
        return Tuned("confirming", None, text, "", chart, games)
    if answer is None:
        return Tuned("none", None, _failure(tuning, search), "", chart, games)
    outcome = search.confirmed[answer]
    table = counted(tuning.players, "player")
    fresh = f"In {counted(outcome.games, 'fresh game')} for {table}, {_result(aim, outcome)}."
    if answer == search.present:
        text = f"Keep {label} at {answer}: it already meets the aim. {fresh}"
        return Tuned("already", None, text, "", chart, games)
    before = search.searched.get(search.present)
    was = f" At {search.present}, {_result(aim, before)}." if before and before.estimate else ""
    note = (
        f"Changed {label} from {tuning.knob.value} to {answer}, for {_goal(aim)}."
        f" In {outcome.games:,} games by bots for {table}, {_result(aim, outcome)}."
    )
    return Tuned("found", answer, f"Set {label} to {answer}. {fresh}{was}", note, chart, games)


def _goal(aim: Aim) -> str:
    if aim.kind == "length":
        return f"games of about {short_number(aim.target)} {aim.unit}"
    return "even seats" if aim.kind == "seats" else f"a win rate of about {percent(aim.target)}"


def _result(aim: Aim, outcome: ValueTried) -> str:
    assert outcome.estimate
    if aim.kind == "length":
        mean, low, high = map(short_number, outcome.estimate)
        return f"games took {mean} {aim.unit} on average ({low} to {high})"
    wins = with_interval(outcome.estimate, "of the time")
    if aim.kind == "win_rate":
        return f"the bots won {wins}"
    return f"{outcome.side} won {wins}, against a fair {percent(outcome.target)}"


def _failure(tuning: Tuning, search: ValueSearch) -> str:
    label, aim, tried = tuning.knob.label, tuning.aim, sorted(search.searched, key=Decimal)
    broken = [value for value in tried if search.searched[value].is_broken]
    stalls = f" At {listed(broken)}, games stall or hit a fault." if broken else ""
    if (nearest := search.nearest()) is None:
        why = {
            "seats": "no side wins on its own",
            "win_rate": "the players do not win or lose together",
            "length": f"no game ended that has {aim.unit}",
        }
        return f"No value of {label} gives {_goal(aim)}." + (
            stalls or f" In these games, {why[aim.kind]}."
        )
    outcome = search.confirmed.get(nearest) or search.searched[nearest]
    outcome = outcome if outcome.estimate else search.searched[nearest]
    best = f"The nearest was {nearest}, where {_result(aim, outcome)}."
    if outcome.doubt > MOST_DOUBT and outcome.miss - outcome.doubt < 1:
        return f"These games take the bots too long to confirm a value of {label}. {best}{stalls}"
    span = f"from {tried[0]} to {tried[-1]}"
    return f"No value of {label} that was tried, {span}, gives {_goal(aim)}. {best}{stalls}"


def _chart(tuning: Tuning, search: ValueSearch, answer: str | None) -> Chart:
    """A value that has had fresh games shows only those."""
    aim = tuning.aim
    outcomes = search.searched | {v: o for v, o in search.confirmed.items() if o.estimate}
    bars = [
        Bar(
            f"{value}: {each.side}" if each.side else value,
            each.estimate,
            each.games,
            value == answer,
        )
        for value, each in sorted(outcomes.items(), key=lambda pair: Decimal(pair[0]))
        if each.estimate and not each.is_broken
    ]
    target = next((each.target for each in outcomes.values() if each.estimate), None)
    titles = {"seats": "Wins of the least even side", "length": "Length", "win_rate": "Win rate"}
    unit = aim.unit if aim.kind == "length" else ""
    return Chart(f"{titles[aim.kind]}, by {tuning.knob.label}", bars, target, "The aim", unit)
