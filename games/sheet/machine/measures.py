"""What every game of a sheet measures. Results are compared by these names: never change them."""

from collections.abc import Iterator, Sequence

from games.sheet.machine.doer import Doer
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
    counters = _measured(doer.layout.program.holdings)
    return next((by_seat(doer, each) for each in counters if each.key == "score"), None)


def measure_counters(doer: Doer, suffix: str) -> None:
    for counter in _measured(doer.layout.program.holdings):
        name = doer.layout.program.key_of("counter", counter.name) + suffix
        if counter.owner == "table":
            doer.observe(name, doer.state[doer.layout.index(counter)])
        else:
            for seat, number in enumerate(by_seat(doer, counter)):
                doer.observe(name, number or 0, seat)


def measure_the_game(doer: Doer, winners: Sequence[Player]) -> None:
    layout, state, key_of = doer.layout, doer.state, doer.layout.program.key_of
    # A round that ends the game before its first move was not played.
    rounds, played = state[ROUNDS_BEGUN], state[ROUND_PLAYED]
    if rounds:
        doer.observe("rounds", played if played and rounds == played + 1 else rounds)
    if state[TURNS_PASSED]:
        doer.observe("turns_passed", state[TURNS_PASSED])
    measure_counters(doer, "_at_the_end")
    for team in layout.teams:
        key = key_of("team", team.name)
        doer.observe(f"wins_for_{key}", any(state[each.base] is team for each in winners))
        for counter in _measured(layout.program.holdings):
            if counter.owner == "team":
                number = state[layout.index(counter, team)]
                doer.observe(f"{key_of('counter', counter.name)}_of_{key}", number)
    for name in layout.program.option_uses:
        doer.observe(name, doer.tallies.get(name, 0))
    if layout.program.counts_card_use:
        _measure_card_use(doer, [winner.index for winner in winners])


def _measure_card_use(doer: Doer, winners: Sequence[int]) -> None:
    users: dict[str, dict[int, int]] = {card.name: {} for card in doer.layout.cards}
    for tally, count in sorted(doer.tallies.items()):
        if tally.startswith("used:"):
            _, user, name = tally.split(":", 2)
            users.setdefault(name, {})[int(user)] = count
    for name, counts in users.items():
        if counts or len(users) <= MOST_CARDS_LISTED:
            doer.observe(f"plays:{name}", sum(counts.values()))
        for seat in counts:
            doer.observe(f"user_wins:{name}", seat in winners, per=len(winners) or 1)


def _measured(holdings: Sequence[Holding]) -> Iterator[Holding]:
    return (h for h in holdings if h.shape == "counter" and h.owner not in ("card", "space"))
