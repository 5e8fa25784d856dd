from datetime import date
from pathlib import Path

import pytest

from designlab.errors import Refusal
from designlab.formats.mapping import TableMapping
from designlab.formats.plays import read_plays
from designlab.formats.plays.log import cautions_about

SAMPLES = Path(__file__).parent / "samples"


def read(text, **choices):
    data = (SAMPLES / text).read_bytes() if text.startswith("plays-") else text.encode()
    return read_plays(data, TableMapping(**choices))


def told(log):
    """Each play as "Ann 12*, Bo 9", with a star for a winner."""

    def seat(one):
        score = "" if one.score is None else f" {one.score:g}"
        return f"{one.name or '?'}{score}{'*' * bool(one.winner)}"

    return " | ".join(", ".join(map(seat, play.players)) for play in log.plays)


SURE = {
    "plays-two-tables-one-day.csv": "Ines 12*, Tomas 9 | Priya 14*, Bo 7",
    "plays-numbers-per-player.csv": "Ines 41*, Tomas 37, Priya 30",
    "plays-place-column.csv": "Ines 12*, Tomas 9 | Priya 14*, Bo 14*, Ines 6",
    "plays-name-score-columns.csv": "Ines 12*, Tomas 9 | Ines 7, Tomas 15*",
    "plays-german-headers.csv": "Ines 12*, Tomas 9 | Tomas 15*, Priya 7",
    "plays-database-headers.csv": "Player 7 41, Player 4 37 | Player 4 52, Player 9 48",
    "plays-text-lines.txt": "Ines 12, Tomas 9, Bo 4 | Priya 14, Ines 11",
    # A row for each player.
    "Game,Player,Rank\n1,Ann,1\n2,Ann,2nd\n1,Bo,2\n2,Bo,1st": "Ann*, Bo | Ann, Bo*",
    "Player,Score\nAnn,1\nBo,2\n\nCy,3\nDi,4": "Ann 1, Bo 2 | Cy 3, Di 4",
    "Player,Score\nAnn,1\nBo,2\nBo,3\nAnn,4": "Ann 1, Bo 2 | Bo 3, Ann 4",
    "Player,Place\nAnn,1\nBo,2\nCy,1\nDi,2\nAnn,3": "Ann*, Bo | Cy*, Di, Ann",
    "Seat,Player\n2,Ann\n1,Bo\n1,Cy\n2,Di": "Bo, Ann | Cy, Di",
    "Players,Player\n2,Ann\n2,Bo\n3,Cy\n3,Di\n3,Ann": "Ann, Bo | Cy, Di, Ann",
    "Date,Player\n2026-03-01,Ann\n,Bo\n2026-03-01,Cy\n,Di": "Ann, Bo | Cy, Di",
    "Date,Time,Name\n2026-03-01,19:30,Ann\n,19:30,Bo\n2026-03-01,21:00,Cy": "Ann, Bo | Cy",
    "Date,Player,Score\n2026-03-01,Ann,1\n2026-03-01,Ann,2": "Ann 1 | Ann 2",
    "gameNum,player,points\n1,1,5\n1,2,9\n2,1,7\n2,2,3": "? 5, ? 9 | ? 7, ? 3",
    "id,match_id,player_name,is_winner,turn_order,created_at\n"
    "1,a9f,Ann,true,1,2026-03-01T10:00:01Z\n2,a9f,Bo,false,0,2026-03-01T10:00:02Z": "Bo, Ann*",
    "Player,Birds,Total,Position\nAnn,9,14,1\nBo,3,7,2": "Ann 14*, Bo 7",
    # A row for each play.
    "Date,Ann,Bo,Cy,Winner\n2026-03-01,9,1,,Ann\n2026-03-02,,4,7,Cy": "Ann 9*, Bo 1 | Bo 4, Cy 7*",
    "Date,Ann,Bo,Winner\n2026-03-01,1,2,Ann\n2026-03-02,2,1,Bo": "Ann*, Bo | Ann, Bo*",
    "Name,Score,Name,Score\nAnn,1,,\nBo,3,Cy,4": "Ann 1 | Bo 3, Cy 4",
    "Values,,Outcome,\nAnn score,Bo score,Winner,Minutes\n3,4,Bo,20": "Ann 3, Bo 4*",
    "Player A,Score A,Player B,Score B\nAnn,12,Bo,9": "Ann 12, Bo 9",
    "Winner,Loser,Losing score,Winning score\nAnn,Bo,9,12": "Ann 12*, Bo 9",
    "1st,2nd,3rd\nAnn & Bo,Cy,\nCy,Bo,Ann": "Ann*, Bo*, Cy | Cy*, Bo, Ann",
    "Player,Opponent,Result\nAnn,Bo,Win\nAnn,Cy,Loss": "Ann*, Bo | Ann, Cy*",
    "Date,White,Black,Winner\n2026-03-01,Ann,Bo,Ann\n2026-03-02,Ann,Bo,Bo": "Ann*, Bo | Ann, Bo*",
    "Team 1,Team 2,Team 1 score,Team 2 score,Winner\nAnn & Bo,Cy,5,3,Team 1": "Ann 5*, Bo 5*, Cy 3",
    'Players,Winner\n"Ann, Bo",Bo\n3,\nAnn + 2 others,Ann\n"3 (Ann, Bo)",\nCy/Di,': (
        "Ann, Bo* | ?, ?, ? | Ann*, ?, ? | Ann, Bo, ? | Cy, Di"
    ),
    'Players,Minutes\n2,20\n2p,30\n"Ann, Bo",30': "?, ? | ?, ? | Ann, Bo",
    # A column for each play.
    "Player,Game 1,Game 2,Total\nAnn,12,7,19\nBo,9,,9\nCy,,1,1": "Ann 12, Bo 9 | Ann 7, Cy 1",
    "Date,2026-03-01,2026-03-08\nPlayers,Ann/Bo,Bo/Cy\nWinner,Ann,Cy": "Ann*, Bo | Bo, Cy*",
    "날짜,플레이어1,플레이어1 점수,플레이어2,플레이어2 점수,승자\n2026. 3. 1,민,3,수,4,수": (
        "민 3, 수 4*"
    ),
    "Partie;Joueur;Points;Victoire\n1;Ann;10;oui\n1;Bo;3;non": "Ann 10*, Bo 3",
    "Game 3: Ann: 12, Mary Lee: -2, winner Ann\n- Bo beat Ann 5-4": (
        "Ann 12*, Mary Lee -2 | Bo 5*, Ann 4"
    ),
}


