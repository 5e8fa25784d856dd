"""Seats, luck and early leads: whether the evidence shows a fault, rules one out, or neither."""

from typing import Literal, NamedTuple

from designlab.stats.anytime import anytime_interval
from designlab.stats.methods import ALPHA, Estimate
from games.balance import topics
from games.balance.evidence import WHOLE, Evidence, Outline, Tally, Trial

Verdict = Literal["found", "ruled out", "open"]

# Seats and strong cards each get half of the 5% of fair games that may ever raise a false alarm.
SEAT_LEVEL = CARD_LEVEL = ALPHA / 2
# An edge matters from five points, or at a large table from a quarter of a fair share.
SEAT_EDGE, SEAT_EDGE_OF_FAIR = 0.05, 0.25
# Skill that is slight, and at the most: parts of what there is to gain, up to fifty points.
SLIGHT_SKILL, MOST_SLIGHT_SKILL = 0.14, 0.3
FEWEST_FOR_LUCK = 60
# An early leader's share that is "nearly always", and the least that its interval must allow.
RUNAWAY_OF_TWO, RUNAWAY_OF_MORE = (0.87, 0.75), (0.82, 0.67)
# A win rate this near to never or always hides any difference.
EXTREME = 0.05
# A game that does not end counts as shared by all, so many of them would pass for luck.
MOST_UNFINISHED = 0.2


class JudgedShare(NamedTuple):
    estimate: Estimate
    games: int
    verdict: Verdict = "open"


def verdict(is_found: bool, is_ruled_out: bool) -> Verdict:
    return "found" if is_found else "ruled out" if is_ruled_out else "open"


def won(tally: Tally, level: float = ALPHA) -> Estimate:
    return anytime_interval(tally.count(topics.WON) / WHOLE, tally.games, level)


def unfinished(tally: Tally) -> int:
    return sum(tally.count(topics.ENDING, ending) for ending in topics.UNFINISHED)


def seat_name(seat: int) -> str:
    return f"Seat {seat + 1}"


def seat_edge(sides: int) -> float:
    return min(SEAT_EDGE, SEAT_EDGE_OF_FAIR / sides)


def seat_groups(outline: Outline, tally: Tally) -> list[dict[str, int]]:
    """Shares by name: of the teams, and of the seats unless each always sits with one team."""
    teams = {name: tally.count(topics.TEAM, name) for name in outline.teams[: outline.players]}
    seats = {seat_name(n): tally.count(topics.SEAT, str(n)) for n in range(outline.players)}
    groups = [teams] if outline.has_fixed_teams else [teams, seats]
    return [group for group in groups if len(group) > 1 and not outline.is_together]


def seat_trial(outline: Outline, evidence: Evidence) -> Trial:
    """The keener bots' games decide if they show a new edge, or gainsay the others' edge."""
    if not outline.keen_effort:
        return outline.even()
    usual, keen = (_flat(seats_in(outline, evidence[t])) for t in (outline.even(), outline.keen()))

    def is_keener(name: str) -> bool:
        share, other = keen[name].estimate, usual[name].estimate.value
        if usual[name].verdict == "found":
            return not share.low <= other <= share.high
        return keen[name].verdict == "found"

    return outline.keen() if any(map(is_keener, keen)) else outline.even()


def _flat(groups: list[dict[str, JudgedShare]]) -> dict[str, JudgedShare]:
    return {name: reading for group in groups for name, reading in group.items()}


def seats(outline: Outline, evidence: Evidence) -> list[dict[str, JudgedShare]]:
    return seats_in(outline, evidence[seat_trial(outline, evidence)])


def seats_in(outline: Outline, tally: Tally) -> list[dict[str, JudgedShare]]:
    """One that wins too seldom is found only if none is found to win too often."""
    groups, games = seat_groups(outline, tally), tally.count(topics.DECIDED)
    # Of two, one's share is the other's test.
    tests = sum(len(group) if len(group) > 2 else 1 for group in groups)
    tests *= 2 if outline.keen_effort else 1
    found = []
    for group in groups:
        fair, edge = 1 / len(group), seat_edge(len(group))
        shares = {
            n: anytime_interval(w / WHOLE, games, SEAT_LEVEL / tests) for n, w in group.items()
        }
        high = [n for n, s in shares.items() if s.low > fair and s.value >= fair + edge]
        low = [n for n, s in shares.items() if s.high < fair and s.value <= fair - edge]
        near = [
            n for n, s in shares.items() if fair - 2 * edge < s.low and s.high < fair + 2 * edge
        ]
        found.append(
            {
                n: JudgedShare(s, games, verdict(n in (high or low), n in near))
                for n, s in shares.items()
            }
        )
    return found


def luck(outline: Outline, evidence: Evidence) -> JudgedShare | None:
    """The share of a bot that tries against random players. None if it cannot tell."""
    if not outline.has_trying_bot:
        return None
    tally = evidence[outline.skill(outline.ladder[-1])]
    trying, base = won(tally), usual_share(outline, evidence[outline.random()])
    if outline.is_together and tally.games and (base.value > 1 - EXTREME or trying.value < EXTREME):
        return None
    if unfinished(tally) > tally.games * MOST_UNFINISHED:
        return None
    # One of a team that is uneven or secret shares any win, and so can gain less.
    most = 1 if outline.has_fixed_teams or not outline.teams else len(outline.teams) / outline.sides
    room = min(0.5, min(1, most) - base.value)
    slight, most_slight = (base.value + part * room for part in (SLIGHT_SKILL, MOST_SLIGHT_SKILL))
    doubt = (base.value - base.low) / 2
    is_found = trying.value < slight and trying.high + doubt < most_slight
    is_found &= tally.games >= FEWEST_FOR_LUCK and _won_at_any_effort(outline, evidence) < slight
    keen = won(evidence[outline.skill(outline.keen_effort)])
    has_skill = max(trying.low, keen.low) - doubt > slight
    return JudgedShare(trying, tally.games, verdict(is_found and not has_skill, has_skill))


def _won_at_any_effort(outline: Outline, evidence: Evidence) -> float:
    """Any bot that beats random play shows skill, though the one that is tested was unlucky."""
    efforts = {*outline.ladder, outline.keen_effort}
    tallies = [evidence[outline.skill(effort)] for effort in efforts]
    wins, games = sum(t.count(topics.WON) for t in tallies), sum(t.games for t in tallies)
    return wins / WHOLE / (games or 1)


def usual_share(outline: Outline, tally: Tally, level: float = ALPHA) -> Estimate:
    """What a side wins if nothing sets it apart. Only rivals know that without playing."""
    fair = 1 / outline.sides
    return won(tally, level) if outline.is_together else Estimate(fair, fair, fair)


def runaways(outline: Outline, evidence: Evidence) -> dict[str, JudgedShare]:
    """By yardstick. One in which games seldom have an early leader is ruled out."""
    tally, found = evidence[outline.even()], {}
    nearly_always, least = RUNAWAY_OF_TWO if outline.sides == 2 else RUNAWAY_OF_MORE
    decided = tally.count(topics.DECIDED)
    for words in () if outline.is_together else outline.yardsticks:
        games, wins = tally.count(topics.LED, words), tally.count(topics.LEADER_WON, words) / WHOLE
        share = anytime_interval(wins, games, ALPHA / len(outline.yardsticks))
        is_found = share.value >= nearly_always and share.low > least and games > decided / 4
        is_seldom = anytime_interval(games, decided).high < 1 / 4
        is_ruled_out = share.high < nearly_always or is_seldom
        found[words] = JudgedShare(share, games, verdict(is_found, is_ruled_out))
    return found
