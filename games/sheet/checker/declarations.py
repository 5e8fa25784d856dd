"""Sorting a sheet's unindented lines, and the names that they declare."""

import re
import zlib
from dataclasses import dataclass, field
from typing import get_args

from games.sheet.checker.spelling import did_you_mean, nearest
from games.sheet.language import tree
from games.sheet.language.formulas import Name, Span, folded
from games.sheet.language.mistakes import Mistake
from games.sheet.language.printer import name_text
from games.sheet.machine.faults import MOST_PLAYERS
from games.sheet.machine.program import Holding, Owner
from games.sheet.machine.values import key_from

KEYWORDS = frozenset({"it", "this", "that", "yes", "no", "none", "nobody"})
BUILT_IN = frozenset({"player", "players", "others", "everyone", "teams", "round", "turn"})
MOST_SIDES = 10_000
_ORDINARY_DIE = re.compile(r"d([1-9]\d{0,4})", re.ASCII)

Named = Holding | tree.Track | tree.Grid | tree.Die | tree.Define | tree.Teams


def sides_of(key: str) -> int:
    """Of `d6` and the like. 0 for any other name."""
    match = _ORDINARY_DIE.fullmatch(key)
    return int(match[1]) if match and int(match[1]) <= MOST_SIDES else 0


def is_built_in(key: str) -> bool:
    return key in KEYWORDS or key in BUILT_IN or bool(sides_of(key))


@dataclass(eq=False)
class Declarations:
    players: range = range(1, MOST_PLAYERS + 1)
    # By key. A `to` is only ever named after `do`, so its name clashes with no other.
    named: dict[str, Named] = field(default_factory=dict)
    procedures: dict[str, tree.Line] = field(default_factory=dict)
    # Where each of `named` is written. A place named after its shape has its sentence's span.
    names: dict[str, Name] = field(default_factory=dict)
    # Each with its sentence. A player's `team` has that of the teams.
    holdings: dict[Holding, tree.Sentence] = field(default_factory=dict)
    widths: dict[Owner, int] = field(default_factory=lambda: dict.fromkeys(get_args(Owner), 0))
    boards: list[tree.Track | tree.Grid] = field(default_factory=list)
    dice: list[tree.Die] = field(default_factory=list)
    teams: list[Name] = field(default_factory=list)
    whenever: list[tree.Line] = field(default_factory=list)
    any_time: list[tree.Line] = field(default_factory=list)
    scorepad: tree.Line | None = None
    flow: list[tree.Line] = field(default_factory=list)
    needs_people: bool = False
    # What `record` gives: keys, by the kind of thing and its folded name.
    records: dict[tuple[str, str], str] = field(default_factory=dict)
    mistakes: list[Mistake] = field(default_factory=list)
    # The names that would have each key, by the kind of thing and that key.
    claims: dict[tuple[str, str], set[str]] = field(default_factory=dict)

    def claim(self, kind: str, name: str) -> bool:
        """Note that the sheet has this name. True if that has just changed another's key."""
        recorded = self.records.get((kind, folded(name)))
        # Options and endings may be recorded together on purpose.
        if recorded and kind not in ("counter", "team"):
            return False
        rivals = self.claims.setdefault((kind, recorded or key_from(name)), set())
        before = len(rivals)
        rivals.add(_wording(name))
        return (before, len(rivals)) == (1, 2)

    def key_of(self, kind: str, name: str) -> str:
        """Under which a counter, team, option, ending or measure is recorded.

        A key drops signs and vowel marks, so "+1" and "-1", or जीत and जात, would share one. Each
        such name gets a mark of its own, which does not depend on the order of the lines.
        """
        if recorded := self.records.get((kind, folded(name))):
            return recorded
        key = key_from(name)
        if len(self.claims.get((kind, key), ())) < 2:
            return key
        return f"{key[:31]}_{zlib.crc32(_wording(name).encode(errors='replace')):08x}"


def _wording(name: str) -> str:
    """Without what would not make it another name to a reader."""
    return " ".join(re.sub(r"[_…]", " ", folded(name)).split()).rstrip(".!")


def declarations_of(sheet: tree.Sheet) -> Declarations:
    found = Declarations()
    # A card's place and its holder.
    found.widths["card"] = 2
    # The teams come first, since a player's team is their first value.
    for line in sorted(sheet.lines, key=lambda line: not isinstance(line.sentence, tree.Teams)):
        _sort(found, line)
    counts = [line.sentence for line in sheet.lines if isinstance(line.sentence, tree.Players)]
    for extra in counts[1:]:
        _refuse(found, extra.span, "The number of players is given already. Keep one such line.")
    for holding, sentence in found.holdings.items():
        _link(found, holding, sentence)
        if holding.shape == "counter":
            found.claim("counter", holding.name)
    for team in found.teams:
        found.claim("team", team.text)
    return found


