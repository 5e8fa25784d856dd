"""What is paid as a turn or a round ends, who wins, and what is measured."""

from games.engine import Table, who
from games.samples.strays import dogs
from games.samples.strays.steps import CARDS

ENDINGS = {"no_tokens": "The last token was taken", "max_rounds": "The last round was played"}
MEASURES = {
    "rounds": "Rounds",
    "leader_wins": "The dog that led wins",
    "winning_margin": "Winning margin",
    "score_from_cards": "A dog’s score from cards",
    "score_from_tokens": "A dog’s score from tokens",
    "draws": "Draws of each card",
    "plays": "Plays of each card",
    "swing": "Change in its user’s score for each play",
    "user_wins": "Win rate of each card’s users",
}


def settle_goals(table: Table, seat: int) -> None:
    if not table.get("goals"):
        return
    hydrants = len(set(table.get(f"passed.{seat}")[table.get("passed_before") :]))
    standing = []
    for goal in table.get("goals"):
        if goal["seat"] != seat:
            standing.append(goal)
        elif hydrants >= goal["hydrants"]:
            dogs.pay(table, seat, goal["points"], f" for {goal['name']}")
            dogs.note_late_swing(table, goal, seat, goal["points"])
        elif goal["turns"] > 1:
            standing.append(goal | {"turns": goal["turns"] - 1})
        else:
            table.say(f"{who(seat)} runs out of time for {goal['name']}.")
    table.set("goals", standing)
    dogs.put_away_finished(table)


def pay_bonuses(table: Table) -> None:
    for bonus in table.get("bonuses"):
        for seat in range(table.rules.players):
            if points := bonus["points"] * len(dogs.tokens_of(table, seat, bonus["colour"])):
                dogs.pay(table, seat, points, f" for “{bonus['name']}”")
                dogs.note_late_swing(table, bonus, seat, points)
        table.set("bonuses", [])


def finish(table: Table, ending: str) -> None:
    seats = range(table.rules.players)
    scores = [dogs.score_of(table, seat) for seat in seats]
    ranks = [(scores[seat], len(dogs.tokens_of(table, seat))) for seat in seats]
    winners = [seat for seat in seats if ranks[seat] == max(ranks)]
    best, second, *_ = sorted(scores, reverse=True)
    table.measure("rounds", table.get("round"))
    table.measure("leader_wins", table.get("leader") in winners, per=len(winners))
    table.measure("winning_margin", best - second)
    for seat in seats:
        points = table.get(f"points.{seat}")
        table.measure("score_from_cards", points)
        table.measure("score_from_tokens", scores[seat] - points)
        table.say(f"{who(seat)} scores {scores[seat]}, with tokens worth {scores[seat] - points}.")
    for name in dict.fromkeys(card.name for card in table.rules.lists[CARDS] if card.quantity):
        _measure_card(table, name, winners)
    table.finish(ending, winners, scores)


def _measure_card(table: Table, name: str, winners: list[int]) -> None:
    users = table.get(f"plays:{name}") or []
    swing = table.get(f"swing:{name}") or 0
    table.measure(f"draws:{name}", table.get(f"draws:{name}") or 0)
    table.measure(f"plays:{name}", len(users))
    for _ in users:
        table.measure(f"swing:{name}", swing, per=len(users))
    for seat in dict.fromkeys(users):
        table.measure(f"user_wins:{name}", seat in winners, per=len(winners))
