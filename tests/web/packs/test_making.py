import base64
import random
import re
from io import BytesIO

import pypdfium2
import pytest
from bs4 import BeautifulSoup
from django.core.management import CommandError
from django.urls import reverse
from msgspec.structs import replace
from PIL import Image

from designlab import limits
from designlab.designs.attachments import add_picture
from designlab.designs.content import Art
from designlab.formats.feedback import read_feedback
from designlab.journal.models import Note, Problem
from designlab.playtests.feedback.links import feedback_link, game_link, open_blind_test
from designlab.playtests.feedback.questionnaires import save_questionnaire, set_change_questions
from designlab.playtests.feedback.questions import FORMS, Question
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.importing.response_facts import answers_in
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Questionnaire
from designlab.printing.looks import Look
from designlab.printing.setup import remember_look
from designlab.web.packs.making import make_pack
from tests.factories import make_draft, make_version
from tests.printed import content_of, page_texts
from tests.web.page_forms import open_form

CARDS = """Name | Copies | Text | Scribbles
Lantern | 3 | Gain 1 {fire} | SECRETCELL
Moth | 2 | </script><b onclick=x> | SECRETCELL
SECRETCUT | 0 | Gone | SECRETCELL"""
PULSE = FORMS["quick-pulse"]


def pdfs_in(html):
    found = re.findall(r"data:application/pdf;base64,([^\"]+)", html)
    return [base64.b64decode(one) for one in found]


def painting(seed):
    noise = random.Random(seed).randbytes(300 * 300 * 3)
    output = BytesIO()
    Image.frombytes("RGB", (300, 300), noise).resize((900, 900)).save(output, "JPEG")
    return output.getvalue()


def test_a_pack_holds_the_game_and_its_questions_and_nothing_private(game, owner, as_owner):
    first = make_version(game, "SECRETLABEL", rules="SECRETOLD")
    rules = f"# Play\n\nLight a Lantern. ![Plan](/games/{game.slug}/files/x.png)"
    version = make_version(game, "2.0", "SECRETCHANGE", content=content_of(CARDS, rules))
    make_draft(game, rules="SECRETDRAFT")
    remember_look(game, "klist", Look(roles={"Text": "text", "Scribbles": "hidden"}))
    Note.objects.create(game=game, author=owner, version=version, text="SECRETNOTE")
    Problem.objects.create(game=game, title="SECRETPROBLEM")
    playtest = create_playtest(game, version, ["SECRETNAME"], notes="SECRETPLAY")
    record_response(game, {"fun": Given("SECRETANSWER")}, playtest=playtest)
    links = [game_link(game), feedback_link(playtest), open_blind_test(version, "SECRETCLUB")]
    set_change_questions(version, [Question("own_1", "Wicks", "Were there enough wicks?")])
    own = Questionnaire(account=owner)
    save_questionnaire(own, "SECRETFORM", [Question("own_2", "Box", "Would you buy it?")])

    address = reverse("new_pack", args=[game.slug], query={"version": "2.0"})
    ready = as_owner.get(open_form(as_owner, address).send(form=own.uuid).url)
    download = re.search(r'href="([^"]+/file/)"', ready.text)[1]
    html = b"".join(as_owner.get(download)).decode()

    page, (rulebook, cards) = BeautifulSoup(html, "html.parser"), pdfs_in(html)
    legends = [legend.text for legend in page.select("#answer legend")]
    assert legends[:2] == ["Were there enough wicks?", "Would you buy it?"]
    titles = [face.text.strip() for face in page.select("#cards .face-title")]
    assert titles == ["Lantern", "Moth"]
    assert "Light a Lantern" in page_texts(rulebook)[0]
    assert page_texts(cards)[0].count("Lantern Gain 1") == 3
    assert f"{len(html.encode()) / 1024:.1f}\u00a0KB" in ready.text
    assert len(page.select("script")) == 2
    addresses = {one.get("src") or one.get("href") or "#" for one in page.select("img, a, link")}
    assert [one for one in addresses if not one.startswith(("#", "data:"))] == []

    inside = [
        f"{page_texts(pdf)} {pypdfium2.PdfDocument(pdf).get_metadata_dict()} {pdf}"
        for pdf in (rulebook, cards)
    ]
    everything = " ".join([re.sub(r"base64,[^\"]+", "", html), *inside])
    private = ["SECRET", "Scribbles", "testserver", "csrf", game.slug, game.share_token]
    private += [str(first.uuid), *(link.token for link in links)]
    assert [word for word in private if word in everything] == []


@pytest.mark.slow
def test_the_command_publishes_a_draft_and_freezes_it(game, run_json, tmp_path):
    draft, path = make_draft(game, rules="# Play"), tmp_path / "pack.html"
    with pytest.raises(CommandError, match="cannot be written"):
        run_json("export_pack", game.slug, "draft", "--output", tmp_path / "no" / "pack.html")
    with pytest.raises(CommandError, match="There is no form Pulse"):
        run_json("export_pack", game.slug, "draft", "--output", path, "--form", "Pulse")
    draft.refresh_from_db()
    assert draft.is_draft

    said = run_json("export_pack", game.slug, "draft", "--output", path, "--form", "quick pulse")

    draft.refresh_from_db()
    assert (draft.is_draft, draft.seal) == (False, "shared")
    assert (said["version"], said["bytes"]) == (draft.label, path.stat().st_size)
    assert "How did the length feel?" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("cards", "cause"),
    [({}, "no rules or cards"), ({f"c{n}": 1 for n in range(1001)}, "1,000 different cards")],
)
@pytest.mark.slow
def test_a_refused_pack_freezes_nothing(game, as_owner, cards, cause):
    draft = make_draft(game, cards=cards)
    page = open_form(as_owner, reverse("new_pack", args=[game.slug])).send(version=draft.pk)
    draft.refresh_from_db()
    assert cause in page.text
    assert draft.is_draft


@pytest.mark.slow
def test_art_is_shrunk_until_the_pack_fits_and_is_written_once(game, owner, monkeypatch):
    rows = [f"Card {n} | 1 | {n % 6}.jpg" for n in range(30)]
    pictures = [add_picture(game, painting(n), f"{n}.jpg", owner) for n in range(6)]
    content = content_of("\n".join(["Name | Copies | Art", *rows]))
    art = tuple(Art(one.name, one.key) for one in pictures)
    version = make_version(game, "1", content=replace(content, art=art))
    roomy = make_pack(version, PULSE)
    monkeypatch.setattr(limits, "PACK_BYTES", len(roomy.data) // 3)

    tight = make_pack(version, PULSE)

    assert len(tight.data) <= limits.PACK_BYTES
    assert ["shrunk" in " ".join(pack.notices) for pack in (roomy, tight)] == [False, True]
    assert (roomy.data.count(b"data:image/webp"), roomy.data.count(b' data-picture="')) == (6, 30)
    assert pdfs_in(tight.data.decode())[0].count(b"/DCTDecode") == 6


@pytest.mark.slow
def test_the_questions_shown_with_no_script_import_as_a_written_review(version):
    page = BeautifulSoup(make_pack(version, PULSE).data, "html.parser")
    asked = [line.text for line in page.select("#questions .panel p")]
    answers = ["4/5, tense", "Too long", "Yes", "Remove"]
    chat = "\n".join(f"{question}\n{said}" for question, said in zip(asked, answers, strict=True))
    (review,) = read_feedback(chat.encode("utf-8-sig")).reviews
    values = {key: given.value for key, given in answers_in(review).items()}
    assert values == {
        "fun": 4,
        "length_feel": "too long",
        "play_again": "yes",
        "magic_wand": "remove",
    }
