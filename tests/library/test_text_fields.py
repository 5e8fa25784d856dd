"""When one of these fails, see designlab/library/registry."""

import json

import pytest
from django.apps import apps
from django.db import models

from designlab.designs.models import VersionContent
from designlab.designs.team import set_visibility
from designlab.formats.plays import read_plays
from designlab.library.erasure import erase_tester, traces_of
from designlab.library.registry import REGISTRY, Erase, Search
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer
from designlab.playtests.testers.register import tester_named as named
from tests.factories import client_of, make_user, make_version
from tests.library.erasure.test_erasing import rows_holding
from tests.library.full_game import fill_game
from tests.library.test_search import found

TEXT = models.CharField | models.TextField | models.JSONField


@pytest.fixture
def full(game, version, owner):
    """A row for every field that is searched or erased. Add one here if a test finds none."""
    fill_game(game, version, owner)
    feedback_link(game.playtests.first())
    owner.questionnaires.create(title="My form")
    game.responses.first().answers.create(question="A column's heading")
    import_plays(game, read_plays(b"Date,Players\n2025-03-01,Ada/Bo").plays)
    game.uploads.create(data=b"")
    game.versions.get(is_draft=True).card_uploads.create(data=b"")
    return game


def plant(declared, name, value, where):
    rows = declared.model._base_manager
    row = rows.filter(where).order_by("pk").first()
    assert row, f"The fixture has no row for {declared.model._meta.label}.{name}"
    rows.filter(pk=row.pk).update(**{name: value})


def test_every_text_field_of_every_model_is_declared_once():
    ours = [model for model in apps.get_models() if model.__module__.startswith("designlab.")]
    fields = [
        f"{m._meta.label}.{f.name}" for m in ours for f in m._meta.fields if isinstance(f, TEXT)
    ]
    declared = [
        f"{t.model._meta.label}.{name}"
        for t in REGISTRY
        for names in t.uses
        for name in names.split()
    ]
    assert sorted(set(fields) - set(declared)) == []
    assert sorted(declared) == sorted(fields)


def test_what_is_not_searched_or_not_erased_says_why():
    halves = [half for declared in REGISTRY for use in declared.uses.values() for half in use[:2]]
    assert [half for half in halves if isinstance(half, str) and not half.endswith(".")] == []


def test_a_name_goes_from_every_field_that_is_declared_erased(full, owner):
    create_playtest(full, None, ["Quilla"])
    tester = named(full, "Quilla")
    tester.aliases = "Quilla B"
    tester.save()
    # The log is not here: `test_erasing` types into it with real moves.
    apart = [f"{t.model._meta.label}.{name}" for t in REGISTRY for name in t.erased(Erase.APART)]
    assert apart == ["playtests.Tester.name", "playtests.Tester.aliases", "tables.Entry.document"]
    for declared in REGISTRY:
        for name in declared.erased(Erase.NAME, Erase.NAME_IN_JSON, Erase.ROWS):
            use, value = declared.fields[name], f"Quilla {name}"
            if isinstance(declared.model._meta.get_field(name), models.JSONField):
                value = {"ending": value}
            elif use.erase is Erase.NAME_IN_JSON:
                value = json.dumps([{"options": [f"Ask\n{value}"]}])
            is_definition = (declared.model, name) == (Answer, "definition")
            plant(
                declared,
                name,
                value,
                ~models.Q(definition="") if is_definition else use.erase_where,
            )
    keys = [mention.key for mention in traces_of(tester, owner).mentions if mention.is_sure]
    erase_tester(tester, owner, mention_keys=keys, photo_ids=[])
    assert rows_holding("Quilla") == []


def test_a_word_is_found_in_every_field_declared_searched_by_those_who_may_see_it(full, client):
    make_version(full, "9", rules="# Zebras\n\nzq0READERS")
    words = {"zq0READERS": "designs.VersionContent.document"}
    for declared in (each for each in REGISTRY if each.model is not VersionContent):
        for name in declared.searched(*Search):
            word = value = f"zq{len(words)}{declared.fields[name].search.name}"
            if choices := declared.model._meta.get_field(name).choices:
                value, word = choices[-1][0], f'"{choices[-1][1]}"'
            plant(declared, name, value, declared.found_where)
            words[word] = f"{declared.model._meta.label}.{name}"
    viewer = client_of(make_user("viewer", full, "viewer"))
    assert [field for word, field in words.items() if not found(viewer, word)] == []
    assert found(client, "zq") == {}
    set_visibility(full, "public")
    assert [f for word, f in words.items() if "READERS" in word and not found(client, word)] == []
    assert found(client, "zq TEAM") == {}
    assert "TEAM" not in client.get("/search/", {"q": "zq"}).text
