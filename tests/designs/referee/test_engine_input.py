import pytest
from django.core.management import CommandError
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.playtests.patches.making import Target
from designlab.playtests.patches.patch_drafts import draft_patches
from designlab.simulations.experiments import start_experiment
from designlab.simulations.finding import quick_settings, simulations_of
from designlab.tables import edits
from designlab.tables.models import Table
from designlab.tables.play import Tap
from tests.factories import make_version
from tests.simulations.steps import work
from tests.tables.helpers import play_on, started
from tests.web.page_forms import open_form

SHEET = """\
players 2
row market from Cards
each player has
  counter score
one turn each
  ask for a card from market
  do card's Effect
  add bonus to score
finish "Done", highest score wins
"""
EFFECT = Target("list", "mine", "Effect")
CONTENT = Content(
    sheet=SHEET,
    card_lists=(
        CardList(
            "list",
            "Cards",
            ("Effect",),
            (Card("mine", "Mine", 1, {"Effect": "add {{ore}} to score"}),),
        ),
    ),
    parameters=(
        Parameter("ore", "3", choices=("3", "7")),
        Parameter("bonus", "10", choices=("10", "20")),
        Parameter("spare", "100", choices=("100", "200")),
    ),
)


@pytest.fixture
def version(game):
    return make_version(game, "1.0", content=CONTENT)


def scores(table):
    play_on(table)
    return [seat.score for seat in table.playtest.seats.order_by("number")]


def test_table_options_reach_the_sheet_and_its_cells(game, version):
    table, _ = started(game, version, options={"ore": "7", "bonus": "20"})
    assert scores(table) == [27, 27]


def test_a_patched_effect_is_obeyed_and_goes_into_the_next_draft(game, version):
    table, _ = started(game, version, options={"spare": "200"})
    play_on(table, moves=1)
    text = "if score = 0\n  add spare to score\notherwise\n  add 1 to score"
    edits.patch_table(table, Tap(0), EFFECT, text.replace("\n", "\r\n"))
    assert scores(table) == [13, 210]
    draft, _ = draft_patches(table.playtest, [table.playtest.patches.get(is_obeyed=True).pk])
    assert draft.content.card_lists[0].cards[0].cells == {"Effect": text}


def test_a_patched_parameter_reaches_the_effect_that_shows_it(game, version):
    table, _ = started(game, version)
    edits.patch_table(table, Tap(0), Target(key="ore"), "5")
    assert scores(table) == [15, 15]


def test_an_effect_never_plays_by_a_parameters_old_value(game, version):
    table, _ = started(game, version)
    edits.patch_table(table, Tap(0), Target(key="spare"), "50")
    with pytest.raises(edits.CannotObey, match="spare"):
        edits.patch_table(table, Tap(0), EFFECT, "add spare to score")


def test_a_patch_with_a_mistake_is_refused_with_its_line(game, version):
    table, _ = started(game, version)
    with pytest.raises(edits.CannotObey, match=r"line 2.*scor"):
        edits.patch_table(table, Tap(0), EFFECT, "add 1 to score\nadd 1 to scor")
    assert scores(table) == [13, 13]


def test_simulate_sets_the_parameters_of_the_sheet_and_of_its_cells(
    game, version, run_json, monkeypatch
):
    monkeypatch.setattr("designlab.management.commands.simulate.load_samples", lambda: None)
    arguments = ("--games", 2, "--set", "ore=4", "--set", "bonus=1")
    answer = run_json("simulate", game.slug, "1.0", *arguments)
    assert answer["measures"]["score_at_the_end"] == [5, 5]
    make_version(game, "2.0", content=replace(CONTENT, sheet=SHEET.replace("bonus", "bonsu")))
    with pytest.raises(CommandError, match="Line 8: "):
        run_json("simulate", game.slug, "2.0")


def test_a_sweep_plays_each_value_and_belongs_to_its_sheet(game, version):
    as_on_the_page = {"players": 2, "games": 2, "overrides": quick_settings(CONTENT)}
    sweep = start_experiment(version, varied="ore", values=["1", "2"], **as_on_the_page)
    work()
    runs = sweep.simulations.order_by("pk")
    assert [run.summary.measures["score_at_the_end"] for run in runs] == [[11, 11], [12, 12]]
    same = make_version(game, "1.1", content=replace(CONTENT, rules="Dig.", section_keys=("k",)))
    other = make_version(game, "2", content=replace(CONTENT, sheet=SHEET.replace("high", "low")))
    assert [len(simulations_of(each, {"ore": "1"})) for each in (same, other)] == [1, 0]


def test_a_sheet_with_a_mistake_says_where_and_plays_as_the_plain_one(game, as_owner):
    broken = replace(CONTENT, sheet=SHEET.replace("bonus", "bonsu"))
    version = make_version(game, "1.0", content=broken)
    start = reverse("start_table", args=[game.slug])
    for page in (version.get_absolute_url(), reverse("simulations", args=[game.slug]), start):
        assert "Line 8: " in as_owner.get(page).text
    open_form(as_owner, start).send()
    assert Table.objects.get().plugin_key == "sheet"
