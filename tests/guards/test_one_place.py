"""Each of these rules is kept in one place. docs/architecture.md says where."""

from tests.guards.source import EXEMPT, lines_with


def test_queries_ask_outside_bin_instead_of_joining_by_hand():
    assert lines_with(r"__binned_at", "designlab/**/*.py", besides=EXEMPT) == []
