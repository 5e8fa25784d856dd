"""Each of these rules is kept in one place. docs/architecture.md says where."""

from tests.guards.source import EXEMPT, lines_with


def test_queries_ask_outside_bin_instead_of_joining_by_hand():
    assert lines_with(r"__binned_at", "designlab/**/*.py", besides=EXEMPT) == []


def test_only_access_decides_a_permission():
    deciding = r"\b(is_staff|is_superuser|level_of|PermissionDenied)\b|[<>=]=? (access\.)?Level\."
    pages = ("designlab/web/**/*.py", "templates/**/*.html")
    assert lines_with(deciding, *pages, besides={"designlab/web/access.py"}) == []
