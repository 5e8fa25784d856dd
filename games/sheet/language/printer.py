"""Writes a tree as text that reads back as the same tree, comments included."""

from collections.abc import Iterator

from games.sheet.language import tree
from games.sheet.language.formula_printer import (
    bracketed,
    call_text,
    formula_text,
    label_text,
    listed,
    name_text,
    quoted,
)
from games.sheet.language.formulas import Formula, Name, Number
from games.sheet.language.tokens import typed_lines
from games.sheet.language.tree import Line, Question, Sentence, Sheet

__all__ = ["formula_text", "label_text", "line_text", "name_text", "quoted", "sheet_text"]

INDENT = "  "


def sheet_text(sheet: Sheet) -> str:
    return "".join(f"{text}\n" for text in (*_block(sheet.lines, ""), *_comments(sheet.below, "")))


def line_text(line: Line) -> str:
    """Its sentence and closing `if`, without its block or comments."""
    return _words(_sentence(line.sentence), _clause("if", line.guard))


def _block(lines: tuple[Line, ...], indent: str) -> Iterator[str]:
    for line in lines:
        yield from _comments(line.above, indent)
        comment = f"  # {' '.join(typed_lines(line.comment))}" if line.comment else ""
        yield f"{indent}{line_text(line)}{comment}"
        yield from _block(line.block, indent + INDENT)


def _comments(comments: tuple[str, ...], indent: str) -> Iterator[str]:
    for comment in comments:
        for text in typed_lines(comment):
            yield text and f"{indent}{text if text.startswith('#') else f'# {text}'}"


def _words(*pieces: str | Formula | None) -> str:
    return " ".join(
        each if isinstance(each, str) else formula_text(each) for each in pieces if each
    )


def _clause(keyword: str, formula: Formula | None) -> str:
    return _words(keyword, formula) if formula else ""


def _commas(*clauses: str | bool) -> str:
    return ", ".join(clause for clause in clauses if isinstance(clause, str) and clause)


def _with(formulas: tuple[Formula, ...]) -> str:
    return f"with {listed(formulas)}" if formulas else ""


def _amount(amount: Formula | None, noun: Name) -> str | Formula | None:
    if amount != Number(1):
        return amount
    return "an" if noun.key.startswith(tuple("aeio")) else "a"


def _question(question: Question) -> str:
    source = question.source
    if isinstance(source, tree.Range):
        answers = _words("from", source.low, "to", source.high, _clause("by", source.step))
    else:
        answers = _clause("from", source)
    amount = question.amount if question.most else _amount(question.amount, question.name)
    asked = _words(amount, _clause("to", question.most), question.name, answers)
    return _commas(
        _words(asked, _clause("such that", question.such_that)),
        question.is_optional and "optional",
        question.is_in_words and "in words",
    )


def _finish(finish: tree.Finish) -> str:
    opening = _words("finish", finish.ending and quoted(finish.ending))
    if not finish.rankings:
        is_plural = isinstance(finish.winners, Name) and finish.winners.key in ("players", "others")
        return _commas(opening, _words(finish.winners, "win" if is_plural else "wins"))
    first, *others = (_words(ranking.direction, ranking.by) for ranking in finish.rankings)
    return _commas(opening, f"{first} wins", *(f"ties to {other}" for other in others))


def _sentence(sentence: Sentence) -> str:
    if isinstance(sentence, tree.Declaration):
        return _declaration(sentence)
    if isinstance(sentence, tree.Flow):
        return _flow(sentence)
    if isinstance(sentence, tree.Doing):
        return _doing(sentence)
    match sentence:
        case tree.Ask(question):
            return f"ask for {_question(question)}"
        case tree.Pick(question):
            return f"pick {_question(question)}"
        case tree.Choose():
            return "choose"
        case tree.Option(label):
            return label_text(label)
        case tree.AllAtOnce(condition):
            return _words("all at once", _clause("where", condition))
        case tree.WaitUntil(condition):
            return _words("wait until", condition)
        case tree.Unread(text):
            return text


