"""What to say of a name that means nothing where it stands."""

from collections.abc import Iterable, Iterator, Sequence

from games.sheet.checker.declarations import BUILT_IN
from games.sheet.checker.kinds import Kind, whats
from games.sheet.checker.materials import Materials
from games.sheet.checker.scope import Scope
from games.sheet.checker.spelling import did_you_mean, nearest
from games.sheet.checker.terms import NOTHING, Term
from games.sheet.language import tree
from games.sheet.language.formulas import Name, folded
from games.sheet.language.limits import LONGEST_LINE
from games.sheet.language.printer import line_text, name_text, quoted
from games.sheet.language.tokens import tokens_of

# A guess compares the name with every other, which is slow for a page full of unknown ones.
_MOST_GUESSES = 50
# Words that people try, with the sheet's own.
_OTHER_WORDS = {
    "true": "yes", "false": "no", "null": "none", "nothing": "none", "noone": "nobody",
    "me": "player", "you": "player", "self": "player", "current": "player", "all": "everyone",
    "everybody": "everyone", "opponents": "others", "opponent": "left(player)",
}  # fmt: skip
_OTHER_FUNCTIONS = {
    "len": "count", "length": "count", "size": "count", "counta": "count", "total": "sum",
    "last": "top", "floor": "rounddown", "int": "rounddown", "ceil": "roundup",
    "ceiling": "roundup", "neighbors": "neighbours", "next": "left", "previous": "right",
    "index": "item", "maximum": "max", "minimum": "min",
}  # fmt: skip
_OWN_COLUMNS = {
    "space": ("Number", "Column", "Row"),
    "face": ("Name", "Value"),
    "player": ("Seat",),
}
_FUNCTION_ADVICE = {
    **dict.fromkeys(("and", "or"), "Write the word between its two conditions."),
    **dict.fromkeys(("random", "rand", "randbetween"), "Use the sentence “roll” or “pick”."),
    "mod": "Write it between its two numbers, as in “round mod 2”.",
    "countif": "Write it like count(hand where Cost > 2).",
    "sumif": "Write it like sum(hand where Cost > 2, Cost).",
    "average": "Write it like sum(hand, Cost) / count(hand).",
    "all": "Say that none fails, as in “not any(players where score < 5)”.",
}


def refuse_with_guess(
    scope: Scope, name: Name, message: str, guess: str | None, advice: str = ""
) -> Term:
    """Nothing is said of a name that a line with a mistake of its own may have declared."""
    if name.key in scope.reading.excused:
        return NOTHING
    return scope.refuse(name, message + did_you_mean(guess, advice), guess)


def excused_names(sheet: tree.Sheet, materials: Materials) -> set[str]:
    """The names in lines that are unread or out of place, and the columns of the lists there."""

    def written(lines: Sequence[tree.Line], is_in_place: bool) -> Iterator[str]:
        for line in lines:
            sentence = line.sentence
            is_lost = not is_in_place and isinstance(sentence, tree.Declaration)
            if is_lost or isinstance(sentence, tree.Unread):
                yield from (
                    Name(token.text).key for token in tokens_of(line_text(line)[:LONGEST_LINE])
                )
            yield from written(line.block, is_in_place and isinstance(sentence, tree.EachHas))

    found = set(written(sheet.lines, True)) if sheet.mistakes else set()
    lists = [title for key, title in materials.list_names.items() if key in found]
    return found.union(*(materials.columns[title] for title in lists))


def refuse_function(scope: Scope, name: Name, functions: Iterable[str]) -> Term:
    message = f"No function or definition is named “{name.text}”."
    if advice := _FUNCTION_ADVICE.get(name.key):
        return scope.refuse(name, f"{message} {advice}")
    declared = scope.reading.checked.declarations.named.values()
    defined = [each.name.text for each in declared if isinstance(each, tree.Define)]
    guess = _OTHER_FUNCTIONS.get(name.key) or nearest(name, [*functions, *defined])
    return refuse_with_guess(scope, name, message, guess)


def parts_of(scope: Scope, kind: Kind) -> list[str]:
    """What can follow `'s` for this kind of item."""
    checked, sorts = scope.reading.checked, whats(kind)
    owners = sorts | ({"team"} if "player" in sorts else set())
    lists = sorted({sort.of for sort in kind if sort.of and not sort.depth})
    return [
        *(title for name in lists for title in checked.materials.columns[name].values()),
        *(each.name for each in checked.declarations.holdings if each.owner in owners),
        *(column for what in sorted(sorts) for column in _OWN_COLUMNS.get(what, ())),
    ]


def refuse_unknown(scope: Scope, name: Name) -> Term:
    checked = scope.reading.checked
    message = f"Nothing is named “{name.text}”."
    if elsewhere := _given_elsewhere(scope, name):
        return scope.refuse(name, elsewhere)
    if len(scope.reading.mistakes) >= _MOST_GUESSES:
        return refuse_with_guess(scope, name, message, None)
    known = [
        *scope.given,
        *(part for it in scope.its for part in parts_of(scope, it.kind)),
        *(each.text for each in checked.declarations.names.values()),
        *checked.materials.parameter_names.values(),
        *checked.materials.list_names.values(),
        *BUILT_IN,
        *("yes", "none", "nobody"),
    ]
    guess = _OTHER_WORDS.get(name.key) or nearest(name, known)
    written = name_text(name.text)
    advice = (
        f"Declare it, as in “counter {written}” or “pile {written}”, or add a parameter of that"
        " name. Text goes in quotes."
    )
    if name.key == "up":
        advice = "For “up to 2”, write “0 to 2”."
    elif name.key == "team":
        advice = "Add a line such as “teams Red, Blue”."
    elif name.key in ("hand", "row", "pile"):
        advice = f"Add the line “{name.key}”. Under “each player has”, it gives each their own."
        guess = None
    elif lists := [n for n in checked.materials.lists if name.key in checked.materials.columns[n]]:
        advice = f"It is a column of {lists[0]}, but no place or board is “from” that list."
        guess = None
    elif (text := _cell_saying(scope, name)) and name.key not in scope.reading.excused:
        return scope.refuse(name, f"{message} Text goes in quotes: {text}.", text)
    return refuse_with_guess(scope, name, message, guess, advice)


def _cell_saying(scope: Scope, name: Name) -> str | None:
    """As for `Suit = Hearts`."""
    materials = scope.reading.checked.materials
    used = {sort.of for sort in scope.reading.kind_at("lists")}
    return quoted(name.text) if any(folded(name.text) in materials.texts[n] for n in used) else None


def _given_elsewhere(scope: Scope, name: Name) -> str | None:
    line = scope.reading.given_lines.get(name.key)
    if line is None or scope.stage != "play" or name.key in scope.reading.excused:
        return None
    opening = f"“{name.text}” is named on line {line} of the sheet, and"
    if scope.cell:
        how = (
            "result(card's COLUMN, …)" if scope.within[0] == "result" else "do card's COLUMN with …"
        )
        return (
            f"{opening} a cell cannot see those names. Here “this” is the cell’s own card or space,"
            f" and “that” is whatever the sheet hands over in “{how}”."
        )
    if scope.within[0] == "define":
        return (
            f"{opening} a definition cannot see those names. Hand it over in brackets, as in"
            f" “define NAME({name_text(name.text)}) as …”."
        )
    return (
        f"{opening} is known only in that part. Hand it to a “to” block using “with”, or declare"
        " a counter or note, which every part can see."
    )
