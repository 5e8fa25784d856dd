import json

import pytest
from django.core.management import CommandError

from designlab.playtests.log.by_hand import Sitter, TypedPlay, correct_playtest
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand, result_of
from designlab.playtests.models import Playtest, Seat
from tests.library.full_game import fill_game
from tests.playtests.importing.steps import (
    as_0_1_0_left_it,
    as_csv,
    download,
    erase,
    results,
    winners,
)

HEAD = "Date,Players,Scores,Winner,Minutes,Notes\n"
ANN_WON = "2025-03-01,Ann/Bo,,Ann,,\n"
BO_WON = "2025-03-01,Ann/Bo,,Bo,,\n"
SCORED = HEAD + "2025-03-01,Ann/Bo,35/28,Ann,40,Slow\n"


@pytest.fixture(params=["this release", "0.1.0"])
def imported(request, plays, game):
    def imported(text):
        plays(text)
        if request.param == "0.1.0":
            as_0_1_0_left_it(game)

    return imported


def test_a_rematch_is_asked_about_and_both_rows_then_store_each_once(imported, plays, game):
    imported(HEAD + ANN_WON)
    with pytest.raises(CommandError, match=r"(?s)--in-doubt add.*Winner: “Ann” here, “Bo” in"):
        plays(HEAD + BO_WON)
    assert plays(HEAD + BO_WON + ANN_WON)["new"] == 1
    assert plays(HEAD + ANN_WON + BO_WON)["known"] == 2
    assert winners(game) == [["Ann"], ["Bo"]]


@pytest.mark.parametrize(
    ("answer", "won"),
    [("add", [["Ann"], ["Bo"]]), ("update", [["Bo"]]), ("skip", [["Ann"]])],
)
def test_a_row_in_doubt_goes_as_it_is_told(plays, game, answer, won):
    plays(HEAD + ANN_WON)
    plays(HEAD + BO_WON, "--in-doubt", answer)
    assert winners(game) == won


def test_filled_cells_and_a_new_column_update_the_row(imported, plays, game):
    imported(HEAD + ANN_WON + BO_WON)
    filled = "2025-03-01,Ann/Bo,,Bo,30,,5\n2025-03-01,Ann/Bo,9/7,Ann,,,6\n"
    report = plays(HEAD.replace("\n", ",Rounds\n") + filled)
    assert (report["new"], report["updated"]) == (0, 2)
    stored = game.playtests.order_by("pk").values_list("minutes", "measures")
    assert list(stored) == [(None, {"rounds": 6}), (30, {"rounds": 5})]
    assert results(game)[0] == [("Ann", 9, True), ("Bo", 7, False)]


@pytest.mark.parametrize(
    "row", ["2025-03-08,Ann/Bo,,Ann,,", "2025-03-01,Cy/Di,,Cy,,", "2025-03-01,Ann/Bo,9/12,Bo,25,"]
)
def test_another_play_is_added_without_a_question(plays, row):
    plays(SCORED)
    assert plays(HEAD + row)["new"] == 1


def test_a_corrected_date_in_the_same_log_is_asked_about(plays):
    plays(HEAD + ANN_WON + "2025-03-08,Ann/Bo,,Bo,,")
    assert plays(HEAD + ANN_WON + "2025-03-09,Ann/Bo,,Bo,,", "--dry-run")["undecided"] == 1


LOG = ["2025-03-01,Ann/Bo,,Ann,40,", "2025-03-02,Ann/Cy,3/8,,35,", "2025-03-05,Bo/Cy,,Bo,50,"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("Ann,40", "Bo,40"), ("Bo,50", "Bo,55"), ("3/8", "13/8"), ("3/8", "9/7"), ("03-02", "03-03")],
)
def test_a_row_corrected_where_it_stands_in_the_log_is_updated(plays, game, old, new):
    plays(HEAD + "\n".join(LOG))
    report = plays(HEAD + "\n".join([*LOG, "2025-03-09,Di/Cy,,Di,20,"]).replace(old, new))
    assert (report["new"], report["updated"], game.playtests.count()) == (1, 1, 4)


def test_a_corrected_row_that_0_1_0_imported_does_not_stop_the_new_ones(plays, game):
    plays(HEAD + "\n".join(LOG))
    as_0_1_0_left_it(game)
    report = plays(HEAD + "\n".join([*LOG, "2025-03-09,Di/Cy,,Di,20,"]).replace("Ann,40", "Bo,40"))
    assert (report["new"], report["clashes_kept"], winners(game)[0]) == (1, 1, ["Ann"])


def test_a_rematch_does_not_replace_a_row_that_the_file_leaves_out(plays):
    plays(HEAD + "\n".join(LOG))
    report = plays(HEAD + "\n".join([*LOG[1:], "2025-03-01,Ann/Bo,,Bo,40,"]), "--dry-run")
    assert (report["updated"], report["undecided"]) == (0, 1)


@pytest.mark.parametrize(
    "rows", [[*LOG[1:], "2025-03-08,Ann/Bo,,Ann,40,"], ["2025-03-05,Bo/Cy,,Cy,30,"]]
)
def test_a_file_of_only_recent_plays_adds_the_new_one(plays, rows):
    plays(HEAD + "\n".join(LOG))
    report = plays(HEAD + "\n".join(rows))
    assert (report["new"], report["updated"]) == (1, 0)


