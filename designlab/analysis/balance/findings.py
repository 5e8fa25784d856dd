"""What a balance report says. `msgspec.to_builtins` makes any of it JSON."""

from typing import Literal

from msgspec import Struct

from designlab.stats.methods import Estimate
from games.balance.evidence import Example

Kind = Literal[
    "stall", "seat", "strong_card", "dominant_option", "runaway", "luck", "dead_card", "dead_option"
]


class Bar(Struct, frozen=True):
    label: str
    estimate: Estimate
    games: int
    # Whether it is the one that the sentence is about.
    is_marked: bool = False


class Chart(Struct, frozen=True):
    """Bars with intervals. They are shares from 0 to 1, unless there is a unit."""

    title: str
    bars: list[Bar]
    # A line to hold them against, such as a fair share.
    reference: float | None = None
    reference_label: str = ""
    unit: str = ""


class Finding(Struct, frozen=True):
    kind: Kind
    # A card's name, an option's label, "Seat 1", a team's name, "Line 12" or "The game".
    subject: str
    text: str
    # The share that the sentence gives.
    estimate: Estimate
    games: int
    chart: Chart
    example: Example | None = None
    # What to watch for in the example.
    example_text: str = ""
    # Where a game sticks: the sheet's line, or the line in a cell.
    line: int | None = None
    cell: str = ""
    # What the referee said, if it sticks at a fault.
    fault: str = ""


class Length(Struct, frozen=True):
    """The games at one player count."""

    players: int
    # Bots that try, or until those have played enough, random ones.
    bots: Literal["trying", "random"]
    games: int
    # "rounds", "turns" or "moves". The figures are None if no game ended.
    unit: str
    mean: Estimate | None
    median: int | None
    # Eight games in ten lie between these.
    short: int | None
    long: int | None
    # Games by the ending's label, the commonest first.
    endings: dict[str, int]
    # If the players win or lose together.
    win_rate: Estimate | None = None


class BalanceReport(Struct, frozen=True):
    players: int = 0
    games: int = 0
    # One sentence on how far it has come. It is never a score.
    summary: str = ""
    # The gravest first.
    findings: list[Finding] = []
    # If the players win or lose together: how often bots that try win, with its sentence.
    win_rate: Estimate | None = None
    win_rate_text: str = ""
    # Wins by seat and by effort, whether or not they are findings.
    charts: list[Chart] = []
    lengths: list[Length] = []
    # Sentences on what needs more games, and on what bots cannot tell.
    unsettled: list[str] = []
    limits: list[str] = []
