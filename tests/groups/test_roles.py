import pytest

from designlab import limits
from designlab.designs.games import create_game
from designlab.designs.versions.publishing import why_not_reopen
from designlab.errors import Refusal
from designlab.groups import groups, roles
from designlab.groups.members import members_of
from designlab.groups.reference_games import add_reference_game
from designlab.groups.shelf import shelf_of, shelve, take_off
from tests.factories import make_user, make_version
from tests.groups.factories import make_group, make_member, make_shelved


@pytest.fixture
def teacher(db):
    return make_group()


def test_a_group_is_never_left_without_an_organiser(teacher):
    helper = make_member(teacher.group, "Helper", organiser=True)
    roles.set_organiser(helper, False)
    for step_down in (roles.leave_group, lambda member: roles.set_organiser(member, False)):
        with pytest.raises(Refusal, match="needs an organiser"):
            step_down(teacher)
    roles.set_organiser(helper, True)
    roles.leave_group(teacher)
    assert list(members_of(teacher.group)) == [helper]


def test_someone_who_comes_back_has_their_place_but_not_their_role_or_shelf(teacher):
    group, ada = teacher.group, make_member(teacher.group, "Ada", organiser=True)
    entry = make_shelved(ada, "Moths")
    roles.leave_group(ada, is_removed=True)
    with pytest.raises(Refusal, match="were removed"):
        groups.join_group(group, group.join_token, ada.user, "Ada")
    roles.let_back_in(ada)
    again = groups.join_group(group, group.join_token, ada.user, "Ada L")
    assert (again.pk, again.is_organiser, list(shelf_of(group))) == (ada.pk, False, [])
    assert shelve(again, entry.game) == entry


def test_two_members_cannot_share_a_name_and_a_group_has_a_limit(teacher, monkeypatch):
    make_member(teacher.group, "Zoë")
    with pytest.raises(Refusal, match="called ZOË already"):
        make_member(teacher.group, " ZOË ", user=make_user("other"))
    monkeypatch.setattr(limits, "GROUP_MEMBERS", 2)
    with pytest.raises(Refusal, match="is full"):
        make_member(teacher.group, "Third")


def test_only_an_owner_shelves_a_game_and_it_stays_while_any_owner_is_in(teacher):
    ada, ben = make_member(teacher.group, "Ada"), make_member(teacher.group, "Ben")
    game = create_game(ada.user, "Moths")
    place = game.memberships.create(user=ben.user, role="editor")
    with pytest.raises(Refusal, match="Only an owner"):
        shelve(ben, game)
    entry = shelve(ada, game)
    place.role = "owner"
    place.save()
    roles.leave_group(ada)
    assert list(shelf_of(teacher.group)) == [entry]


def test_a_version_that_the_group_could_read_is_not_reopened(teacher):
    entry = make_shelved(teacher, "Moths")
    first, second = entry.game.versions.get(), make_version(entry.game, "2.0", rules="Two")
    take_off(entry)
    private = make_version(entry.game, "3.0", rules="Three")
    assert (first.seal, second.seal, why_not_reopen(private)) == ("shared", "shared", "")


def test_a_reference_game_belongs_to_whoever_the_organisers_are(teacher):
    entry = add_reference_game(teacher, "Wingspan")
    assert add_reference_game(teacher, " wingspan") == entry
    helper = make_member(teacher.group, "Helper")
    roles.set_organiser(helper, True)
    roles.leave_group(teacher)
    assert list(entry.game.memberships.values_list("user", "role")) == [(helper.user_id, "owner")]
    assert list(shelf_of(teacher.group)) == [entry]
    with pytest.raises(Refusal):
        shelve(make_group(helper.user, "Another"), entry.game)
