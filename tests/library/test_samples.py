import shutil
from importlib.metadata import EntryPoint

import pytest
from django.urls import reverse

from designlab.designs.diff import diff_content
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import plugin_of, referee_problems
from designlab.designs.rules.placeholders import unknown_names
from designlab.designs.versions.history import versions_of
from designlab.library import samples
from designlab.library.copying import own_copy
from designlab.library.samples import load_samples
from tests.factories import make_user


@pytest.fixture
def notebook(tmp_path, monkeypatch, db):
    """Red Handed's files, as the only sample and free to change."""
    folder = tmp_path / "notebook"
    shutil.copytree(samples.notebook_folders()["games/samples/red_handed/notebook"], folder)
    monkeypatch.setattr(samples, "notebook_folders", lambda: {"plug_in/notebook": folder})
    return folder


@pytest.fixture
def sample(notebook):
    return load_samples().loaded[0]


def test_every_notebook_loads_once_with_red_handed_first(run_json, django_assert_num_queries):
    assert run_json("load_samples")["loaded"][:2] == ["red-handed", "the-hunt"]
    for game in Game.objects.all():
        assert game.is_sample
        assert game.credit
        assert not [p for v in game.versions.all() for p in referee_problems(v.content)]
        assert not [v for v in game.versions.all() if unknown_names(v.content)]
    with django_assert_num_queries(1):
        again = load_samples()
    assert again == ([], len(samples.notebook_folders()), [])


def test_red_handeds_versions_share_their_sections_and_cards(sample):
    first, second, third = (version.content for version in versions_of(sample))
    assert [content.card_lists[0].copies for content in (first, second, third)] == [16, 16, 16]
    assert set(first.section_keys) < set(second.section_keys) == set(third.section_keys)
    changed = [change.name for change in diff_content(second, third).parameters]
    assert changed == ["prowl", "mode"]


def test_a_changed_notebook_refreshes_its_sample_and_leaves_copies_alone(sample, notebook, owner):
    copy = own_copy(sample, owner)
    keys = versions_of(sample)[0].content.section_keys
    rules = notebook / "1.0/rules.md"
    rules.write_bytes(rules.read_bytes() + b"\nHave fun.\n")

    [fresh] = load_samples().loaded

    assert (fresh.pk, fresh.slug) == (sample.pk, "red-handed")
    assert "Have fun." in versions_of(fresh)[0].content.rules
    assert versions_of(fresh)[0].content.section_keys == keys
    assert own_copy(fresh, owner) == copy
    assert "Have fun." not in versions_of(copy)[0].content.rules


def test_a_broken_notebook_is_reported_and_its_sample_stays(sample, notebook):
    (notebook / "2.0/cards.csv").unlink()
    [failure] = load_samples().failures
    assert "plug_in/notebook" in failure
    assert "2.0/cards.csv" in failure
    assert Game.objects.get().versions.count() == 3


def test_copying_takes_one_tap_and_a_second_tap_reuses_the_copy(sample, owner, as_owner):
    address = reverse("copy_sample", args=[sample.slug])
    assert address in as_owner.get(sample.get_absolute_url()).text
    assert as_owner.post(address).url == as_owner.post(address).url

    copy = sample.copies.get()
    assert not copy.is_sample
    assert copy.memberships.get().user == owner
    assert [v.content for v in versions_of(copy)] == [v.content for v in versions_of(sample)]
    assert copy.problems.count() == sample.problems.count() > 0
    assert own_copy(sample, make_user("other")) != copy
    copy.move_to_bin()
    assert own_copy(sample, owner) != copy


def test_a_visitor_who_copies_is_asked_to_sign_in(sample, client):
    answer = client.post(reverse("copy_sample", args=[sample.slug]))
    assert answer.url.startswith(reverse("sign_in"))
    assert not sample.copies.exists()


def test_bots_finish_a_game_of_every_sample_version_that_has_a_referee(run_json):
    load_samples()
    versions = [v for v in Version.objects.filter(is_draft=False) if v.content.referee]
    assert len(versions) >= 7
    for version in versions:
        players = plugin_of(version.content).players[0]
        options = ("--players", players, "--games", 1, "--seed", 1, "--workers", 1)
        report = run_json("simulate", version.game.slug, version.label, *options)
        assert sum(report["endings"].values()) == 1


def test_a_plug_in_brings_its_own_notebook(db, tmp_path, monkeypatch):
    (tmp_path / "moth_game/notebook").mkdir(parents=True)
    (tmp_path / "moth_game/__init__.py").touch()
    (tmp_path / "moth_game/notebook/game.toml").write_text('format = 1\ntitle = "Moths"')
    monkeypatch.syspath_prepend(tmp_path)
    points = [EntryPoint(name, f"{name}.referee:PLUGIN", "") for name in ("moth_game", "gone")]
    monkeypatch.setattr(samples, "entry_points", lambda group: points)
    assert "moths" in [game.slug for game in load_samples().loaded]
