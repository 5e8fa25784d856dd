"""Each of these rules is kept in one place. docs/architecture.md says where."""

import ast
import re
from collections import Counter

import pytest

from tests.guards.source import ROOT, lines_with


def test_queries_ask_outside_bin_instead_of_joining_by_hand():
    assert lines_with(r"__binned_at", "designlab/**/*.py") == []


def test_seats_are_converted_only_by_seat_numbers():
    by_hand = r"seat\.number - 1|\bseat \+ 1|seat\|add:"
    live = ("designlab/tables/*.py", "designlab/web/tables/*.py", "designlab/web/replay/*.py")
    assert lines_with(by_hand, *live, "templates/**/*.html") == []


def test_only_access_decides_a_permission():
    deciding = r"\b(is_staff|is_superuser|level_of|PermissionDenied)\b|[<>=]=? (access\.)?Level\."
    pages = ("designlab/web/**/*.py", "templates/**/*.html")
    assert lines_with(deciding, *pages, besides="designlab/web/access/") == []


def test_a_class_name_has_one_meaning():
    lines = lines_with(r"^class [A-Z]", "designlab/**/*.py")
    names = Counter(re.search(r"class (\w+)", line)[1] for line in lines)
    shared = {name for name, count in names.items() if count > 1}
    # Django finds the first two by name.
    assert shared <= {"Command", "Migration", "Clash", "Passage"}


def writes_in(source):
    """Their line numbers. A dict's `update` and a cache's `delete` take a positional argument."""
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
            name = call.func.attr
            if re.fullmatch(r"a?(save|(get_or_|update_or_)?create|bulk_\w+)", name) or (
                re.fullmatch(r"a?(update|delete)", name) and not call.args
            ):
                yield call.lineno


@pytest.mark.parametrize(
    ("source", "is_write"),
    [
        ("form.save()", True),
        ("game.tags.get_or_create(name=name)", True),
        ("rows.filter(pk=1).update(title='')", True),
        ("Tag.objects.bulk_update(tags, ['name'])", True),
        ("await tag.adelete()", True),
        ("context.update(extra)", False),
        ("cache.delete(key)", False),
    ],
)
def test_a_write_is_told_from_its_namesakes(source, is_write):
    assert any(writes_in(source)) == is_write


def test_the_web_layer_writes_only_through_named_functions():
    paths = sorted(ROOT.glob("designlab/web/**/*.py"))
    assert paths
    assert [f"{path}:{line}" for path in paths for line in writes_in(path.read_bytes())] == []
