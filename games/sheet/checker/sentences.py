"""Reading the sentences of one routine."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from games.sheet.checker import kinds, names, wanted
from games.sheet.checker.cells import cells_of
from games.sheet.checker.checked import CheckedRoutine, Meaning, RoutineKey
from games.sheet.checker.formulas import (
    condition,
    number,
    refuse_if_taken,
    refuse_parameters,
    term_of,
)
from games.sheet.checker.functions import may_be_face_down
from games.sheet.checker.kinds import NONE, NUMBER, PLAYER, TEXT, Kind, items_of, list_of
from games.sheet.checker.scope import Reading, Scope
from games.sheet.checker.spelling import nearest
from games.sheet.checker.suggestions import refuse_with_guess
from games.sheet.checker.terms import Term, holdings_of
from games.sheet.language import tree
from games.sheet.language.formulas import Formula, Label, Name, Number
from games.sheet.language.mistakes import Cell, Mistake
from games.sheet.language.parser import parse_cell, parse_formula
from games.sheet.language.printer import name_text
from games.sheet.machine.faults import TOO_TANGLED
from games.sheet.machine.measures import OPTION_USES

Expect = Callable[[Scope, Formula, Term], Term]


def is_one(amount: Formula | None) -> bool:
    """An amount written as `a`, `an` or `1` names one item."""
    return amount is None or amount == Number(1)


def option_name(label: Label) -> str:
    """Its words without their gaps, under which its uses are counted."""
    return " ".join("".join(part if isinstance(part, str) else "…" for part in label.parts).split())


def add_cell(reading: Reading, column_key: str, text: str, cell: Cell) -> RoutineKey:
    key, parsed = ("cell", column_key, text), parse_cell(text)
    mistakes = parsed.mistakes
    if mistakes and not isinstance(parse_formula(text), Mistake | Name):
        message = (
            "This is a formula, and “do” runs sentences. Write one, such as “add 2 to score”, or"
            f" have the sheet use “result(card's {name_text(cell.column)})”."
        )
        mistakes = (Mistake(message, parsed.lines[0].span),)
    reading.mistakes |= dict.fromkeys(replace(each, cell=cell) for each in mistakes)
    if first := reading.checked.routines.get(key):
        assert first.cell
        reading.twins.setdefault(first.cell, [first.cell]).extend(reading.twins.get(cell, ()))
    else:
        reading.checked.routines[key] = CheckedRoutine(key, parsed.lines, cell=cell)
        reading.unread.append(key)
    return key


def given_in(lines: Sequence[tree.Line]) -> Iterator[Name]:
    for line in lines:
        match line.sentence:
            case tree.Let(name) | tree.ForEach(name) | tree.Roll(name=name):
                yield name
            case tree.Draw(name=Name() as name):
                yield name
            case tree.Ask(question) | tree.Pick(question):
                yield question.name
        yield from given_in(line.block)


class Sentences:
    def __init__(self, reading: Reading, routine: CheckedRoutine) -> None:
        self.reading, self.routine, self.checked = reading, routine, reading.checked
        head = routine.head.sentence if routine.head else None
        parameters = head.parameters if isinstance(head, tree.To) else ()
        given = [*parameters, *given_in(routine.lines)]
        own = ["this", "that"] if routine.cell else []
        routine.names = list(dict.fromkeys([*own, *(name.key for name in given)]))
        self.scope = Scope(reading, routine.key, dict.fromkeys(routine.names), cell=routine.cell)
        for name in given:
            refuse_if_taken(self.scope, name)
        refuse_parameters(self.scope, parameters)
        for key in own:
            column = ("cell", routine.key[1])
            self._give(key, reading.kind_at("given", column, key))
            self._mark_picked(routine.key, key, bool(reading.kind_at("picked", column, key)))

    def read(self) -> None:
        if head := self.routine.head:
            self._line(replace(head, block=()), is_repeated=False)
        self._block(self.routine.lines, is_repeated=False)
        self.routine.picked = set(filter(self._is_picked, self.routine.names))

    def _block(self, lines: Sequence[tree.Line], is_repeated: bool) -> None:
        for line in lines:
            self._line(line, is_repeated)

    def _line(self, line: tree.Line, is_repeated: bool) -> None:
        sentence = line.sentence
        try:
            self._condition(line.guard)
            self._flow(line)
            self._doing(sentence)
        except RecursionError:
            self.scope.refuse(line, TOO_TANGLED)
        if isinstance(sentence, tree.StopRepeating) and not is_repeated:
            message = "No “repeat” is written around this. Perhaps “end turn” or “end round”?"
            self.scope.refuse(line, message)
        self._block(line.block, is_repeated or isinstance(sentence, tree.Repeat))

    def _flow(self, line: tree.Line) -> None:
        match sentence := line.sentence:
            case tree.TakeTurns(first, until):
                self._player(first)
                self._condition(until)
            case tree.OneTurnEach(player) | tree.GiveTurn(player) | tree.As(player):
                self._player(player)
            case tree.PlayRounds(count, until) | tree.Repeat(count, until):
                self._number(count)
                self._condition(until)
            case tree.ForEach(name, items):
                self._give(name.key, items_of(self._term(items).kind))
                self._mark_picked(self.routine.key, name.key, self._names_picked(items))
            case tree.ForEachPlayer(test):
                self._among_players(test)
            case tree.AllAtOnce(test):
                self._among_players(test)
                opening = line.block[0].sentence if line.block else None
                if not isinstance(opening, tree.Ask | tree.Choose | tree.Unread | None):
                    self.scope.refuse(
                        line, "The first line under this must be “ask for” or “choose”."
                    )
            case tree.If(test) | tree.Otherwise(test) | tree.Whenever(test) | tree.WaitUntil(test):
                self._condition(test)
            case tree.Option(label) | tree.AnyTime(label):
                self._label(label)
                words = option_name(label)
                key = OPTION_USES + self._key("option", words)
                self.checked.measures.setdefault(key, f"Uses of {words}")
                self.checked.option_uses += [key] * (key not in self.checked.option_uses)
            case tree.Ask(question) | tree.Pick(question):
                self._question(question, is_asked=isinstance(sentence, tree.Ask))
            case tree.Do():
                self._do(sentence)
            case tree.DoCell():
                self._do_cell(sentence)
            case tree.KnockOut(players) | tree.BringBack(players):
                self._term(players, wanted.expect_players)
            case tree.Finish(ending, winners, rankings):
                self._term(winners, wanted.expect_players)
                for ranking in rankings:
                    self._ranking(ranking.by)
                if ending:
                    self.checked.endings[self._key("ending", ending)] = ending

    def _doing(self, sentence: tree.Sentence) -> None:
        match sentence:
            case tree.Set(target, value):
                self._store(target, value, self._term(value))
            case tree.Add(amount, target) | tree.Take(amount, target):
                self._number(amount)
                self._store(target, amount, Term("constant", NUMBER))
            case tree.Let(name, value):
                self._give(name.key, self._term(value).kind)
                self._mark_face_down(self.routine.key, name.key, self.routine.term(value))
                self._mark_picked(self.routine.key, name.key, self._names_picked(value))
            case tree.Move(cards, place):
                self._bring(self._term(cards, wanted.expect_cards).kind, place)
            case tree.Draw(amount, source, place, name):
                self._number(amount)
                drawn = self._bring(self._place(source).kind, place)
                if name:
                    self._give(name.key, drawn if is_one(amount) else list_of(drawn))
            case tree.Deal(source=source, place=place) | tree.Pass(source, place):
                self._number(sentence.amount if isinstance(sentence, tree.Deal) else None)
                self._bring(self._place(source).kind, place)
                for holding in holdings_of(self.routine.term(source)):
                    holding.is_passed |= isinstance(sentence, tree.Pass)
            case tree.Shuffle(place) | tree.Gather(place):
                self._place(place)
            case tree.Roll(amount, die, name):
                self._number(amount)
                kind = self._source(die).kind
                self.scope.expect(die, kind, "A die is", "list", hint="Try d6.")
                self._give(name.key, items_of(kind) if is_one(amount) else list_of(items_of(kind)))
            case tree.Advance(pawn, amount):
                term = wanted.expect_holding(self.scope, pawn, self._term(pawn), is_place=False)
                self.scope.expect(pawn, term.kind, "A pawn is", "space")
                self._number(amount)
            case tree.Show(cards, audience):
                self._term(cards)
                self._term(audience, wanted.expect_players)
            case tree.Say(label, audience):
                self._label(label)
                self._term(audience, wanted.expect_players)
            case tree.Measure(name, value, player):
                self._number(value)
                self._player(player)
                self.checked.measures[self._key("measure", name)] = name

    def _question(self, question: tree.Question, is_asked: bool) -> None:
        self._number(question.amount)
        self._number(question.most)
        is_single = is_one(question.amount) and question.most is None
        match source := question.source:
            case None:
                item = TEXT if question.is_in_words else NUMBER
                self.routine.has_free_question = True
                if not (is_asked and is_single):
                    message = "Say what this is taken from, as in “from hand” or “from 1 to 6”."
                    self.scope.refuse(question, message)
            case tree.Range(low, high, step):
                item = NUMBER
                for formula in (low, high, step):
                    self._number(formula)
            case _:
                item = items_of(self._source(source).kind)
        self._give(question.name.key, item if is_single else list_of(item))
        self._mark_picked(
            self.routine.key, question.name.key, is_asked and "card" in kinds.whats(item)
        )
        self._condition(question.such_that)

    def _source(self, source: Formula) -> Term:
        """A parameter is no list, so a card list of the same name is meant."""
        if isinstance(source, Name) and source.key in self.checked.materials.parameter_names:
            is_taken = (
                source.key in self.scope.given or source.key in self.checked.declarations.named
            )
            if not is_taken and (rows := names.card_list(self.scope, source)):
                return self._keep(source, rows)
        return self._term(source)

    def _do(self, sentence: tree.Do) -> None:
        name, terms = sentence.name, [self._term(each) for each in sentence.arguments]
        line = self.checked.declarations.procedures.get(name.key)
        if line is None:
            return self._refuse_block(name)
        assert isinstance(line.sentence, tree.To)
        self.scope.mention(name, Meaning("to", name.key))
        key, parameters = ("to", name.key), line.sentence.parameters
        if len(terms) != len(parameters):
            form = f"“with {', '.join(p.text for p in parameters)}”" if parameters else "no “with”"
            self.scope.refuse(
                sentence, f"On line {line.span.line}, “{name.text}” has {form}. Do the same here."
            )
        for parameter, formula, term in zip(parameters, sentence.arguments, terms, strict=False):
            self.reading.widen(term.kind, "given", key, parameter.key)
            self._mark_picked(key, parameter.key, self._names_picked(formula))
            self._mark_face_down(key, parameter.key, term)
        self.routine.calls.add(key)
        self.reading.unread.append(key)

    def _refuse_block(self, name: Name) -> None:
        written = name_text(name.text)
        if names.is_anyones(self.reading, name.key):
            self.scope.refuse(name, f"Say whose cell to run, as in “do card's {written}”.")
            return
        heads = [line.sentence for line in self.checked.declarations.procedures.values()]
        guess = nearest(name, (head.name.text for head in heads if isinstance(head, tree.To)))
        message, advice = f"No block is named “{name.text}”.", f"Write one under “to {written}”."
        refuse_with_guess(self.scope, name, message, guess, advice)

    def _do_cell(self, sentence: tree.DoCell) -> None:
        owner, name = sentence.cell.owner, sentence.cell.name
        this = self._term(owner) if owner else names.it(self.scope, name)
        column = ("cell", name.key)
        self.reading.widen(this.kind - NONE, "given", column, "this")
        self.reading.widen(self._term(sentence.argument).kind, "given", column, "that")
        self._mark_picked(column, "this", self._names_picked(owner))
        routines = self.checked.run_cells.setdefault(name.key, {})
        for text, cell, rows in cells_of(self.scope, this, name, "do"):
            routines |= dict.fromkeys(rows, add_cell(self.reading, name.key, text, cell))
        self.routine.calls.add(column)

    def _store(self, target: Formula, value: Formula, term: Term) -> None:
        held = wanted.expect_holding(self.scope, target, self._term(target), is_place=False)
        for holding in holdings_of(held):
            if holding.shape == "counter":
                wanted.expect_number(self.scope, value, term)
            elif holding.shape == "flag":
                wanted.expect_condition(self.scope, value, term)
            else:
                hint = "Use first( ) to take one from it."
                self.scope.expect(
                    value, term.kind, "One thing is", "number", "text", *kinds.ITEMS, hint=hint
                )
                self.reading.widen(kinds.without_lists(term.kind), "held", holding.key)

    def _bring(self, cards: Kind, place: Formula) -> Kind:
        moved = frozenset(
            sort for sort in items_of(cards) if sort.what == "card" and not sort.depth
        )
        for holding in holdings_of(self._place(place)):
            self.reading.widen(moved, "held", holding.key)
        return moved

    def _among_players(self, test: Formula | None) -> None:
        if test is not None:
            for name in self._for_each_player(test, condition):
                self.scope.refuse(name, "Here each player is “it”, so write “it”.", "it")

    def _ranking(self, by: Formula) -> None:
        currents = self._for_each_player(by, number)
        if currents and not any((t.op, t.value) == ("it", 0) for t in self.routine.term(by).walk()):
            self.scope.doubt(
                currents[0],
                "“player” is the current player alone, so this is the same for everyone and they"
                " all tie. Each player is “it” here. Inside “where” or a function, hand them to a"
                " definition: “define points(p) as …”, then “highest points(it)”.",
            )

    def _for_each_player(
        self, formula: Formula, read: Callable[[Scope, Formula], Term]
    ) -> list[Name]:
        """Read it with each player as `it`. Gives each `player` that is written in it."""
        known = len(self.reading.current_players)
        self._keep(formula, read(self.scope.with_it(PLAYER), formula))
        found = self.reading.current_players[known:]
        return [name for name, within in found if within == self.scope.within]

    def _key(self, kind: str, name: str) -> str:
        self.reading.has_grown |= self.checked.declarations.claim(kind, name)
        return self.checked.declarations.key_of(kind, name)

    def _label(self, label: Label) -> None:
        for part in label.parts:
            self._term(None if isinstance(part, str) else part)

    def _give(self, key: str, kind: Kind) -> None:
        self.reading.widen(kind, "given", self.routine.key, key)

    def _mark_picked(self, within: RoutineKey, key: str, is_picked: bool) -> None:
        self.reading.widen(NUMBER if is_picked else kinds.NEVER, "picked", within, key)

    def _mark_face_down(self, within: RoutineKey, key: str, value: Term) -> None:
        if may_be_face_down(self.scope, value):
            self.reading.widen(NUMBER, "face down", within, key)

    def _is_picked(self, key: str) -> bool:
        return bool(self.reading.kind_at("picked", self.routine.key, key))

    def _names_picked(self, formula: Formula | None) -> bool:
        return isinstance(formula, Name) and self._is_picked(formula.key)

    def _keep(self, formula: Formula, term: Term) -> Term:
        self.routine.terms[id(formula)] = term
        return term

    def _term(self, formula: Formula | None, expect: Expect | None = None) -> Term:
        if formula is None:
            return names.constant(None)
        term = term_of(self.scope, formula)
        return self._keep(formula, expect(self.scope, formula, term) if expect else term)

    def _number(self, formula: Formula | None) -> None:
        self._term(formula, wanted.expect_number)

    def _condition(self, formula: Formula | None) -> None:
        self._term(formula, wanted.expect_condition)

    def _player(self, formula: Formula | None) -> None:
        if formula is not None:
            wanted.expect_one(self.scope, formula, self._term(formula), "player")

    def _place(self, formula: Formula) -> Term:
        return wanted.expect_holding(self.scope, formula, self._term(formula), is_place=True)
