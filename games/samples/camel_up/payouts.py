"""Scoring a leg and the race."""

from games.engine import Table, who
from games.samples.camel_up.bets import PILES, show_holding
from games.samples.camel_up.components import components_of

ENDINGS = {"race_over": "A camel has crossed the line"}
SOURCES = {
    "leg_bets": "leg bets",
    "pyramid": "pyramid tiles",
    "desert": "desert tiles",
    "overall": "overall bets",
    "fees": "revoking",
    "floor": "debts let off at 0",
}
ACTIONS = {
    "roll": "roll",
    "leg_bet": "take a leg bet",
    "desert": "place a desert tile",
    "overall": "place an overall bet",
    "revoke": "revoke",
}
MEASURES = {
    "legs": "Legs",
    "turns": "Turns",
    "margin": "Winning margin",
    "lead_changes": "Changes of leading camel",
    "leader_space_at_bet": "The leader's space at an overall bet",
    "last_leg_bets": "Overall bets in the last leg",
    "revokes": "Revokes",
    **{f"coins_{source}": f"Coins per player from {words}" for source, words in SOURCES.items()},
    **{f"share_{verb}": f"Share of turns that {words}" for verb, words in ACTIONS.items()},
}


def coins(amount: int) -> str:
    return f"{amount} coin{'s' * (amount != 1)}"


def pay(table: Table, seat: int, **by_source: int) -> str:
    """The floor of 0 applies to the total. Gives words for what happened."""
    before, net = table.get(f"score.{seat}"), sum(by_source.values())
    change = max(before + net, 0) - before
    table.add(f"score.{seat}", change)
    for source, amount in {**by_source, "floor": change - net}.items():
        if amount:
            table.add(f"coins_{source}", amount)
    if change:
        return f"{'gains' if change > 0 else 'loses'} {coins(abs(change))}"
    return "has no coin to lose" if net else "breaks even"


def score_leg(table: Table) -> None:
    names = components_of(table.rules).names
    (_, second), (_, first) = table.get("race")[-2:]
    table.say(f"Leg {table.get('leg')} ends: {names[first]} leads, and {names[second]} is second.")
    for seat in range(table.rules.players):
        bets, rolls = table.get(f"leg_bets.{seat}"), table.get(f"pyramid.{seat}")
        if bets or rolls:
            won = sum(pays[{first: 0, second: 1}.get(camel, 2)] for camel, pays in bets)
            table.say(f"{who(seat)} {pay(table, seat, leg_bets=won, pyramid=rolls)}.")
        table.set(f"leg_bets.{seat}", [])
        table.set(f"pyramid.{seat}", 0)
        table.set(f"desert.{seat}", None)
        show_holding(table, seat)


def next_card(table: Table) -> tuple[str, int, str] | None:
    """The pile, owner and id of the oldest card that is still face down."""
    cards = ((pile, seat, card) for pile in PILES for seat, card in table.get(pile))
    return next((each for each in cards if each[2] not in table.get("revealed")), None)


def score_card(table: Table, pile: str, seat: int, card: str, camel: str) -> None:
    parts, revealed = components_of(table.rules), table.get("revealed")
    answer = table.get("race")[-1 if pile == "winner" else 0][1]
    earlier = sum(revealed.get(other) == answer for _, other in table.get(pile))
    right, wrong = parts.overall[min(earlier, len(parts.overall) - 1)]
    table.set("revealed", revealed | {card: camel})
    outcome = pay(table, seat, overall=right if camel == answer else wrong)
    table.say(f"{who(seat)} backed {parts.names[camel]} {PILES[pile].lower()}, and {outcome}.")


def finish(table: Table) -> None:
    players = table.rules.players
    scores = [table.get(f"score.{seat}") for seat in range(players)]
    *_, runner_up, best = sorted(scores)
    turns = sum(table.get(f"took_{verb}") or 0 for verb in ACTIONS)
    table.measure("legs", table.get("leg"))
    table.measure("turns", turns)
    table.measure("margin", best - runner_up)
    table.measure("lead_changes", table.get("lead_changes") or 0)
    table.measure("last_leg_bets", table.get("bets_this_leg"))
    table.measure("revokes", table.get("took_revoke") or 0)
    for source in SOURCES:
        table.measure(f"coins_{source}", table.get(f"coins_{source}") or 0, per=players)
    for verb in ACTIONS:
        table.measure(f"share_{verb}", table.get(f"took_{verb}") or 0, per=turns)
    table.finish("race_over", [seat for seat in range(players) if scores[seat] == best], scores)
