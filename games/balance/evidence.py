"""What the games of a balance report came to. It is JSON, and adds up the same in any order."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, cast

from msgspec import Struct

# A whole win. Up to twelve players can share it in whole numbers.
WHOLE = 27_720
CARD, OPTION = "card:", "option:"

# Nobody tries; everyone tries; one side tries; everyone tries, but one side must do without the
# subject; or must take it whenever it can. Those who play together are one side.
Setting = Literal["random", "even", "skill", "denial", "insisting"]


class Trial(NamedTuple):
    """One way to seat the bots."""

    setting: Setting
    players: int
    # Playouts a decision, for those who try.
    effort: int = 0
    # CARD and a name, or OPTION and a label.
    subject: str = ""

    @property
    def key(self) -> str:
        return " ".join(map(str, self))

    @classmethod
    def of(cls, key: str) -> "Trial":
        setting, players, effort, subject = key.split(" ", 3)
        return cls(cast(Setting, setting), int(players), int(effort), subject)


class Example(Struct, frozen=True, order=True):
    """A game that can be played again. Of two that show the same, the lesser is kept."""

    decisions: int
    trial: str
    seed: str
    # Those who were set apart, by trying, doing without or insisting.
    seats: tuple[int, ...] = ()
    # A sheet's answers as JSON, so that a replay needs no search.
    answers: str = ""


class Tally(Struct, omit_defaults=True):
    """The games of one trial."""

    games: int = 0
    # About how many random decisions would have taken as long. Unfinished games count too.
    work: int = 0
    # By topic, and then by key. `topics.py` lists them.
    counts: dict[str, dict[str, int]] = {}
    # By topic and key, with a space between.
    examples: dict[str, Example] = {}

    def of(self, topic: str) -> Mapping[str, int]:
        return self.counts.get(topic, {})

    def count(self, topic: str, key: str = "") -> int:
        return self.of(topic).get(key, 0)

    def example(self, topic: str, key: str = "") -> Example | None:
        return self.examples.get(f"{topic} {key}")

    def add(self, other: "Tally") -> None:
        self.games, self.work = self.games + other.games, self.work + other.work
        for topic, counts in other.counts.items():
            own = self.counts.setdefault(topic, {})
            for key, count in counts.items():
                own[key] = own.get(key, 0) + count
        for key, example in other.examples.items():
            self.examples[key] = min(example, self.examples.get(key, example))


class Subject(Struct, frozen=True, omit_defaults=True):
    """A card or an option."""

    # A card's list, or an option's line.
    home: str
    copies: int = 1
    # Of an option: whether it has an `if` or questions, so that it may not always be open.
    is_conditional: bool = False
    # Of an option: whether the rules leave no real alternative to it.
    is_needed: bool = False
    # Of a card: whether it is only one rank among others, and so meant to be better or worse.
    is_rank: bool = False


class Outline(Struct, frozen=True):
    """What is known of a game before its trials. Every worker finds the same."""

    players: int
    counts: tuple[int, ...]
    # Whether all win or lose together, as one alone does.
    is_together: bool = False
    # Those who compete: the players, or teams that are fixed and of one size.
    sides: int = 1
    has_fixed_teams: bool = False
    teams: tuple[str, ...] = ()
    # Whether the bots search, as a sheet's do. A coded referee's have no effort to set.
    is_sheet: bool = False
    has_trying_bot: bool = True
    # Of a random game, or 0 if none ended.
    usual_decisions: int = 0
    # When everyone tries, in experiments, and against random players from least to most.
    effort: int = 1
    experiment_effort: int = 1
    ladder: tuple[int, ...] = (1,)
    # Some seats have an edge only for those who think far ahead. 0 if the bots cannot.
    keen_effort: int = 0
    subjects: dict[str, Subject] = {}
    # What a player can lead in, the likeliest first.
    yardsticks: tuple[str, ...] = ()
    # Labels by key.
    endings: dict[str, str] = {}

    def random(self, players: int = 0) -> Trial:
        return Trial("random", players or self.players)

    def even(self, players: int = 0) -> Trial:
        return Trial("even", players or self.players, self.effort)

    def keen(self) -> Trial:
        return Trial("even", self.players, self.keen_effort)

    def skill(self, effort: int) -> Trial:
        return Trial("skill", self.players, effort)

    def denial(self, subject: str) -> Trial:
        return Trial("denial", self.players, self.experiment_effort, subject)

    def insisting(self, subject: str) -> Trial:
        return Trial("insisting", self.players, self.experiment_effort, subject)


class Evidence(Struct, omit_defaults=True):
    outline: Outline | None = None
    # By the trial's key.
    tallies: dict[str, Tally] = {}
    cpu_milliseconds: int = 0

    def __getitem__(self, trial: Trial) -> Tally:
        return self.tallies.get(trial.key) or Tally()

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self.tallies.values())

    def add(self, other: "Evidence") -> None:
        self.outline = self.outline or other.outline
        self.cpu_milliseconds += other.cpu_milliseconds
        for key, tally in other.tallies.items():
            self.tallies.setdefault(key, Tally()).add(tally)


def merged(*parts: Evidence) -> Evidence:
    whole = Evidence()
    for part in parts:
        whole.add(part)
    return whole
