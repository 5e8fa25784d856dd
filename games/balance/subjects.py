"""What a sheet's text says of its cards and options, as far as experiments need to know."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.balance.evidence import CARD, OPTION, Subject
from games.balance.ranks import ranks_in
from games.sheet.checker.checked import Checked
from games.sheet.checker.sentences import option_name
from games.sheet.language import tree
from games.sheet.language.formula_printer import formula_text
from games.sheet.language.formulas import Name
from games.sheet.language.tree import every_line
from games.sheet.machine.layout import Layout
from games.sheet.machine.measures import OPTION_USES
from games.sheet.table.walking import mentions, nodes_in, with_their_users

NOBODY = ("nobody", "none")
ALL_OR_NOBODY = ("everyone", "players", *NOBODY)


class Reading:
    def __init__(self, checked: Checked, text: str) -> None:
        self.checked, self._text = checked, text
        has_flow = any(
            routine.lines for key, routine in checked.routines.items() if key == ("flow",)
        )
        played = [
            r for key, r in checked.routines.items() if not (has_flow and key == ("scorepad",))
        ]
        self._routines = played
        self._lines = [line for routine in played for line in every_line(routine.lines)]
        self._questions = [
            n.sentence.question for n in self._lines if isinstance(n.sentence, tree.Ask)
        ]
        self._finishes = list(_finishes(self._lines))
        self.has_secret_blocks = any(isinstance(n.sentence, tree.Secretly) for n in self._lines)
        # Subjects by the measure that counts an option's uses.
        self.option_keys: dict[str, str] = {}
        self.options: dict[str, Subject] = {}
        self._read_options()
        # The lines of questions whose answers must pass a comparison, such as a price.
        self.priced = {q.span.line for q in self._questions if self._compares(q)}
        # The keys of places that go round the table whole, as in a draft.
        self.passed = {
            line.sentence.source.key
            for line in self._lines
            if isinstance(line.sentence, tree.Pass) and isinstance(line.sentence.source, Name)
        }

    def is_asked_from(self, key: str) -> bool:
        """Of a place or a card list."""
        users = with_their_users(self.checked.sheet, [key])
        lets = (line.sentence for line in self._lines if isinstance(line.sentence, tree.Let))
        users |= {let.name.key for let in lets if mentions(let, users)}
        return any(mentions(question.source, users) for question in self._questions)

    def winners_are_among(self, names: Sequence[str]) -> bool:
        """Whether every `finish` names its winners by one of these."""
        return bool(self._finishes) and all(_names(each, names) for each in self._finishes)

    def cards(self, layout: Layout) -> dict[str, Subject]:
        """The rows of a list that is chosen from but never dealt count as its cards."""
        dealt = {card.list_name for card in layout.cards}
        asked = [
            name for name in layout.rows if name not in dealt and self.is_asked_from(Name(name).key)
        ]
        items = [*layout.cards, *(row for name in asked for row in layout.rows[name])]
        copies = Counter(item.name for item in items)
        ranks = {
            name for each in (*dealt, *asked) for name in ranks_in(self.checked, self._text, each)
        }
        return {
            CARD + item.name: Subject(item.list_name, copies[item.name], is_rank=item.name in ranks)
            for item in items
        }

    def _read_options(self) -> None:
        for routine in self._routines:
            where = f"{routine.cell}" if routine.cell else ""
            if routine.head and isinstance(routine.head.sentence, tree.AnyTime):
                self._add_option(routine.head, where, is_needed=True)
            for line in every_line(routine.lines):
                for option in line.block if isinstance(line.sentence, tree.Choose) else ():
                    rivals = [each for each in line.block if each is not option]
                    self._add_option(option, where, self._is_needed(option, rivals))

    def _add_option(self, line: tree.Line, cell: str, is_needed: bool) -> None:
        assert isinstance(line.sentence, tree.Option | tree.AnyTime)
        name = option_name(line.sentence.label)
        measure = OPTION_USES + self.checked.declarations.key_of("option", name)
        key = self.option_keys.setdefault(measure, OPTION + name)
        is_conditional = bool(line.guard) or _asks(line)
        subject = Subject(cell or f"line {line.span.line}", 1, is_conditional, is_needed)
        self.options.setdefault(key, subject)

    def _is_needed(self, option: tree.Line, rivals: Sequence[tree.Line]) -> bool:
        """It is the only way to win, or the real choice lies inside it and the rest is to pass."""
        wins = [each for each in self._finishes if not _names(each, NOBODY)]
        own = [
            each for each in _finishes(list(every_line(option.block))) if not _names(each, NOBODY)
        ]
        is_the_way = bool(option.guard and own) and len(own) == len(wins)
        return is_the_way or (_asks(option) and all(map(_only_passes, rivals)))

    def _compares(self, question: tree.Question) -> bool:
        formulas = [
            f for f in (question.source, question.such_that) if f and not isinstance(f, tree.Range)
        ]
        named = {node.key for node in nodes_in(tuple(formulas)) if isinstance(node, Name)}
        sentences = (line.sentence for line in self.checked.sheet.lines)
        formulas += [
            s.formula for s in sentences if isinstance(s, tree.Define) and s.name.key in named
        ]
        return any(sign in formula_text(f).replace("<>", "") for f in formulas for sign in "<>")


def _finishes(lines: Sequence[tree.Line]) -> Iterator[tree.Finish]:
    return (line.sentence for line in lines if isinstance(line.sentence, tree.Finish))


def _names(finish: tree.Finish, names: Sequence[str]) -> bool:
    return isinstance(finish.winners, Name) and finish.winners.key in names


def _asks(option: tree.Line) -> bool:
    return bool(option.block) and isinstance(option.block[0].sentence, tree.Ask)


def _only_passes(option: tree.Line) -> bool:
    idle = tree.End | tree.StopRepeating | tree.Say
    return all(isinstance(line.sentence, idle) for line in option.block)
