"""Findings of seats, luck and early leads, with their charts."""

from collections.abc import Iterator

from designlab.analysis.balance.findings import Bar, Chart, Finding
from designlab.analysis.balance.words import THE_GAME, with_interval
from designlab.stats.balance import readings
from designlab.stats.balance.readings import JudgedShare
from designlab.stats.wording import percent
from games.balance import topics
from games.balance.evidence import Evidence, Example, Outline

FAIR = "A fair share"


def seat_chart(outline: Outline, group: dict[str, JudgedShare]) -> Chart:
    bars = [Bar(name, r.estimate, r.games, r.verdict == "found") for name, r in group.items()]
    title = "Wins by team" if next(iter(group)) in outline.teams else "Wins by seat"
    return Chart(title, bars, 1 / len(group), FAIR)


def seat_findings(outline: Outline, evidence: Evidence) -> Iterator[Finding]:
    tally = evidence[readings.seat_trial(outline, evidence)]
    examples = {
        readings.seat_name(n): tally.example(topics.SEAT, str(n)) for n in range(outline.players)
    }
    examples |= {name: tally.example(topics.TEAM, name) for name in outline.teams}
    has_draws = tally.count(topics.DECIDED) < 0.95 * tally.games
    when = "when everyone tries" if outline.has_trying_bot else "in random play"
    for group in readings.seats(outline, evidence):
        ranked = sorted(group, key=lambda name: -group[name].estimate.value)
        for name in (name for name in ranked if group[name].verdict == "found"):
            share, fair = group[name].estimate, 1 / len(group)
            wins = with_interval(
                share, "of the games that are not drawn" if has_draws else "of games"
            )
            winner, only = (name, "") if share.value > fair else (ranked[0], "only ")
            yield Finding(
                "seat",
                name,
                f"{name} wins {only}{wins} {when}. A fair share is {percent(fair)}.",
                share,
                group[name].games,
                seat_chart(outline, group),
                examples[winner],
                f"A game that {winner} wins",
            )


def effort_chart(outline: Outline, evidence: Evidence) -> Chart:
    tallies = {
        f"Effort {effort}" if outline.is_sheet else "Its own bot": evidence[outline.skill(effort)]
        for effort in filter(None, (*outline.ladder, outline.keen_effort))
    }
    top = list(tallies)[len(outline.ladder) - 1]
    bars = [
        Bar(label, readings.won(t), t.games, label == top)
        for label, t in tallies.items()
        if t.games
    ]
    title = "Wins by effort" if outline.is_together else "Wins against random players"
    base = readings.usual_share(outline, evidence[outline.random()])
    return Chart(title, bars, base.value, "Random play")


def luck_findings(outline: Outline, evidence: Evidence) -> Iterator[Finding]:
    luck = readings.luck(outline, evidence)
    if luck and luck.verdict == "found":
        chart, wins = effort_chart(outline, evidence), with_interval(luck.estimate)
        example = evidence[outline.skill(outline.ladder[-1])].example(topics.LOST)
        who = f"Bots that try win {wins}"
        if not outline.is_together:
            who = f"A {_side(outline)} that tries wins {wins} against random players"
        caveat = "" if outline.is_sheet else " This referee’s own bot may simply play badly."
        yield Finding(
            "luck",
            THE_GAME,
            f"Trying barely helps. {who}."
            f" Playing at random wins {percent(chart.reference or 0)}.{caveat}",
            luck.estimate,
            luck.games,
            chart,
            example,
            f"A game that {seats_named(outline, example)} tries to win, and loses",
        )


def runaway_findings(outline: Outline, evidence: Evidence) -> Iterator[Finding]:
    leads = readings.runaways(outline, evidence)
    if words := next((words for words, lead in leads.items() if lead.verdict == "found"), None):
        share, side = leads[words].estimate, "team" if outline.teams else "player"
        bars = [
            Bar(f"The {side} {each}", lead.estimate, lead.games, each == words)
            for each, lead in leads.items()
            if lead.games
        ]
        yield Finding(
            "runaway",
            THE_GAME,
            f"The early leader nearly always wins. The {side} {words} a third of the way through"
            f" goes on to win {with_interval(share)}.",
            share,
            leads[words].games,
            Chart(
                "Wins of the early leader", bars, 1 / (len(outline.teams) or outline.players), FAIR
            ),
            evidence[outline.even()].example(topics.LEADER_WON, words),
            "A game that the early leader wins",
        )


def _side(outline: Outline) -> str:
    return "team" if outline.has_fixed_teams else "bot"


def seats_named(outline: Outline, example: Example | None) -> str:
    if not (seats := example.seats if example else ()) or outline.is_together:
        return "the table"
    return readings.seat_name(seats[0]) + ("’s team" if len(seats) > 1 else "")
