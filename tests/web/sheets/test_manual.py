import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.urls import reverse

from designlab.web.sheets.manual import TOPICS
from games.engine import Card
from games.sheet.language.mistakes import Mistake
from games.sheet.language.parser import parse_formula, parse_line
from games.sheet.starters import RECIPES, with_recipe
from games.sheet.vocabulary import BUILT_IN_NAMES, FUNCTIONS, KEYWORDS
from tests.games.sheet.whole_games import complaints, materials, played_out


def manual(name):
    return (settings.ASSETS / "docs" / f"{name}.md").read_text("utf-8")


def sheets_in(name, fence="sheet"):
    return re.findall(rf"^```{fence}\n(.*?)^```", manual(name), re.DOTALL | re.MULTILINE)


def goods():
    head, _, *rows = (
        [cell.strip(" `") for cell in line.strip("|").split("|")]
        for line in manual("sheet-tutorial").splitlines()
        if line.startswith("|")
    )
    cards = [Card(n, n, int(q), dict(zip(head[2:], rest, strict=True))) for n, q, *rest in rows]
    return materials(Cards=cards)


def test_each_step_of_the_tutorial_plays_to_an_end():
    steps, (pad,) = sheets_in("sheet-tutorial"), sheets_in("sheet-tutorial", "sheet-end")
    assert len(steps) == 3
    for text, mode in [*((step, "digital") for step in steps), (steps[-1] + pad, "scorepad")]:
        assert complaints(text, goods()) == []
        assert played_out(text, goods(), mode).result.winners


def test_the_manuals_opening_sheet_plays_to_an_end():
    (text,) = sheets_in("sheet")
    assert complaints(text, materials()) == []
    assert played_out(text, materials()).result.winners


def test_the_recipes_are_shown_as_the_editor_adds_them():
    assert sheets_in("sheet-recipes") == [with_recipe(k, "", materials()).text for k in RECIPES]


def test_the_reference_has_every_word_of_the_language():
    code = " ".join(re.findall(r"`([^`]+)`", manual("sheet-reference"))).lower()
    words = set(re.findall(r"\w+", manual("sheet-reference").lower()))
    assert {word.lower() for word in BUILT_IN_NAMES} <= words
    assert KEYWORDS - set(re.findall(r"\w+", code)) <= {"an", "time", "cards"}
    assert [name for name in FUNCTIONS if f"{name}(" not in code] == []


def test_what_the_reference_says_to_write_can_be_read():
    first_cells = re.findall(r"^\| (`.*?`) \|", manual("sheet-reference"), re.MULTILINE)
    shown = [code for cell in first_cells for code in re.findall(r"`([^`]+)`", cell)]
    unread = [
        code
        for code in shown
        if isinstance(parse_line(code), Mistake) and isinstance(parse_formula(code), Mistake)
    ]
    assert len(shown) > 100
    assert unread == ["+ - * /", "= <> < <= > >=", "not"]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_site_shows_a_page_with_no_link_that_leads_nowhere(client, db, topic):
    page = BeautifulSoup(client.get(reverse("sheet_manual", args=[topic])).text, "html5lib")
    assert page.select("article h2")
    for link in page.select("main a"):
        if link["href"].startswith("#"):
            assert page.select(link["href"])
        else:
            assert client.get(link["href"]).status_code == 200


def test_only_the_sheets_pages_are_served(client, db):
    assert client.get(reverse("sheet_manual", args=["editor"])).status_code == 404
