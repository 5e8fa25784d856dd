"""The sentence that each piece of a sheet reads as. The editor fills the same gaps with fields."""

from collections.abc import Mapping
from string import Formatter
from typing import Any, Literal

from msgspec import Struct

from games.sheet.data import parts, steps
from games.sheet.data.refs import Comparison

# What a gap takes. The first three are typed; `choices` offers the references for the others.
Takes = Literal[
    "text",
    "words",
    "lines",
    "pick",
    "number",
    "value",
    "counter",
    "ranking",
    "player",
    "audience",
    "place",
    "pile",
    "visible",
    "card",
    "list",
    "die",
    "team",
    "phase",
    "ending",
]


class Gap(Struct, frozen=True):
    label: str
    takes: Takes
    # How it reads when left blank. Without this it must be filled.
    blank: str = ""
    picks: Mapping[Any, str] = {}


def _pick(label: str, picks: Mapping[Any, str]) -> Gap:
    return Gap(label, "pick", picks=picks)


_COUNTS = {count: str(count) for count in range(1, parts.MOST_PLAYERS + 1)}

# By field name.
GAPS = {
    "fewest_players": _pick("Fewest players", _COUNTS),
    "most_players": _pick("Most players", _COUNTS),
    "turns": _pick(
        "Turns",
        {
            "rounds": "take one turn each in a round",
            "endless": "take turns until the round is ended",
            "none": "do not take turns",
        },
    ),
    "starter_moves": _pick("First player", {False: "the same player", True: "the next player"}),
    "phases_of": _pick("Phases divide", {"turn": "each turn", "round": "each round"}),
    "teams": _pick(
        "How teams are made",
        {"seats": "by alternating seats", "random": "at random", "secret": "at random, in secret"},
    ),
    "kept": _pick(
        "Kept for",
        {"player": "for each player", "team": "for each team", "shared": "for the whole table"},
    ),
    "secret": _pick("Who sees it", {False: "in the open", True: "in secret"}),
    "start": Gap("Starts at", "number"),
    "least": Gap("Lowest", "number", "no limit"),
    "most": Gap("Highest", "number", "no limit"),
    "size": Gap("Size", "number", "the rest"),
    "knows": _pick("Members", {False: "do not know", True: "know"}),
    "faces": Gap("Faces", "words"),
    "rows": Gap("Rows", "lines"),
    "cards": Gap("Card list", "list"),
    "per_player": _pick("Whose deck", {False: "The table shares", True: "Each player has"}),
    "hands": _pick("Hands", {"none": "no hands", "hidden": "hidden hands", "open": "open hands"}),
    "dealt": Gap("Cards dealt", "number", "none"),
    "row": Gap("Cards in the row", "number", "no row"),
    "in_play": _pick("Cards in play", {False: "have no place", True: "have a place"}),
    "refills": _pick(
        "When it runs out", {True: "its discards are shuffled in", False: "it stays empty"}
    ),
    "runs": _pick(
        "When it runs",
        {
            "turn": "is pressed on a player’s turn",
            "anyone": "is pressed by anyone, any time",
            "setup": "runs when the game starts",
            "round_start": "runs when a round starts",
            "turn_start": "runs when a turn starts",
            "turn_end": "runs when a turn ends",
            "round_end": "runs when a round ends",
        },
    ),
    "phase": Gap("Phase", "phase", "any phase"),
    "answers": _pick(
        "Its answers",
        {"open": "open choices", "secret": "secret choices", "judged": "for people to judge"},
    ),
    "checked": _pick("Checked", {"always": "at once", "round_end": "at the end of a round"}),
    "winners": _pick(
        "Who wins",
        {
            "highest": "whoever has the most",
            "lowest": "whoever has the least",
            "last_in": "whoever is still in",
            "player": "the player who brought it about",
            "team": "the team",
            "everyone": "everyone together",
            "nobody": "nobody",
        },
    ),
    "ranked_by": Gap("Deciding counter", "ranking"),
    "ties_play_on": _pick("A tie", {False: "is a shared win", True: "means playing on"}),
    "team": Gap("Team", "team"),
    "left": Gap("This", "value"),
    "test": _pick(
        "Comparison",
        {
            "is": "is",
            "is_not": "is not",
            "at_least": "is at least",
            "at_most": "is at most",
            "above": "is more than",
            "below": "is less than",
        },
    ),
    "right": Gap("That", "value"),
    "whom": Gap("Who", "player"),
    "player": Gap("Who", "player"),
    "name": Gap("Called", "text"),
    "optional": _pick("May be skipped", {False: "(required)", True: "(may be skipped)"}),
    "another": _pick("Among", {False: "any player", True: "another player"}),
    "options": Gap("Options", "words"),
    "among": Gap("From", "visible"),
    "die": Gap("Die or table", "die"),
    "count": Gap("How many", "number"),
    "value": Gap("Value", "value"),
    "amount": Gap("Amount", "number"),
    "counter": Gap("Counter", "counter"),
    "source": Gap("From", "place"),
    "to": Gap("To", "place"),
    "pile": Gap("Pile", "pile"),
    "card": Gap("Card", "card"),
    "text": Gap("Words", "text"),
    "shown": Gap("Followed by", "value", "nothing"),
    "audience": Gap("To whom", "audience"),
    "measure": Gap("Measure", "text"),
    "ending": Gap("Ending", "ending"),
}

