"""Language Match with real cards: one tap for each attempt, or only the final counts."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import TABLE, Action, Field, Number, Offer, Table, View, who
from games.samples.language_match import scoring
from games.samples.language_match.scoring import each, pair_count
from games.samples.language_match.words import HARD, copies

_TOLD = {
    "match": "makes a match",
    "miss": "misses",
    "right": "guesses a hard word",
    "wrong": "gets a hard word wrong",
}


class Scorepad(scoring.Matching):
    shared = True

    def setup(self, table: Table) -> None:
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        if view.get("stage") == "quiz":
            return [Offer("quiz", "Score the quiz", _quiz_fields(view))]
        offers = [Offer("match", "Match"), Offer("miss", "Miss")]
        if scoring.may_guess(view):
            offers += [Offer("right", "Hard word: right"), Offer("wrong", "Hard word: wrong")]
        return [*offers, Offer("totals", "Enter final counts", _total_fields(view), aside=True)]

    def refuse(self, view: View, action: Action) -> str | None:
        pairs, hard = pair_count(view.rules), copies(view.rules, HARD)
        if action.verb == "totals" and (total := _sum(action.values, "pairs")) != pairs:
            return f"The grid has {pairs} pairs, but these add up to {total}."
        if (total := _sum(action.values, "hard")) > hard:
            return f"There are {hard} hard words, but these add up to {total}."
        if (total := _sum(action.values, "right")) > 2 * pairs:
            return f"The quiz has {2 * pairs} cards, but these add up to {total}."
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        verb, values = action.verb, action.values
        if verb == "quiz":
            for tested in table.get("tested"):
                table.set(f"right.{tested}", values[f"right_{tested}"])
            scoring.close_quiz(table)
            return
        if verb == "totals":
            _take_totals(table, values)
        else:
            table.say(f"{who(table.get('up'))} {_TOLD[verb]}.")
            scoring.note_attempt(table, verb in ("match", "right"), verb in ("right", "wrong"))
        if not table.get("pairs_left"):
            scoring.close_grid(table)
        table.wait(TABLE)

    def prompt(self, view: View) -> str:
        if view.get("stage") != "quiz":
            return f"{who(view.get('up'))} flips two cards."
        if view.rules.params["quiz_kind"] == scoring.RECALL:
            return "Test each player on their own grid cards, and count their right answers."
        return "Shuffle all the cards and show each in turn. The first right answer takes it."

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb != "totals":
            return super().random_action(view, offer, rng)
        takers = rng.choices(range(view.rules.players), k=pair_count(view.rules))
        counts = {f"pairs_{seat}": takers.count(seat) for seat in takers}
        return offer.action(**dict.fromkeys(offer.fields, 0) | counts)


def _sum(values: Mapping[str, int], kind: str) -> int:
    return sum(count for name, count in values.items() if name.startswith(kind))


def _quiz_fields(view: View) -> dict[str, Field]:
    most = [2 * pair_count(view.rules)] * view.rules.players
    if view.rules.params["quiz_kind"] == scoring.RECALL:
        counts = zip(each(view, "score"), each(view, "hard"), strict=True)
        most = [2 * max(0, score - hard) for score, hard in counts]
    return {f"right_{seat}": Number(0, most[seat], label=who(seat)) for seat in view.get("tested")}


def _total_fields(view: View) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    for seat in range(view.rules.players):
        fields[f"pairs_{seat}"] = Number(0, pair_count(view.rules), label=f"{who(seat)}’s pairs")
        if view.rules.params["hard_words"] == "on":
            label = f"{who(seat)}’s hard words"
            fields[f"hard_{seat}"] = Number(0, copies(view.rules, HARD), label=label, default=0)
    return fields


def _take_totals(table: Table, values: Mapping[str, int]) -> None:
    for seat in range(table.rules.players):
        hard = values.get(f"hard_{seat}", 0)
        table.set(f"hard.{seat}", hard)
        table.set(f"score.{seat}", values[f"pairs_{seat}"] + hard)
    table.set("pairs_left", 0)
    # Some attempts went untapped, so their number is not known.
    table.set("attempts", None)
