from django.test import Client

from designlab.accounts.models import User
from designlab.designs.content import Card, CardList, Content, Parameter, new_key
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.drafts import new_draft
from designlab.designs.versions.history import latest_version
from designlab.designs.versions.main_line import make_latest
from designlab.designs.versions.publishing import publish

PASSWORD = "lantern moth 12"


def make_user(name, game=None, role=None):
    user = User.objects.create_user(name, password=PASSWORD)
    if game:
        game.memberships.create(user=user, role=role)
    return user


def client_of(user):
    client = Client()
    client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def make_content(rules="", cards=None, parameters=None, referee="", after=None):
    """`cards` maps names to quantities; `after` is the content whose keys carry over."""
    after = after or Content()
    keys = {card.name: card.key for old in after.card_lists for card in old.cards}
    list_key = after.card_lists[0].key if after.card_lists else new_key()
    rows = tuple(Card(keys.get(name) or new_key(), name, n) for name, n in (cards or {}).items())
    ruled = with_rules(after, rules)
    return Content(
        rules=ruled.rules,
        section_keys=ruled.section_keys,
        card_lists=(CardList(list_key, "Cards", (), rows),) if rows else (),
        parameters=tuple(Parameter(name, value) for name, value in (parameters or {}).items()),
        referee=referee,
    )


def make_draft(game, parent=None, content=None, **parts):
    """After `parent`, or after the latest version."""
    parent = parent or latest_version(game)
    content = content or make_content(after=parent and parent.content, **parts)
    return new_draft(game, parent, content)


def make_version(game, label, change_note="", **options):
    """With no `parent`, it follows the latest version and takes its place, even if it is empty."""
    version = publish(make_draft(game, **options), label, change_note)
    if not options.get("parent") and not version.is_main:
        make_latest(version)
    return version
