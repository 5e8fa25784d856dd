import io
import json

import pytest
from django.core.management import CommandError, call_command

from designlab.designs.cards.importing.bases import mark_of, remember_download
from designlab.designs.lookup import named_game, named_version
from designlab.designs.models import Game
from designlab.designs.versions.drafts import working_draft
from tests.designs.cards.steps import keys, rows, type_in
from tests.formats.workbooks import xlsx


@pytest.fixture
def run(run_json, tmp_path):
    def import_cards(content, *options, name="deck.csv"):
        file = tmp_path / name
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return run_json("import_cards", file, *options)

    return import_cards


@pytest.mark.parametrize("options", [(), ("--game", "New", "--publish", "1.0")])
def test_a_dry_run_reports_and_stores_nothing(run, options):
    assert run("Name,Qty,Text\nFog,,Hide.", "--dry-run", *options) == {
        "cards": [{"name": "Fog", "quantity": 1, "cells": {"Text": "Hide."}, "list": "Cards"}],
        "notices": ["Fog has no quantity; 1 was assumed."],
    }
    assert not Game.objects.exists()


def test_an_unknown_game_is_created_and_published(run):
    run("Name,Qty\nFog,3", "--game", "New", "--publish", "3.10")
    assert rows(named_version(named_game("New"), "3.10")) == ["Fog,3"]


def test_a_refused_label_leaves_nothing_behind(run):
    with pytest.raises(CommandError):
        run("Name\nFog", "--game", "New", "--publish", "a/b")
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("content", "option", "answer"),
    [
        ("Name,109\nFog,3", "--quantity-column", "2"),
        ("Name,Qty\nFog,lots", "--unclear-quantity", "3"),
        ("Text,Qty\nFog,3", "--name-column", "Text"),
        (xlsx(A=[["x", "y"], ["z", 1]], B=[[3, "Fog"], [0, "Sun"]]), "--sheet", "B"),
    ],
    ids=["quantity", "unclear", "name", "sheet"],
)
def test_a_question_names_the_option_that_answers_it(run, content, option, answer):
    with pytest.raises(CommandError, match=option):
        run(content, "--dry-run")
    card = run(content, "--dry-run", option, answer)["cards"][0]
    assert (card["name"], card["quantity"]) == ("Fog", 3)


def test_a_conflict_needs_an_answer(run, game):
    run("Name,Qty\nFog,3", "--game", game.slug)
    type_in(working_draft(game), "Fog", "Quantity", "5")
    with pytest.raises(CommandError, match=r"Quantity of Fog .* --on-conflict"):
        run("Name,Qty\nFog,4", "--game", game.slug)
    report = run("Name,Qty\nFog,4", "--game", game.slug, "--on-conflict", "here")
    assert report["notices"] == ["To copy back to the spreadsheet for Fog: Set Quantity to “5”."]


def test_the_only_list_is_updated_unless_another_is_named(run, version):
    with pytest.raises(CommandError, match=r"2 of the 2 cards .* --missing keep"):
        run("Name,Qty\nCube,20", "--game", version.game.slug)
    report = run("Name,Qty\nCube,20", "--game", version.game.slug, "--replace")
    assert "2 of the 2 cards in “Cards” are not in the file" in report["notices"][0]
    run("Name,Qty\nDie,2", "--game", version.game.slug, "--list", "Dice")
    lists = working_draft(version.game).content.card_lists
    assert [(one.name, one.copies) for one in lists] == [("Cards", 20), ("Dice", 2)]


@pytest.mark.parametrize(("options", "same"), [((), True), (("--no-renames",), False)])
def test_renames_are_taken_unless_turned_off(run, version, options, same):
    run("Name,Qty\nLanterns,3\nMoth,2", "--game", version.game.slug, "--replace", *options)
    assert (keys(working_draft(version.game))["Lanterns"] == keys(version)["Lantern"]) == same


def test_a_few_rows_remove_the_rest_only_when_told_to(run, game):
    run("Name,Qty\nFog,3\nSun,2\nRain,1", "--game", game.slug)
    with pytest.raises(CommandError, match="--missing keep"):
        run("Name,Qty\nFog,4", "--game", game.slug, name="fix.csv")
    run("Name,Qty\nFog,4\nHail,1", "--game", game.slug, "--missing", "keep")
    assert rows(working_draft(game)) == ["Fog,4", "Sun,2", "Rain,1", "Hail,1"]
    run("Name,Qty\nFog,4\nHail,1", "--game", game.slug, "--missing", "remove")
    assert rows(working_draft(game)) == ["Fog,4", "Hail,1"]


