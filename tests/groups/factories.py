from designlab.designs.games import create_game
from designlab.groups.groups import create_group
from designlab.groups.members import add_member
from designlab.groups.shelf import shelve
from tests.factories import make_user, make_version


def make_group(organiser=None, title="Game Design 101"):
    """Gives its first organiser's place. The group is `.group`, and the account `.user`."""
    user = organiser or make_user("teacher")
    return create_group(user, title, user.username.title()).everyone.get()


def make_member(group, name, organiser=False, user=None):
    user = user or make_user(name.lower().replace(" ", "-"))
    return add_member(group, user, name, organiser=organiser)


def make_shelved(member, title, rules="# Play\n\nDraw one."):
    """The entry of a new game of this member's, with a version 1.0."""
    game = create_game(member.user, title)
    make_version(game, "1.0", rules=rules)
    return shelve(member, game)
