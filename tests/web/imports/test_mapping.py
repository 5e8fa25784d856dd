"""The mapping step of all three previews, as a browser without JavaScript uses it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from designlab.designs.games import create_game
from designlab.designs.versions.drafts import working_draft
from tests.designs.cards.steps import rows
from tests.factories import client_of, make_user
from tests.formats.workbooks import xlsx
from tests.web.imports.posting import form_of

pytestmark = pytest.mark.slow

UNCLEAR = "Name,Number,Old\nFog,3,a\nSun,2,b"
RECALLED = "Your choices for the last file"


class Preview:
    def __init__(self, client, route, game, text):
        args = [game.slug, working_draft(game).ref] if route == "import_cards" else [game.slug]
        self.client = client
        self.address = client.post(reverse(route, args=args), {"pasted": text}).url
        self.page = client.get(self.address)

    def choose(self, changes):
        """By the fields' names, without their prefix."""
        form = form_of(self.page)
        names = {name.partition("-")[2]: name for name in form}
        self.page = self.client.post(self.address, form | {names[k]: v for k, v in changes.items()})
        return self

    def press(self, button):
        self.page = self.client.post(self.address, form_of(self.page, button))
        return self

    @property
    def is_saved(self):
        return self.page.status_code == 302


def cards(client, game, text):
    return Preview(client, "import_cards", game, text)


def test_saving_waits_for_the_answer(as_owner, game):
    preview = cards(as_owner, game, UNCLEAR).press("Save")
    assert "First answer the question" in preview.page.text
    assert preview.press("Number").choose({"role:Old": "skip"}).press("Save").is_saved
    assert rows(working_draft(game)) == ["Fog,3", "Sun,2"]


def test_a_bad_range_is_explained_and_keeps_the_other_choices(as_owner, game):
    preview = cards(as_owner, game, UNCLEAR).press("Number").choose({"range": "Z"})
    assert "There is nothing in the cells Z1" in preview.page.text
    assert preview.choose({"range": "A1:B2"}).press("Save").is_saved
    assert rows(working_draft(game)) == ["Fog,3"]


def test_turning_a_table_forgets_what_was_said_of_its_columns(as_owner, game):
    preview = cards(as_owner, game, "Name,Fog,Sun\nPips,3,2").choose({"role:Sun": "skip"})
    preview.choose({"transposed": "yes"}).choose({"role:Pips": "quantity"}).press("Save")
    assert rows(working_draft(game)) == ["Fog,3", "Sun,2"]


def test_choices_come_back_for_the_same_team_only(as_owner, owner, game):
    cards(as_owner, game, UNCLEAR).press("Number").press("Save")
    later = "A title\n" + UNCLEAR.replace("Fog", "Ace")
    mine = cards(as_owner, create_game(owner, "Another"), later)
    assert RECALLED in mine.page.text
    assert "Which column says" not in mine.page.text
    assert "Which column says" in mine.press("Forget my choices").page.text
    other = make_user("other")
    theirs = cards(client_of(other), create_game(other, "Theirs"), later)
    assert "Which column says" in theirs.page.text
    assert "Number" not in game.mappings.get().document


@pytest.mark.parametrize("end", ["", "\nIdeas,9\nMoon,9", "\nSun,9"])
def test_a_remembered_range_takes_in_rows_added_since(as_owner, game, end):
    cards(as_owner, game, f"Name,Qty\nFog,3\nSun,2{end}").choose({"range": "A1:B3"}).press("Save")
    cards(as_owner, game, f"Name,Qty\nFog,3\nSun,2\nMud,1{end}").press("Save")
    assert rows(working_draft(game)) == ["Fog,3", "Sun,2", "Mud,1"]


def test_what_marks_a_play_is_asked_once(as_owner, game):
    log = "Player,Score,Win\nInes,41,1\nTomas,37,0\nPriya,52,1\nBo,48,0\nTomas,30,0\nInes,33,1"
    preview = Preview(as_owner, "import_plays", game, log).press("Import")
    assert "First answer the question" in preview.page.text
    assert not game.playtests.exists()
    (_, [(_, likeliest), *_]), *_ = preview.page.context["step"].questions
    assert preview.press(likeliest).press("Import").is_saved
    assert game.playtests.count() == 3
    again = Preview(as_owner, "import_plays", game, log + "\nBo,9,1\nInes,2,0")
    assert again.press("Import").is_saved
    assert game.playtests.count() == 4


def test_a_scale_can_be_turned_round(as_owner, game):
    preview = Preview(as_owner, "import_feedback", game, "Name,Was it fun?\nInes,1\nBo,4")
    preview.choose({"worst:Was it fun?": "5", "best:Was it fun?": "1"})
    values = [given.value for _, answers in preview.page.context["shown"] for _, given in answers]
    assert values == [5, 2]


def test_the_sheet_and_the_order_of_dates_are_chosen_once(as_owner, game, tmp_path, capsys):
    def workbook(*days):
        old = [["Date", "Players", "Winner", "Notes"], ["2020-01-01", "Cy, Di", "Cy", "Old"]]
        return xlsx(Old=old, New=[["Date", "Players"], *([day, "Ann, Bo"] for day in days)])

    def save(data, **choices):
        file = SimpleUploadedFile("log.xlsx", data)
        address = as_owner.post(reverse("import_plays", args=[game.slug]), {"file": file}).url
        page = as_owner.post(address, choices) if choices else as_owner.get(address)
        return as_owner.post(address, form_of(page) | {"save": "1"}).status_code == 302

    assert save(workbook("03/04/2025"), sheet="New", dates="day-first")
    assert save(workbook("03/04/2025", "05/06/2025"))
    assert not save(workbook("13/04/2025", "04/13/2025"))
    (tmp_path / "log.xlsx").write_bytes(workbook("03/04/2025", "05/06/2025", "07/08/2025"))
    call_command("import_plays", str(tmp_path / "log.xlsx"), game=game.slug)
    assert "Dates were read day-first" in capsys.readouterr().out
    days = sorted(str(playtest.date) for playtest in game.playtests.all())
    assert days == ["2025-04-03", "2025-06-05", "2025-08-07"]


def test_rows_that_are_left_out_are_grey(as_owner, game):
    page = cards(as_owner, game, "Name,Qty\nFog,3\nSun,2\nTotal,5").page
    (step,) = [each["step"] for each in page.context if "step" in each][:1]
    assert [row.cells[0].use for row in step.grid.rows] == ["header", "read", "read", "unread"]
