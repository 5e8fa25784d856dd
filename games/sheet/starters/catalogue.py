"""The starters. Each is a small whole game, so that it can be tried at once."""

from pathlib import Path
from typing import NamedTuple

from games.sheet.starters.columns import COSTS, KINDS, POINTS, RANKS, Column
from games.sheet.starters.folders import EXAMPLES, SheetFolder, read_folder

OUTLINES = Path(__file__).parent / "outlines"


class ListUse(NamedTuple):
    """A card list that a starter reads, for which a designer's own can stand in."""

    name: str
    about: str
    columns: tuple[Column, ...]
    # If another list has a column of the same name: whose column the sheet means by this one's.
    read_through: str = ""


class Starter(NamedTuple):
    folder: Path
    title: str
    about: str
    uses: tuple[ListUse, ...] = ()
    credit: str = ""

    @property
    def key(self) -> str:
        return self.folder.name

    @property
    def is_example(self) -> bool:
        return self.folder.parent == EXAMPLES

    @property
    def files(self) -> SheetFolder:
        return read_folder(self.folder)

    @property
    def text(self) -> str:
        """The credit goes with the sheet, wherever that is shared."""
        return (f"# {self.title} ({self.credit})\n" if self.credit else "") + self.files.text


_POINTS = Column("Points", "numbers", "What it scores", POINTS)
_EFFECT = Column("Effect", "sentences", "What it does, in the sheet's own sentences")
_DECK = "The deck"

_OUTLINES = (
    Starter(OUTLINES / "blank", "Blank", "Nothing but the number of players."),
    Starter(
        OUTLINES / "score", "Score by rounds", "Type in each round’s points, until one has 100."
    ),
    Starter(
        OUTLINES / "co-operative",
        "Co-operative",
        "Two shared counters and a die. All win or all lose.",
    ),
    Starter(OUTLINES / "teams", "Teams", "Two teams take turns, with a score for each."),
    Starter(
        OUTLINES / "hidden-roles", "Hidden roles", "Secret sides on everyone’s phones, and a vote."
    ),
    Starter(
        OUTLINES / "deck",
        "Deck and hands",
        "Deals your cards into hidden hands: play one, draw one.",
        (ListUse("Cards", _DECK, (_POINTS,)),),
    ),
    Starter(
        OUTLINES / "role-playing",
        "Role-playing checks",
        "A d20 against a difficulty, setbacks and health.",
    ),
)

_EXAMPLES = (
    Starter(EXAMPLES / "pig", "Pig", "Push your luck with one die.", credit="Traditional"),
    Starter(
        EXAMPLES / "no-thanks",
        "No Thanks!",
        "Pay to refuse a card. Secret chips, and scoring by runs.",
        (ListUse("Cards", _DECK, (Column("Value", "numbers", "Its number", RANKS),)),),
        "By Thorsten Gimmler",
    ),
    Starter(
        EXAMPLES / "courtiers",
        "Courtiers",
        "Draw one, play one. Each card has its own effect.",
        (ListUse("Cards", _DECK, (Column("Value", "numbers", "Its rank", RANKS), _EFFECT)),),
        "After Love Letter, by Seiji Kanai",
    ),
    Starter(
        EXAMPLES / "hearts",
        "Hearts",
        "Trick-taking with a standard deck.",
        credit="Traditional",
    ),
    Starter(
        EXAMPLES / "deck-builder",
        "Deck-builder",
        "A deck each, a market, and cards that draw or scrap others.",
        (
            ListUse(
                "Cards",
                "The cards",
                (
                    Column("Cost", "numbers", "Its price; each deck starts with those at 0", COSTS),
                    Column("Coins", "numbers", "What it pays", ("money", "gold", "income")),
                    _POINTS,
                    _EFFECT,
                ),
            ),
        ),
    ),
    Starter(
        EXAMPLES / "duel",
        "Duel",
        "Creatures that fight, take damage and boost each other.",
        (
            ListUse(
                "Cards",
                "Each player’s deck",
                (
                    Column("Power", "numbers", "The damage it deals", ("attack", "strength")),
                    Column("Health", "numbers", "The damage that kills it", ("hp", "toughness")),
                    Column("Aura", "sentences", "A formula for the power it adds to a friend"),
                    Column("OnDeath", "sentences", "What it does when another dies"),
                    _EFFECT,
                ),
            ),
        ),
    ),
    Starter(
        EXAMPLES / "race",
        "Race",
        "Roll and move along a track, with event cards.",
        (
            ListUse("Board", "The track’s spaces", (_EFFECT,), "cart"),
            ListUse("Events", "The event cards", (_EFFECT,), "event"),
        ),
    ),
    Starter(
        EXAMPLES / "connect-four",
        "Connect Four",
        "A grid, and four in a line.",
        credit="By Howard Wexler and Ned Strongin",
    ),
    Starter(
        EXAMPLES / "dice-card",
        "Dice and a score card",
        "Roll five dice, keep some, and fill in a box.",
        (
            ListUse(
                "Boxes",
                "The score card’s boxes",
                (Column("Formula", "sentences", "A formula for what it scores"),),
            ),
        ),
        "After the traditional game Yacht",
    ),
    Starter(
        EXAMPLES / "scorepad",
        "End-of-game scorepad",
        "Type in what is on the table, and it works out each category.",
    ),
    Starter(
        EXAMPLES / "the-hunt",
        "The Hunt",
        "Pass cards round for sets and runs. Anyone may call time.",
        (
            ListUse(
                "Animals",
                "What can be claimed",
                (
                    _POINTS,
                    Column("Pairs", "numbers", "The pairs it needs"),
                    Column("Threes", "numbers", "The threes of a kind it needs"),
                    Column("Fours", "numbers", "The fours of a kind it needs"),
                    Column("Run", "numbers", "The length of run it needs"),
                    Column("Suited", "numbers", "The cards of one suit it needs"),
                ),
            ),
        ),
        "From the blog of a designer who gives no name",
    ),
    Starter(
        EXAMPLES / "red-handed",
        "Red Handed",
        "A hidden killer, secret moves at night, and knock-outs.",
        (
            ListUse(
                "Cards",
                _DECK,
                (
                    Column("Kind", "words", "Such as killer, dagger or lock", KINDS),
                    Column("Lock mark", "numbers", "Yes if a lock can be used with it"),
                ),
            ),
        ),
        "By ADL Interactive",
    ),
)

STARTERS = {starter.key: starter for starter in (*_OUTLINES, *_EXAMPLES)}
