"""The shape of every sentence, which the browser uses to show a line as words and gaps.

`{kind:hint}` is a gap, `<a|b>` a choice of words, and `[label~…]` an optional clause, which may
be repeated if `*` follows it, and is never offered if it has no label. A gap's kind says what to
suggest in it; `new place` and the like give a name.
The parser alone decides what a line means.
"""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple


class Phrase(NamedTuple):
    pattern: str
    # A `thing` can also stand under `each … has`. A `rule` is a declaration with sentences in it.
    role: Literal["declaration", "thing", "rule", "step", "option"] = "step"
    # What its block holds, if it has one.
    holds: Literal["", "steps", "things", "options"] = ""


_IF = "[only if~ if {condition:condition}]"
_UNTIL = "[until~ until {condition:condition}]"
_FIRST = "[who starts~ from {player:who starts}]"
_WHERE = "[only some~ where {condition:condition}]"
_AUDIENCE = "[to whom~ to {players:whom}]"
_SOME_CARDS = "{amount:how many}[~ <card|cards>]"
_FINISH = "finish[name the ending~ {text:ending}], "
_RANKING = "<highest|lowest> {number:what}"
_FACE = "{text:face}[value~ = {formula:value}]"
_ANSWER = "[how many~ {amount:how many}[up to~ to {number:at most}]] {new given:name the answer}"
_LIMITS = "[such that~ such that {condition:condition}][optional~, optional]"
_RANGE = _ANSWER + " from {number:lowest} to {number:highest}[in steps~ by {number:step}]" + _LIMITS
_QUESTION = _ANSWER + "[from~ from {items:which}]" + _LIMITS

