import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designlab import limits
from designlab.designs.models import Game
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.library.format import read_game, read_zip, write_zip
from tests.pictures import phone_photo

BY_HAND = {
    "game.toml": 'format = 1\ntitle = "Moths"\n',
    "versions.toml": """
[[versions]]
label = "1.0"
rules = "one.md"
lists = [{ name = "Deck", file = "one.csv" }]
parameters = [{ name = "target", value = 10 }]

[[versions]]
label = "2.0"
parent = "1.0"
rules = "two.md"
lists = [{ name = "Deck", file = "two.csv" }]
parameters = "same as parent"
""",
    "one.md": "# Play\n\nDraw one.\n",
    "two.md": "# Set-up\n\nShuffle.\n\n# Play\n\nDraw two.\n",
    "one.csv": "Name,Quantity,Text\nMoth,2,Flies\n",
    "two.csv": "Name,Quantity,Text\nLamp\nMoth,3,Flies\n",
    "playtests.toml": """
testers = [{ name = "Ada" }]

[[playtests]]
id = "first"
version = "1.0"
date = 2024-03-31
seats = [{ number = 1, tester = "Ada", score = 4 }]
""",
    "feedback.toml": """
[[responses]]
id = "ada"
playtest = "first"
seat = "first/1"
answers = [{ question = "worst", text = "Slow" }]
""",
    "journal.toml": """
[[problems]]
title = "Slow"
status = "open"
card = "Moth"
evidence = [{ answer = "ada/worst" }]
attempts = [{ version = "2.0" }]
""",
}


def by_hand(path="game.toml", old="", new=""):
    assert old in BY_HAND[path]
    texts = BY_HAND | {path: BY_HAND[path].replace(old, new, 1)}
    return {name: text.encode() for name, text in texts.items()}


def test_hand_written_files_need_no_keys_or_uuids(owner):
    game = read_game(by_hand(), owner)
    first, second = versions_of(game)
    lamp, moth = second.content.card_lists[0].cards
    assert second.content.section_keys[1:] == first.content.section_keys
    assert moth.key == first.content.card_lists[0].cards[0].key == game.problems.get().card_key
    assert (lamp.quantity, lamp.cells) == (1, {"Text": ""})
    assert second.content.parameters[0].value == "10"
    response = game.problems.get().evidence.get().answer.response
    assert (response.version, response.seat.tester.name, first.seal) == (first, "Ada", "played")


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        ("game.toml", "1", "3", "Update Designlab"),
        ("game.toml", 'title = "Moths"', "", "“title” is missing"),
        ("game.toml", "Moths", 'Mo"ths', "line 2"),
        ("versions.toml", '"2.0"', "2.0", "“label” must be text in quotes"),
        ("versions.toml", '"2.0"', '"1.0"', "no. 2: This game already has a version 1.0"),
        ("versions.toml", "parent =", "parnet =", "has no parent"),
        ("versions.toml", '"two.md"', '"../two.md"', "which is not there"),
        ("two.csv", "3", "-3", "quantity on line 3"),
        ("two.csv", "Flies", "Flies, fast", "line 3 has too many cells"),
        ("playtests.toml", "date", "dat", "Did you mean “date”"),
        ("playtests.toml", '"1.0"', '"9"', "no such version"),
        ("playtests.toml", "4 }", "4 }, { number = 1 }", "seats no. 2: it repeats"),
        ("playtests.toml", "4 }", "nan }", "ordinary number"),
        ("journal.toml", '"open"', '"shut"', "must be one of open"),
        ("journal.toml", '"Moth"', '"Bat"', "no version has a card called “Bat”"),
        ("journal.toml", 'answer = "ada/worst"', "", "evidence no. 1"),
    ],
)
def test_a_fault_names_its_file_and_cause_and_saves_nothing(owner, path, old, new, cause):
    with pytest.raises(Refusal) as refusal:
        read_game(by_hand(path, old, new), owner)
    assert str(refusal.value).startswith(path)
    assert cause in str(refusal.value)
    assert not Game.objects.exists()


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_value_in_any_place_is_read_or_refused(owner, data):
    path = data.draw(st.sampled_from([path for path in BY_HAND if path.endswith("toml")]))
    line = data.draw(st.sampled_from([line for line in BY_HAND[path].split("\n") if "=" in line]))
    key = data.draw(st.sampled_from([line.split()[0], "uuid", "id", "created_at", "measures"]))
    values = ['""', "-1", "9" * 30, "[]", "[{}]", "{}", "true", "12:00:00", '"\\u0000"', '"[1]"']
    before = Game.objects.count()
    with contextlib.suppress(Refusal):
        read_game(by_hand(path, line, f"{key} = {data.draw(st.sampled_from(values))}"), owner)
        before += 1
    assert Game.objects.count() == before


def test_a_photo_put_in_by_hand_is_cleaned(owner):
    listed = b'attachments = [{ file = "table.jpg", credit = "Ada" }]'
    game = read_game(by_hand() | {"attachments.toml": listed, "table.jpg": phone_photo()}, owner)
    photo = game.attachments.get()
    assert (photo.name, photo.credit, photo.width, photo.height) == ("table.jpg", "Ada", 40, 80)


def test_a_zip_of_the_folder_opens_and_other_files_are_refused(monkeypatch):
    zipped = write_zip({f"moths/{path}": data for path, data in by_hand().items()})
    assert read_zip(zipped, "a.zip") == by_hand()
    for data, cause in [(zipped[:99], "not a zip"), (write_zip({"a": b""}), "no game.toml")]:
        with pytest.raises(Refusal, match=cause):
            read_zip(data, "a.zip")
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    with pytest.raises(Refusal, match="limit"):
        read_zip(zipped, "a.zip")
