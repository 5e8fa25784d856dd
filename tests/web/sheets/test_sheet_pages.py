from io import StringIO

import pytest
from bs4 import BeautifulSoup
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.content import Parameter
from designlab.designs.models import Version
from designlab.designs.referee import sheet_editing
from designlab.designs.referee.engine_input import plugin_of
from designlab.designs.versions.drafts import edit_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.tables.models import Table
from designlab.tables.seating import remove_seat, seats_at
from designlab.tables.starting import open_table
from designlab.web.sheets.topics import STEP_MENU, TOPICS
from games.sheet.data.parts import PARTS
from games.sheet.data.steps import STEPS
from games.sheet.starters import STARTERS
from tests.factories import make_draft


@pytest.fixture
def draft(game):
    draft = make_draft(game)
    sheet_editing.start_sheet(draft, "teams")
    return draft


def address(name, version, *more):
    return reverse(name, args=[version.game.slug, version.ref, *more])


def sheet_of(version):
    return Version.objects.get(pk=version.pk).content.sheet


def text_of(answer):
    return " ".join(BeautifulSoup(answer.content, "html.parser").get_text().split())


class Form:
    """The editor's form, sent as a browser without JavaScript would send it."""

    def __init__(self, client, version, part, key):
        self.client = client
        self.read(client.get(address("sheet_item", version, part, key)))

    def read(self, answer):
        self.answer = answer
        if form := BeautifulSoup(answer.content, "html.parser").find(id="editor"):
            self.action = form["action"]
            self.values = {f["name"]: f.get("value", "") for f in form.select("input[name]")}
            self.values |= {f["name"]: f.text for f in form.select("textarea")}
            for select in form.select("select"):
                chosen = select.find(selected=True) or select.option
                self.values[select["name"]] = chosen["value"]

    def send(self, do="", **changes):
        changes = {name.replace("__", "-"): value for name, value in changes.items()}
        self.read(self.client.post(self.action, self.values | changes | {"do": do}))
        return self.answer


def test_the_pages_offer_every_part_and_every_step():
    assert set(TOPICS) == set(PARTS)
    assert {tag for group in STEP_MENU.values() for tag in group} == set(STEPS)


@pytest.mark.parametrize("starter", STARTERS)
def test_a_starter_can_be_tried_and_its_forms_give_back_what_they_show(as_owner, version, starter):
    answer = as_owner.post(address("change_sheet", version), {"starter": starter}, follow=True)
    draft = version.children.get()
    sheet = sheet_of(draft)
    assert (sheet_of(version), sheet_editing.sheet_problems(draft.content)) == (None, [])
    assert "Players and turns" in text_of(answer)
    assert "Round 1" in text_of(as_owner.get(address("try_sheet", draft)))
    for part in PARTS:
        for item in getattr(sheet, part):
            assert Form(as_owner, draft, part, item.key).send("done").status_code == 302
    assert sheet_of(draft) == sheet


def test_every_kind_of_step_can_be_added_and_most_work_as_they_come(as_owner, game):
    draft = make_draft(game)
    sheet_editing.start_sheet(draft, "deck")
    form = Form(as_owner, draft, "buttons", "play_a_card")
    for tag in STEPS:
        assert form.send(f"step:{tag}").status_code == 200
    draft.refresh_from_db()
    unfinished = {problem.text for problem in sheet_editing.sheet_problems(draft.content)}
    assert unfinished == {f"fill in “{gap}”." for gap in ("Options", "Words", "Measure")}


def test_renaming_a_counter_or_an_answer_keeps_the_steps_that_use_it(as_owner, draft):
    Form(as_owner, draft, "counters", "score").send(name="<b>Glory</b>")
    Form(as_owner, draft, "buttons", "score_the_turn").send(steps__0__name="Tricks")
    page = text_of(as_owner.get(address("sheet", draft)))
    assert "Add Tricks to the player’s team’s <b>Glory</b>." in page
    assert "cannot be played" not in page


def test_a_counter_in_use_is_not_removed(as_owner, draft):
    answer = Form(as_owner, draft, "counters", "score").send("remove")
    assert "used by the button “Score the turn”, the ending “Target reached”" in text_of(answer)
    assert sheet_of(draft).counters
    assert Form(as_owner, draft, "endings", "target_reached").send("remove").status_code == 302
    assert sheet_of(draft).endings == ()