@pytest.mark.parametrize(("text", "plays"), SURE.items(), ids=range(len(SURE)))
def test_a_shape_that_leaves_no_doubt_is_read(text, plays):
    log = read(text)
    assert (told(log), log.mapped.questions) == (plays, ())


@pytest.mark.parametrize(
    ("text", "cause", "plays"),
    [
        (
            "plays-no-play-number.csv",
            "where a play ends",
            "Ines 41*, Tomas 37 | Priya 52*, Bo 48 | Tomas 30, Ines 33*",
        ),
        (
            "Map,Player,Won\nIsle,Ann,n\nIsle,Bo,y\nFjord,Cy,y\nFjord,Di,n",
            "more than one winner",
            "Ann, Bo* | Cy*, Di",
        ),
        (
            "Timestamp,Name,Place\n2026-03-01 10:00:01,Ann,1\n2026-03-01 10:00:31,Bo,2",
            "where a play ends",
            "Ann*, Bo",
        ),
        (
            "Game,Round,Player\n1,1,Ann\n1,1,Bo\n1,2,Ann\n1,2,Bo",
            "name a player twice",
            "Ann, Bo | Ann, Bo",
        ),
        ("Date,Ann,Bo\n2026-03-01,12,9", "“Ann” and “Bo”", "Ann 12, Bo 9"),
        ("Ann,Bo,Rounds,Winner\n12,9,6,Ann", "“Bo”", "Ann 12*, Bo 9"),
        (
            ",2026-03-01,2026-03-02\nAnn,12,7\nBo,9,15",
            "player’s name",
            "Ann 12, Bo 9 | Ann 7, Bo 15",
        ),
        ("Game,Nick,Score\n1,Ann,10\n1,Bo,3", "names the player", "Ann 10, Bo 3"),
        ("Player,Score,Position\nAnn,3,1\nBo,7,2", "finished, or where they sat", "Ann 3*, Bo 7"),
    ],
)
def test_a_doubt_is_asked_about_and_any_answer_settles_it(text, cause, plays):
    data = (SAMPLES / text).read_bytes() if text.startswith("plays-") else text.encode()
    (question,) = read_plays(data).mapped.questions
    answered = [read_plays(data, answer.choice) for answer in question.answers]
    assert cause in question.text
    assert told(answered[0]) == plays
    assert all(question not in log.mapped.questions for log in answered)


