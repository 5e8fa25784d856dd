import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from msgspec.structs import replace

from designlab import limits
from designlab.designs.attachments import add_picture, file_path
from designlab.designs.content import Art, Card, CardList
from designlab.designs.versions.publishing import why_not_reopen
from designlab.errors import Refusal
from designlab.library.format import read_game, write_game
from designlab.pitch.covers import set_cover, uploaded_cover
from designlab.pitch.editing import add_quote, end_pitch_link, pitch_page_of, save_pitch_page
from designlab.pitch.one_page import pitch_pdf
from designlab.pitch.showing import shown_pitch
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.printing import jobs
from designlab.printing.looks import Look
from designlab.printing.orders import PrintPlan
from designlab.printing.setup import remember_look
from tests.factories import make_draft, make_version
from tests.pictures import picture_bytes
from tests.printed import content_of, page_texts, smallest_type
from tests.web.page_forms import open_form

DECK = """Name | Qty | Text | Notes | Balance
Moth | 3 | Flutters about. | SECRETNOTE | SECRETCOLUMN
Wick | 2 | Burns down. | SECRETNOTE | SECRETCOLUMN"""
AWKWARD = '#panic() <b>$x$ \\ "]} \x1b שלום'


@pytest.fixture
def pitched(game, owner):
    """All that must stay private says SECRET."""
    art, diagram = (add_picture(game, picture_bytes(colour=c), c, owner) for c in ("red", "blue"))
    content = content_of(DECK, f"# Play\n\nPlay a Moth on a Wick.\n\n![Set-up]({diagram.key})")
    spare = CardList("kspare", "SECRETLIST", (), (Card("kidea", "SECRETIDEA"),))
    content = replace(
        content, card_lists=(*content.card_lists, spare), art=(Art("moth.png", art.key),)
    )
    version = make_version(game, "1.0", "SECRETCHANGE", content=content)
    remember_look(game, "klist", Look(roles={"Balance": "hidden"}, colours={"": "#3d5a80"}))
    make_version(game, "2.0", rules="SECRETLATER", cards={"SECRETLATER": 1})
    make_draft(game, rules="SECRETDRAFT", cards={"SECRETDRAFT": 1})
    game.goals = game.next_step = game.aliases = game.inspired_by = "SECRETPLAN"
    game.save()
    game.notes.create(title="SECRETJOURNAL", text="SECRETJOURNAL", version=version)
    game.problems.create(title="SECRETPROBLEM", version=version)
    playtest = create_playtest(game, version, ["Secretta", "Secreto"], notes="SECRET", minutes=25)
    answers = {"favorite": Given("Beating Secreto at last."), "frustration": Given("SECRETMOAN")}
    response = record_response(game, answers, playtest=playtest, name="Secretta")
    add_quote(game, response.answers.get(question="favorite").pk)
    choices = {"contact": "moths@example.com", "other_components": "2 dice"}
    return save_pitch_page(
        game, with_link=True, version=version, lists_left_out=["kspare"], **choices
    )


def everything_from(client, start):
    """By address, what can be read in each page and file that the link leads to."""
    found, waiting = {}, [start]
    while waiting:
        address = waiting.pop()
        answer = client.get(address)
        assert answer.status_code == 200, address
        body, kind = answer.getvalue(), answer["Content-Type"]
        found[address] = str(answer.headers) + body.decode(errors="ignore")
        if kind == "application/pdf":
            found[address] += " ".join(page_texts(body))
        elif kind.startswith("text/html"):
            tags = BeautifulSoup(body, "html5lib").select("a[href], image, img")
            links = {tag.get("href") or tag["src"] for tag in tags}
            own = {link for link in links if link.startswith("/") and "/symbols/" not in link}
            waiting += own - {*found, *waiting}
    return found


@pytest.mark.slow
def test_the_page_its_pdf_and_its_files_hold_nothing_private_and_end_with_the_link(
    game, pitched, client
):
    start = pitched.get_absolute_url()
    found = everything_from(client, start)
    assert [address for address, text in found.items() if "secret" in text.casefold()] == []
    assert all(address.startswith(start) for address in found)
    parts = {address.removeprefix(start): text for address, text in found.items()}
    for words in ("Beating [a player] at last.", "moths@example.com", "5×", "25 min", "dice"):
        assert words in parts[""]
        assert words in parts["/pitch.pdf"]
    assert "Flutters about." in parts["/rules"]
    assert "Flutters about." in parts["/print/cards"]
    assert "Play a Moth on a Wick." in parts["/print/rules"]
    assert {"cover", "files"} < {part.split("/")[1] for part in parts if part}
    assert client.get(game.get_absolute_url()).status_code == 404

    end_pitch_link(game)
    assert save_pitch_page(game, with_link=True).token != pitched.token
    assert {client.get(address).status_code for address in found} == {404}


def test_a_link_gives_only_what_is_offered_and_nothing_from_the_bin(game, pitched, owner, client):
    def statuses():
        paths = ("", "/rules", "/print/cards?job=x", "/print/images")
        return [client.get(pitched.get_absolute_url() + path).status_code for path in paths]

    photo = add_picture(game, picture_bytes(colour="green"), "journal.png", owner)
    for route in ("pitch_cover", "pitch_picture"):
        assert client.get(reverse(route, args=[pitched.token, photo.key])).status_code == 404
    assert statuses() == [200, 200, 302, 404]
    save_pitch_page(game, offers_cards=False)
    assert statuses() == [200, 200, 404, 404]
    assert "Flutters" not in client.get(reverse("pitch_rules", args=[pitched.token])).text
    pitched.version.move_to_bin()
    assert statuses() == [200, 404, 404, 404]
    game.move_to_bin()
    assert statuses() == [404] * 4


