"""Language Match on a screen. The fronts are public, so `layout` lists them by place."""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import (
    EVERYONE,
    Action,
    Board,
    Offer,
    Pick,
    Piece,
    Rules,
    Slot,
    Table,
    Text,
    View,
    who,
)
from games.samples.language_match import scoring
from games.samples.language_match.board import draw_board
from games.samples.language_match.words import HARD, STACK, meaning, spoken, words_of

_ANSWERS = [
    Offer("answer", "Answer", {"english": Text(60, label="In English")}),
    Offer("pass", "I don’t know"),
]


class Digital(scoring.Matching):
    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            **super().slots(rules),
            # Keys by place, with None for a gap.
            "layout": Slot("Fronts", "data", EVERYONE),
            "hard_row": Slot("Fronts of the hard words", "data", EVERYONE, start=[]),
            "flipped": Slot("Latest flips", "data", EVERYONE, start=[]),
            "asked": Slot("Word to translate", "data", EVERYONE),
            "quiz_left": Slot("Cards left in the quiz", "data", EVERYONE),
            "stack": Slot(STACK, "pile", start=STACK, on_board=True),
            "grid": Slot("Grid", "grid", on_board=True),
            "hard_words": Slot(HARD, "row", start=HARD, on_board=True),
            "taken": Slot("Pairs", "pile", each_seat=True, on_board=True),
        }

    def setup(self, table: Table) -> None:
        table.shuffle("stack")
        for _ in range(table.count("stack")):
            table.draw("stack", "grid")
        table.set("layout", [card.key for card in table.cards("grid")])
        if table.rules.params["hard_words"] == "on":
            table.set("hard_row", [card.key for card in table.cards("hard_words")])
        table.say(f"{table.count('grid')} cards are laid out. {who(0)} starts.")
        table.wait(0)

    def offers(self, view: View) -> Sequence[Offer]:
        stage, cards = view.get("stage"), words_of(view.rules)
        if stage in ("guess", "quiz"):
            return _ANSWERS
        up = view.get("flipped") if stage == "second" else ()
        words = {key: cards[key].name for key in view.get("layout") if key and key not in up}
        offers = [Offer("flip", "Flip a card", {"word": Pick(words)}, on_board=True)]
        if stage == "attempt" and scoring.may_guess(view):
            hard = {key: cards[key].name for key in view.get("hard_row") if key}
            offers.append(Offer("hard", "Guess a hard word", {"word": Pick(hard)}, on_board=True))
        return offers

    def apply(self, table: Table, seat: int, action: Action) -> None:
        if action.verb == "flip":
            _flip(table, seat, action.values["word"])
        elif action.verb == "hard":
            table.set("flipped", [])
            table.set("asked", action.values["word"])
            table.set("stage", "guess")
            table.wait(seat)
        elif table.get("stage") == "guess":
            _guess(table, seat, action.values.get("english", ""))
        else:
            _answer(table, seat, action.values.get("english", ""))

    def next_attempt(self, table: Table) -> None:
        table.set("stage", "attempt")
        if table.get("pairs_left"):
            table.wait(table.get("up"))
            return
        scoring.close_grid(table)
        if not table.finished:
            table.set("quiz_left", sum(table.count(pile) for pile in _gather_quiz(table)))
            table.then("next_question")

    def next_question(self, table: Table) -> None:
        tested = table.get("tested")
        if not table.get("quiz_left"):
            scoring.close_quiz(table)
            return
        if table.rules.params["quiz_kind"] == scoring.RECALL:
            queue = [next(seat for seat in tested if table.count(f"taken.{seat}"))]
            card = table.draw(f"taken.{queue[0]}", "grid")
        else:
            first = table.count("grid") % len(tested)
            queue, card = tested[first:] + tested[:first], table.draw("stack", "grid")
        table.set("asked", card and card.key)
        table.set("queue", queue)
        table.wait(queue[0])

    def prompt(self, view: View) -> str:
        if view.seat not in view.awaited:
            return ""
        if view.get("stage") in ("guess", "quiz"):
            return f"What does “{words_of(view.rules)[view.get('asked')].name}” mean?"
        if view.get("stage") == "second":
            english = words_of(view.rules)[view.get("flipped")[0]].values["English"]
            return f"Tap the other word for “{english}”."
        return f"Tap a card to flip it{', or a hard word to guess it' * scoring.may_guess(view)}."

    def board(self, view: View) -> Board | None:
        if view.finished:
            return None
        return draw_board(view, self.offers(view) if view.seat in view.awaited else ())

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb == "answer":
            return offer.action(english=meaning(rng.choice(list(words_of(view.rules).values()))))
        return super().random_action(view, offer, rng)


def _lying(table: Table, slot: str, keys: Sequence[str]) -> list[Piece]:
    return [card for card in table.cards(slot) if card.key in keys]


def _flip(table: Table, seat: int, key: str) -> None:
    cards, is_second = words_of(table.rules), table.get("stage") == "second"
    flipped = [*table.get("flipped"), key] if is_second else [key]
    table.set("flipped", flipped)
    for card in _lying(table, "grid", [key]):
        table.show(card)
    told = f"{who(seat)} flips {spoken(cards[key])}: {cards[key].values['English']}."
    if not is_second:
        table.say(told)
        table.set("stage", "second")
        table.wait(seat)
        return
    is_match = meaning(cards[flipped[0]]) == meaning(cards[key])
    table.say(f"{told} {'A match!' if is_match else 'No match.'}")
    for card in _lying(table, "grid", flipped):
        if is_match:
            table.move(card, f"taken.{seat}")
        else:
            table.show(card, to=())
    if is_match:
        table.set("layout", [None if each in flipped else each for each in table.get("layout")])
    scoring.note_attempt(table, is_match)
    table.then("next_attempt")


def _judge(table: Table, seat: int, english: str) -> bool:
    card = words_of(table.rules)[table.get("asked")]
    is_right = english.casefold() == meaning(card)
    if english:
        verdict = "Right!" if is_right else "Wrong."
        table.say(f"{who(seat)} says that “{card.name}” means “{english}”. {verdict}")
    else:
        table.say(f"{who(seat)} does not know “{card.name}”.")
    return is_right


def _guess(table: Table, seat: int, english: str) -> None:
    if is_right := _judge(table, seat, english):
        asked = table.get("asked")
        table.set("hard_row", [None if key == asked else key for key in table.get("hard_row")])
    scoring.note_attempt(table, is_right, is_hard=True)
    table.then("next_attempt")


def _gather_quiz(table: Table) -> list[str]:
    """The shuffled piles that the questions come from."""
    if table.rules.params["quiz_kind"] == scoring.RECALL:
        piles = [f"taken.{seat}" for seat in table.get("tested")]
    else:
        piles = ["stack"]
        for seat in range(table.rules.players):
            table.move_all(f"taken.{seat}", "stack")
    for pile in piles:
        table.shuffle(pile)
    return piles


def _answer(table: Table, seat: int, english: str) -> None:
    _, *queue = table.get("queue")
    if _judge(table, seat, english):
        table.add(f"right.{seat}")
    elif queue:
        table.set("queue", queue)
        table.wait(queue[0])
        return
    else:
        table.say(f"It means “{words_of(table.rules)[table.get('asked')].values['English']}”.")
    table.add("quiz_left", -1)
    table.then("next_question")
