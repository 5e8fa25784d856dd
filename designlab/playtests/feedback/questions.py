"""The built-in questions and forms.

A key means one question and one kind on every form, so answers pool across forms and compare
across versions. A new meaning or scale needs a new key.
"""

from enum import StrEnum
from typing import NamedTuple

from designlab.formats import answers

Value = float | str


class Kind(StrEnum):
    SCALE = "scale"
    MINUTES = "minutes"
    COUNT = "count"
    YES_NO = "yes_no"
    CHOICE = "choice"
    TEXT = "text"


class Question(NamedTuple):
    key: str
    # A word or two, for a chart or a column.
    title: str
    wording: str
    kind: Kind = Kind.TEXT
    # What the lowest and highest points of a scale mean.
    ends: tuple[str, str] | None = None
    options: tuple[str, ...] = ()
    # Those two points. Only an imported rating has others.
    span: tuple[int, int] = (1, 5)

    @property
    def points(self) -> range:
        return range(self.span[0], self.span[1] + 1)

    @property
    def is_numeric(self) -> bool:
        """Whether its value is an answer's `number`, rather than its `choice`."""
        return self.kind in (Kind.SCALE, Kind.MINUTES, Kind.COUNT)

    def read(self, text: str) -> Value | None:
        """The value that these words state outright, if any."""
        match self.kind:
            case Kind.SCALE:
                return answers.read_scale(text, self.points)
            case Kind.MINUTES:
                return answers.read_minutes(text)
            case Kind.COUNT:
                return answers.read_count(text)
            case Kind.YES_NO:
                return answers.read_yes_no(text)
            case _:
                return answers.read_choice(text, self.options)


class Form(NamedTuple):
    key: str
    title: str
    questions: tuple[Question, ...]


def _scale(key: str, title: str, wording: str, low: str, high: str) -> Question:
    return Question(key, title, wording, Kind.SCALE, ends=(low, high))


def _yes_no(key: str, title: str, wording: str) -> Question:
    return Question(key, title, wording, Kind.YES_NO, options=("yes", "maybe", "no"))


def _choice(key: str, title: str, wording: str, *options: str) -> Question:
    return Question(key, title, wording, Kind.CHOICE, options=options)


_BUILT_IN = (
    _scale("fun", "Fun", "How much fun was it, and why?", "none", "loads"),
    Question("interaction", "Interaction", "How did the players interact?"),
    Question("learn_time", "Learning time", "How many minutes did learning it take?", Kind.MINUTES),
    Question("frustration", "Most frustrating", "Which moment frustrated you most?"),
    Question("favorite", "Favorite moment", "Which moment was your favorite?"),
    _yes_no(
        "blocked_wish",
        "Wanted but could not",
        "Did you want to do something that the game would not allow? What?",
    ),
    _choice(
        "magic_wand",
        "Magic wand",
        "With a magic wand, what would you change, add or remove?",
        *("change", "add", "remove", "nothing"),
    ),
    _yes_no("play_again", "Play again", "Would you play again? Why?"),
    Question(
        "three_acts", "Three acts", "Describe the game as three acts: opening, middle, ending."
    ),
    _choice(
        "coop_compete",
        "Cooperation and competition",
        "Where did you cooperate, and where compete?",
        *("cooperative", "competitive", "both", "neither"),
    ),
    Question("metaphor", "Metaphor", "What is the game about, and which mechanics stand out?"),
    _choice("length_feel", "Length", "How did the length feel?", "too short", "right", "too long"),
    _scale("rules_clarity", "Rules clarity", "How clear were the rules?", "baffling", "clear"),
    _yes_no("setup_ok", "Could set up", "Could you set up from the rules alone?"),
    Question("explain_turn", "A turn", "In your own words, what happens on a turn?"),
    Question("explain_win", "Winning", "How does the game end, and who wins?"),
    Question(
        "rule_lookups",
        "Rule look-ups",
        "How often did you go back to the rules? For what?",
        Kind.COUNT,
    ),
    _yes_no(
        "rules_gap",
        "Gap in the rules",
        "Did anything come up that the rules did not cover? What did you do?",
    ),
    _yes_no("misplayed", "Misplayed", "Did you find you had played a rule wrongly? Which?"),
    _yes_no("finished", "Finished unaided", "Did you reach the end without outside help?"),
    Question("unclear_rule", "Unclear passage", "Which passage most needs rewriting?"),
)
QUESTIONS = {question.key: question for question in _BUILT_IN}


def _form(key: str, title: str, question_keys: str) -> Form:
    return Form(key, title, tuple(QUESTIONS[question] for question in question_keys.split()))


_REVIEW = "fun interaction learn_time frustration favorite blocked_wish magic_wand play_again"
FORMS = {
    form.key: form
    for form in (
        _form("playtest-review", "Playtest review", _REVIEW),
        _form("design-analysis", "Design analysis", f"{_REVIEW} three_acts coop_compete metaphor"),
        _form("quick-pulse", "Quick pulse", "fun length_feel play_again magic_wand"),
        _form(
            "blind-rules-test",
            "Blind rules test",
            "learn_time rules_clarity setup_ok explain_turn explain_win rule_lookups rules_gap "
            "misplayed finished unclear_rule",
        ),
    )
}


def option_label(option: str) -> str:
    """Built-in options are stored in lower case. One with its own capitals keeps them."""
    return option[:1].upper() + option[1:] if option.islower() else option


def question_for(key: str) -> Question:
    """An unknown key, such as an imported column's heading, is its own wording."""
    return QUESTIONS.get(key) or Question(key, key, key)