# A step's clauses make one sentence; an item's are a sentence each.
CLAUSES: dict[type, tuple[str, ...]] = {
    parts.Play: (
        "It is for {fewest_players} to {most_players} players.",
        "Players {turns}.",
        "Each new round is begun by {starter_moves}.",
        "Phases divide {phases_of}.",
        "Teams are made {teams}.",
    ),
    parts.Counter: (
        "It is kept {kept}, {secret}.",
        "It starts at {start}.",
        "It never goes below {least}.",
        "It never goes above {most}.",
    ),
    parts.Team: ("It takes {size} of the players.", "Its members {knows} each other."),
    parts.Phase: (),
    parts.Die: ("Its faces are {faces}.",),
    parts.RollTable: ("It gives one of {rows}.",),
    parts.Deck: (
        "{per_player} a shuffled pile of {cards}.",
        "When the pile runs out, {refills}.",
        "Players have {hands}.",
        "Each is dealt {dealt} at the start.",
        "Players {in_play} for cards in play.",
        "A face-up row refills itself to {row}.",
    ),
    parts.Button: ("It {runs}.", "It belongs to {phase}.", "Its answers are {answers}."),
    parts.Exit: (),
    parts.Ending: (
        "It ends the game {checked}.",
        "It is won by {winners}.",
        "It is won by {winners} {ranked_by}.",
        "It is won by {winners} {team}.",
        "A tie {ties_play_on}.",
    ),
    Comparison: ("{left} {test} {right}",),
    steps.AskNumber: (
        "Ask {whom} for a number called {name}",
        "from {least}",
        "up to {most}",
        "{optional}",
    ),
    steps.AskPlayer: ("Ask {whom} to pick {another} called {name}", "{optional}"),
    steps.AskOption: ("Ask {whom} to choose {name} from {options}", "{optional}"),
    steps.AskCard: ("Ask {whom} for a card from {among} called {name}", "{optional}"),
    steps.Roll: ("Roll {count} × {die} for {whom}", "and call it {name}"),
    steps.Remember: ("Remember {value} as {name}",),
    steps.Add: ("Add {amount} to {counter}",),
    steps.Subtract: ("Take {amount} from {counter}",),
    steps.Set: ("Set {counter} to {amount}",),
    steps.Draw: ("Draw {count} from {source} to {to}", "and call it {name}"),
    steps.Move: ("Move {card} to {to}",),
    steps.MoveAll: ("Move every card from {source} to {to}",),
    steps.Shuffle: ("Shuffle {pile}",),
    steps.Say: ("Say {text}", "followed by {shown}", "to {audience}"),
    steps.Measure: ("Record {amount} as the measure {measure}",),
    steps.NextTurn: ("Go to the next turn",),
    steps.NextPhase: ("Go to the next phase",),
    steps.NextRound: ("End the round",),
    steps.GiveTurn: ("Give the turn to {player}",),
    steps.KnockOut: ("Knock out {player}",),
    steps.Finish: ("Finish the game with {ending}",),
    steps.Stop: ("Skip the remaining steps",),
}

NOUNS: dict[type, str] = {
    parts.Counter: "counter",
    parts.Team: "team",
    parts.Phase: "phase",
    parts.Die: "die",
    parts.RollTable: "roll table",
    parts.Deck: "deck",
    parts.Button: "button",
    parts.Exit: "knock-out",
    parts.Ending: "ending",
}


def split(clause: str) -> list[tuple[str, str]]:
    """Its words, each run with the field that follows it, or "" at the end."""
    return [(words, field or "") for words, field, _, _ in Formatter().parse(clause)]


def clauses_of(piece: Any, sheet: parts.Sheet) -> list[str]:
    """Those that mean something, given the rest of the piece and of the sheet."""
    idle = _idle_fields(piece, sheet)
    clauses = [c for c in CLAUSES[type(piece)] if idle.isdisjoint(f for _, f in split(c))]
    if isinstance(piece, parts.Ending) and piece.winners in ("highest", "lowest", "team"):
        clauses.remove("It is won by {winners}.")
    return clauses


def fields_of(piece: Any, sheet: parts.Sheet) -> list[str]:
    return [field for clause in clauses_of(piece, sheet) for _, field in split(clause) if field]


def gap_of(piece: Any, field: str) -> Gap:
    if field == "name" and isinstance(piece, steps.Roll | steps.Draw):
        return Gap("Called", "text", "no name")
    return GAPS[field]


def _idle_fields(piece: Any, sheet: parts.Sheet) -> set[str]:
    idle: dict[str, object] = {}
    if isinstance(piece, parts.Play):
        idle = {"phases_of": not sheet.phases, "teams": not sheet.teams}
    elif isinstance(piece, parts.Team):
        idle = {"knows": not sheet.has_secret_teams}
    elif isinstance(piece, parts.Deck):
        idle = {"dealt": piece.hands == "none"}
    elif isinstance(piece, parts.Button):
        asks = any(isinstance(step, steps.Ask) for step in piece.steps)
        idle = {"phase": not (sheet.phases or piece.phase.of), "answers": not asks}
    elif isinstance(piece, parts.Ending):
        ranks = piece.winners in ("highest", "lowest")
        idle = {
            "checked": not piece.when,
            "ranked_by": not ranks,
            "ties_play_on": not (ranks and piece.when),
            "team": piece.winners != "team",
        }
    return {field for field, is_idle in idle.items() if is_idle}
