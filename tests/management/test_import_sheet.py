import shutil

import pytest
from django.core.management import CommandError, call_command

from designlab.designs.cards.editing import CellEdit, edit_cells
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import newest_draft
from games.sheet.starters.folders import EXAMPLES
from tests.designs.referee.sheets import card_named, example_content
from tests.games.sheet.examples import NAMES

SHEET = 'players 2\ncounter pot\ntake turns\n  say "Café"\n  add hand_size to pot\n'


@pytest.fixture
def path(tmp_path):
    (tmp_path / "rules.txt").write_text(SHEET, "utf-8")
    return tmp_path / "rules.txt"


@pytest.fixture
def race(tmp_path):
    return shutil.copytree(EXAMPLES / "race", tmp_path / "race")


def stored():
    return list(Version.objects.values_list("pk", "label", "edited_at", "stored_content__document"))


def refusal(*arguments):
    before = stored(), Game.objects.count()
    with pytest.raises(CommandError) as raised:
        call_command("import_sheet", *map(str, arguments))
    assert (stored(), Game.objects.count()) == before
    assert "\n" not in str(raised.value)
    return str(raised.value)


def test_a_sheet_goes_into_the_draft_and_leaves_the_rest(version, path, run_json):
    answer = run_json("import_sheet", path, "--game", version.game.slug)
    assert (answer["sheet"], answer["lines"]) == (SHEET, 5)
    content = newest_draft(version.game).content
    assert (content.sheet, content.rules) == (SHEET, version.content.rules)


@pytest.mark.parametrize("more", [[], ["--publish", "2.0"]])
def test_a_repeat_changes_nothing(version, path, run_json, more):
    run_json("import_sheet", path, "--game", version.game.slug, *more)
    before = stored()
    run_json("import_sheet", path, "--game", version.game.slug, *more)
    run_json("import_sheet", path, "--game", version.game.slug)
    assert stored() == before
    assert version.game.versions.get(parent=version).is_draft == (not more)


def test_another_sheet_cannot_take_a_used_label(version, path):
    assert "already has a version 1.0" in refusal(
        path, "--game", version.game.slug, "--publish", "1.0"
    )


@pytest.mark.parametrize("game", [[], ["--game", "New"]])
def test_a_dry_run_stores_nothing(race, run_json, game):
    assert run_json("import_sheet", race / "sheet.txt" if not game else race, "--dry-run", *game)
    assert not Game.objects.exists()


def test_a_game_must_be_named(path, db):
    assert "--game" in refusal(path)


def test_a_mistake_is_refused_with_its_line(version, path):
    path.write_text(SHEET.replace("take turns", "take trns"), "utf-8")
    assert refusal(path, "--game", version.game.slug).startswith("Line 3: ")


def test_a_mistake_in_a_cell_names_its_card(race, db):
    events = race / "Events.csv"
    events.write_text(events.read_text("utf-8").replace("add 2 to coins", "add 2 to cons"), "utf-8")
    assert "Effect of “Lost purse” in Events, line 1" in refusal(race, "--game", "New")


def test_a_missing_parameter_or_list_says_how_to_add_it(version, path, race):
    path.write_text(SHEET.replace("hand_size", "stake"), "utf-8")
    said = refusal(path, "--game", version.game.slug)
    assert all(part in said for part in ("Line 5", "“stake”", "hand_size", "parameters.toml"))
    assert f"import {race}/" in refusal(race / "sheet.txt", "--game", "New")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_windows_saves_it(version, path, run_json, encoding):
    curly = SHEET.replace('"Café"', "“Café”")
    path.write_bytes(curly.replace("\n", "\r\n").encode(encoding))
    assert run_json("import_sheet", path, "--game", version.game.slug)["sheet"] == curly


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "empty"), (b"{\\rtf1 players 2}", "plain text"), (b"#" * 200_001, "200,000")],
    ids=["empty", "rich text", "too long"],
)
def test_what_is_no_sheet_is_refused(path, db, data, cause):
    path.write_bytes(data)
    assert cause in refusal(path, "--game", "New")


@pytest.mark.parametrize("text", ["fare = ", "fare = [1, 2]", '"fare?" = 2'])
def test_bad_parameters_name_their_file(race, db, text):
    (race / "parameters.toml").write_text(text, "utf-8")
    assert refusal(race, "--game", "New").startswith("parameters.toml: ")


def plain(content):
    rows = {
        one.name: [(card.name, card.quantity, card.cells) for card in one.cards]
        for one in content.card_lists
    }
    return content.sheet, content.parameters, rows


@pytest.mark.parametrize(
    "name", [n if n == "race" else pytest.param(n, marks=pytest.mark.slow) for n in NAMES]
)
def test_an_examples_folder_arrives_whole(name, run_json):
    run_json("import_sheet", EXAMPLES / name, "--game", "New")
    assert plain(newest_draft(Game.objects.get()).content) == plain(example_content(name))


def test_a_folder_imported_again_keeps_edits_made_here_and_the_order_of_its_rows(race, run_json):
    run_json("import_sheet", race, "--game", "New", "--publish", "1")
    header, *rows = (race / "Board.csv").read_text("utf-8").splitlines(keepends=True)
    rows[1], rows[2] = rows[2], rows[1]
    (race / "Board.csv").write_text("".join([header, *rows]), "utf-8")
    run_json("import_sheet", race, "--game", "New")
    [board] = run_json("diff_versions", "New", "1", "draft")["cards"]["lists"]
    assert (board["name"], board["reordered"]) == ("Board", True)
    draft = newest_draft(Game.objects.get())
    edit = CellEdit(card_named(draft.content, "Storm").key, "Quantity", "1", "5")
    edit_cells(draft, draft.content.card_lists[1].key, [edit])
    run_json("import_sheet", race, "--game", "New")
    assert card_named(newest_draft(draft.game).content, "Storm").quantity == 5