# The first that fits a line is used.
PHRASES = {
    "players": Phrase("players {count:how many}[up to~ to {count:at most}]", "declaration"),
    "place": Phrase(
        "<pile|hand|row>[name~ {new place:name}][starts with cards~ from {rows:card list}]"
        "[face up~, face up][refills~, refills from {pile:place}]",
        "thing",
    ),
    "value": Phrase(
        "<counter|flag|note> {new value:name}[starts at~ = {start:start}][secret~, secret]"
        "[limits~, from {start:lowest}[highest~ to {start:highest}]]",
        "thing",
    ),
    "track": Phrase("track {new board:name} from {list:card list}[a loop~, a loop]", "declaration"),
    "grid": Phrase(
        "grid {new board:name} {start:width} by {start:height}"
        "[spaces from a list~ from {list:card list}]",
        "declaration",
    ),
    "pawn": Phrase("pawn {new pawn:name} on {board:track or grid}", "thing"),
    "each has": Phrase("each <player|team|card|space> has", "declaration", "things"),
    "die": Phrase(
        "die {new die:name} with " + _FACE + "[another face~, " + _FACE + "]*", "declaration"
    ),
    "teams": Phrase(
        "[secret~secret ]teams {new team:team}[another team~, {new team:team}]*", "declaration"
    ),
    "define": Phrase(
        "define {new definition:name}[inputs~({new given:input}"
        "[another input~, {new given:input}]*)] as {formula:formula}",
        "declaration",
    ),
    "to": Phrase(
        "to {new routine:name}[inputs~ with {new given:input}[another input~, {new given:input}]*]",
        "rule",
        "steps",
    ),
    "whenever": Phrase("whenever {condition:condition}", "rule", "steps"),
    "any time": Phrase("any time {label:button}" + _IF, "rule", "steps"),
    "scorepad": Phrase("scorepad", "rule", "steps"),
    "needs people": Phrase("needs people", "declaration"),
    "record": Phrase(
        "record <counter|team|option|ending> {text:name} as {text:key}", "declaration"
    ),
    "take turns": Phrase("take turns" + _FIRST + _UNTIL, holds="steps"),
    "one turn each": Phrase("one turn each" + _FIRST, holds="steps"),
    "give the turn": Phrase("give the turn to {player:whom}" + _IF),
    "go again": Phrase("go again" + _IF),
    "reverse order": Phrase("reverse order" + _IF),
    "play rounds": Phrase("play[how many~ {number:how many}] rounds" + _UNTIL, holds="steps"),
    "play one round": Phrase("play {number:how many} round" + _UNTIL, holds="steps"),
    "end": Phrase("end <turn|round>" + _IF),
    "repeat": Phrase("repeat[how often~ {number:how many} <times|time>]" + _UNTIL, holds="steps"),
    "stop repeating": Phrase("stop repeating" + _IF),
    "for each player": Phrase("for each player" + _WHERE, holds="steps"),
    "for each": Phrase("for each {new given:name} in {items:which}", holds="steps"),
    "as": Phrase("as {player:whom}", holds="steps"),
    "if": Phrase("if {condition:condition}", holds="steps"),
    "otherwise": Phrase("otherwise" + _IF, holds="steps"),
    "secretly": Phrase("secretly", holds="steps"),
    "do": Phrase(
        "do {routine:what}[with~ with {formula:input}[another input~, {formula:input}]*]" + _IF
    ),
    "do cell": Phrase("do {cards:card}'s {column:column}[with~ with {formula:input}]" + _IF),
    "knock out": Phrase("knock out {players:whom}" + _IF),
    "bring back": Phrase("bring back {players:whom}" + _IF),
    "finish by rank": Phrase(f"{_FINISH}{_RANKING} <wins|win>[ties~, ties to {_RANKING}]*{_IF}"),
    "finish": Phrase(_FINISH + "{players:who} <wins|win>" + _IF),
    "set": Phrase("set {value:what} to {formula:value}" + _IF),
    "add": Phrase("add {number:how much} to {value:what}" + _IF),
    "take": Phrase("take {number:how much} from {value:what}" + _IF),
    "let": Phrase("let {new given:name} be {formula:formula}" + _IF),
    "move": Phrase("move {cards:cards} <to|under> {place:place}" + _IF),
    "draw": Phrase(
        "draw " + _SOME_CARDS + " from {place:place} to {place:place}"
        "[name the cards~ as {new given:name}]" + _IF
    ),
    "deal": Phrase("deal " + _SOME_CARDS + " from {place:place} to {place:place}" + _IF),
    "pass": Phrase("pass {place:place} to {place:place}" + _IF),
    "shuffle": Phrase("shuffle {place:place}" + _IF),
    "gather": Phrase("gather {place:place}" + _IF),
    "roll": Phrase("roll {amount:how many} {die:die} as {new given:name the roll}" + _IF),
    "pick a number": Phrase("pick" + _RANGE + _IF),
    "pick": Phrase("pick" + _QUESTION + _IF),
    "advance": Phrase("advance {pawn:pawn} by {number:how far}" + _IF),
    "show": Phrase("show {cards:cards}" + _AUDIENCE + _IF),
    "say": Phrase("say {label:words}" + _AUDIENCE + _IF),
    "measure": Phrase("measure {text:name}[by seat~ for {player:whom}] as {formula:formula}" + _IF),
    "ask for a number": Phrase("ask for" + _RANGE),
    "ask": Phrase("ask for" + _QUESTION + "[in words~, in words]"),
    "choose": Phrase("choose", holds="options"),
    "option": Phrase("{label:button}" + _IF, "option", "steps"),
    "all at once": Phrase("all at once" + _WHERE, holds="steps"),
    "wait until": Phrase("wait until {condition:condition}" + _IF),
}

_PIECES = re.compile(r"\{[^}]*\}|<[^>]*>|\[[^~]*~|\]\*?|[^{<\[\]]+")


def parts_of(pattern: str) -> list[dict[str, Any]]:
    return _parts(iter(_PIECES.findall(pattern)))[0]


def _parts(pieces: Iterator[str]) -> tuple[list[dict[str, Any]], bool]:
    """Up to the end of the clause, and whether that clause repeats."""
    parts: list[dict[str, Any]] = []
    for piece in pieces:
        inside = piece[1:-1]
        match piece[0]:
            case "]":
                return parts, piece == "]*"
            case "[":
                clause, repeats = _parts(pieces)
                parts.append({"clause": clause, "label": inside, "repeats": repeats})
            case "{":
                kind, hint = inside.split(":")
                parts.append({"gap": kind, "hint": hint})
            case "<":
                parts.append({"choices": inside.split("|")})
            case _:
                parts.append({"words": piece})
    return parts, False
