from types import SimpleNamespace

import pytest
from django.urls import reverse

from tests.factories import client_of
from tests.groups.factories import make_group, make_member, make_shelved


@pytest.fixture
def club(db):
    """A teacher, a designer whose game is shelved, and a classmate. Each has a `client`."""
    teacher = make_group()
    ada, ben = (make_member(teacher.group, name) for name in ("Ada", "Ben"))
    entry = make_shelved(ada, "Lantern Moths")
    for member in (teacher, ada, ben):
        member.client = client_of(member.user)

    def address(name, *more):
        return reverse(name, args=[teacher.group_id, *more])

    return SimpleNamespace(
        **{"group": teacher.group, "entry": entry, "game": entry.game, "address": address},
        **{"teacher": teacher, "ada": ada, "ben": ben},
    )
