"""A table that was started through a blind test's link: its host needs no account."""

from django.db.models import QuerySet
from django.http import HttpRequest

from designlab.designs.binning import outside_bin
from designlab.designs.models import Attachment
from designlab.playtests.models import FeedbackLink
from designlab.tables.blind_tables import blind_test_of
from designlab.tables.models import Table
from designlab.web.access.versions import attachment_shown_by

# The UUIDs of the tables that this device has started.
BLIND_TABLES = "blind_tables"
BLIND_TABLES_REMEMBERED = 30


def host_blind_table(request: HttpRequest, table: Table) -> None:
    started = [*request.session.get(BLIND_TABLES, ()), str(table.uuid)]
    request.session[BLIND_TABLES] = list(dict.fromkeys(started))[-BLIND_TABLES_REMEMBERED:]


def hosted_blind_test(request: HttpRequest, table: Table) -> FeedbackLink | None:
    """The test through which this device started the table, while that is open."""
    if str(table.uuid) not in request.session.get(BLIND_TABLES, ()):
        return None
    test = blind_test_of(table.playtest)
    return test if test and _is_open(test) else None


def has_ended_with_its_link(table: Table) -> bool:
    test = blind_test_of(table.playtest)
    return bool(test and not _is_open(test))


def blind_test_of_lobby(request: HttpRequest, slug: str, playtest_id: int) -> FeedbackLink | None:
    """For a second tap on Close, when the table is in the bin."""
    return _tests_hosted(request, slug).filter(plays__playtest=playtest_id).first()


def picture_for_blind_host(request: HttpRequest, slug: str, key: str) -> Attachment | None:
    """A host may have no seat, whose link would give them the version's pictures."""
    tests = _tests_hosted(request, slug).select_related("version__stored_content")
    versions = (test.version for test in tests)
    shown_by = next((v for v in versions if v and key in v.stored_content.document), None)
    return attachment_shown_by(shown_by, key) if shown_by else None


def _tests_hosted(request: HttpRequest, slug: str) -> QuerySet[FeedbackLink]:
    """With no tables in the session, the database is not asked."""
    return FeedbackLink.objects.filter(
        outside_bin(FeedbackLink, across_games=True),
        game__slug=slug,
        closed_at=None,
        plays__playtest__table__uuid__in=request.session.get(BLIND_TABLES, ()),
    )


def _is_open(test: FeedbackLink) -> bool:
    return not (test.closed_at or (test.version and test.version.binned_at))
