from pathlib import Path

import pytest
from msgspec.structs import replace

from designlab.designs.referee.sheet_editing import checked_sheet
from designlab.errors import Refusal
from designlab.library.copying import own_copy
from designlab.library.format import read_game, write_game
from tests.designs.referee.sheets import example_content
from tests.factories import make_version

FIRST_FORMAT = (Path(__file__).parent / "first_format_sheet.toml").read_bytes()


def folder(name, data):
    versions = f"""
        [[versions]]
        label = "1"
        sheet = "{name}"
        lists = [{{ name = "Shore", file = "shore.csv" }}]
        parameters = [{{ name = "target", value = 9 }}, {{ name = "consolation", value = 1 }}]
        [[versions]]
        label = "2"
        parent = "1"
        sheet = "same as parent"
    """
    return {
        "game.toml": b'format = 1\ntitle = "Pools"',
        "versions.toml": versions.encode(),
        "shore.csv": b"Name,Quantity,Shells,Waves\nMussel,7,2,0\nWave,2,0,1\n",
        name: data,
    }


def test_a_sheet_with_its_mistakes_and_its_cells_is_exported_and_copied(game, owner):
    race = example_content("race")
    content = replace(race, sheet=f"{race.sheet}  # Unfinished\nset ? to\n")
    make_version(game, "1.0", content=content)
    game.is_sample = True
    files = write_game(game)
    assert files["versions/01-1.0/sheet.txt"] == content.sheet.encode()
    for other in (read_game(files, owner), own_copy(game, owner)):
        assert other.versions.get(label="1.0").content == content


def test_format_1_reads_a_text_as_windows_saves_it(owner):
    game = read_game(folder("sheet.txt", b"\xef\xbb\xbfplayers 2\r\nrepeat\r\n  go again"), owner)
    assert game.versions.get(label="2").content.sheet == "players 2\nrepeat\n  go again\n"


def test_a_sheet_in_toml_is_converted(owner):
    content = read_game(folder("sheet.toml", FIRST_FORMAT), owner).versions.get(label="1").content
    checked = checked_sheet(content)
    assert not checked.mistakes
    assert "uses_of_turn_a_rock" in checked.measures


@pytest.mark.parametrize(
    ("name", "data"),
    [("sheet.toml", b"counters = 3"), ("sheet.toml", b"players 2"), ("sheet.txt", b"\xff\xfe")],
)
def test_a_file_that_cannot_be_read_is_named(owner, name, data):
    with pytest.raises(Refusal, match=f"^{name}"):
        read_game(folder(name, data), owner)
