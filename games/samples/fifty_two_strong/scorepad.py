"""52 Strong with real cards that are never named: one tap a turn, and sums are on trust."""

from collections.abc import Iterator, Sequence

from games.engine import TABLE, Action, Board, Mark, Offer, Pick, Table, View
from games.engine.drawing import box, target, words
from games.samples.fifty_two_strong import quest
from games.samples.fifty_two_strong.board import (
    PEEK,
    PITCH,
    TABLEAU,
    WIDE,
    WIDTH,
    draw_card,
    gap,
    lives,
)

BUTTON = 44


class Scorepad(quest.Quest):
    shared = True

    def setup(self, table: Table) -> None:
        quest.announce(table)
        table.wait(TABLE)

    def offers(self, view: View) -> Sequence[Offer]:
        left = {n: f"Column {n + 1}" for n, height in enumerate(view.get("heights")) if height}
        beating = [
            Offer(verb, verb.capitalize(), {"column": Pick(left)}, on_board=True)
            for verb in _kinds(view)
        ]
        if drawing := quest.draw_offers(view):
            return [*drawing, *beating, quest.CONCEDE]
        return [Offer("stuck", "No attack is left"), *beating]

    def apply(self, table: Table, seat: int, action: Action) -> None:
        if action.verb == "draw":
            quest.note_draw(table)
            table.say(f"You draw card {table.get('drawn')} of {quest.DRAWS}.")
        elif action.values:
            column = action.values["column"]
            quest.note_attack(table, column, is_combo=action.verb == "combo")
            table.say(f"A {action.verb} beats a card of column {column + 1}.")
            if quest.beaten(table) == quest.QUEST:
                quest.finish(table, "cleared")
        else:
            quest.finish(table, "lost" if action.verb == "stuck" else "conceded")
        table.wait(TABLE)

    def prompt(self, view: View) -> str:
        return "When you beat a card, tap how, under its column."

    def board(self, view: View) -> Board | None:
        top = TABLEAU + len(_kinds(view)) * (BUTTON + 6) + 16
        return Board(WIDTH, top + 34, [*_columns(view), *lives(view, top)], draws_seats=True)


def _kinds(view: View) -> list[str]:
    return ["match", "combo"][: view.rules.params["combo_size"]]


def _columns(view: View) -> Iterator[Mark]:
    for column, height in enumerate(view.get("heights")):
        x = 3 + column * PITCH
        if not height:
            yield gap(x, 3)
        for row in range(height):
            yield from draw_card(x, 3 + row * PEEK, None)
        for row, verb in enumerate(_kinds(view) if height and not view.finished else ()):
            y = TABLEAU + 4 + row * (BUTTON + 6)
            yield box(x, y, WIDE, BUTTON, "var(--surface)", 5)
            yield words(x + WIDE // 2, y + BUTTON // 2, verb.capitalize(), 12)
            yield target(x, y, WIDE, BUTTON, Action(verb, {"column": column}))
