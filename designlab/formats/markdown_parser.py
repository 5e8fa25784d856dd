"""markdown-it, kept from spending minutes or gigabytes on odd text. No text is left out."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from designlab import limits

_INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
_PLAIN = r"[^\[\]\\]++|\\."
_LINK_TEXT = re.compile(
    rf"!?\[(?:{_PLAIN}|\[(?:{_PLAIN}|\[(?:{_PLAIN})*+\])*+\])*+\](?!\([^()]*+\([^()]*+\([^()]*+\()",
    re.DOTALL,
)
_RULED_LINE = re.compile(r"([-*_])(?:[ \t]*+\1){2,}+[ \t]*+")
# Enough for a megabyte of short list items.
_MOST_TOKENS = 200_000
_DEEPEST = 40


def markdown_parser(preset: str = "js-default") -> MarkdownIt:
    parser = MarkdownIt(preset, {"maxNesting": _DEEPEST + 10})
    parser.inline.ruler.before("link", "plain_bracket", _plain_bracket)
    parser.block.ruler.at("hr", _ruled_line, {"alt": _INTERRUPTS})
    parser.block.ruler.at("table", _table, {"alt": _INTERRUPTS[:2]})
    parser.block.ruler.before("table", "as_typed", _as_typed, {"alt": _INTERRUPTS})
    return parser


def _plain_bracket(state: StateInline, silent: bool) -> bool:
    """A bracket that is never closed, or that opens a deep nest of them, starts no link."""
    if not state.src.startswith(("[", "!["), state.pos):
        return False
    if _LINK_TEXT.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _ruled_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The library's own check reads "- - - …" letter by letter, again at each level of nesting."""
    start = state.bMarks[line] + state.tShift[line]
    is_ruled = _RULED_LINE.fullmatch(state.src, start, state.eMarks[line])
    return bool(is_ruled) and rules_block.hr(state, line, end, silent)


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    bars = state.src.count("|", state.bMarks[line], state.eMarks[line])
    return bars <= limits.CARD_COLUMNS + 1 and rules_block.table(state, line, end, silent)


def _as_typed(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Text nested too deeply, or cut into too many pieces, is shown without its formatting."""
    is_spent = len(state.tokens) > min(_MOST_TOKENS, 5_000 + 3 * len(state.src))
    if not is_spent and state.level < _DEEPEST:
        return False
    if not silent:
        state.line = end if is_spent else line + 1
        token = state.push("code_block", "code", 0)
        token.content = state.getLines(line, state.line, state.blkIndent, True)
        token.map = [line, state.line]
    return True
