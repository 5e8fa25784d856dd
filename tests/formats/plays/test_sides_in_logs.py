import json

import pytest

from designlab.formats.plays import read_plays


def sides(play):
    return [(player.team, player.role, player.winner) for player in play.players]


def bg_stats(*scores, **game):
    play = {"gameRefId": 1, "usesTeams": True, "playerScores": scores}
    (read,) = read_plays(json.dumps({"games": [{"id": 1, **game}], "plays": [play]}).encode()).plays
    return read


def test_bg_stats_teams_are_no_cooperation_even_in_a_cooperative_game():
    traitor = {"team": "1", "role": "Thief", "teamRole": "Traitor", "winner": True}
    play = bg_stats({"team": "0"}, traitor, cooperative=True)
    assert sides(play) == [("Team 1", "", False), ("Team 2", "Thief, Traitor", True)]
    assert not play.is_cooperative


@pytest.mark.parametrize(
    "text",
    [
        "Player,Team,Role,Won\nAnn,Team 1,Spy,yes\nBo,Team 1,,yes\nCy,Team 2,Guard,",
        'Players,Roles,Winner\nAnn & Bo vs Cy,"Spy, , Guard",Ann & Bo',
        'Players,Teams,Roles,Winner\nAnn/Bo/Cy,"Team 1, Team 1, Team 2",Spy;;Guard,team 1',
        "P1,P1 team,P1 role,P2,P2 team,P3,P3 team,P3 role,Winner\n"
        "Ann,Team 1,Spy,Bo,Team 1,Cy,Team 2,Guard,Team 1",
    ],
)
def test_every_layout_gives_the_same_teams(text):
    (play,) = read_plays(text.encode()).plays
    assert sides(play) == [
        ("Team 1", "Spy", True),
        ("Team 1", "", True),
        ("Team 2", "Guard", False),
    ]


def test_one_score_for_each_team_goes_to_its_members():
    (play,) = read_plays(b"Players,Scores\nAnn & Bo vs Cy,21-15").plays
    assert [player.score for player in play.players] == [21, 21, 15]


@pytest.mark.parametrize(
    ("header", "cell", "is_cooperative", "won"),
    [
        ("Outcome", "Lost", True, False),
        ("Winner", "The game", True, False),
        ("Winner", "the players", True, True),
        ("Winner", "Everyone", False, True),
        ("Co-op", "yes", True, None),
        ("Co-op,Outcome", "no,Won", False, True),
    ],
)
def test_a_spreadsheet_says_whether_it_was_cooperative(header, cell, is_cooperative, won):
    (play,) = read_plays(f"Players,{header}\nAnn/Bo,{cell}".encode()).plays
    assert (play.is_cooperative, play.players[1].winner) == (is_cooperative, won)


def test_an_unknown_kind_of_test_stays_in_the_notes():
    blind, other = read_plays(b"Players,Test type\nAnn,Blind test\nBo,Family").plays
    assert (blind.kind, other.kind, other.notes) == ("blind", "", "Kind of test: Family")
