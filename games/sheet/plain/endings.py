"""The table says when the game is over and how it is won."""

from games.engine import Action, Offer, Pick, Table, View, listed, who
from games.sheet.plain import scores, turns

ENDINGS = {
    "highest": "Highest score wins",
    "lowest": "Lowest score wins",
    "everyone": "Everyone wins",
    "nobody": "Nobody wins",
    "chosen": "Winners named by the table",
}
TOGETHER = ("everyone", "nobody")
_BEST = {"highest": max, "lowest": min}
_ALONE = {"everyone": "Won", "nobody": "Lost"}


def offers(view: View) -> list[Offer]:
    players = view.rules.players
    ways = _ALONE if players == 1 else {k: ENDINGS[k] for k in ENDINGS if k != "chosen"}
    how = Pick(ways, label="How did it end?")
    found = [Offer("finish", "Finish", {"how": how}, optional=True, finishes=True)]
    if players > 1:
        winners = Pick(range(players), 1, players, label="Who won?", of="seat")
        label = "Name the winners"
        found.append(
            Offer("name_winners", label, {"winners": winners}, optional=True, finishes=True)
        )
    return found


def refuse(view: View, action: Action) -> str | None:
    if action.values.get("how") in _BEST and all(total is None for total in scores.totals(view)):
        return "Nobody has a score yet. End the round with the scores, or name the winners."
    return None


def finish(table: Table, action: Action) -> None:
    ending, totals = action.values.get("how", "chosen"), scores.totals(table)
    winners = sorted(action.values["winners"]) if ending == "chosen" else _winners(ending, totals)
    named = listed(map(who, winners)) or "Nobody"
    table.say(f"The game is over. {named} {'win' if len(winners) > 1 else 'wins'}.")
    turns.measure(table, scores.scored_this_round(table))
    is_scored = any(total is not None for total in totals)
    table.finish(ending, winners, totals if is_scored else None, places=scores.PLACES)


def _winners(ending: str, totals: list[int | None]) -> list[int]:
    if ending in _BEST:
        best = _BEST[ending](total for total in totals if total is not None)
        return [seat for seat, total in enumerate(totals) if total == best]
    return list(range(len(totals))) if ending == "everyone" else []


MOVES = {"finish": finish, "name_winners": finish}
