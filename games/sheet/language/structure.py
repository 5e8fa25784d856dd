"""Finds sentences that are right in themselves and stand in the wrong place."""

from collections.abc import Iterator

from games.sheet.language import tree
from games.sheet.language.mistakes import Mistake
from games.sheet.language.printer import line_text
from games.sheet.language.tree import Line, Sentence

NEEDS_BLOCK = (
    tree.EachHas, tree.To, tree.Whenever, tree.AnyTime, tree.Scorepad, tree.TakeTurns,
    tree.OneTurnEach, tree.PlayRounds, tree.Repeat, tree.ForEach, tree.ForEachPlayer, tree.As,
    tree.If, tree.Otherwise, tree.Secretly, tree.Choose, tree.AllAtOnce,
)  # fmt: skip
POSSESSIONS = (tree.Place, tree.Value, tree.Pawn)


def misplaced(
    lines: tuple[Line, ...], is_cell: bool, parent: Sentence | None = None
) -> Iterator[Mistake]:
    previous: Sentence | None = None
    for line in lines:
        if not isinstance(line.sentence, tree.Unread):
            message = _wrong_place(line.sentence, parent, previous, is_cell)
            if message:
                yield Mistake(message, line.span)
            yield from _wrong_block(line, is_cell)
            yield from _wrong_guard(line)
        yield from misplaced(line.block, is_cell, line.sentence)
        previous = line.sentence


def unquoted_options(lines: tuple[Line, ...], is_choice: bool = False) -> Iterator[Mistake]:
    """Directly under `choose`, words that make no sentence are most likely a button's label."""
    for line in lines:
        unread = line.sentence
        if is_choice and isinstance(unread, tree.Unread) and not set(unread.text) & set('"“”?'):
            label, joint, test = unread.text.removesuffix(":").partition(" if ")
            fix = f'"{label}"{joint}{test}'
            yield Mistake(f"A button’s label goes in quotes. Write {fix}.", line.span, fix=fix)
        yield from unquoted_options(line.block, isinstance(line.sentence, tree.Choose))


def _takes_block(sentence: Sentence) -> bool:
    return isinstance(sentence, (*NEEDS_BLOCK, tree.Option))


def _opening(line: Line) -> str:
    text = line_text(Line(line.sentence))
    return f"“{text if len(text) <= 40 else text[:39].rstrip() + '…'}”"


def _wrong_place(
    sentence: Sentence, parent: Sentence | None, previous: Sentence | None, is_cell: bool
) -> str | None:
    is_declaration = isinstance(sentence, tree.Declaration)
    if is_declaration and is_cell:
        return "A cell can only say what happens. Move this line to the sheet itself."
    if parent is not None and not _takes_block(parent):
        # The parent has a mistake of its own, and what it was meant to hold is unknown.
        return None
    if isinstance(parent, tree.EachHas):
        if isinstance(sentence, POSSESSIONS):
            return None
        return (
            f"Only a pile, hand, row, counter, flag, note or pawn can go under “each "
            f"{parent.owner} has”. Remove this line's indent."
        )
    if is_declaration and parent is not None:
        advice = "Move it out of the block and remove its indent."
        if isinstance(sentence, tree.Define):
            advice += " To name something for the moment, write “let NAME be …”."
        return f"This line holds for the whole game, so it cannot be inside a block. {advice}"
    if isinstance(parent, tree.Choose) and not isinstance(sentence, tree.Option):
        return (
            'Only options in quotes, such as "Pass", go directly under “choose”. '
            "Indent this line under the option that it belongs to."
        )
    if isinstance(sentence, tree.Option) and not isinstance(parent, tree.Choose):
        return (
            "A line that starts with quotes is an option, and goes indented under “choose”. "
            "To tell the players something, put “say” in front."
        )
    if isinstance(sentence, tree.Otherwise) and not _leaves_a_case(previous):
        return (
            "“otherwise” must come straight after the block of an “if” or “otherwise if” line, "
            "and line up with that line."
        )
    return None


def _leaves_a_case(sentence: Sentence | None) -> bool:
    if isinstance(sentence, tree.Otherwise):
        return sentence.condition is not None
    return isinstance(sentence, tree.If | tree.Unread)


def _wrong_block(line: Line, is_cell: bool) -> Iterator[Mistake]:
    if isinstance(line.sentence, NEEDS_BLOCK) and not line.block:
        advice = "Indent the lines that belong to it by two more spaces."
        if isinstance(line.sentence, tree.Choose):
            advice = 'Indent its options under it, each in quotes, such as "Pass".'
        elif is_cell and isinstance(line.sentence, tree.If):
            advice = "On one line, put the “if” last: “add 1 to score if …”."
        yield Mistake(f"Nothing is indented under {_opening(line)}. {advice}", line.span)
    elif line.block and not _takes_block(line.sentence):
        advice = f"Line it up with line {line.span.line}."
        if line.guard is not None:
            advice += " For several sentences under one condition, give the “if” its own line."
        message = f"This line is indented under {_opening(line)}, which holds no lines. {advice}"
        yield Mistake(message, line.block[0].span)


def _wrong_guard(line: Line) -> Iterator[Mistake]:
    sentence = line.sentence
    if line.guard is None or isinstance(sentence, tree.AnyTime):
        return
    if isinstance(sentence, tree.If | tree.Whenever):
        message = "Join two conditions with “and”, in place of this “if”."
    elif isinstance(sentence, tree.Declaration):
        message = (
            "This line holds for the whole game, so it cannot end in “if”. "
            "A formula can choose between two values with if(condition, one, other)."
        )
    elif isinstance(sentence, tree.Ask):
        message = (
            "A question cannot end in “if”. To ask only sometimes, indent it under an “if” line. "
            "To limit the answers, write “such that” in place of “if”."
        )
    elif isinstance(sentence, tree.ForEach | tree.ForEachPlayer | tree.AllAtOnce):
        message = "To leave some out, write “where” in place of “if”."
    elif isinstance(sentence, NEEDS_BLOCK):
        message = (
            "A line with a block under it cannot end in “if”. "
            "Give the “if” its own line above, and indent this one under it."
        )
    else:
        return
    yield Mistake(message, line.span._replace(start=sentence.span.end))
