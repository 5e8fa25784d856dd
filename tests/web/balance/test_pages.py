import msgspec
import pytest
from bs4 import BeautifulSoup
from msgspec.structs import replace

from designlab.analysis.balance.changes import changes_between
from designlab.analysis.balance.report import report_of
from designlab.designs.content import Content
from designlab.designs.versions.drafts import edit_draft
from designlab.simulations.balance_reports import evidence_in, prepare_sample_reports, start_report
from designlab.simulations.balance_runs import runs_to_play
from designlab.simulations.models import BalanceRun, Simulation
from designlab.simulations.tunes import tunes_of
from games.balance.evidence import Evidence, Outline
from tests.factories import client_of, make_draft, make_user, make_version
from tests.simulations.lopsided import SHEET, as_if_played, lopsided, play_until, with_head_start
from tests.simulations.steps import sample
from tests.web.page_forms import forms_in, open_form

GAME = "/games/lantern-moths/"
BALANCE = GAME + "balance/"


def names_a_seat(run):
    return any(one.kind == "seat" for one in report_of(evidence_in(run)).findings)


def read(client, address):
    answer = client.get(address, follow=True)
    assert answer.status_code == 200
    return BeautifulSoup(answer.text, "html5lib").main


def words(part):
    return " ".join(part.text.split())


def link(page, text):
    return next(a["href"] for a in page.select("a[href]") if text in a.text)


@pytest.fixture
def draft(game):
    return make_draft(game, content=lopsided())


@pytest.fixture
def report(draft):
    return as_if_played(start_report(draft, 2), names_a_seat)


@pytest.fixture
def tune_page(as_owner, report, game):
    address = open_form(as_owner, link(read(as_owner, BALANCE), "Tune a number")).send().url
    as_if_played(tunes_of(game).get())
    return address


def test_one_tap_from_the_referee_tab_queues_a_report_and_plays_nothing(as_owner, draft):
    address = link(read(as_owner, GAME + "referee/"), "Balance") + "?players=2"
    form = open_form(as_owner, address, "Check the balance")
    assert not BalanceRun.objects.exists()
    page = read(as_owner, form.send().url)
    assert "Waiting for its turn" in words(page)
    assert page.select_one("[data-live]")
    assert (runs_to_play().get().players, runs_to_play().get().evidence) == (2, "{}")


def test_a_finding_has_its_sentence_its_chart_and_a_game_to_replay(as_owner, report):
    page = read(as_owner, BALANCE)
    finding = page.select_one(".balance-finding")
    assert words(finding.h3).startswith("Seat 1 wins")
    assert [words(name) for name in finding.select("th bdi")] == ["Seat 1", "Seat 2"]
    assert [words(count) for count in page.select(".lengths h3")] == ["2 players", "3 players"]
    assert "What bots cannot tell" in words(page)
    replay = read(as_owner, link(finding, "Replay a game"))
    assert "A game that Seat 1 wins" in words(replay)
    assert "Dusk" not in words(replay)
    assert "Dusk" in words(read(as_owner, link(replay, "End")))
    assert as_owner.get(f"{BALANCE}{report.pk}/games/unknown/").status_code == 404


def test_cancel_keeps_the_findings_and_the_page_stops_asking(as_owner, report):
    page = read(as_owner, open_form(as_owner, BALANCE, "Cancel").send(stop="").url)
    assert page.select(".balance-finding")
    assert not page.select("[data-live]")
    assert not runs_to_play().exists()
    open_form(as_owner, BALANCE, "Carry on").send()
    assert runs_to_play().get() == report


def test_a_changed_draft_keeps_its_report_and_says_so(as_owner, report, draft):
    edit_draft(draft, with_head_start(0))
    BalanceRun.objects.update(looked_at=None)
    page = read(as_owner, BALANCE)
    assert "has changed since this report" in words(page)
    assert read(as_owner, link(page, "Replay a game"))
    assert not runs_to_play().exists()
    page = read(as_owner, open_form(as_owner, BALANCE, "Check it again").send().url)
    assert not page.select(".balance-finding")


def test_a_draft_that_is_broken_later_keeps_its_report(as_owner, report, draft):
    edit_draft(draft, lambda content: replace(content, sheet=SHEET + "nonsense here"))
    page = read(as_owner, BALANCE)
    assert "Its sheet has a mistake" in words(page)
    assert page.select(".balance-finding")
    assert not page.select("form")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (None, "no referee that knows its rules"),
        (Content(rules="Play."), "no referee that knows its rules"),
        (Content(sheet="players 2\nnonsense here\n"), "has a mistake"),
        (Content(sheet="players 2\ntake turns\n  ask for a clue, in words\n"), "needs people"),
    ],
)
def test_it_says_why_bots_cannot_play(as_owner, game, content, reason):
    if content:
        make_draft(game, content=content)
        assert reason in words(read(as_owner, GAME + "versions/draft/balance/tune/"))
        refused = as_owner.post(GAME + "versions/draft/balance/play/", {"players": "2"})
        assert reason in refused.text
    assert reason in words(read(as_owner, BALANCE))
    assert not BalanceRun.objects.exists()


