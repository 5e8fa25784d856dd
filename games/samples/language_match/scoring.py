"""What both modes share: matches, whose turn it is, who takes the quiz and who wins."""

from collections.abc import Mapping, Sequence

from games.engine import (
    EVERYONE,
    Card,
    Face,
    Number,
    Param,
    Pick,
    Referee,
    Rules,
    Slot,
    Table,
    View,
    listed,
    who,
)
from games.samples.language_match import words
from games.samples.language_match.words import HARD, STACK

RECALL = "recall"
ENDINGS = {"matches": "Most matches", "quiz": "After the quiz", "shared": "A shared win"}
MEASURES = {
    "attempts": "Attempts",
    "early_match_rate": "Match rate, first half of the pairs",
    "late_match_rate": "Match rate, second half of the pairs",
    "margin": "Winning margin in matches",
    "tied": "Tied on matches",
    "quiz_changed_winner": "A quiz changed who won",
    "hard_words_taken": "Hard words taken",
}


class Matching(Referee):
    params = {
        "extra_turns": Param(Number(0, 100), "0", "Most extra turns in a row"),
        "hard_words": Param(Pick(["off", "on"]), "off", "Hard words", "setup"),
        "quiz": Param(Pick(["on_tie", "always"]), "on_tie", "When there is a quiz"),
        "quiz_kind": Param(Pick([RECALL, "table"]), RECALL, "Which quiz", "setup"),
        "recall_scoring": Param(Pick(["one_point", "per_card"]), "one_point", "Recall scoring"),
    }
    lists = {STACK: words.COLUMNS, HARD: words.COLUMNS}
    supplies: Mapping[str, Sequence[Card]] = {HARD: []}

    def problems(self, rules: Rules) -> Sequence[str]:
        return list(words.problems_with(rules))

    def face(self, list_name: str, card: Card) -> Face:
        return Face(card.name, card.values["English"], glyph=card.values["Picture"])

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "stage": Slot("Stage", "data", EVERYONE, start="attempt"),
            "up": Slot("Whose turn", "data", EVERYONE, start=0),
            "pairs_left": Slot("Pairs left", "data", EVERYONE, start=pair_count(rules)),
            "tested": Slot("In the quiz", "data", EVERYONE),
            "score": Slot("Matches", "counter", EVERYONE, each_seat=True),
            "hard": Slot("Hard words", "counter", EVERYONE, each_seat=True, hide_empty=True),
            "right": Slot("Quiz", "counter", EVERYONE, each_seat=True, hide_empty=True),
            "guessed": Slot("Guessed last turn", "data", EVERYONE, each_seat=True),
        }

    def status(self, view: View) -> str:
        if view.get("tested"):
            return quiz_name(view.rules).capitalize()
        return f"Pairs left: {view.get('pairs_left')}"


def pair_count(rules: Rules) -> int:
    return words.copies(rules, STACK) // 2


def quiz_name(rules: Rules) -> str:
    return f"{rules.params['quiz_kind']} quiz"


def each(table: Table | View, name: str) -> list[int]:
    return [table.get(f"{name}.{seat}") for seat in range(table.rules.players)]


def may_guess(view: View) -> bool:
    is_left = sum(each(view, "hard")) < words.copies(view.rules, HARD)
    is_on = view.rules.params["hard_words"] == "on"
    return is_on and is_left and not view.get(f"guessed.{view.get('up')}")


def note_attempt(table: Table, is_match: bool, is_hard: bool = False) -> None:
    """Score it, and pass the turn unless it earned another."""
    seat, streak = table.get("up"), table.get("streak") or 0
    table.add("attempts")
    table.set(f"guessed.{seat}", is_hard)
    if not is_hard:
        is_early = 2 * table.get("pairs_left") > pair_count(table.rules)
        table.measure("early_match_rate" if is_early else "late_match_rate", is_match)
    if is_match:
        table.add(f"score.{seat}")
        table.add(*((f"hard.{seat}", 1) if is_hard else ("pairs_left", -1)))
    if is_match and table.get("pairs_left") and streak < table.rules.params["extra_turns"]:
        table.set("streak", streak + 1)
        table.say(f"{who(seat)} goes again.")
    else:
        table.set("streak", 0)
        table.set("up", table.left_of(seat))


def close_grid(table: Table) -> None:
    """Finish the game, or name those who take the quiz."""
    scores = each(table, "score")
    leaders, (best, second, *_) = _best(dict(enumerate(scores))), sorted(scores, reverse=True)
    if table.get("attempts"):
        table.measure("attempts", table.get("attempts"))
    table.measure("margin", best - second)
    table.measure("tied", best == second)
    if table.rules.params["hard_words"] == "on":
        table.measure("hard_words_taken", sum(each(table, "hard")))
    table.say("The grid is cleared.")
    if table.rules.params["quiz"] == "on_tie" and best > second:
        table.finish("matches", leaders, scores)
        return
    tested = leaders if table.rules.params["quiz"] == "on_tie" else list(range(len(scores)))
    table.set("tested", tested)
    table.set("stage", "quiz")
    table.say(f"{listed(map(who, tested))} take the {quiz_name(table.rules)}.")


def close_quiz(table: Table) -> None:
    params, matches = table.rules.params, each(table, "score")
    right = {seat: table.get(f"right.{seat}") for seat in table.get("tested")}
    table.say(f"Right answers: {listed(f'{who(seat)} {n}' for seat, n in right.items())}.")
    if params["quiz_kind"] == RECALL:
        is_per_card = params["recall_scoring"] == "per_card"
        for seat, count in right.items():
            table.add(f"score.{seat}", count if is_per_card else 0 < count == max(right.values()))
        winners = _best(dict(enumerate(each(table, "score"))))
    else:
        winners = _best({seat: matches[seat] for seat in _best(right)})
    table.measure("quiz_changed_winner", winners != _best(dict(enumerate(matches))))
    table.finish("shared" if len(winners) > 1 else "quiz", winners, each(table, "score"))


def _best(counts: Mapping[int, int]) -> list[int]:
    return [seat for seat, count in counts.items() if count == max(counts.values())]
