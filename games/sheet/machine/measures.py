"""What every game of a sheet measures. Results are compared by these names: never change them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from games.sheet.machine.doer import Doer, observation
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import ROUND_PLAYED, ROUNDS_BEGUN, TURNS_PASSED, Holding, KeyOf
from games.sheet.machine.values import Amount, Player

OPTION_USES = "uses_of_"
CARD_USE = {"plays": "Plays of each card", "user_wins": "Win rate of each card’s users"}
# With more, a nought for each unused card would swell every log.
MOST_CARDS_LISTED = 500


def automatic_measures(
    holdings: Sequence[Holding], teams: Sequence[str], key_of: KeyOf
) -> dict[str, str]:
    """Labels by key."""
    labels = {"rounds": "Rounds", "turns_passed": "Turns passed"}
    for counter in _measured(holdings):
        key, name = key_of("counter", counter.name), counter.name.replace("_", " ")
        title = name[:1].upper() + name[1:]
        labels[f"{key}_at_the_end"] = f"{title} at the end"
        labels[f"{key}_after_each_round"] = f"{title} after each round"
        for team in teams if counter.owner == "team" else ():
            labels[f"{key}_of_{key_of('team', team)}"] = f"{team} {name} at the end"
    labels |= {f"wins_for_{key_of('team', team)}": f"Wins for {team}" for team in teams}
    return labels | CARD_USE if any(holding.is_place for holding in holdings) else labels


def by_seat(doer: Doer, counter: Holding) -> list[Amount | None]:
    """Each player's own, their team's or the table's."""
    layout, state = doer.layout, doer.state
    if counter.owner == "table":
        return [state[layout.index(counter)]] * len(layout.everyone)
    owners = [
        player if counter.owner == "player" else state[player.base] or layout.nobody
        for player in layout.everyone
    ]
    return [state[layout.index(counter, owner)] for owner in owners]


def scores_of(doer: Doer) -> list[Amount | None] | None:
    """The counter `score`, if there is one."""
    score = _plan(doer.layout).score
    return by_seat(doer, score) if score else None


def measure_the_round(doer: Doer) -> None:
    _measure_counters(doer, _plan(doer.layout).after_rounds)


def measure_the_game(doer: Doer, winners: Sequence[Player]) -> None:
    layout, state, key_of = doer.layout, doer.state, doer.layout.program.key_of
    # A round that ends the game before its first move was not played.
    rounds, played, plan = state[ROUNDS_BEGUN], state[ROUND_PLAYED], _plan(layout)
    if rounds:
        doer.observe("rounds", played if played and rounds == played + 1 else rounds)
    if state[TURNS_PASSED]:
        doer.observe("turns_passed", state[TURNS_PASSED])
    _measure_counters(doer, plan.at_the_end)
    for team in layout.teams:
        key = key_of("team", team.name)
        doer.observe(f"wins_for_{key}", any(state[each.base] is team for each in winners))
        for counter in _measured(layout.program.holdings):
            if counter.owner == "team":
                number = state[layout.index(counter, team)]
                doer.observe(f"{key_of('counter', counter.name)}_of_{key}", number)
    doer.record([(name, doer.tallies.get(name, 0), None, 1) for name in layout.program.option_uses])
    if layout.program.counts_card_use:
        _measure_card_use(doer, plan, [winner.index for winner in winners])


class _Counters(NamedTuple):
    # The measure's name, the index in the state and the seat of those whose owner is fixed.
    fixed: list[tuple[str, int, int | None]]
    of_teams: list[tuple[str, Holding]]


class _Plan(NamedTuple):
    """What can be worked out before a game, since a simulation measures very many."""

    after_rounds: _Counters
    at_the_end: _Counters
    score: Holding | None
    # The names of a card's two measures, by its own.
    cards: dict[str, tuple[str, str]]


@lru_cache(maxsize=64)
def _plan(layout: Layout) -> _Plan:
    counters = list(_measured(layout.program.holdings))
    return _Plan(
        _counters(layout, counters, "_after_each_round"),
        _counters(layout, counters, "_at_the_end"),
        next((counter for counter in counters if counter.key == "score"), None),
        {card.name: (f"plays:{card.name}", f"user_wins:{card.name}") for card in layout.cards},
    )


def _counters(layout: Layout, counters: Sequence[Holding], suffix: str) -> _Counters:
    found = _Counters([], [])
    for counter in counters:
        name = layout.program.key_of("counter", counter.name) + suffix
        if counter.owner == "team":
            found.of_teams.append((name, counter))
        elif counter.owner == "table":
            found.fixed.append((name, layout.index(counter), None))
        else:
            found.fixed.extend((name, layout.index(counter, p), p.index) for p in layout.everyone)
    return found


def _measure_counters(doer: Doer, counters: _Counters) -> None:
    state = doer.state
    doer.record(
        [
            (name, state[at], seat, 1)
            if type(state[at]) is int
            else observation(name, state[at], seat)
            for name, at, seat in counters.fixed
        ]
    )
    for name, counter in counters.of_teams:
        for seat, number in enumerate(by_seat(doer, counter)):
            doer.observe(name, number or 0, seat)


def _measure_card_use(doer: Doer, plan: _Plan, winners: Sequence[int]) -> None:
    cards, sharing = plan.cards, len(winners) or 1
    uses = [use for use in doer.uses if use[0] in cards]
    plays = Counter([name for name, _ in uses])
    listed = cards if len(cards) <= MOST_CARDS_LISTED else sorted(plays)
    doer.record([(cards[name][0], plays.get(name, 0), None, 1) for name in listed])
    doer.record(
        [
            (cards[name][1], 1 if seat in winners else 0, None, sharing)
            for name, seat in sorted(set(uses))
        ]
    )


def _measured(holdings: Sequence[Holding]) -> Iterator[Holding]:
    return (h for h in holdings if h.shape == "counter" and h.owner not in ("card", "space"))
