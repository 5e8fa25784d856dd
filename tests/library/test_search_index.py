"""The index finds what reading everything would, and keeps nothing that has gone."""

import secrets
from zipfile import ZipFile

import pytest
from django.db import connection
from msgspec.structs import replace

from designlab.designs.content import Parameter
from designlab.designs.games import create_game
from designlab.designs.models import Game
from designlab.designs.rules.sections import with_rules
from designlab.designs.team import set_visibility
from designlab.designs.versions.drafts import edit_draft
from designlab.library import trigrams
from designlab.library.backup.schema import migrate_to_this_release
from designlab.library.erasure.erasing import erase_tester
from designlab.library.models import Outline, Passage
from designlab.library.registry import REGISTRY, Search
from designlab.library.search import MOST_OF_A_KIND, Scope, search, words_in
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer
from designlab.server.prepare import prepare_database
from tests.factories import make_draft, make_user, make_version
from tests.library.sites import Site, new_database
from tests.library.test_search import found
from tests.releases.test_releases import FOLDERS

TEXT = "Dragon's 50%_x a\\b ДРАКОН 龍の巣穴 ᲥᲐᲠᲗ Işık 🎲🎲🎲 (ok)"


def hits(query):
    return search(Scope(Game.objects.all(), Game.objects.none(), None), words_in(query))


def answer(game, text, **response):
    return game.responses.create(**response).answers.create(question="fun", text=text)


def rewrite(draft, rules):
    edit_draft(draft, lambda content: with_rules(content, rules))


def test_any_part_of_a_word_is_found_in_any_script_and_case(game):
    make_version(game, "1.0", rules=f"# A\n\n{TEXT}", cards={TEXT: 1})
    answer(game, TEXT)
    for query in (
        *("RAGO", "d", "on", "n's", "0%_", "a\\b", "(OK)", '"s 50"', "rag 50 ok"),
        *("драк", "др", "龍", "巣穴", "の巣穴", "ქართ", "Işık", "🎲🎲🎲"),
    ):
        assert set(hits(query)) == {"section", "card", "answer"}, query
    for query in ("dragons", "d%n", "dr_gon", '"50 dragon"', "龍巣", "rag*", "NOT", "rag zebra"):
        assert hits(query) == {}, query


def test_an_answer_is_found_as_it_is_now(game):
    row = answer(game, "Walrus")
    Answer.objects.update(text="Penguin", pointer_name="Iceberg")
    assert [bool(hits(word)) for word in ("walrus", "penguin", "iceberg")] == [False, True, True]
    row.delete()
    assert hits("penguin") == {}


def test_an_index_has_every_searched_column_of_its_table():
    (declared,) = (each for each in REGISTRY if each.model is Answer)
    assert set(trigrams.INDEXED[Answer._meta.db_table]) == set(declared.searched(*Search))


def test_a_draft_is_found_as_it_is_now_and_its_old_words_are_not_kept(game):
    draft = make_draft(game, rules="# A\n\nWalrus")
    rewrite(draft, "# A\n\nPenguin {{limit}}")
    edit_draft(draft, lambda content: replace(content, parameters=(Parameter("limit", "7"),)))
    assert hits("walrus") == {}
    assert [hit.text for hit in hits("penguin")["section"]] == ["Penguin 7"]
    assert Passage.objects.count() == 1


def test_what_versions_share_is_kept_once_and_until_the_last_of_them_goes(client, game):
    first = make_version(game, "1.0", rules="# A\n\nWalrus")
    draft = make_draft(game, rules="# A\n\nWalrus\n\n# B\n\nPenguin")
    edit_draft(draft, lambda _: with_rules(first.content, "# A\n\nWalrus\n\n# B\n\nPenguin"))
    assert Passage.objects.count() == 2
    assert hits("walrus")["section"][0].row == draft
    set_visibility(game, "public")
    assert (found(client, "walrus"), found(client, "penguin")) == ({"Rules": ["A"]}, {})
    assert "Draft" not in client.get("/search/", {"q": "walrus"}).text
    draft.move_to_bin()
    assert (hits("walrus")["section"][0].row, hits("penguin")) == (first, {})
    draft.delete()
    assert [passage.text for passage in Passage.objects.all()] == ["Walrus"]
    game.delete()
    assert (Passage.objects.count(), Outline.objects.count()) == (0, 0)


