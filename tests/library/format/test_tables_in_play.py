import tomllib
from pathlib import Path

import pytest

from designlab.errors import Refusal
from designlab.library.copying import own_copy
from designlab.library.format import read_game, read_zip, write_game
from designlab.library.transfer import export_game, import_game
from designlab.tables import clock, seating, starting, swapping
from designlab.tables.log import reading
from designlab.tables.models import Table
from tests.factories import make_user
from tests.tables.helpers import fresh, high_card_version, lobby, play_on, started

RELEASED = Path(__file__).parents[2] / "releases/0.1.0/game.zip"


@pytest.fixture
def table(game, monkeypatch):
    table, _ = started(game, high_card_version(game, monkeypatch))
    play_on(table, 1)
    seat = table.playtest.seats.first()
    table.playtest.moments.create(seat=seat, kind="confused", entry=1, text="Whose turn?")
    return table


def moved(game):
    arrived = import_game(export_game(game), "game.zip", make_user("other"))
    return Table.objects.get(playtest__game=arrived)


def dealt(table):
    with reading(fresh(table)) as played:
        return played.header, played.entries(0)


def test_a_paused_table_arrives_with_its_moments_and_is_played_to_the_end(game, table):
    clock.set_clock(table, clock.PAUSED)
    arrived = moved(game)
    assert (dealt(arrived), clock.clock_of(arrived).is_paused) == (dealt(table), True)
    assert [(str(m.seat), m.text) for m in arrived.playtest.moments.all()] == [
        ("Ana", "Whose turn?")
    ]
    for link in arrived.links.all():
        swapping.claim(link)
    assert arrived.links.filter(is_claimed=True).count() == 2
    clock.set_clock(arrived, clock.PLAYING)
    play_on(arrived)
    assert [fresh(one).playtest.state for one in (arrived, table)] == ["finished", "playing"]


def test_a_running_clock_stops_at_the_last_move(game, table):
    arrived = moved(game)
    assert clock.clock_of(arrived).stretches[-1] == (table.moved_at, clock.PAUSED)
    assert clock.clock_of(fresh(table)).is_running


def test_a_copy_has_the_table_too(game, table, owner):
    game.is_sample = True
    assert dealt(own_copy(game, make_user("other")).playtests.get().table) == dealt(table)


def test_no_link_or_code_of_a_table_is_in_the_files(game, table):
    written = b"".join(write_game(game).values()).decode()
    secrets = [table.stream_token, f'"{table.code}"', *(link.token for link in table.links.all())]
    assert [secret for secret in secrets if secret in written] == []


def test_a_lobby_can_be_joined_and_started(game):
    lobby(game, names=("Ana",), seats=2)
    arrived = moved(game)
    assert arrived.code.isdecimal()
    assert [seating.join(arrived, name).seat.number for name in ("Ben", "Ana")] == [2, 1]
    starting.begin(arrived)
    assert fresh(arrived).started_at


def test_a_table_that_says_it_is_over_needs_a_log_that_ends(game, table, owner):
    files = write_game(game)
    files["playtests.toml"] = files["playtests.toml"].replace(b"moved_at", b"finished_at")
    with pytest.raises(Refusal, match="must hold a finished game"):
        read_game(files, owner)


def test_a_playtest_of_the_first_release_that_lost_its_table_is_abandoned(owner):
    files = read_zip(RELEASED.read_bytes(), "game.zip")
    written = [one["state"] for one in tomllib.loads(files["playtests.toml"].decode())["playtests"]]
    assert "playing" in written
    states = read_game(files, owner).playtests.order_by("pk").values_list("state", flat=True)
    assert list(states) == [state.replace("playing", "abandoned") for state in written]
