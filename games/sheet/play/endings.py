"""Knock-outs, the end of the game, and what is measured."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.engine import listed, who
from games.sheet.data.parts import Counter, Ending, Sheet
from games.sheet.data.refs import ONE, PLACES
from games.sheet.data.steps import Measure
from games.sheet.play import card_use
from games.sheet.play.scope import Hands

# Their keys have a dot, which no key of a designer's ending has.
ALL_OUT, TOO_LONG, CHOSEN = "all.out", "too.long", "winners.named"
BY_HAND = (
    Ending("everyone.wins", "Everyone wins", winners="everyone"),
    Ending("nobody.wins", "Nobody wins", winners="nobody"),
)


def ending_labels(sheet: Sheet) -> dict[str, str]:
    return {ending.key: ending.name for ending in (*sheet.endings, *BY_HAND)} | {
        ALL_OUT: "Everyone is out",
        TOO_LONG: "Stopped: it went on too long",
        CHOSEN: "Winners named by the table",
    }


def measure_labels(sheet: Sheet) -> dict[str, str]:
    labels = {"rounds": "Rounds", "turns_passed": "Turns passed"}
    for counter in sheet.counters:
        labels[f"{counter.key}_at_the_end"] = f"{counter.name} at the end"
        labels[f"{counter.key}_after_each_round"] = f"{counter.name} after each round"
        for team in sheet.teams if counter.kept == "team" else ():
            labels[f"{counter.key}_of_{team.key}"] = f"{team.name} {counter.name} at the end"
    labels |= {f"wins_for_{team.key}": f"Wins for {team.name}" for team in sheet.teams}
    labels |= {f"out_by_{each.key}": f"Out: {each.name}" for each in sheet.exits}
    for button in sheet.buttons:
        if button.is_pressed:
            labels[f"uses_of_{button.key}"] = f"Uses of {button.name}"
        labels |= {s.key: s.measure for s in button.steps if isinstance(s, Measure)}
    return labels | card_use.LABELS if sheet.decks else labels


def is_cooperative(sheet: Sheet, ending: str) -> bool:
    """None of the sheet's endings has rivals. If it has no endings, the table's choice tells."""
    ways = sheet.endings or [way for way in BY_HAND if way.key == ending]
    is_together = all(way.winners in ("everyone", "nobody") for way in ways)
    return bool(ways) and is_together and not sheet.teams


def knock_out(scope: Hands, seat: int, reason: str = "") -> None:
    if seat not in scope.table.out:
        scope.table.knock_out(seat)
        scope.table.say(f"{who(seat)} is out{reason and ': '}{reason}.")


def check(scope: Hands, round_is_over: bool = False) -> None:
    table, sheet = scope.table, scope.kit.sheet
    if table.finished:
        return
    for way in sheet.exits:
        for seat in table.still_in:
            if replace(scope, player=seat).holds(way.when):
                table.set(f"out_by.{seat}", way.key)
                knock_out(scope, seat, way.name)
    for ending in sheet.endings:
        if ending.when and (round_is_over or ending.checked == "always"):
            seats = table.still_in or [scope.player]
            causes = [seat for seat in seats if replace(scope, player=seat).holds(ending.when)]
            if causes and not _plays_on(scope, ending):
                return finish(scope, ending, causes)
    if not table.still_in:
        finish_with(scope, ALL_OUT, [])


def finish(scope: Hands, ending: Ending, causes: Sequence[int]) -> None:
    winners = list(causes) if ending.winners == "player" else _winners(scope, ending)
    finish_with(scope, ending.key, winners, _ranked_by(scope, ending))


def finish_with(
    scope: Hands, ending: str, winners: Sequence[int], score: Counter | None = None
) -> None:
    table, sheet = scope.table, scope.kit.sheet
    seats = range(table.rules.players)
    score = score or next(filter(None, (_ranked_by(scope, e) for e in sheet.endings)), None)
    named = listed(map(who, winners)) or "Nobody"
    table.say(f"The game is over. {named} {'win' if len(winners) > 1 else 'wins'}.")
    _measure_the_game(scope, winners)
    table.finish(
        ending,
        winners,
        [scope.counter_of(score, seat) for seat in seats] if score else None,
        {seat: table.get(f"team.{seat}") for seat in seats} if sheet.teams else None,
        PLACES,
    )


def scores_so_far(scope: Hands) -> tuple[list[int | None], int] | None:
    """Those of the counter that decides who wins, or else of the first that each player has."""
    sheet, seats = scope.kit.sheet, range(scope.table.rules.players)
    ranked = filter(None, (_ranked_by(scope, ending) for ending in sheet.endings))
    score = next(ranked, None) or next((c for c in sheet.counters if c.kept == "player"), None)
    return ([scope.counter_of(score, seat) for seat in seats], PLACES) if score else None


def measure_counters(scope: Hands, suffix: str) -> None:
    for counter, seat, number in _counters(scope):
        scope.table.measure(counter.key + suffix, number, seat, ONE)


def _counters(scope: Hands) -> Iterator[tuple[Counter, int | None, int]]:
    for counter in scope.kit.sheet.counters:
        seats = [None] if counter.kept == "shared" else range(scope.table.rules.players)
        yield from ((counter, seat, scope.counter_of(counter, seat) or 0) for seat in seats)


def _measure_the_game(scope: Hands, winners: Sequence[int]) -> None:
    table, sheet = scope.table, scope.kit.sheet
    # A round in which nothing has happened yet does not count.
    if sheet.play.turns == "rounds" or table.get("round_ended"):
        table.measure("rounds", table.get("played_in") or table.get("round"))
    if table.get("turns"):
        table.measure("turns_passed", table.get("turns"))
    measure_counters(scope, "_at_the_end")
    for team in sheet.teams:
        table.measure(f"wins_for_{team.key}", any(scope.team_key(s) == team.key for s in winners))
        for counter in (counter for counter in sheet.counters if counter.kept == "team"):
            number = table.get(f"counter.{counter.key}.{team.key}")
            table.measure(f"{counter.key}_of_{team.key}", number, per=ONE)
    for way in sheet.exits:
        for seat in range(table.rules.players):
            is_out = seat in table.out and table.get(f"out_by.{seat}") == way.key
            table.measure(f"out_by_{way.key}", is_out, seat)
    for button in scope.kit.pressed:
        table.measure(f"uses_of_{button.key}", table.get(f"presses.{button.key}") or 0)
    card_use.measure(scope, winners)


def _ranked_by(scope: Hands, ending: Ending) -> Counter | None:
    ranks = ending.winners in ("highest", "lowest")
    return scope.kit.items[ending.ranked_by.of] if ranks else None


def _winners(scope: Hands, ending: Ending) -> list[int]:
    table, everyone = scope.table, range(scope.table.rules.players)
    if counter := _ranked_by(scope, ending):
        scores = {seat: scope.counter_of(counter, seat) or 0 for seat in table.still_in}
        best = (max if ending.winners == "highest" else min)(scores.values(), default=None)
        # A team wins with all its members, even those who are out.
        slots = {scope.counter_slot(counter, seat) for seat in scores if scores[seat] == best}
        return [seat for seat in everyone if scope.counter_slot(counter, seat) in slots]
    if ending.winners == "team":
        return [seat for seat in everyone if scope.team_key(seat) == ending.team.of]
    return {"last_in": table.still_in, "everyone": list(everyone)}.get(ending.winners, [])


def _plays_on(scope: Hands, ending: Ending) -> bool:
    counter = _ranked_by(scope, ending)
    if not (counter and ending.ties_play_on):
        return False
    return len({scope.counter_slot(counter, seat) for seat in _winners(scope, ending)}) > 1
