"""Counters, teams, dice and decks as declarations, and the lines that lay them out."""

from collections.abc import Iterator, Sequence

from games.engine import decimal_text
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import UNFINISHED, Lines, block, guarded, label
from games.sheet.first_format.parts import Counter, Deck, Team
from games.sheet.first_format.refs import BLANK, LARGEST, PLACES, Ref, worded_number
from games.sheet.first_format.scope import Scope
from games.sheet.language.printer import name_text, quoted

LIMIT = decimal_text(LARGEST, PLACES)


def declarations(draft: Draft) -> Lines:
    """Call it last, when the steps have asked for their working values."""
    sheet, play = draft.sheet, draft.sheet.play
    counts = dict.fromkeys((play.fewest_players, play.most_players))
    owned: dict[str, Lines] = {"shared": [], "player": [], "team": []}
    for deck in sheet.decks:
        for zone, is_own in deck.zones.items():
            owned["player" if is_own else "shared"].append(_place(draft, deck, zone))
    for counter in sheet.counters:
        owned[counter.kept].append(_counter(draft, counter))
    teams = ", ".join(draft.name(team.key) for team in sheet.teams)
    return [
        f"players {' to '.join(map(str, counts))}",
        *([f"{'secret ' * sheet.has_secret_teams}teams {teams}"] if teams else []),
        *owned["shared"],
        *(die_line(draft.name(die.key), die.faces) for die in sheet.dice),
        *(_die(draft.name(table.key), [*map(quoted, table.rows)]) for table in sheet.tables),
        *draft.of_table,
        *block("each team has", owned["team"]),
        *block("each player has", [*owned["player"], *draft.of_players]),
    ]


def die_line(name: str, faces: Sequence[str]) -> str:
    sides = [
        f"{quoted(word)} = {'none' if number is None else decimal_text(number, PLACES)}"
        for word, number in map(worded_number, faces)
    ]
    return _die(name, [side.removesuffix(" = none") for side in sides])


def laying_out(draft: Draft) -> Lines:
    lines, scope = _team_making(draft), Scope(draft)
    for deck in draft.sheet.decks:
        pile, hand = draft.name(f"{deck.key}.pile"), draft.name(f"{deck.key}.hand")
        own = [f"shuffle {pile}"]
        if deck.hands != "none" and deck.dealt != BLANK:
            verb = "draw" if deck.per_player else "deal"
            own.append(f"{verb} {scope.whole(deck.dealt)} from {pile} to {hand}")
        lines += block("for each player", own) if deck.per_player else own
    return lines


def row_refills(draft: Draft) -> Iterator[tuple[str, Lines]]:
    """When each face-up row is short, and how it is filled."""
    for deck in draft.sheet.decks:
        if deck.row != BLANK:
            pile, row = draft.name(f"{deck.key}.pile"), draft.name(f"{deck.key}.row")
            size = Scope(draft).whole(deck.row)
            short, fill = (
                f"count({row}) < {size}",
                [f"draw {size} - count({row}) from {pile} to {row}"],
            )
            if deck.per_player:
                yield f"any(players where {short})", block("for each player", fill)
            else:
                yield short, fill


def _die(name: str, faces: Sequence[str]) -> str:
    return f"die {name} with {', '.join(faces) or UNFINISHED}"


def _counter(draft: Draft, counter: Counter) -> str:
    scope, line = Scope(draft), f"counter {draft.name(counter.key)}"
    if (start := scope.number(counter.start).formula) != "0":
        line += f" = {start}"
    line += ", secret" * counter.secret
    least = f"-{LIMIT}" if counter.least == BLANK else scope.number(counter.least).formula
    if counter.most == BLANK:
        return line if counter.least == BLANK else f"{line}, from {least}"
    most = scope.number(counter.most).formula
    if least not in (f"-{LIMIT}", "0", "1") and Ref("players") in (counter.least, counter.most):
        # At a size of table where the two crossed, the lowest held.
        most = f"max({least}, {most})"
    return f"{line}, from {least} to {most}"


def _place(draft: Draft, deck: Deck, zone: str) -> str:
    name = draft.name(f"{deck.key}.{zone}")
    if zone == "pile":
        cards = name_text(deck.cards.of) if deck.cards.of.strip() else UNFINISHED
        refill = f", refills from {draft.name(f'{deck.key}.discards')}" * deck.refills
        return f"pile {name} from {cards}{refill}"
    if zone == "hand":
        return ("hand" if name == "hand" else f"hand {name}") + ", face up" * (deck.hands == "open")
    return f"pile {name}, face up" if zone == "discards" else f"row {name}"


def _team_making(draft: Draft) -> Lines:
    """Going round the teams, until those with a size are full."""
    sheet, scope = draft.sheet, Scope(draft)
    # "The number of players" could be picked as a size, but counted as nought.
    sized = [team for team in sheet.teams if team.size != BLANK]
    sizes = {team: "0" if team.size.kind == "players" else scope.whole(team.size) for team in sized}
    if not sheet.teams or (sheet.play.teams == "seats" and not sizes):
        return []
    member, free = draft.names.give("member"), "players where team is empty"
    choice = [f"let {member} be first({free})"]
    if sheet.play.teams != "seats":
        choice = [f"pick a {member} from {free}"]
        choice = block("secretly", choice) if sheet.has_secret_teams else choice

    def count(team: Team) -> str:
        return f"count(players where team = {draft.name(team.key)})"

    def join(team: Team) -> Lines:
        return [*choice, f"set {member}'s team to {draft.name(team.key)}"]

    lines = block("for each player", ["set team to none"])
    unsized = [team for team in sheet.teams if team not in sizes]
    if sheet.play.teams != "seats" and len(unsized) == 1:
        for team, size in sizes.items():
            lines += join(team) if size == "1" else block(f"repeat {size} times", join(team))
        rest = [f"set team to {draft.name(unsized[0].key)}"]
        lines += block("for each player where team is empty", rest)
    else:
        owed = " + ".join(f"{size} - {count(team)}" for team, size in sizes.items())
        lap: Lines = []
        for team in sheet.teams:
            room = f"{count(team)} < {sizes[team]}" if team in sizes else f"count({free}) > {owed}"
            lap += guarded([room] if sizes else [], join(team))
        lines += block("repeat count(players) times", lap)
    for team in sheet.teams if sheet.has_secret_teams else ():
        name = draft.name(team.key)
        told = label(f"{draft.titles[team.key]}:", f"players where team = {name}")
        lines += [f"say {told} to {name}"] * team.knows
    return lines
