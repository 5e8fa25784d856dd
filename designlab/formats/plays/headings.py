"""What the header of a play log's column says: its meaning, and whose column it is."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from designlab.formats.mapping import HeaderWords
from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import SEAT_WORDS
from designlab.formats.plays.roles import OF_A_PLAYER


def _each(starts: str, ends: str) -> str:
    """Every start joined to every end. A hyphen stands for none, as headers ignore it."""
    return " ".join(start + end for start in starts.split() for end in ends.split())


_NUMBERED = "# no nr num nbr number id uuid key index"
_LENGTHS = _each("- game play playing total", "length duration time")
_UNITS = _each("- in", "- m min mins minutes h hr hrs hours hmm hhmm sec secs seconds")
# Most meanings are roles. The others, under "settled by the cells", are not sure to be one.
_WORDS = HeaderWords(
    {
        "uuid": "uuid",
        "fingerprint": "rowfingerprint",
        "order-known": "seatorderknown",
        "play": f"{_each('play playtest test session game match run', _NUMBERED)} play playtest "
        "test session match partie partienr spielnr spielnummer partida partita potje omgang "
        "parti erä partia rozgrywka játszma партия партія 試合 対局 局 场次 場次 局数 회차 판 ván",
        "table": f"{_each('table group pod', f'- {_NUMBERED}')} tisch gruppe mesa grupo tavolo "
        "tafel bord pöytä stół stůl asztal стол стіл 卓 桌 桌号 桌號 테이블 โต๊ะ masa bàn meja "
        "τραπέζι שולחן الطاولة",
        "date": f"{_each('- play playtest test session game match', 'date')} dateplayed datetime "
        "day when played playedon playedat createdat startedat timestamp datum fecha data dato "
        "päivä päivämäärä pvm дата 日付 日期 日時 날짜 일자 วันที่ tarih ngày tanggal ημερομηνία "
        "תאריך التاريخ تاريخ",
        "game": "game gamename gametitle gameplayed boardgame title prototype "
        "spiel jeu juego jogo gioco "
        "spel spil spill peli gra hra játék игра гра ゲーム 游戏 遊戲 게임 เกม oyun tròchơi "
        "permainan παιχνίδι משחק اللعبة",
        "version": _each(
            _each("- game rule rules prototype", "version ver revision rev build iteration"),
            "- # no number",
        )
        + " v versão versione versie versjon versio wersja verze verzió версия версія バージョン "
        "版本 버전 เวอร์ชัน sürüm phiênbản versi έκδοση גרסה الإصدار",
        "count": f"{_each(_each('# no nr num number n', '- of'), 'p players')} "
        f"{_each('player players', 'count #')} seats spielerzahl spieleranzahl anzahlspieler "
        "howmanyplayers "
        "nombredejoueurs nbjoueurs númerodejugadores númerodejogadores numerogiocatori "
        "aantalspelers antalspillere antallspillere antalspelare pelaajamäärä liczbagraczy "
        "počethráčů játékosokszáma числоигроков количествоигроков кількістьгравців 人数 人數 "
        "プレイ人数 玩家人数 玩家人數 인원 인원수 จำนวนผู้เล่น oyuncusayısı sốngườichơi "
        "jumlahpemain αριθμόςπαικτών מספרשחקנים عدداللاعبين",
        "players": "players playernames names testers playtesters who whoplayed participants "
        "joueurs jugadores jogadores giocatori spelers spillere pelaajat gracze hráči játékosok "
        "игроки гравці oyuncular παίκτες שחקנים اللاعبون اللاعبين",
        "player": "player playername name tester playtester person participant user username "
        "nickname joueur jugador jogador giocatore speler spiller pelaaja gracz hráč játékos "
        "игрок гравець oyuncu παίκτης שחקן اللاعب nom nombre nome naam namn navn nimi imię jméno "
        "név имя імʼя 名前 氏名 姓名 名字 이름 ชื่อ isim tên nama όνομα שם الاسم",
        "score": f"{_each('- final total end', 'score scores points pts vp vps victorypoints')} "
        "punkte siegpunkte punktzahl puntos puntuación pontos pontuação punti punteggio punten "
        "puntaje point poeng poäng pisteet punkty wynik body skóre pont pontok pontszám очки баллы "
        "счёт бали рахунок 得点 点数 スコア 得分 分数 分數 점수 คะแนน puan skor điểm poin πόντοι "
        "σκορ ניקוד נקודות النقاط",
        "winner": "winner winners winnername winnerid whowon wonby winningplayer victor gewinner "
        "sieger gagnant gagnants vainqueur ganador ganadores vencedor vincitore winnaar vinder "
        "vinner vinnare voittaja zwycięzca vítěz győztes победитель переможець 勝者 胜者 赢家 "
        "贏家 获胜者 승자 우승자 ผู้ชนะ kazanan ngườithắng pemenang νικητής מנצח الفائز",
        "won": "won win winloss wl iswinner didwin victory gewonnen sieg gagné victoire ganó "
        "victoria venceu vitória vinto vittoria vandt vant vann voitto wygrana výhra nyert победа "
        "перемога 勝敗 胜负 勝負 승패 ชนะ kazandı thắng menang νίκη ניצחון فوز",
        "place": "place places placing placement rank ranking finish standing finalrank "
        "finalposition finishingposition finalplace platz platzierung rang classement puesto "
        "lugar colocação posto piazzamento plaats plads placering plass plassering plats sija "
        "sijoitus miejsce místo umístění helyezés место місце 順位 名次 排名 순위 등수 อันดับ "
        "sıralama hạng peringkat κατάταξη מקום الترتيب",
        "role": "role roles faction factions character characters rolle fraktion volk charakter "
        "personnage rol facción personaje papel facção personagem ruolo fazione personaggio factie "
        "roll rooli rola frakcja postać frakce szerep frakció роль фракция фракція персонаж 役割 "
        "陣営 キャラクター 角色 阵营 陣營 역할 진영 캐릭터 บทบาท vaitrò peran ρόλος תפקיד الدور",
        "team": "team teams side sides mannschaft équipe equipo squadra hold lag joukkue drużyna "
        "tým csapat команда チーム 队伍 隊伍 팀 ทีม takım đội tim ομάδα קבוצה الفريق",
        "co-op": "coop cooperative kooperativ coopératif cooperativo",
        "kind": f"{_each('kindof typeof', 'test playtest')} {_each('test playtest', 'kind type')}",
        "minutes": f"{_each(_LENGTHS, _UNITS)}"
        " min mins minutes minutesplayed howlongdidittake howlongdidthegametake "
        "hours dauer spieldauer spielzeit zeit minuten durée temps "
        "duración tiempo minutos duração tempo durata minuti duur speelduur tijd varighed varighet "
        "tid speltid spilletid minutter minuter kesto peliaika minuutit czas czasgry minuty délka "
        "doba időtartam játékidő perc длительность время минуты тривалість час 時間 时间 "
        "时长 時長 プレイ時間 所要時間 시간 플레이시간 소요시간 เวลา süre dakika thờigian durasi "
        "διάρκεια משך المدة",
        "outcome": "outcome result ending endcondition ergebnis résultat resultado risultato esito "
        "resultaat uitslag tulos výsledek eredmény результат 結果 结果 결과 ผล sonuç kếtquả hasil "
        "αποτέλεσμα תוצאה النتيجة",
        "abandoned": "abandoned incomplete abgebrochen abandonné abandonada",
        "notes": "note notes comment comments remarks observations notizen bemerkungen kommentar "
        "remarques commentaires notas comentarios observações commenti opmerkingen notities noter "
        "notater anteckningar kommentarer muistiinpanot kommentit notatki uwagi poznámky "
        "megjegyzés заметки примечания комментарий нотатки メモ 備考 备注 備註 메모 비고 หมายเหตุ "
        "notlar ghichú catatan σημειώσεις הערות ملاحظات",
        "order": f"{_each('seat', '- ing # no number')} "
        f"{_each('seat seating turn play playing player', 'order')} "
        f"{_each('start starting', 'position order')} sitz sitzplatz reihenfolge zugreihenfolge "
        "ordredejeu asiento ordendeturno 手番 席順 座位 顺位 순서",
        "first": f"{_each('first 1st start starting', 'player')} whowentfirst wentfirst whostarted "
        "started starter startspieler premierjoueur jugadorinicial primogiocatore startspeler "
        "先手 先攻 起始玩家 선플레이어",
        # Settled by the cells, and by the other columns.
        "id": "# no nr num number id index row",
        "standings": "wins losses gamesplayed gameswon winrate siege victoires victorias",
        "player id": "playerid userid personid",
        "people": "spieler teilnehmer spelare プレイヤー 参加者 玩家 플레이어 참가자 ผู้เล่น "
        "ngườichơi pemain",
        "opponent": "opponent against vs versus gegner adversaire oponente rival avversario",
        "finisher": f"loser losers otherplayers runnerup runnersup verlierer perdant perdedor "
        f"{_each('1st 2nd 3rd 4th 5th 6th 7th 8th first second third fourth fifth', '- place')}",
        "year": "year yr yyyy jahr année año ano anno jaar år vuosi rok год рік 年 년 연도",
        "month": "month mm monat mois mes mese maand måned månad kuukausi miesiąc месяц місяць "
        "月 월",
        "day": "dd tag jour día giorno dzień день 日 일",
        "position": "position pos posición posição posizione positie pozycja pořadí позиция",
        "round": "round runde ronda rodada ronde runda kierros kolo раунд ラウンド 回戦 라운드",
        "total": "total totals sum gesamt summe totale totaal yhteensä итого 合計 合计 总分 합계",
        "measure": "rounds turns moves laps hands level difficulty margin rating fun age "
        "seed runden züge tours manches rondas turnos turni",
    }
)
_PEOPLE = ("player", "people")
# Only beside a seat are these sure to be what a player played as.
_PLAYED_AS = (
    "deck",
    "hero",
    "class",
    "leader",
    "corporation",
    "civ",
    "type",
    "algorithm",
    "strategy",
    "agent",
    "bot",
)
# "Winning score" belongs to the column "Winner".
_OWNERS = {"winning": "winner", "losing": "loser", "opp": "opponent"}


class Heading(NamedTuple):
    meaning: str = ""
    # The 2 of "Player 2 score".
    seat: int = 0
    # What it says besides: the "Ines" of "Ines score", or the "boats" of "P2 boats".
    rest: str = ""


def meaning_of(header: str) -> str:
    """Of a header that needs no other column to be understood."""
    heading = read_heading(header) if len(header) < 80 else Heading()
    return heading.meaning if heading.seat or not heading.rest else ""


@lru_cache(maxsize=1024)
def read_heading(header: str) -> Heading:
    if meaning := _WORDS.meaning(header):
        return Heading(meaning)
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|['’]s\b", " ", normalize("NFC", header[:200]))
    parts = re.findall(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+(?:['’-][^\W\d_]+)*", spaced)
    if [part.casefold() for part in parts[:2]] == ["date", "of"]:
        return Heading("date")
    return _of_a_seat(parts) or _of_someone(parts) or Heading(rest=header)


def names_a_play(text: str) -> bool:
    """As "Game 3" does."""
    found = re.fullmatch(r"(\D{1,12}?) ?#?\d{1,5}", text)
    return found is not None and (meaning_of(found[1]) in ("game", "play") or found[1] == "G")


def names_a_seat(header: str) -> bool:
    """A “Seat 1” column says where someone sat. “Player 1” is only the first one written down."""
    return _WORDS.meaning(re.split(r"[\d ]", header)[0]) == "order"


def owner_in(heading: Heading) -> str:
    return _OWNERS.get(plain(heading.rest), plain(heading.rest))


def _of_a_seat(parts: list[str]) -> Heading | None:
    for at, part in enumerate(parts):
        before = parts[at - 1].casefold() if at else ""
        lead = "player" if before == "p" else _WORDS.meaning(before)
        is_led = lead in (*_PEOPLE, "order", "team")
        if re.fullmatch(r"[1-9]\d?", part):
            seat = int(part)
        elif is_led and part.casefold() in SEAT_WORDS:
            seat = SEAT_WORDS.index(part.casefold()) + 1
        elif (is_led or lead in OF_A_PLAYER) and re.fullmatch("[A-Ha-h]", part):
            seat = ord(part.lower()) - ord("a") + 1
        else:
            continue
        rest = " ".join([*parts[: at - is_led], *parts[at + 1 :]])
        meaning = _WORDS.meaning(rest)
        if is_led and (not rest or meaning in _PEOPLE):
            return Heading("side" if lead == "team" else "player", seat)
        if meaning in (*OF_A_PLAYER, "winner", "total") and (is_led or meaning != "total"):
            return Heading({"winner": "won", "total": "score"}.get(meaning, meaning), seat)
        if is_led and plain(rest) in _PLAYED_AS:
            return Heading("role", seat)
        if is_led:
            return Heading("number", seat, rest)
    return None


def _of_someone(parts: list[str]) -> Heading | None:
    for cut in range(1, min(len(parts), 5)):
        start, end = " ".join(parts[:cut]), " ".join(parts[cut:])
        for word, owner in ((end, start), (start, end)):
            if (meaning := _WORDS.meaning(word)) in OF_A_PLAYER:
                # "player_score" is nobody's in particular.
                return Heading(meaning, rest="" if _WORDS.meaning(owner) in _PEOPLE else owner)
    return None
