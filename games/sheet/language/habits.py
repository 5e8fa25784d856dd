"""Sentences that people bring from rulebooks, spreadsheets and programs, with the sheet's form."""

import re
from functools import cache

from games.sheet.language.attempts import Attempt
from games.sheet.language.mistakes import Mistake

_NAME = r"(?:\[[^\]]*\]|[^\s=+*/(),\[\]-]+)"
_TARGET = rf"(?:{_NAME}(?:\(\S*\))?['’]s )*{_NAME}"
_FINISH = r'finish(?: ?"[^"]*")?'
_IF = r"(?: if .+)?"

_SET = "To change a value, use “set”."
_ADD = "To raise a value, use “add”."
_TAKE = "To lower a value, use “take”."
_END = "A game ends with “finish”, which says who wins."
_DRAW = "Say how many cards, where from and where to."
_ADVANCE = "A pawn moves along with “advance”."
_RANGE = "A range is written with “to”."
_DECLARE = "A line that sets up a value or place starts with its kind."

# A pattern for the whole sentence, what to write for it, and why. The first that makes a right
# sentence is offered. If there is nothing to write, matching is enough.
_SENTENCES: tuple[tuple[str, str | None, str], ...] = (
    (r"//+ ?(.*)", r"# \1", "A comment starts with #."),
    (r"(?:[-*•]|\d+[.)]) (.+)", r"\1", "Lines have no bullets or numbers in front."),
    (r"(?:else|or else)( .+?)?:?", r"otherwise\1", "A sheet has no “else”."),
    (r"(?:elif|elsif|elseif) (.+)", r"otherwise if \1", "A sheet has no “elif”."),
    (r"(.+?),? (?:then|do):?", r"\1", "The indented lines below say what happens."),
    (r"if (.+?)(?:,? then|,|:) (.+)", r"\2 if \1", "On one line, the “if” comes last."),
    (r"(?:and )?then,? (.+)", r"\1", "Lines happen in order, without “then”."),
    (r"unless (.+)", r"if not (\1)", "A sheet has no “unless”."),
    (r"(.+) unless (.+)", r"\1 if not (\2)", "A sheet has no “unless”."),
    (r"when (.+)", r"whenever \1", "Use “if” to test once, or “whenever” all through the game."),
    (r"(.+) when (.+)", r"\1 if \2", "A condition starts with “if”."),
    (r"(?:repeat )?while (.+)", r"repeat until not (\1)", "A sheet says when to stop."),
    (r"(take turns|play rounds) while (.+)", r"\1 until not (\2)", "A sheet says when to stop."),
    (r"end ?(?:if|for|repeat|while|choose)|end|done", None,
     "A block ends with its indenting. Remove this line, or write “end turn” or “end round”."),
    (rf"(?:break|stop|exit)({_IF})", r"stop repeating\1", "This leaves a “repeat”."),
    (rf"(?:pass|next turn|skip turn)({_IF})", r"end turn\1", "This leaves a turn."),
    (rf"(?:({_FINISH}),? )?(?:every(?:one|body)|all(?: players)?|players) loses?({_IF})",
     r"\1, nobody wins\2", "When everyone loses, nobody wins."),
    (rf"({_FINISH}),? (?:a )?(?:draw|tie)({_IF})", r"\1, nobody wins\2", _END),
    (rf"({_FINISH}),? player loses({_IF})", r"\1, others win\2", _END),
    (rf"({_FINISH}),? (.+) loses?({_IF})", r"\1, players where it <> \2 win\3", _END),
    (rf"(.+) (?:loses?|is out|is eliminated)({_IF})", r"knock out \1\2",
     "Use “knock out” to put someone out, and “finish” to end the game."),
    (rf"({_FINISH}),? (?:the )?most (.+)", r"\1, highest \2", _END),
    (rf"({_FINISH}),? (?:the )?(?:fewest|least) (.+)", r"\1, lowest \2", _END),
    (rf"(?:you )?wins?({_IF})", r"finish, player wins\1", _END),
    (r"(.+ wins?\b.*)", r"finish, \1", _END),
    (rf"(?:finish|end(?: the)? game|game over){_IF}", None,
     "Say who wins, as in “finish, highest score wins” or “finish, nobody wins”."),
    (r"(add|take|set|move|draw) (.+?) if (.+) (to|from) (.+)", r"\1 \2 \4 \5 if \3",
     "The “if” goes at the end of the sentence."),
    (rf"({_TARGET}) ?\+= ?(.+?)({_IF})", r"add \2 to \1\3", _ADD),
    (rf"({_TARGET}) ?-= ?(.+?)({_IF})", r"take \2 from \1\3", _TAKE),
    (rf"({_TARGET}) ?\+\+", r"add 1 to \1", _ADD),
    (rf"({_TARGET}) ?:?= ?(.+)", r"set \1 to \2",
     "Use “set” to change a value, “counter” to declare one and “let” to name one for the moment."),
    (rf"set ({_TARGET}) ?= ?(.+)", r"set \1 to \2", "“set” goes with “to”."),
    (rf"let ({_NAME}) ?= ?(.+)", r"let \1 be \2", "“let” goes with “be”."),
    (r"define ([^=]+?) ?= ?(.+)", r"define \1 as \2", "“define” goes with “as”."),
    (rf"(?:increase|raise) (.+) by (.+?)({_IF})", r"add \2 to \1\3", _ADD),
    (rf"(?:decrease|reduce|lower) (.+) by (.+?)({_IF})", r"take \2 from \1\3", _TAKE),
    (rf"(?:gain|get|earn) (\d+) ({_NAME})({_IF})", r"add \1 to \2\3", _ADD),
    (rf"(?:lose|pay|spend) (\d+) ({_NAME})({_IF})", r"take \1 from \2\3", _TAKE),
    (rf"score (\d+)(?: points?)?({_IF})", r"add \1 to score\2", _ADD),
    (r"(?:subtract|deduct) (.+)", r"take \1", _TAKE),
    (r"(?:change|make|reset) (.+)", r"set \1", _SET),
    (r"(?:give|pass) turn to (.+)", r"give the turn to \1", "This says who is next."),
    (rf"move ({_TARGET}) (?:forwards?|ahead|along|by)(?: by)? (.+?)(?: spaces?)?({_IF})",
     r"advance \1 by \2\3", _ADVANCE),
    (rf"move ({_TARGET}) back(?:wards?)?(?: by)? (\w+)(?: spaces?)?({_IF})",
     r"advance \1 by -\2\3", _ADVANCE),
    (rf"move ({_TARGET}) (\w+) spaces?(?: forwards?)?({_IF})", r"advance \1 by \2\3", _ADVANCE),
    (rf"track ({_NAME}),? (?:(?:with|of|has) )?(\d+)(?: spaces| long)?", r"grid \1 \2 by 1",
     "A track takes its spaces from a card list. Plain spaces in a line are a grid."),
    (r"(?:put|place|give|return|play) (.+?) (?:to|in|into|on|onto) (.+)", r"move \1 to \2",
     "Cards change places with “move”."),
    (r"(?:move|draw|take) (?:the )?top (?:\d+ )?cards? .+", None,
     "For the top cards of a place, write “draw 1 from deck to hand”."),
    (r"(show .+) (player|others|everyone|rival|left\(.*|right\(.*)", r"\1 to \2",
     "Who sees the cards comes after “to”."),
    (r"discard\b.*", None, "Say where the cards go, as in “move card to discards”."),
    (r"move (.+) from .+ to (.+)", None,
     "“move” needs no “from”: “move card to discards”. For the top cards of a place, write "
     "“draw 2 from deck to hand”."),
    (rf"shuffle (?:the )?{_TARGET} (?:back )?(?:into|in|to) .+", None,
     "This takes two sentences: “move discards to deck”, and under it “shuffle deck”."),
    (r"(draw|deal) (from .+)", r"\1 1 \2", _DRAW),
    (r"deal .+ to (?:each|every|all)\b.*", None,
     "“deal” already gives to each player. Name the place: “deal 5 from deck to hand”."),
    (r"roll (d\d+ as .+)", r"roll a \1", "Say how many dice."),
    (r"roll (d\d+)", r"roll a \1 as pips", "Say how many dice, and name the result."),
    (r"roll (\S+ ?d\d+)", r"roll \1 as pips", "Give the result a name, to use it later."),
    (r"(?:print|tell|announce|log) (\".+)", r"say \1", "Use “say” to tell the players something."),
    (r"reveal (.+)", r"show \1", "Use “show” to let players see cards."),
    (r"eliminate (.+)", r"knock out \1", "Use “knock out” to put someone out."),
    (r"say ([^\"“”]+)", r'say "\1"', "What to say goes in quotes."),
    (r"(?:choose|select) (.+ from .+)", r"ask for \1",
     "Use “ask for” to have the player choose among things. “choose” lists options."),
    (r"(ask for|pick) up to (.+)", r"\1 0 to \2", "Give the least and the most."),
    (r"(ask for|pick) (a|an|\d+|\d+ to \d+) (from .+)", None,
     "Name the answer, as in “ask for a card from hand”."),
    (r"((?:ask for|pick) [^,]+?) (?:in|of|among) (?!words)(.+)", r"\1 from \2",
     "The possible answers come after “from”."),
    (r"(.+) between (.+) and (.+)", r"\1 from \2 to \3", _RANGE),
    (r"for each player in (.+)", r"for each player where it in \1",
     "“for each player” goes through all who are still in, and “where” leaves some out."),
    (r"for (?:every|all) (.+?)", r"for each \1", "A sheet says “for each”."),
    (r"(?:each|every) player(?! has\b| ha\w*$).*", None,
     "Write “each player has” for what they own, or “for each player” for what they do."),
    (r"(each \w+ has):? .+", None,
     "End the line after “has”, and indent each thing on a line of its own under it."),
    (r"players:? ?(\d+) ?(?:[-–]|to|or) ?(\d+)", r"players \1 to \2", _RANGE),
    (r"(\d+) ?(?:[-–]|to|or) ?(\d+) players", r"players \1 to \2", "“players” comes first."),
    (r"(\d+) players", r"players \1", "“players” comes first."),
    (r"(grid .+ \d+) ?[x×*] ?(\d+.*)", r"\1 by \2", "A grid's size is written with “by”."),
    (r"((?:secret )?teams .+?),? and (.+)", r"\1, \2", "Put commas between the teams."),
    (r"secret ((?:counter|flag|note) .+)", r"\1, secret", "“secret” comes after the name."),
    (r"(pile .+?),? face down(.*)", r"\1\2", "A pile is face down unless it says “face up”."),
    (r"(deck|discards?)( from .+)", r"pile \1\2", _DECLARE),
    (r"(?:var|variable|int|number) (.+)", r"counter \1", _DECLARE),
    (rf"(do|to) ({_NAME}) ?\((.+)\)", r"\1 \2 with \3", "What it needs comes after “with”."),
    (rf"(do|to) ({_NAME}) ?\(\)", r"\1 \2", "It needs no brackets."),
    (rf"({_TARGET}['’]s {_NAME})", r"do \1", "To run a card's cell, use “do”."),
)  # fmt: skip