def _sort(found: Declarations, line: tree.Line) -> None:
    match sentence := line.sentence:
        case tree.Players(least, most):
            if 1 <= least <= most <= MOST_PLAYERS:
                found.players = range(least, most + 1)
            else:
                message = (
                    f"A sheet seats 1 to {MOST_PLAYERS} players, with the smaller number first."
                )
                _refuse(found, line.span, message)
        case tree.Place() | tree.Value() | tree.Pawn():
            _hold(found, sentence, "table")
        case tree.EachHas(owner):
            for inner in line.block:
                if isinstance(inner.sentence, tree.Place | tree.Value | tree.Pawn):
                    _hold(found, inner.sentence, owner)
        case tree.Track() | tree.Grid():
            if _declare(found, sentence.name, sentence):
                found.boards.append(sentence)
        case tree.Die():
            if _declare(found, sentence.name, sentence):
                found.dice.append(sentence)
        case tree.Teams():
            _teams(found, sentence)
        case tree.Define():
            _declare(found, sentence.name, sentence)
        case tree.To(name):
            if first := found.procedures.get(name.key):
                _refuse_twice(found, name, first.span)
            else:
                found.procedures[name.key] = line
        case tree.Whenever():
            found.whenever.append(line)
        case tree.AnyTime():
            found.any_time.append(line)
        case tree.Scorepad():
            if found.scorepad:
                _refuse(found, line.span, "A sheet has one scorepad. Join this to the first.")
            found.scorepad = found.scorepad or line
        case tree.NeedsPeople():
            found.needs_people = True
        case tree.Record():
            found.records[sentence.kind, folded(sentence.name)] = sentence.key
        case _:
            found.flow.append(line)


def _teams(found: Declarations, sentence: tree.Teams) -> None:
    if found.teams:
        return _refuse(found, sentence.span, "Name all the teams on one line.")
    team = Holding("team", "team", "player", "note", sentence.span.line, 0, sentence.is_secret)
    found.named["team"], found.names["team"] = team, Name("team", span=sentence.span)
    found.holdings[team], found.widths["player"] = sentence, 1
    found.teams += [name for name in sentence.names if _declare(found, name, sentence)]


def _hold(found: Declarations, sentence: tree.Place | tree.Value | tree.Pawn, owner: Owner) -> None:
    shape = "pawn" if isinstance(sentence, tree.Pawn) else sentence.shape
    name = sentence.name or Name(shape, span=sentence.span)
    holding = Holding(name.text, name.key, owner, shape, sentence.span.line, found.widths[owner])
    holding.is_secret = isinstance(sentence, tree.Value) and sentence.is_secret
    holding.is_face_up = isinstance(sentence, tree.Place) and sentence.is_face_up
    if _declare(found, name, holding):
        found.holdings[holding] = sentence
        found.widths[owner] += 1


def _link(found: Declarations, holding: Holding, sentence: tree.Sentence) -> None:
    if holding.owner == "team" and not found.teams:
        _refuse(found, sentence.span, "There are no teams yet. Add a line such as: teams Red, Blue")
    if isinstance(sentence, tree.Pawn):
        keys = [board.name.key for board in found.boards]
        if sentence.board.key in keys:
            holding.board = keys.index(sentence.board.key)
        else:
            guess = nearest(sentence.board, (board.name.text for board in found.boards))
            message = f"No track or grid is named “{sentence.board.text}”.{did_you_mean(guess)}"
            _refuse(found, sentence.board.span, message, guess)
    if not isinstance(sentence, tree.Place):
        return
    if sentence.source and holding.owner == "card":
        _refuse(found, sentence.source.span, "A card’s own place starts empty. Take out “from …”.")
    if name := sentence.refill:
        refill = found.named.get(name.key)
        owners = {holding.owner, "table", *(["team"] if holding.owner == "player" else [])}
        if not (isinstance(refill, Holding) and refill.is_place):
            guess = nearest(name, (each.name for each in found.holdings if each.is_place))
            advice = did_you_mean(guess, f"Add a line such as “pile {name_text(name.text)}”.")
            _refuse(found, name.span, f"No place is named “{name.text}”.{advice}", guess)
        elif refill.owner not in owners:
            message = (
                f"Each {refill.owner} has its own “{name.text}”, so it is not clear whose refills"
                " this. Declare the two places together."
            )
            _refuse(found, name.span, message)
        else:
            holding.refill = refill


def _declare(found: Declarations, name: Name, what: Named) -> bool:
    # A bare `Seat` is always the current player's, so nothing of the table's could be reached.
    is_owned = isinstance(what, Holding) and what.owner != "table"
    if is_built_in(name.key) or (name.key == "seat" and not is_owned):
        _refuse(found, name.span, f"“{name.text}” is built in. Choose another name.")
    elif name.key in found.named:
        _refuse_twice(found, name, found.names[name.key].span)
    else:
        found.named[name.key], found.names[name.key] = what, name
        return True
    return False


def _refuse_twice(found: Declarations, name: Name, first: Span) -> None:
    message = f"“{name.text}” is declared on line {first.line} too. Give one of them another name."
    _refuse(found, name.span, message)


def _refuse(found: Declarations, span: Span, message: str, fix: str | None = None) -> None:
    found.mistakes.append(Mistake(message, span, fix=fix))
