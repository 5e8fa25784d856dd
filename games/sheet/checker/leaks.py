"""Warnings of moves that give a secret away: by what they offer, or by who is kept waiting."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.sheet.checker.checked import CheckedRoutine
from games.sheet.checker.sight import Knowledge, Sight
from games.sheet.language import tree
from games.sheet.language.formulas import Binary, Formula, Label, Name, Node
from games.sheet.language.mistakes import Mistake
from games.sheet.language.printer import formula_text, line_text
from games.sheet.machine.program import Holding

_CHANGING_PLAYER = (tree.TakeTurns, tree.OneTurnEach, tree.ForEachPlayer, tree.AllAtOnce, tree.As)


def leaks_in(routine: CheckedRoutine, is_secretly: bool) -> Iterator[Mistake]:
    walk = _Walk(routine, Sight(True), Sight(False), is_secretly)
    is_option = routine.head and isinstance(routine.head.sentence, tree.AnyTime)
    return walk.block([routine.head] if routine.head and is_option else routine.lines)


def _opens_with_a_move(lines: Sequence[tree.Line]) -> bool:
    if lines and isinstance(lines[0].sentence, tree.As):
        return _opens_with_a_move(lines[0].block)
    return bool(lines) and isinstance(lines[0].sentence, tree.Ask | tree.Choose)


def _in_words(secret: Holding) -> str:
    return f"the cards in “{secret.name}”" if secret.is_place else f"the secret “{secret.name}”"


@dataclass(frozen=True)
class _Walk:
    routine: CheckedRoutine
    player: Sight
    table: Sight
    is_secretly: bool
    # The text of the conditions around, which may make sure that a question has an answer.
    tested: str = ""
    is_in_option: bool = False

    def block(self, lines: Sequence[tree.Line]) -> Iterator[Mistake]:
        for at, line in enumerate(lines):
            yield from self._offers(line)
            yield from self._waits(line, lines[at + 1 :])
            if isinstance(line.sentence, tree.Ask):
                yield from self._skipped(line.sentence.question, lines[at + 1 : at + 6])
            self._note(line.sentence)
            yield from self._inside(line.sentence).block(line.block)

    def _offers(self, line: tree.Line) -> Iterator[Mistake]:
        match line.sentence:
            case tree.Ask(question):
                source = question.source
                ends = (
                    (source.low, source.high, source.step)
                    if isinstance(source, tree.Range)
                    else (source,)
                )
                self._give(question.name, ends[0], is_chosen=True)
                formulas = (question.amount, question.most, *ends, question.such_that)
                yield from self._offered("The answers offered here depend", formulas)
            case tree.Option(label) | tree.AnyTime(label):
                yield from self._offered("Whether this option is offered depends", [line.guard])
                yield from self._offered("This option’s words depend", _gaps(label))

    def _offered(self, opening: str, formulas: Sequence[Formula | None]) -> Iterator[Mistake]:
        for formula in filter(None, formulas):
            if secret := self._known(self.player, formula).tells:
                yield self._warning(
                    formula,
                    f"{opening} on {_in_words(secret)}, which the player cannot see and could work"
                    " out from it. Unless that is meant, offer everything and test it afterwards.",
                )
                return

    def _skipped(
        self, question: tree.Question, following: Sequence[tree.Line]
    ) -> Iterator[Mistake]:
        """Only a search for one sort of card: wider filters are usually sure to leave some."""
        source = question.source
        if self.is_secretly or self.is_in_option or question.is_optional or question.most:
            return
        if not (isinstance(source, Binary) and source.operator == "where"):
            return
        is_search = isinstance(source.right, Binary) and source.right.operator == "="
        if not is_search or formula_text(source) in self.tested:
            return
        # Rules that say what happens without an answer mean it to be known.
        blank = re.compile(rf"{re.escape(formula_text(question.name))} is (not )?empty", re.I)
        if any(blank.search(line_text(line)) for line in following):
            return
        secret = self._known(self.table, source).tells
        if secret and not self._known(self.player, source).tells:
            yield self._warning(
                source,
                f"With no answer this is skipped, which tells everyone about {_in_words(secret)}."
                " Unless that is meant, end it with “, optional” or put it under “secretly”.",
            )

    def _waits(self, line: tree.Line, following: Sequence[tree.Line]) -> Iterator[Mistake]:
        match line.sentence:
            case tree.If(test) | tree.Otherwise(test):
                if _all_cases_move(following):
                    return
            case tree.ForEachPlayer(test) | tree.AllAtOnce(test) | tree.As(test):
                pass
            case tree.ForEach(items=test) if line.block and isinstance(
                line.block[0].sentence, tree.As
            ):
                pass
            case _:
                return
        if test is None or self.is_secretly or not _opens_with_a_move(line.block):
            return
        if secret := self._known(self.table, test).tells:
            yield self._warning(
                test,
                f"Everyone sees who is being waited for, and here that depends on"
                f" {_in_words(secret)}. Unless that is meant, put this under “secretly”.",
            )

    def _note(self, sentence: tree.Sentence) -> None:
        match sentence:
            case tree.Let(name, value):
                self._give(name, value)
            case tree.ForEach(name, items):
                self._give(name, items, is_chosen=True)
            case tree.Pick(question):
                self._give(question.name, None)
            case tree.Roll(name=name) | tree.Draw(name=Name() as name):
                self._give(name, None)
            case tree.Move(Name() as cards, place) if self.routine.term(cards).op == "given":
                for sight in (self.player, self.table):
                    if not self._known(sight, place).unseen:
                        sight.given[cards.key] = Knowledge()
            case tree.Show(cards, audience):
                self.player.show(self.routine.term(cards))
                if audience is None:
                    self.table.show(self.routine.term(cards))

    def _inside(self, sentence: tree.Sentence) -> "_Walk":
        walk = replace(self, is_in_option=isinstance(sentence, tree.Option | tree.AnyTime))
        test = getattr(sentence, "condition", None) or getattr(sentence, "until", None)
        if test:
            walk = replace(walk, tested=f"{self.tested} {formula_text(test)}")
        if isinstance(sentence, tree.Secretly):
            return replace(walk, is_secretly=True)
        if not isinstance(sentence, _CHANGING_PLAYER):
            return walk
        who = sentence.player if isinstance(sentence, tree.As) else None
        name = who.key if isinstance(who, Name) else ""
        return replace(walk, player=self.player.as_another(name))

    def _give(self, name: Name, value: Formula | None, is_chosen: bool = False) -> None:
        for sight in (self.player, self.table):
            known = self._known(sight, value) if value else Knowledge()
            # What the list that it came from tells has had its warning.
            sight.given[name.key] = known._replace(tells=None) if is_chosen else known

    def _known(self, sight: Sight, formula: Formula) -> Knowledge:
        return sight.of(self.routine.term(formula))

    def _warning(self, node: Node, message: str) -> Mistake:
        return Mistake(message, node.span, self.routine.cell)


def _gaps(label: Label) -> list[Formula]:
    return [part for part in label.parts if not isinstance(part, str)]


def _all_cases_move(following: Sequence[tree.Line]) -> bool:
    """Whether the `otherwise` lines that follow keep the player waiting too, whatever holds."""
    for line in following:
        if not isinstance(line.sentence, tree.Otherwise) or not _opens_with_a_move(line.block):
            return False
        if line.sentence.condition is None:
            return True
    return False