@pytest.mark.parametrize(
    "headers",
    [
        "Date;Joueurs;Points;Gagnant;Durée",
        "Fecha;Jugadores;Puntos;Ganador;Duración (min)",
        "Data;Jogadores;Pontos;Vencedor;Duração",
        "Data;Giocatori;Punti;Vincitore;Durata",
        "Datum;Spelers;Punten;Winnaar;Duur",
        "Dato;Spillere;Point;Vinder;Varighed",
        "Päivämäärä;Pelaajat;Pisteet;Voittaja;Kesto",
        "Data;Gracze;Punkty;Zwycięzca;Czas",
        "Datum;Hráči;Body;Vítěz;Délka",
        "Dátum;Játékosok;Pontok;Győztes;Időtartam",
        "Дата;Игроки;Очки;Победитель;Время",
        "日付;プレイヤー;得点;勝者;時間",
        "日期;玩家;得分;赢家;时长",
        "วันที่;ผู้เล่น;คะแนน;ผู้ชนะ;เวลา",
        "Tarih;Oyuncular;Puan;Kazanan;Süre",
        "Ngày;Người chơi;Điểm;Người thắng;Thời gian",
        "Ημερομηνία;Παίκτες;Πόντοι;Νικητής;Διάρκεια",
        "תאריך;שחקנים;ניקוד;מנצח;משך",
        "التاريخ;اللاعبون;النقاط;الفائز;المدة",
    ],
)
def test_headers_in_other_languages(headers):
    log = read(f"\ufeff{headers}\n2026-03-01;Ann, Bo;12, 9;Ann;45")
    assert (told(log), log.plays[0].minutes) == ("Ann 12*, Bo 9", 45)
    assert log.mapped.roles == ("date", "players", "score", "winner", "minutes")


@pytest.mark.parametrize(
    "text",
    [
        "Play,Player,Seat,Boats,Rounds\n1,Bo,2,5,6\n1,Ann,1,3,6\n1,Cy,3,,6",
        "P1,P1 boats,P2,P2 boats,P3,P3 boats,Rounds\nAnn,3,Bo,5,Cy,,6",
        "Name,Boats,Name,Boats,Name,Boats,Rounds\nAnn,3,Bo,5,Cy,,6",
        "Players,Boats,First player,Rounds\nCy/Ann/Bo,; 3; 5,Ann,6",
        "Players,Ann,Bo,Cy,Ann's boats,Bo's boats,Rounds\nAnn/Bo/Cy,7,8,9,3,5,6",
    ],
)
def test_numbers_for_each_player_stay_with_their_seats(text):
    (play,) = read(text).plays
    assert [player.name for player in play.players] == ["Ann", "Bo", "Cy"]
    assert (play.measures, play.notes) == ({"boats": [3, 5, None], "rounds": 6}, "")


def test_the_samples_keep_their_details_and_say_so():
    boats = read("plays-numbers-per-player.csv")
    assert boats.plays[0].measures == {"boats": [3, 5, 3]}
    assert boats.notices == ("Kept for each player: “Boats”.",)
    assert [play.minutes for play in read("plays-german-headers.csv").plays] == [45, 50]
    first, _ = read("plays-name-score-columns.csv").plays
    assert [player.role for player in first.players] == ["Crows", "Foxes"]
    assert [play.date.day for play in read("plays-text-lines.txt").plays] == [1, 8]


def test_a_line_of_text_gives_its_details():
    log = read("Playtests\n14 March 2026\nv1.2 - Ann 12 (won), Bo 9 (45 min). Slow start")
    (play,) = log.plays
    assert (play.date, play.version, play.minutes) == (date(2026, 3, 14), "1.2", 45)
    assert (told(log), play.notes) == ("Ann 12*, Bo 9", "Slow start")
    assert "“Playtests”" in log.notices[0]


def test_unknown_headers_are_asked_about_and_can_be_mapped_by_hand():
    text = "Qui,Punts,Torn\nAnn,3,7\nBo,4,7\nAnn,5,8"
    assert read("Card,Qty\nMoth,3").plays == ()
    assert "No header row" in read("Card,Qty\nMoth,3").mapped.questions[0].text
    log = read(text, roles={"Qui": "player", "B": "score", "3": "play"})
    assert (told(log), log.mapped.questions) == ("Ann 3, Bo 4 | Ann 5", ())


def test_a_chosen_role_that_cannot_hold_its_cells_keeps_them_in_the_notes():
    log = read("plays-numbers-per-player.csv", roles={"Boats": "measure"})
    assert (log.plays[0].notes, log.notices) == ("Boats: Ines 3, Tomas 5, Priya 3", ())
    assert "the boats could not be read" in cautions_about(log.plays)[0]


def test_an_unknown_play_mark_is_refused_with_those_there_are():
    with pytest.raises(Refusal, match="blank-row"):
        read("plays-no-play-number.csv", play_mark="often")
