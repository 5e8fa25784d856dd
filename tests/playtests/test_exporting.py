import pytest

from designlab.designs.games import create_game
from designlab.formats.plays import read_plays
from designlab.formats.spreadsheets.writing import write_xlsx
from designlab.playtests.exporting import playtest_records, playtest_rows
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.log.card_marks import card_names, mark_cards
from designlab.playtests.log.own_measures import add_measure, change_measure
from designlab.playtests.log.results import result_of
from tests.web.compare.plays import noted, play


def with_renamed_measure(game):
    change_measure(add_measure(game, "Rounds", "number"), "Laps run", is_retired=False)
    return game


@pytest.fixture
def played(game, version):
    with_renamed_measure(game)
    rivals = play(version, winners=(2,), teams={1: "Red", 2: "Blue"}, roles={1: "Spy"})
    noted(rivals, kind="blind", measures={"rounds": 4})
    mark_cards(rivals, dict.fromkeys(card_names(version), "strong"))
    rivals.photos.create(game=game, key="1.jpg", name="end.jpg")
    return [rivals, play(version, winners=(), is_cooperative=True)]


def test_both_exports_hold_everything_that_was_logged(game, played):
    record, together = playtest_records(game)
    assert record["cards"] == {"used": [], "strong": ["Lantern", "Moth"], "ignored": []}
    assert record["photos"] == [{"name": "end.jpg", "file": "1.jpg"}]
    assert (record["kind"], record["players"][0]["team"]) == ("blind", "Red")
    assert (record["cooperative"], together["cooperative"]) == (False, True)
    row = dict(zip(*playtest_rows(game)[:2], strict=True))
    assert list(row).index("Player 1 team") < list(row).index("Player 2")
    assert [row[name] for name in ("Cards too strong", "Photos", "Laps run")] == [
        "Lantern; Moth",
        "end.jpg",
        4,
    ]


def test_another_game_reads_the_rows_back(owner, game, played):
    other = with_renamed_measure(create_game(owner, "Moths II"))
    import_plays(other, read_plays(write_xlsx([("Plays", playtest_rows(game))])).plays)
    copies = other.playtests.order_by("pk")
    assert list(map(result_of, copies)) == list(map(result_of, played))
    assert (copies[0].kind, copies[0].measures) == ("blind", {"rounds": 4})
