"""Findings of cards and options that are too strong or dead."""

from collections.abc import Iterator

from designlab.analysis.balance.findings import Bar, Chart, Finding
from designlab.analysis.balance.sides import FAIR, seats_named
from designlab.analysis.balance.words import name_of, with_interval
from designlab.stats.anytime import anytime_interval
from designlab.stats.balance.experiments import Experiments
from designlab.stats.balance.readings import won
from designlab.stats.wording import percent
from games.balance import topics
from games.balance.evidence import CARD, Trial

MOST_BARS = 8


def subject_findings(experiments: Experiments) -> Iterator[Finding]:
    subjects = experiments.outline.subjects
    strong = [_strong(experiments, key) for key in subjects if experiments.strength(key) == "found"]
    yield from sorted(strong, key=lambda finding: finding.estimate.value)
    for key in subjects:
        if experiments.out_of_reach(key) == "found":
            yield _out_of_reach(experiments, key)
        elif experiments.worthless(key) == "found":
            yield _worthless(experiments, key)


def _strong(experiments: Experiments, key: str) -> Finding:
    name, denied, is_card = name_of(key), experiments.denied(key), key.startswith(CARD)
    example = experiments.evidence[experiments.outline.denial(key)].example(topics.LOST)
    wins = _wins(experiments, "must do without it", with_interval(denied.estimate))
    text = f"“{name}” is very strong. {wins}"
    if not is_card:
        text = f"“{name}” is the option to take. {wins} One that always takes it loses nothing."
    return Finding(
        "strong_card" if is_card else "dominant_option",
        name,
        text,
        denied.estimate,
        denied.games,
        _experiment_chart(experiments, key, experiments.outline.denial(key)),
        example,
        f"A game that {seats_named(experiments.outline, example)} loses without “{name}”",
    )


def _worthless(experiments: Experiments, key: str) -> Finding:
    name, taken = name_of(key), experiments.taken(key)
    trial = experiments.outline.insisting(key)
    example = experiments.evidence[trial].example(topics.LOST)
    share = with_interval(experiments.insisted(key).estimate)
    return Finding(
        "dead_card" if key.startswith(CARD) else "dead_option",
        name,
        f"“{name}” is not worth choosing. Bots that try choose it"
        f" {with_interval(taken.estimate, 'of the times that they could')}."
        f" {_wins(experiments, 'must choose it', share)}",
        taken.estimate,
        taken.games,
        _experiment_chart(experiments, key, trial),
        example,
        f"A game that {seats_named(experiments.outline, example)} loses by taking “{name}”",
    )


def _out_of_reach(experiments: Experiments, key: str) -> Finding:
    outline, name, games = experiments.outline, name_of(key), experiments.plain_games
    is_card, home, never = (
        key.startswith(CARD),
        outline.subjects[key].home,
        anytime_interval(0, games),
    )
    alike = [
        other
        for other, subject in outline.subjects.items()
        if other != key and (subject.home == home if is_card else not other.startswith(CARD))
    ]
    bars = [
        Bar(name_of(each), anytime_interval(experiments.reach(each), games), games, each == key)
        for each in [key, *alike][:MOST_BARS]
    ]
    what = (
        f"Nobody could ever take or play “{name}”"
        if is_card
        else f"“{name}” ({home}) was never on offer"
    )
    return Finding(
        "dead_card" if is_card else "dead_option",
        name,
        f"{what} in {games:,} games."
        f" It comes within reach in at most {percent(never.high)} of games.",
        never,
        games,
        Chart("Games in which it came within reach", bars),
        experiments.even.example(topics.ANY),
        f"A game in which “{name}” stays out of reach",
    )


def _wins(experiments: Experiments, must: str, share: str) -> str:
    outline, usual = experiments.outline, percent(experiments.usual().value)
    if outline.is_together:
        return f"Bots that {must} win {share}, against {usual} otherwise."
    side = "team" if outline.has_fixed_teams else "bot"
    return f"A {side} that {must} wins {share}, where a fair share is {usual}."


def _experiment_chart(experiments: Experiments, key: str, marked: Trial) -> Chart:
    outline, evidence = experiments.outline, experiments.evidence
    shares = {
        outline.denial(key): ("Without it", experiments.denied(key).estimate),
        outline.insisting(key): ("Always choosing it", won(evidence[outline.insisting(key)])),
    }
    bars = [
        Bar(label, share, evidence[trial].games, trial == marked)
        for trial, (label, share) in shares.items()
        if evidence[trial].games
    ]
    usual = "Free to choose" if outline.is_together else FAIR
    return Chart(f"Wins and “{name_of(key)}”", bars, experiments.usual().value, usual)