@pytest.mark.parametrize("players", ["", "9", "two", "²"])
def test_a_player_count_that_the_game_lacks_starts_nothing(as_owner, draft, players):
    answer = as_owner.post(GAME + "versions/draft/balance/play/", {"players": players})
    assert (answer.status_code, BalanceRun.objects.count()) == (409, 0)
    assert read(as_owner, f"{BALANCE}?players={players}")


def test_a_viewer_reads_a_report_and_is_offered_nothing(game, report):
    viewer = client_of(make_user("viewer", game, "viewer"))
    assert read(viewer, BALANCE).select(".balance-finding")
    assert forms_in(viewer, viewer.get(BALANCE)) == []
    assert "editors can start them" in words(read(viewer, BALANCE + "?players=3"))


@pytest.mark.slow
def test_a_samples_report_is_played_for_whoever_looks(client, db):
    sample("red-handed")
    for _ in range(2):
        prepare_sample_reports()
    assert not runs_to_play().exists()
    read(client, "/games/red-handed/balance/")
    play_until(runs_to_play().get(), lambda run: evidence_in(run).games)
    assert "written in code" in words(read(client, "/games/red-handed/balance/"))


@pytest.mark.slow
def test_a_tuned_value_goes_into_the_draft_once_with_its_reason(as_owner, tune_page, draft):
    tabs = [open_form(as_owner, tune_page, "Put 0 in the draft") for _ in range(2)]
    for form in tabs:
        page = read(as_owner, form.send().url)
    draft.refresh_from_db()
    assert draft.content == lopsided(0)
    assert draft.change_note.count("from 4 to 0") == 1
    assert "0 was put in the draft" in words(page)


@pytest.mark.slow
def test_a_value_that_was_changed_meanwhile_is_named_first(as_owner, tune_page, draft):
    form = open_form(as_owner, tune_page, "Put 0 in the draft")
    edit_draft(draft, with_head_start(2))
    text = words(read(as_owner, form.send().url))
    assert "Nothing was changed" in text
    assert "other changes" not in text
    open_form(as_owner, tune_page, "Replace 2 with 0").send()
    draft.refresh_from_db()
    assert draft.content == lopsided(0)


def test_a_tune_needs_its_target_and_gives_nothing_to_take_until_it_is_confirmed(as_owner, report):
    form = open_form(as_owner, GAME + "versions/draft/balance/tune/?players=2")
    assert "Say what to aim for." in form.send(aim="length").text
    assert "no longer there" in form.send(knob="gone").text
    address = form.send(length="0").url
    assert "found no value" in as_owner.post(address + "take/", follow=True).text
    assert "Stopped" in words(read(as_owner, open_form(as_owner, address).send(stop="").url))
    assert link(read(as_owner, BALANCE), "for even seats") == address


@pytest.mark.slow
def test_compare_offers_the_missing_report_and_then_says_what_went(as_owner, game):
    first = start_report(make_version(game, "1", content=lopsided()), 2)
    before = evidence_in(as_if_played(first, names_a_seat))
    make_version(game, "2", content=lopsided(0))
    address = open_form(as_owner, GAME + "compare/", "Check the balance of 2").send().url
    live = read(as_owner, address).select_one("#balance")["data-live"]
    assert "Perhaps removed" in as_owner.get(live).text
    second = BalanceRun.objects.get(version__label="2")
    as_if_played(second, lambda run: changes_between(before, evidence_in(run)).removed)
    removed = read(as_owner, address).select_one("[aria-label=Removed]")
    assert "Seat 1 wins" in words(removed)


def test_simulating_a_sheet_names_the_bot_that_played(as_owner, draft):
    for bot, name, settings in (
        ("default", "tries to win", {"effort": "20"}),
        ("random", "plays at random", {}),
    ):
        address = open_form(as_owner, GAME + "simulations/").send(bot=bot).url
        assert f"A bot that {name} takes all" in words(read(as_owner, address))
        assert Simulation.objects.latest("pk").overrides == settings


def test_a_report_whose_first_game_is_not_over_says_so(as_owner, draft):
    run = start_report(draft, 2)
    run.evidence = msgspec.json.encode(Evidence(Outline(2, (2,), sides=2))).decode()
    run.save()
    text = words(read(as_owner, BALANCE + "?players=2"))
    assert "Playing" in text
    assert "The bots have not finished a game yet. Nothing is tested" in text
