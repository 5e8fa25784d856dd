"""What a column of responses can be said to hold, and the headers that say so."""

import re

from designlab.formats.feedback.wordings import TITLES, key_asked_by
from designlab.formats.mapping import FAMILIAR, LEAVE_OUT, ColumnRole, HeaderWords
from designlab.formats.marks import FINGERPRINT

ROLES = (
    ColumnRole("date", "Date", True, "The response"),
    ColumnRole("name", "Tester’s name", False, "The response"),
    ColumnRole("version", "Version", True, "The response"),
    ColumnRole("question", "A question, answered in words", False, "Your own questions"),
    ColumnRole("rating", "A rating", False, "Your own questions"),
    ColumnRole("more", "More of the answer to its left", False, "Your own questions"),
    *(ColumnRole(key, title, True, "Built-in questions") for key, title in TITLES.items()),
    ColumnRole("uuid", "UUID", True, "Other"),
    ColumnRole("fingerprint", FINGERPRINT, True, "Other"),
    ColumnRole(LEAVE_OUT, "Leave out", False, "Other"),
)
DETAILS = ("date", "name", "version", "uuid", "fingerprint")

_WORDS = HeaderWords(
    {
        "date": "timestamp date submitted submittedat completiontime starttime startdate "
        "datesubmitted submitdate zeitstempel horodateur marcatemporal carimbodedatahora "
        "informazionicronologiche tijdstempel tidsstempel tidsmerke tidsstämpel aikaleima "
        "sygnaturaczasowa časováznačka időbélyeg отметкавремени позначкачасу タイムスタンプ "
        "时间戳记 時間戳記 타임스탬프 ประทับเวลา zamandamgası dấuthờigian datum fecha dato "
        "päivämäärä дата 日付 日期 날짜",
        "name": "name yourname fullname firstname yourfirstname yourfullname testername playername "
        "playtestername tester playtester reviewer player nickname whatisyourname whatsyourname "
        "whatisyourfirstname whatsyourfirstname whatisyourfullname whoareyou deinname ihrname "
        "vorname wieheißtdu nom votrenom tonnom prénom nombre tunombre nome seunome naam jenaam "
        "namn dittnamn navn ditnavn nimi nimesi imię jméno név имя вашеимя імʼя 名前 お名前 "
        "氏名 姓名 名字 你的名字 您的姓名 暱稱 昵称 이름 성함 닉네임 ชื่อ "
        "isim tên nama όνομα שם الاسم",
        "surname": "lastname surname familyname yourlastname nachname apellido",
        "version": "version gameversion rulesversion whichversion whatversion "
        "whichversiondidyouplay whatversiondidyouplay whichversiondidyoutest whatversiondidyoutest "
        "versão versione versie versjon versio wersja verze verzió версия версія "
        "バージョン 版本 버전",
        "e-mail": "username email youremail emailaddress youremailaddress",
        "uuid": "uuid",
        "fingerprint": FINGERPRINT.replace(" ", ""),
        # What a form's tool adds of its own.
        "bookkeeping": "id # enddate recordeddate lastmodifiedtime totalpoints quizfeedback "
        "customdata customdata1 gradepostedtime lastpage startlanguage seed responsetype stagedate",
        # Above a column of questions, in a table that runs sideways.
        "questions": "question questions criterion criteria aspect frage fragen pregunta preguntas "
        "pergunta domanda vraag fråga spørgsmål kysymys pytanie вопрос 質問 问题 問題 질문",
    }
)


def detail_in(header: str) -> str:
    """Microsoft Forms makes a second "Name" into "Name2"."""
    return _WORDS.meaning(header) or _WORDS.meaning(re.sub(r"(?<=[a-z])\d$", "", header))


def meaning_of(cell: str) -> str:
    is_a_question = cell.endswith(("?", "？"))
    return detail_in(cell) or key_asked_by(cell) or (FAMILIAR if is_a_question else "")