def test_a_second_tab_overwrites_only_when_told_to_and_other_parts_never_clash(as_owner, draft):
    one, other = (Form(as_owner, draft, "counters", "score") for _ in "12")
    team = Form(as_owner, draft, "teams", "red")
    one.send(start__typed="5")
    for _ in "12":
        assert "It starts at 5." in text_of(other.send(start__typed="9"))
        assert (other.values["start-typed"], sheet_of(draft).counters[0].start.of) == ("9", "5")
    assert team.send(name="Crimson").status_code == 200
    other.send("overwrite")
    sheet = sheet_of(draft)
    assert (sheet.counters[0].start.of, sheet.teams[0].name) == ("9", "Crimson")


def test_editing_goes_on_in_a_new_draft_once_this_one_is_published(as_owner, draft):
    form = Form(as_owner, draft, "counters", "score")
    publish(draft, "1.0")
    form.send(start__typed="5")
    form.send(start__typed="6")
    starts = [sheet_of(each).counters[0].start.of for each in (draft, draft.children.get())]
    assert starts == ["0", "6"]


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"name": " "}, "Give the button a name"),
        ({"steps__0__name": "x" * 501}, "at most 500 characters"),
        ({"runs": "sometimes"}, "could not be read"),
        ({"steps__1__counter": "[1, 2]"}, "could not be read"),
        ({"steps__0__do": "eval"}, "could not be read"),
    ],
)
def test_bad_input_is_refused_and_saves_nothing(as_owner, draft, changes, refusal):
    before = sheet_of(draft)
    answer = Form(as_owner, draft, "buttons", "score_the_turn").send(**changes)
    assert refusal in text_of(answer)
    assert sheet_of(draft) == before


def test_a_refused_name_is_still_in_its_box(as_owner, draft):
    sent = {"do": "add", "part": "counters", "name": "SCORE"}
    answer = as_owner.post(address("change_sheet", draft), sent)
    assert "Another counter is called SCORE already." in text_of(answer)
    assert b'value="SCORE"' in answer.content


def test_a_missing_parameter_is_named_and_the_plain_sheet_can_still_play(as_owner, draft):
    edit_draft(draft, lambda content: replace(content, parameters=(Parameter("lead", "2"),)))
    form = Form(as_owner, draft, "counters", "score")
    form.send(start='["parameter","lead","",""]')
    edit_draft(draft, lambda content: replace(content, parameters=()))
    start = reverse("start_table", args=[draft.game.slug])
    for page in (address("sheet", draft), address("try_sheet", draft), f"{start}?version=draft"):
        assert "In the counter “Score”: the parameter “lead” is missing" in text_of(
            as_owner.get(page)
        )
    Form(as_owner, draft, "counters", "score").send()
    assert sheet_of(draft).counters[0].start.of == "lead"
    as_owner.post(start, {"version": draft.ref, "sheet": "on", "seats": "2"})
    assert Table.objects.get().plugin_key == "sheet"


def test_trying_a_sheet_plays_and_undoes_without_writing_anything(as_owner, draft):
    move = {"do": "move", "verb": "press-score_the_turn", "field-q0": "7"}
    with CaptureQueriesContext(connection) as queries:
        played = as_owner.post(address("try_sheet", draft), move).url
        assert "Red Score: 0 → 7." in text_of(as_owner.get(played))
        assert "from 0 to 10" in text_of(as_owner.post(played, move | {"field-q0": "11"}))
        assert "0 → 7" not in text_of(as_owner.post(played, {"do": "undo"}, follow=True))
        assert "0 → 7" not in text_of(as_owner.get(played + "x"))
    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_lobby_keeps_to_the_sheets_player_counts(draft):
    plugin = plugin_of(draft.content)
    table = open_table(draft.game, draft, plugin, mode="scorepad", seats=2)
    with pytest.raises(Refusal, match="2"):
        remove_seat(table, seats_at(table)[0])


def test_a_simulated_sheet_is_labelled_as_random_play(as_owner, draft):
    publish(draft, "1.0")
    Form(as_owner, draft, "counters", "score").send(start__typed="5")
    later = publish(draft.children.get(), "2.0")
    compare = as_owner.get(reverse("compare", args=[draft.game.slug]), {"a": "1.0", "b": "2.0"})
    assert "Simulated: random play" in text_of(compare)
    printed = StringIO()
    call_command("simulate", later.game.slug, "2.0", "--games", "5", stdout=printed)
    assert "Random play" in printed.getvalue()
    assert "Wins for Red" in printed.getvalue()
