"""The stored facts on which a table's open pages rest, besides its moves.

`access` decides who may see a page when its stream connects. These are read again before every push
and every tap, and if any differs, `access` is asked again. So whatever it comes to depend on must
be read here too. They are plain SQL because the ORM would take longer over them than the move.
"""

from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import connection

_TABLE = """
    SELECT t.revision, t.length, t.moved_at, t.revision - t.length,
        p.binned_at, g.binned_at, g.is_sample, g.slug, g.title, v.label, tester.name,
        play.member_id AS starter, v.binned_at, (
            SELECT MAX(test.closed_at) FROM playtests_feedbacklink own
            JOIN playtests_feedbacklink test ON test.id = own.blind_test_id
            WHERE own.playtest_id = p.id
        )
    FROM tables_table t
    JOIN playtests_playtest p ON p.id = t.playtest_id
    JOIN designs_game g ON g.id = p.game_id
    LEFT JOIN groups_shelfplay play ON play.playtest_id = p.id
    LEFT JOIN designs_version v ON v.id = p.version_id
    LEFT JOIN playtests_seat s ON s.playtest_id = p.id
    LEFT JOIN playtests_tester tester ON tester.id = s.tester_id
    WHERE t.id = %s ORDER BY s.number
"""
_STARTER = 11
_TEAM = """
    SELECT u.id, m.role, u.is_active, u.password
    FROM tables_table t
    JOIN playtests_playtest p ON p.id = t.playtest_id
    JOIN designs_membership m ON m.game_id = p.game_id
    JOIN accounts_user u ON u.id = m.user_id
    WHERE t.id = %s ORDER BY u.id
"""
# For a table that was started from a shelf: its hosts, and the members whose game it is.
_GROUP = """
    SELECT g.archived_at, e.removed_at, m.id, m.is_organiser, m.left_at, u.is_active, u.password
    FROM tables_table t
    JOIN playtests_playtest p ON p.id = t.playtest_id
    JOIN groups_shelfplay play ON play.playtest_id = p.id
    JOIN groups_groupmember starter ON starter.id = play.member_id
    JOIN groups_group g ON g.id = starter.group_id
    JOIN groups_shelfentry e ON e.group_id = g.id AND e.game_id = p.game_id
    JOIN groups_groupmember m ON m.group_id = g.id
    JOIN accounts_user u ON u.id = m.user_id
    WHERE t.id = %s AND (
        m.id = starter.id OR m.is_organiser
        OR m.user_id IN (SELECT user_id FROM designs_membership WHERE game_id = p.game_id)
    ) ORDER BY m.id
"""
_SESSIONS = """
    SELECT session_key, session_data FROM django_session
    WHERE expire_date > CURRENT_TIMESTAMP AND session_key IN ({})
"""


class Grounds(NamedTuple):
    revision: int
    length: int
    moved_at: datetime | None
    # Seats, links and the clock count here by the table's `arrangement`.
    facts: list[tuple[Any, ...]]
    sessions: dict[str, str]


def grounds_of(table_id: int, session_keys: Collection[str]) -> Grounds:
    with connection.cursor() as cursor:

        def rows(sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
            cursor.execute(sql, parameters)
            return list(cursor.fetchall())

        table, team = rows(_TABLE, table_id), rows(_TEAM, table_id)
        group = rows(_GROUP, table_id) if table and table[0][_STARTER] else []
        sessions = rows(_SESSIONS.format(", ".join(["%s"] * len(session_keys))), *session_keys)
    revision, length, moved_at = table[0][:3] if table else (0, 0, None)
    facts = [row[3:] for row in table] + team + group
    # SQLite leaves the time zone off.
    return Grounds(
        revision, length, moved_at and moved_at.replace(tzinfo=UTC), facts, dict(sessions)
    )