def _declaration(sentence: tree.Declaration) -> str:
    match sentence:
        case tree.Players(least, most):
            return f"players {least}" if least == most else f"players {least} to {most}"
        case tree.Place(shape, name, source, is_face_up, refill):
            opening = _words(shape, name, _clause("from", source))
            return _commas(opening, is_face_up and "face up", _clause("refills from", refill))
        case tree.Value(shape, name, start, is_secret, least, most):
            bounds = _words(_clause("from", least), _clause("to", most))
            return _commas(_words(shape, name, _clause("=", start)), is_secret and "secret", bounds)
        case tree.Track(name, source, is_loop):
            return _commas(_words("track", name, "from", source), is_loop and "a loop")
        case tree.Grid(name, width, height, source):
            return _words("grid", name, width, "by", height, _clause("from", source))
        case tree.Pawn(name, board):
            return _words("pawn", name, "on", board)
        case tree.EachHas(owner):
            return f"each {owner} has"
        case tree.Die(name, faces):
            shown = (_words(quoted(face.text), _clause("=", face.value)) for face in faces)
            return _words("die", name, "with", _commas(*shown))
        case tree.Teams(names, is_secret):
            return _words("secret teams" if is_secret else "teams", listed(names))
        case tree.Define(name, names, formula):
            return _words("define", call_text(name, names) if names else name, "as", formula)
        case tree.To(name, names):
            return _words("to", name, _with(names))
        case tree.Whenever(condition):
            return _words("whenever", condition)
        case tree.AnyTime(label):
            return f"any time {label_text(label)}"
        case tree.Scorepad():
            return "scorepad"
        case tree.NeedsPeople():
            return "needs people"
        case tree.Record(kind, name, key):
            return f"record {kind} {quoted(name)} as {quoted(key)}"


def _flow(sentence: tree.Flow) -> str:
    match sentence:
        case tree.TakeTurns(first, until):
            return _words("take turns", _clause("from", first), _clause("until", until))
        case tree.OneTurnEach(first):
            return _words("one turn each", _clause("from", first))
        case tree.GiveTurn(player):
            return _words("give the turn to", player)
        case tree.GoAgain():
            return "go again"
        case tree.ReverseOrder():
            return "reverse order"
        case tree.PlayRounds(count, until):
            return _words("play", count, "rounds", _clause("until", until))
        case tree.End(what):
            return f"end {what}"
        case tree.Repeat(count, until):
            return _words("repeat", count, "times" if count else "", _clause("until", until))
        case tree.StopRepeating():
            return "stop repeating"
        case tree.ForEach(name, items):
            each = bracketed(name.text) if name.key == "player" else name
            return _words("for each", each, "in", items)
        case tree.ForEachPlayer(condition):
            return _words("for each player", _clause("where", condition))
        case tree.As(player):
            return _words("as", player)
        case tree.If(condition):
            return _words("if", condition)
        case tree.Otherwise(condition):
            return _words("otherwise", _clause("if", condition))
        case tree.Secretly():
            return "secretly"
        case tree.Do(name, arguments):
            return _words("do", name, _with(arguments))
        case tree.DoCell(cell, argument):
            return _words("do", cell, _clause("with", argument))
        case tree.KnockOut(players):
            return _words("knock out", players)
        case tree.BringBack(players):
            return _words("bring back", players)
        case tree.Finish():
            return _finish(sentence)


def _doing(sentence: tree.Doing) -> str:
    match sentence:
        case tree.Set(target, value):
            return _words("set", target, "to", value)
        case tree.Add(amount, target):
            return _words("add", amount, "to", target)
        case tree.Take(amount, target):
            return _words("take", amount, "from", target)
        case tree.Let(name, value):
            return _words("let", name, "be", value)
        case tree.Move(cards, place, is_under):
            return _words("move", cards, "under" if is_under else "to", place)
        case tree.Draw(amount, source, place, name):
            return _words("draw", amount, "from", source, "to", place, _clause("as", name))
        case tree.Deal(amount, source, place):
            return _words("deal", amount, "from", source, "to", place)
        case tree.Pass(source, place):
            return _words("pass", source, "to", place)
        case tree.Shuffle(place):
            return _words("shuffle", place)
        case tree.Gather(place):
            return _words("gather", place)
        case tree.Roll(amount, die, name):
            return _words("roll", _amount(amount, die), die, "as", name)
        case tree.Advance(pawn, amount):
            return _words("advance", pawn, "by", amount)
        case tree.Show(cards, audience):
            return _words("show", cards, _clause("to", audience))
        case tree.Say(label, audience):
            return _words("say", label_text(label), _clause("to", audience))
        case tree.Measure(name, value, player):
            return _words("measure", quoted(name), _clause("for", player), "as", value)