def test_the_form_makes_one_link_to_a_version_that_then_cannot_change(game, version, as_owner):
    address = reverse("edit_pitch", args=[game.slug])
    one_tab, another = open_form(as_owner, address), open_form(as_owner, address)
    one_tab.send(description="Moths fly at lanterns.", then="link")
    token = pitch_page_of(game).token
    another.send(contact="moths@example.com", then="link")
    page = pitch_page_of(game)
    assert (page.token, page.description) == (token, "Moths fly at lanterns.")
    assert (page.contact, page.version) == ("moths@example.com", version)
    assert "shared" in why_not_reopen(page.version)
    with pytest.raises(Refusal, match="published"):
        save_pitch_page(game, version=make_draft(game))


@pytest.mark.slow
def test_a_slow_print_is_waited_for_and_a_failed_one_is_not_ordered_again(
    pitched, client, monkeypatch
):
    monkeypatch.setattr(PrintPlan, "is_quick", False)
    address = reverse("pitch_print", args=[pitched.token, "cards"])
    assert "Making the file" in client.get(address).text
    pitched.version.print_jobs.update(state="failed", notices=["SECRET"])
    page = client.get(address, {"job": pitched.version.print_jobs.get().token}).text
    assert "could not be made" in page
    assert "SECRET" not in page
    client.get(address)
    job = pitched.version.print_jobs.get(state="waiting")
    jobs.make_print_file.call(job.pk)
    page = client.get(address, {"job": job.token}).text
    assert "Download" in page
    assert "Balance" not in page
    assert client.get(address)["Content-Type"] == "application/pdf"


@pytest.mark.slow
def test_an_export_carries_the_pitch_but_not_its_link(game, pitched, owner):
    copy = pitch_page_of(read_game(write_game(game), owner))
    here, there = shown_pitch(pitched), shown_pitch(copy)
    assert [quote[1:] for quote in there.quotes] == [quote[1:] for quote in here.quotes]
    assert there._replace(quotes=[]) == here._replace(quotes=[])
    assert copy.token == ""


def test_made_up_data_says_so_on_the_page_and_in_the_pdf(game, client):
    game.is_example = True
    game.save()
    page = save_pitch_page(game, with_link=True)
    [text] = page_texts(pitch_pdf(shown_pitch(page), "a4", ""))
    assert "are made up" in text
    assert "are made up" in client.get(page.get_absolute_url()).text


@pytest.mark.slow
def test_the_pdf_has_the_link_only_where_a_publisher_could_open_it(pitched, client, settings):
    def text_at(site):
        settings.PUBLIC_URL = site
        [text] = page_texts(client.get(reverse("pitch_pdf", args=[pitched.token])).content)
        return text

    assert "games.example.com" in text_at("https://games.example.com")
    assert "Version 1.0, on request" in text_at("http://127.0.0.1:8000")


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("filler", ["Many words ", "W", "a\n", AWKWARD])
def test_the_fullest_pitch_is_one_page_that_loses_no_part(game, owner, paper, filler):
    def full(length, end=""):
        return (filler * length)[: length - len(end)] + end

    game.title, game.pitch, game.credit = " ".join(full(200).split()), full(20_000), full(20_000)
    game.min_players = game.min_minutes = game.min_age = 99
    game.save()
    set_cover(game, picture_bytes(), "box.png", owner)
    if paper == "letter":
        file_path(uploaded_cover(game).key).unlink()
    lists = tuple(CardList(f"k{n}", full(200), (), (Card(f"c{n}", "A"),)) for n in range(40))
    version = make_version(game, "V" * 40, content=replace(content_of(DECK), card_lists=lists))
    playtest = create_playtest(game, version, ["Zed"], minutes=20)
    for number in range(limits.PITCH_QUOTES):
        answers = {"fun": Given(full(2_000))}
        response = record_response(game, answers, playtest=playtest, quoted_as=f"Signer{number}")
        add_quote(game, response.answers.get().pk)
    page = save_pitch_page(
        game,
        description=full(limits.PITCH_CHARACTERS, " Fin"),
        contact=full(limits.PITCH_DETAIL_CHARACTERS, " Bye"),
    )
    pdf = pitch_pdf(shown_pitch(page), paper, "https://games.example.com/p/x")
    # A page of nothing but the widest letter has to be smaller.
    assert smallest_type(pdf) > (6 if filler == "W" else 7.3)
    [text] = page_texts(pdf)
    for words in ("Fin", "Bye", "Signer5", "and 27 more", "20 min", "games.example.com"):
        assert words in text


def test_a_size_is_not_taken_for_a_count(game):
    page = save_pitch_page(game, other_components="2 dice\n4 x pawns\n3 x 5 board\n2 8 x 8 mats")
    assert shown_pitch(page).components == [
        ("2", "dice"),
        ("4", "pawns"),
        ("", "3 x 5 board"),
        ("2", "8 x 8 mats"),
    ]
