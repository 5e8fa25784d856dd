import pytest

from designlab.errors import Refusal
from designlab.tables import seating, starting, swapping
from tests.tables.helpers import lobby, started


def names(table):
    return [str(seat) for seat in seating.seats_at(table)]


def test_bots_take_the_seats_that_nobody_took(game, version):
    table, _ = started(game, version, seats=4, bots=1)
    assert names(table) == ["Ana", "Ben", "Bot 3", "Bot 4"]


def test_a_shared_pad_leaves_out_blank_seats(game):
    table, _ = lobby(game, names=["Ana"], seats=4)
    seating.name_seats(table, {seating.seats_at(table)[2].pk: "Cy"})
    starting.begin(table)
    assert [(seat.number, str(seat)) for seat in seating.seats_at(table)] == [(1, "Ana"), (2, "Cy")]


def test_a_link_follows_its_player_when_seats_are_arranged(game, version):
    table, links = lobby(game, version, names=["Ana", "Ben", "Cy"])
    seating.move_up(table, links[2].seat)
    seating.move_up(table, links[0].seat)
    assert names(table) == ["Cy", "Ben", "Ana"]
    assert table.links.get(token=links[0].token).seat.number == 3


@pytest.mark.parametrize(
    ("seats", "name", "reason"), [(2, "Cy", "Every seat is taken"), (3, "ANA", "already")]
)
def test_joining_never_takes_an_occupied_seat(game, version, seats, name, reason):
    table, _ = lobby(game, version, seats=seats)
    with pytest.raises(Refusal, match=reason):
        seating.join(table, name)
    assert table.links.count() == 2


def test_nobody_joins_a_game_in_play_even_when_a_seat_is_freed(game, version):
    table, links = started(game, version)
    swapping.free_seat(table, links[0].seat)
    with pytest.raises(Refusal, match="already started"):
        seating.join(table, "Ana")


def test_the_referees_player_counts_hold(game, version):
    table, links = lobby(game, version)
    with pytest.raises(Refusal, match="at least 2"):
        seating.remove_seat(table, links[0].seat)
    seating.add_seat(table)
    seating.add_seat(table)
    with pytest.raises(Refusal, match="at most 4"):
        seating.add_seat(table)


def test_someone_sent_from_the_lobby_is_not_kept_as_a_tester(game, version, owner):
    table, links = lobby(game, version)
    seating.empty_seat(table, seating.seats_at(table)[1])
    assert [tester.name for tester in owner.testers.all()] == ["Ana"]
    assert list(table.links.all()) == links[:1]