def test_a_doubt_about_the_base_names_the_files_to_choose_from(run, game):
    file = "Name,Quantity\nFog,1"
    run(file, "--game", game.slug)
    draft = working_draft(game)
    type_in(draft, "Fog", "Quantity", "5")
    remember_download(draft, draft.content.card_lists)
    mark = mark_of(draft, draft.content.card_lists)
    with pytest.raises(CommandError, match=rf"(?s)--on-conflict.*--replace.*--based-on {mark}"):
        run(file, "--game", game.slug)
    with pytest.raises(CommandError, match="no download or earlier import called dl-0"):
        run(file, "--game", game.slug, "--based-on", "dl-0")
    run(file, "--game", game.slug, "--based-on", mark)
    assert rows(draft) == ["Fog,1"]


DECK = "Name,Qty,Cost\nFog,3,1\nSun,2,2\nRain,1,3\n"


@pytest.mark.parametrize(
    "files",
    [
        (DECK, DECK.replace("3,1", "3,5") + "Hail,1,9", DECK),
        (DECK, DECK.replace("Qty", "Count").replace("3,1", "3,5")),
        ("Name,Cost\nFog,1\nSun,2\nRain,3", DECK.replace("Qty", "Quantity")),
        (DECK, "Name,Qty,Cost\nFog,3,2\nImp,4,9\nElf,2,7"),
    ],
    ids=["put back", "header renamed", "quantities added", "most cards replaced"],
)
def test_a_changed_copy_of_the_last_file_needs_no_option(run, game, files):
    for number, text in enumerate(files):
        run(text, "--game", game.slug, name=f"deck-{number}.csv")
    assert rows(working_draft(game)) == files[-1].splitlines()[1:]


def test_the_same_file_may_drop_most_cards_and_edits_made_here_stay(run, game):
    run(DECK, "--game", game.slug)
    type_in(working_draft(game), "Fog", "Cost", "8")
    report = run("Card,Count,Cost\nFog,4,1", "--game", game.slug)
    assert rows(working_draft(game)) == ["Fog,4,8"]
    assert "2 of the 3 cards" in report["notices"][0]


def test_a_file_that_fits_an_earlier_import_too_names_it(run, game):
    run(DECK, "--game", game.slug)
    run(DECK.replace("3,1", "3,5"), "--game", game.slug, name="ann.csv")
    copy = DECK.replace("2,2", "2,9")
    [notice] = run(copy, "--game", game.slug, "--dry-run", name="bo.csv")["notices"]
    run(copy, "--game", game.slug, "--based-on", notice.split()[-1].rstrip("."), name="bo.csv")
    assert rows(working_draft(game)) == ["Fog,3,5", "Sun,2,9", "Rain,1,3"]


def test_the_options_of_a_mapping_are_remembered_unless_told_to_guess(run, game):
    file = "x,,\nName,Fog,Sun\nPips,3,2\nOld,a,b"
    how = ("--orientation", "sideways", "--range", "2:4", "--role", "Pips=quantity")
    run(file, "--game", game.slug, *how, "--role", "Old=skip")
    report = run(file.replace("3", "4"), "--game", game.slug)
    assert rows(working_draft(game)) == ["Fog,4", "Sun,2"]
    assert "used again" in report["notices"][0]
    guessed = run(file, "--game", game.slug, "--guess", "--dry-run", "--list", "New")
    assert [card["name"] for card in guessed["cards"]] == ["Pips", "Old"]


def test_a_dry_run_shows_its_reading_before_it_asks(tmp_path):
    (file := tmp_path / "deck.csv").write_text("Name,Qty,Cost\nFog,3,1\n\nDay,Price,Sold\n1,2,3")
    with pytest.raises(CommandError, match="Answer with --other-tables skip"):
        call_command("import_cards", file, "--dry-run", "--json", stdout=(out := io.StringIO()))
    report = json.loads(out.getvalue())
    assert [card["name"] for card in report["cards"]] == ["Fog"]
    assert report["questions"][0]["answers"][1]["options"] == "--other-tables read"
