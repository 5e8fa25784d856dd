"""One link-shared game with something of every kind in it, and every kind of visitor."""

from importlib import import_module
from pathlib import Path

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from designlab.designs.games import create_game
from designlab.designs.team import set_visibility
from designlab.groups.shelf import shelve
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.recording import create_playtest
from tests.factories import client_of, make_draft, make_user, make_version
from tests.groups.factories import make_group, make_member

TOPICS = [
    import_module(f"tests.web.access.{path.stem}")
    for path in sorted(Path(__file__).parent.glob("routes_*.py"))
]
ROUTES = {name: route for topic in TOPICS for name, route in topic.ROUTES.items()}

# In every draft, note, tester's name and answer: no page may show it outside the team.
PRIVATE = "Teamonly"


class World:
    """Each topic's `furnish(world)` adds its own things, and gives their values by name."""

    def __init__(self):
        self.owner = make_user("owner")
        self.owner.is_staff = True
        self.owner.save()
        self.game = game = create_game(self.owner, "Walked", next_step=PRIVATE, goals=PRIVATE)
        self.first = make_version(game, "1.0", rules="# Play\n\nDraw one.", cards={"Moth": 1})
        self.version = make_version(game, "2.0", rules="# Play\n\nDraw two.", cards={"Moth": 2})
        self.draft = make_draft(game, rules=f"# Play\n\n{PRIVATE}", cards={"Moth": 2, PRIVATE: 1})
        self.playtest = create_playtest(game, self.version, [PRIVATE, ""], notes=PRIVATE)
        self.link = feedback_link(self.playtest)
        set_visibility(game, "link")
        self._add_group()
        self.visitors = {
            **{name: client_of(member.user) for name, member in self.members.items()},
            **{
                name: Client() for name in ("anonymous", "feedback link", "seat link", "share link")
            },
            "stranger": client_of(make_user("stranger")),
            "viewer": client_of(make_user("viewer", game, "viewer")),
            "editor": client_of(make_user("editor", game, "editor")),
            "owner": client_of(self.owner),
        }
        self.visitors["share link"].get(reverse("shared_game", args=[game.share_token]))
        self.values = {
            "slug": game.slug,
            "ref": self.version.ref,
            "draft_ref": self.draft.ref,
            "playtest_id": self.playtest.pk,
            "group_id": self.group.pk,
            "entry_id": self.entry.pk,
            "token": self.link.token,
        }
        for topic in TOPICS:
            if hasattr(topic, "furnish"):
                self.values |= topic.furnish(self)

    def _add_group(self):
        founder = make_group(self.owner)
        self.group, self.entry = founder.group, shelve(founder, self.game)
        self.members = {
            "owner": founder,
            "organiser": make_member(self.group, "Organiser", organiser=True),
            "member": make_member(self.group, "Member"),
            "former member": make_member(self.group, "Former member"),
        }
        self.members["former member"].left_at = timezone.now()
        self.members["former member"].save()