def test_an_edit_here_is_kept_and_a_clash_is_shown_until_it_is_settled(plays, game):
    plays(SCORED)
    game.playtests.update(notes="Mine")
    assert plays(SCORED.replace("Notes", "Notes,Rounds").replace("Slow", "Slow,6"))["updated"] == 1
    report = plays(SCORED.replace("Slow", "Dull"))
    clash = {"what": "Notes", "here": "Mine", "file": "Dull", "clash": True}
    assert report["near_matches"][0]["differences"] == [clash]
    assert any("--clashes file" in notice for notice in report["notices"])
    assert game.playtests.values_list("notes", "measures").get() == ("Mine", {"rounds": 6})
    plays(SCORED.replace("Slow", "Dull"), "--clashes", "file")
    assert game.playtests.get().notes == "Dull"


def test_a_score_finds_its_player_after_the_seats_were_moved_here(plays, game):
    plays(HEAD + ANN_WON)
    playtest = game.playtests.get()
    ann, bo = playtest.seats.all()
    players = [Sitter("Bo", bo.pk), Sitter("Anna", ann.pk)]
    entry = TypedPlay(None, playtest.date, players, Result(winners=(2,)), seat_order_known=True)
    correct_playtest(playtest, entry)
    plays(HEAD + "2025-03-01,Ann/Bo,9/7,Ann,,")
    assert results(game) == [[("Bo", 7, False), ("Anna", 9, True)]]


def test_a_seat_order_added_to_the_log_reseats_the_players(imported, plays, game):
    imported(SCORED)
    assert not game.playtests.get().seat_order_known
    plays(SCORED.replace("Notes", "Notes,First player").replace("Slow", "Slow,Bo"))
    assert game.playtests.get().seat_order_known
    assert results(game) == [[("Bo", 28, False), ("Ann", 35, True)]]


def test_an_erased_player_stays_unnamed(plays, game, owner):
    plays(SCORED.replace("Slow", "Ann was slow"))
    erase(owner, "Ann")
    plays(
        HEAD + "2025-03-01,Ann/Bo,35/28,Ann,40,Ann was very slow\n2025-02-01,Ann/Cy,,Cy,,Ann left"
    )
    assert [seats[0][0] for seats in results(game)] == [None, None]
    assert not game.playtests.filter(notes__contains="Ann").exists()


def test_a_player_whom_0_1_0_erased_is_not_filled_in(plays, game, owner):
    plays(HEAD + ANN_WON)
    erase(owner, "Ann")
    as_0_1_0_left_it(game)
    for _ in range(2):
        plays(HEAD + "2025-03-01,Ann/Bo,,Ann,30,")
        assert results(game) == [[(None, None, True), ("Bo", None, False)]]
    assert game.playtests.get().minutes == 30


def test_a_namesake_who_plays_after_an_erasure_is_named(plays, game, owner):
    plays(HEAD + ANN_WON)
    erase(owner, "Ann")
    game.erased_names.update(erased_on="2025-03-02")
    plays(HEAD + "2025-03-03,Ann/Bo,,Ann,,")
    assert winners(game) == [[None], ["Ann"]]


def test_our_own_download_changes_nothing(plays, as_owner, game, version, owner):
    fill_game(game, version, owner)
    game.playtests.update(options={"board": "small", "dice": "3"}, card_marks={"kcard": "used"})
    rows = download(as_owner, game, "playtests")
    for each in (rows, [row | {"Row fingerprint": ""} for row in rows]):
        report = plays(as_csv(each))
        assert (report["known"], report["near_matches"]) == (len(rows), [])


def test_an_edited_download_is_compared_with_what_it_held(plays, as_owner, game):
    plays(SCORED)
    game.playtests.update(minutes=50)
    (row,) = download(as_owner, game, "playtests")
    game.playtests.update(notes="Mine")
    download(as_owner, game, "playtests")
    plays(as_csv([row | {"Minutes": "40", "Player 2 score": "38"}]))
    assert game.playtests.values_list("minutes", "notes").get() == (40, "Mine")
    assert results(game) == [[("Ann", 35, False), ("Bo", 38, True)]]


def test_a_row_copied_in_a_download_is_another_play(plays, as_owner, game):
    plays(SCORED)
    (row,) = download(as_owner, game, "playtests")
    for _ in range(2):
        plays(as_csv([row | {"Date": "2025-04-01"}, row]))
    assert sorted(str(one.date) for one in game.playtests.all()) == ["2025-03-01", "2025-04-01"]


def test_a_play_that_was_logged_by_hand_is_not_doubled(plays, game):
    playtest = create_playtest(game, None, ["Bo", "Ann"], date="2025-03-01")
    record_result_by_hand(playtest, Result(winners=(2,), scores={1: 28, 2: 35}))
    plays(SCORED)
    assert result_of(Playtest.objects.get()) == Result(
        minutes=40, winners=(2,), scores={1: 28, 2: 35}
    )
    assert Seat.objects.count() == 2


def in_bg_stats(bgg_id):
    scores = [{"playerRefId": 1, "winner": True}, {"playerRefId": 2}]
    play = {"uuid": "A1", "bggId": bgg_id, "gameRefId": 1, "playDate": "2025-03-01 19:00:00"}
    people = [{"id": 1, "name": "Ann"}, {"id": 2, "name": "Bo"}]
    plays = [play | {"playerScores": scores}]
    return json.dumps({"games": [{"id": 1, "name": "Fog"}], "players": people, "plays": plays})


ON_BGG = """<plays><play id="77" date="2025-03-01" quantity="1"><item name="Fog"/><players>
<player name="Ann" win="1"/><player name="Bo" win="0"/></players></play></plays>"""


@pytest.mark.parametrize(
    "files",
    [(in_bg_stats(77), ON_BGG), (ON_BGG, in_bg_stats(77)), (in_bg_stats(0), in_bg_stats(77))],
    ids=["app first", "site first", "posted later"],
)
def test_a_play_in_both_bg_stats_and_board_game_geek_is_stored_once(plays, game, files):
    for text in files:
        plays(text)
    assert winners(game) == [["Ann"]]
