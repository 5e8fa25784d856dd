from types import SimpleNamespace

import pytest

from tests.groups.factories import make_group, make_member, make_shelved


@pytest.fixture
def club(db):
    """A teacher, and three members with a game each. A member's game is their `entry`."""
    teacher = make_group()
    ann, bo, cy = members = [
        make_member(teacher.group, name) for name in ("Annika", "Bodil", "Cyrus")
    ]
    for member, title in zip(members, ("Moths", "Oases", "Strays"), strict=True):
        member.entry = make_shelved(member, title)
    return SimpleNamespace(group=teacher.group, teacher=teacher, ann=ann, bo=bo, cy=cy)
