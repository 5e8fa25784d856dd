"""Keeps a sheet's `record` lines in step with a renamed counter or team."""

from games.sheet.checker import Checked, check
from games.sheet.checker.checked import Meaning
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.printer import line_text
from games.sheet.machine.program import Holding
from games.sheet.machine.values import key_from
from games.sheet.renaming.edits import Edit, edited


def with_record(
    text: str, before: Checked, meaning: Meaning, new_name: str, keeps_results: bool
) -> str:
    """`text` has the new name already. A `record` line has no names, so it is where it was."""
    declarations = before.declarations
    declared = declarations.named.get(meaning.key) if meaning.kind == "declared" else None
    is_counter = isinstance(declared, Holding) and declared.shape == "counter"
    if not is_counter and not isinstance(declared, tree.Teams):
        return text
    kind = "counter" if is_counter else "team"
    key = declarations.key_of(kind, declarations.names[meaning.key].text)
    record = line_text(tree.Line(tree.Record("counter" if is_counter else "team", new_name, key)))
    edits = [
        Edit(line.span, record)
        for line in before.sheet.lines
        if isinstance(line.sentence, tree.Record)
        and (line.sentence.kind, Name(line.sentence.name).key) == (kind, meaning.key)
    ]
    if edits:
        # Back under its old name, it needs no such line, unless another name shares that key.
        plain = _without(text, edits)
        if check(plain, before.materials).declarations.key_of(kind, new_name) == key:
            return plain
    is_measured = not is_counter or f"{key}_at_the_end" in before.measures
    if edits or not (keeps_results and is_measured) or key == key_from(new_name):
        return edited(text, edits)
    ending = "\r\n" if "\r\n" in text else "\n"
    return f"{text}{'' if text.endswith(ending) else ending}{record}{ending}"


def _without(text: str, edits: list[Edit]) -> str:
    """A comment at the end of such a line stays."""
    numbers = {edit.span.line for edit in edits}
    lines = edited(text, [Edit(edit.span, "") for edit in edits]).split("\n")
    kept = [
        line.lstrip() if number in numbers else line
        for number, line in enumerate(lines, 1)
        if line.strip() or number not in numbers
    ]
    return "\n".join(kept)
