"""Who may see and do what. Every view asks here first, and strangers get 404."""

from designlab.web.access.accounts import may_sign_up_uninvited, require_site_host, signed_in
from designlab.web.access.binned import bin_of, binned_item_for
from designlab.web.access.feedback import (
    blind_test_for,
    feedback_link_for,
    may_change_form,
    may_see_names,
    questionnaire_for,
)
from designlab.web.access.games import (
    example_to_remove,
    game_for,
    game_to_play,
    may_see_link,
    membership_for,
    open_share_link,
    search_scope,
)
from designlab.web.access.groups import entry_for, group_for, member_for
from designlab.web.access.levels import Level, can, is_on_team, permissions
from designlab.web.access.notebook import note_for, part_of, playtest_for, problem_for, tester_for
from designlab.web.access.pitch import cover_picture_for
from designlab.web.access.tables import (
    SEAT_TOKENS,
    is_host,
    remember_seat,
    remembered_among,
    remembered_seat,
    remembered_seats,
    seat_link_for,
    table_for,
    table_to_show,
    table_with_code,
)
from designlab.web.access.versions import (
    attachment_for,
    attachment_shown_by,
    default_version,
    print_job_by_token,
    print_job_for,
    version_for,
    versions_for,
)

__all__ = [
    "SEAT_TOKENS",
    "Level",
    "attachment_for",
    "attachment_shown_by",
    "bin_of",
    "binned_item_for",
    "blind_test_for",
    "can",
    "cover_picture_for",
    "default_version",
    "entry_for",
    "example_to_remove",
    "feedback_link_for",
    "game_for",
    "game_to_play",
    "group_for",
    "is_host",
    "is_on_team",
    "may_change_form",
    "may_see_link",
    "may_see_names",
    "may_sign_up_uninvited",
    "member_for",
    "membership_for",
    "note_for",
    "open_share_link",
    "part_of",
    "permissions",
    "playtest_for",
    "print_job_by_token",
    "print_job_for",
    "problem_for",
    "questionnaire_for",
    "remember_seat",
    "remembered_among",
    "remembered_seat",
    "remembered_seats",
    "require_site_host",
    "search_scope",
    "seat_link_for",
    "signed_in",
    "table_for",
    "table_to_show",
    "table_with_code",
    "tester_for",
    "version_for",
    "versions_for",
]