# Words within a formula, and the signs for them. Longer phrases come first.
_PHRASES: tuple[tuple[str, str], ...] = (
    (r"(?:is )?(?:at least|(?:greater|more) than or equal to)", ">="),
    (r"(?:is )?(?:at most|(?:less|fewer) than or equal to)", "<="),
    (r"(?:is )?(?:greater|more|higher|bigger) than|is (?:above|over)|exceeds", ">"),
    (r"(?:is )?(?:less|fewer|lower|smaller) than|is (?:below|under)", "<"),
    (r"is not in", "not in"),
    (r"is in", "in"),
    (r"(?:isn['’]t|are not|aren['’]t) empty|not empty", "is not empty"),
    (r"are empty|empty", "is empty"),
    (r"is not equal to|does not equal|is not|isn['’]t", "<>"),
    (r"is equal to|equals|is|are", "="),
    (r"plus", "+"),
    (r"minus", "-"),
    (r"times|multiplied by|x", "*"),
    (r"divided by", "/"),
)

# Words before `of` that mean a function.
_COUNTING = {"number": "count", "size": "count", "total": "sum"}
_COUNTING |= {word: word for word in ("count", "sum", "top", "first", "owner", "left", "right")}


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def habitual_sentence(attempt: Attempt) -> Mistake | None:
    if attempt.start != "line":
        return None
    for pattern, template, reason in _SENTENCES:
        found = _compiled(pattern).fullmatch(attempt.text)
        if found is None:
            continue
        if template is None:
            return Mistake(reason, attempt.span)
        text = found.expand(template)
        text = f"finish{text}" if text.startswith(", ") else text
        if text.startswith("#"):
            return Mistake(reason, attempt.span, fix=text)
        if attempt.reads(text):
            return attempt.corrected(f"{reason} Write “{text}”.", text)
    return None


def habitual_phrase(attempt: Attempt) -> Mistake | None:
    index = attempt.index
    if attempt.word(index) == "of" and attempt.word(index - 1) and attempt.word(index + 1):
        owned = f"{attempt.as_typed(index + 1, index + 2)}'s {attempt.as_typed(index - 1, index)}"
        if attempt.word(index - 1) in _COUNTING:
            owned = (
                f"{_COUNTING[attempt.word(index - 1)]}({attempt.as_typed(index + 1, index + 2)})"
            )
        if attempt.reads(text := attempt.spliced(index - 1, index + 2, owned)):
            return attempt.corrected(f"A sheet has no “of”. Write “{owned}”.", text)
    for first in range(max(attempt.index - 2, 1), min(attempt.index + 1, len(attempt.tokens))):
        rest = attempt.as_typed(first, len(attempt.tokens))
        for pattern, sign in _PHRASES:
            found = _compiled(rf"(?:{pattern})\b").match(rest)
            if found is None:
                continue
            text = f"{attempt.as_typed(0, first)} {sign}{rest[found.end() :]}"
            if attempt.reads(text):
                return attempt.corrected(f"Write “{sign}” in place of “{found[0]}”.", text)
    return None
