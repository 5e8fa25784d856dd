"""Putting the players into teams."""

from collections.abc import Iterator
from itertools import cycle, islice

from games.engine import Pick, Rules, listed, who
from games.sheet.data.choices import Materials
from games.sheet.data.parts import Sheet, Team
from games.sheet.data.problems import constant
from games.sheet.data.refs import BLANK, ONE
from games.sheet.play.scope import Hands


def members_by_seats(sheet: Sheet, rules: Rules) -> dict[str, tuple[int, ...]]:
    places = list(_places(sheet, rules))
    return {t.key: tuple(s for s, own in enumerate(places) if own is t) for t in sheet.teams}


def make_teams(scope: Hands) -> None:
    table, sheet = scope.table, scope.kit.sheet
    left = list(range(table.rules.players))
    for team in _places(sheet, table.rules):
        is_open = sheet.play.teams != "seats" and len(left) > 1
        seat = (
            table.chance(f"Who joins {team.name}?", Pick(left, of="seat")) if is_open else left[0]
        )
        left = [other for other in left if other != seat]
        table.set(f"team.{seat}", team.name)
    for team in sheet.teams if sheet.has_secret_teams else ():
        members = [seat for seat in table.still_in if scope.team_key(seat) == team.key]
        for seat in members if team.knows else ():
            table.set(f"allies.{seat}", listed(who(other) for other in members if other != seat))


def _places(sheet: Sheet, rules: Rules) -> Iterator[Team]:
    """A team for each player, going round the teams until those with a size are full."""
    materials = Materials(rules.params, {})
    room = {t.key: max(0, constant(t.size, materials) or 0) // ONE for t in sheet.teams}
    unsized = cycle([team for team in sheet.teams if team.size == BLANK])
    for team in islice(unsized, max(0, rules.players - sum(room.values()))):
        room[team.key] += 1
    laps = (team for lap in range(rules.players) for team in sheet.teams if lap < room[team.key])
    return islice(laps, rules.players)
