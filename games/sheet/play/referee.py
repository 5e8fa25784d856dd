"""The referee of one sheet in one mode."""

from collections.abc import Mapping, Sequence

from games.engine import (
    TABLE,
    Action,
    Card,
    Face,
    Offer,
    Param,
    Referee,
    Rules,
    Slot,
    Table,
    Text,
    Unplayable,
    View,
    listed,
    who,
)
from games.sheet.data.choices import Materials
from games.sheet.data.parts import Sheet
from games.sheet.data.problems import problems_of
from games.sheet.data.walking import refs_in
from games.sheet.play import endings, flow, teams
from games.sheet.play.bots import why_bots_cannot_play
from games.sheet.play.buttons import ANSWER, PRESS, Pressable, moment, read_questions, waiting_for
from games.sheet.play.kit import Kit
from games.sheet.play.questions import fields_of
from games.sheet.play.scope import Scope
from games.sheet.play.tools import Tools

MOST_BOT_MOVES = 5_000
_TEXT_COLUMNS = ("text", "effect", "rules", "ability", "description")


class SheetReferee(Referee):
    def __init__(self, sheet: Sheet, shared: bool, only_bots: bool = False) -> None:
        self.sheet, self.shared, self.only_bots = sheet, shared, only_bots
        self.interrupts = not (shared or only_bots)
        self.kit = Kit(sheet, shared)
        self.tools = Tools(self.kit)
        self.buttons = {button.key: Pressable(self.kit, button) for button in self.kit.pressed}
        refs = list(refs_in(sheet))
        # Missing ones arrive empty, so that `problems` can say where they are used.
        self.params = {
            ref.of: Param(Text(optional=True), "", ref.of)
            for ref in refs
            if ref.kind == "parameter"
        }
        self.supplies = {ref.of: () for ref in refs if ref.kind == "list"}
        self.lists = {name: {} for name in self.supplies}
        self.columns = sorted({ref.column for ref in refs if ref.column})

    def for_bots(self) -> Referee:
        if reasons := list(why_bots_cannot_play(self.sheet)):
            raise Unplayable("Bots cannot play this sheet.", *reasons)
        return SheetReferee(self.sheet, self.shared, only_bots=True)

    def problems(self, rules: Rules) -> Sequence[str]:
        return [str(each) for each in problems_of(self.sheet, Materials(rules.params, rules.lists))]

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return self.kit.slots(rules, teams.members_by_seats(self.sheet, rules))

    def face(self, list_name: str, card: Card) -> Face:
        cells = card.cells
        # A number stays with its name when the line breaks.
        facts = [
            f"{name}\xa0{text}" for name, text in cells.items() if text and name in self.columns
        ]
        texts = [text for name, text in cells.items() if name.casefold() in _TEXT_COLUMNS]
        return Face(card.name, ". ".join(filter(None, [", ".join(facts), *texts[:1]])))

    def setup(self, table: Table) -> None:
        scope = Scope(self.kit, table, 0)
        flow.begin(scope)
        flow.settle(scope)
        self._await(table)

    def offers(self, view: View) -> Sequence[Offer]:
        if asking := view.get("asking"):
            questions = read_questions(view.get(f"asked.{max(view.seat, 0)}"))
            name, window = self.buttons[asking].button.name, moment(view)
            window += "".join(question.key for question in questions[:1])
            fields = fields_of(questions, view)
            return [Offer(ANSWER, name, fields, window=window)] if questions else []
        offers = [offer for button in self.buttons.values() if (offer := button.offer(view))]
        offers += self.tools.moving_on(view, is_stuck=not offers)
        if not self.only_bots:
            offers += self.tools.by_hand(view)
        return sorted(offers, key=lambda offer: offer.aside)

    def apply(self, table: Table, seat: int, action: Action) -> None:
        scope = Scope(self.kit, table, table.get("turn") if seat == TABLE else seat)
        if action.verb not in ("finish", "name_winners"):
            table.set("played_in", table.get("round"))
        if action.verb == ANSWER:
            self.buttons[table.get("asking")].answer(table, seat, action)
        elif action.verb.startswith(PRESS):
            self.buttons[action.verb.removeprefix(PRESS)].press(table, seat, action)
        else:
            self.tools.use(scope, action)
        if self.only_bots and table.add("moves") >= MOST_BOT_MOVES and not table.finished:
            endings.finish_with(scope, endings.TOO_LONG, [])
        self._await(table)

    def scores_so_far(self, table: Table) -> tuple[Sequence[int | None], int] | None:
        return endings.scores_so_far(Scope(self.kit, table, 0))

    def is_cooperative(self, ending: str) -> bool:
        return endings.is_cooperative(self.sheet, ending)

    def status(self, view: View) -> str:
        phase = flow.phase_of(self.kit, view)
        words = [f"Round {view.get('round')}", *([phase.name] if phase else [])]
        return "" if view.finished else " · ".join(words)

    def prompt(self, view: View) -> str:
        turn, play = view.get("turn"), self.sheet.play
        if asking := view.get("asking"):
            name = self.buttons[asking].button.name
            is_asked = self.shared or view.seat in view.awaited
            return "" if is_asked else f"{name}: {listed(map(who, view.awaited))} must answer."
        if view.rules.players == 1 or (play.turns == "none" and not play.starter_moves):
            return ""
        if play.turns == "none":
            return f"{who(turn)} begins this round."
        return "It is your turn." if view.seat == turn else f"It is {who(turn)}’s turn."

    def _await(self, table: Table) -> None:
        table.interrupt()
        if self.shared:
            table.wait(TABLE)
        elif asked := waiting_for(table):
            table.wait(*asked)
        else:
            table.wait(*table.still_in if self.sheet.play.turns == "none" else [table.get("turn")])