def test_many_sections_do_not_crowd_out_an_older_card(game):
    make_version(game, "1.0", cards={"Walrus": 1})
    make_version(game, "2.0", rules="\n".join(f"# Walrus {n}" for n in range(30)), cards={"X": 1})
    assert {kind: len(each) for kind, each in hits("walrus").items()} == {
        "section": MOST_OF_A_KIND + 1,
        "card": 1,
    }


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path, django_db_blocker):
    with django_db_blocker.unblock(), new_database(request.param) as url:
        yield Site(tmp_path, url)


def is_indexed(table):
    with connection.cursor() as cursor:
        names = connection.introspection.get_constraints(cursor, table)
    return f"{table}_trigrams" in {*names, *connection.introspection.table_names()}


@pytest.mark.slow
def test_the_index_outlives_a_remade_table_and_forgets_an_erased_tester(site):
    with site.entered():
        prepare_database()
        owner = make_user("owner")
        game = create_game(owner, "Fog")
        old, new = (Answer._meta.get_field("question").clone() for _ in range(2))
        new.null = True
        for field in (old, new):
            field.set_attributes_from_name("question")
            field.model = Answer
        with connection.schema_editor() as editor:
            editor.alter_field(Answer, old, new)
        answer(game, "Walrus")
        migrate_to_this_release()
        tester = create_playtest(game, None, ["Quilla"]).seats.get().tester
        answer(game, "龍の巣", tester=tester)
        assert all(map(is_indexed, trigrams.INDEXED))
        assert set(hits("walrus")) == set(hits("龍の巣")) == {"answer"}
        erase_tester(tester, owner, mention_keys=[], photo_ids=[])
        assert (set(hits("walrus")), hits("龍の巣")) == ({"answer"}, {})
        assert not any("の巣".encode() in p.read_bytes() for p in site.folder.glob("*.sqlite3*"))


@pytest.mark.slow
@pytest.mark.parametrize("release", FOLDERS, ids=lambda folder: folder.name)
def test_what_an_earlier_release_stored_is_found(site, release):
    if site.url:
        site.run("restore", release / "backup.zip")
    else:
        with ZipFile(release / "data-folder.zip") as archive:
            archive.extractall(site.folder)
    with site.entered():
        prepare_database()
        assert all(map(is_indexed, trigrams.INDEXED))
        assert {"section", "card"} <= set(hits("e"))
        said = Answer.objects.filter(response__binned_at=None, text__contains=" ").latest("pk")
        assert "answer" in hits(said.text)


@pytest.mark.slow
@pytest.mark.parametrize("may_add_extensions", [True, False])
def test_postgresql_needs_no_superuser(tmp_path, django_db_blocker, may_add_extensions):
    role = f"host_{secrets.token_hex(4)}"
    with (
        django_db_blocker.unblock(),
        new_database("postgresql") as url,
        Site(tmp_path, url).entered(),
    ):
        with connection.cursor() as cursor:
            cursor.execute(f"CREATE ROLE {role}; GRANT ALL ON SCHEMA public TO {role}")
            if may_add_extensions:
                cursor.execute(f"ALTER DATABASE {url.rpartition('/')[2]} OWNER TO {role}")
            cursor.execute(f"SET ROLE {role}")
        prepare_database()
        answer(create_game(make_user("owner"), "Fog"), "Walrus")
        assert set(hits("ALRU")) == {"answer"}
        assert is_indexed(Answer._meta.db_table) == may_add_extensions
