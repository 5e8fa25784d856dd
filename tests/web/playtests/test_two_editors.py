"""One playtest, or one measure, open in two tabs."""

import pytest
from django.urls import reverse

from designlab.playtests.log.card_marks import card_names, mark_cards
from designlab.playtests.log.own_measures import add_measure
from tests.web.page_forms import form_in, open_form
from tests.web.playtests.steps import seats


@pytest.fixture
def playtest(version, log, game):
    log(name_n1="Ann", score_n1="35", name_n2="Bo", score_n2="28", name_n3="Cy", score_n3="9")
    return game.playtests.get()


@pytest.fixture
def keys(playtest):
    return [f"s{seat.pk}" for seat in playtest.seats.all()]


@pytest.fixture
def tabs(as_owner, game):
    def open_twice(route, *arguments, having=""):
        address = reverse(route, args=[game.slug, *arguments])
        return [open_form(as_owner, address, having) for _ in range(2)]

    return open_twice


def test_notes_and_a_score_are_both_kept_even_after_adding_a_seat(
    as_owner, game, playtest, keys, tabs
):
    first, second = tabs("edit_playtest", playtest.pk)
    first.send(**{f"score_{keys[1]}": "38"}, seat_order_known="on")
    second = form_in(as_owner, second.send(notes="It dragged", change="add"))
    assert second.send(name_n1="Di", score_n1="1").status_code == 302
    playtest.refresh_from_db()
    assert (playtest.notes, playtest.seat_order_known) == ("It dragged", True)
    assert seats(game) == [("Ann", 35, False), ("Bo", 38, True), ("Cy", 9, False), ("Di", 1, False)]


@pytest.mark.slow
def test_one_score_changed_twice_shows_both(as_owner, game, playtest, keys, tabs):
    first, second = tabs("edit_playtest", playtest.pk)
    first.send(**{f"score_{keys[1]}": "38"})
    page = second.send(**{f"score_{keys[1]}": "29"})
    assert page.context["form"].clashes == (("Seat 2 score", "29", "38"),)
    form_in(as_owner, page).send(**{f"score_{keys[1]}": "28"})
    assert seats(game)[1] == ("Bo", 28, False)


@pytest.mark.slow
def test_seats_added_moved_and_removed_elsewhere_stay_so(game, playtest, keys, tabs):
    first, second = tabs("edit_playtest", playtest.pk)
    first.send(rows=f"{keys[1]} {keys[0]} n1", name_n1="Di", score_n1="50")
    assert second.send(**{f"score_{keys[0]}": "36"}).status_code == 302
    assert seats(game) == [("Bo", 28, False), ("Ann", 36, False), ("Di", 50, True)]


@pytest.mark.parametrize("removed_first", [True, False])
@pytest.mark.slow
def test_a_seat_both_removed_and_changed_is_a_clash(as_owner, playtest, keys, tabs, removed_first):
    first, second = tabs("edit_playtest", playtest.pk)
    removal = form_in(as_owner, first.send(change=f"remove {keys[2]}")).send
    acts = [removal, lambda: second.send(**{f"score_{keys[2]}": "19"})]
    page = [act() for act in (acts if removed_first else reversed(acts))][-1]
    (clash,) = page.context["form"].clashes
    assert "19" in f"{clash.mine} {clash.theirs}"
    assert form_in(as_owner, page).send().status_code == 302
    assert list(playtest.seats.values_list("score", flat=True))[2:] == (
        [] if removed_first else [19]
    )


@pytest.mark.slow
def test_ticks_on_different_cards_are_both_kept(playtest, tabs):
    lantern, moth = card_names(playtest.version)
    mark_cards(playtest, {lantern: "used"})
    first, second, third = [*tabs("mark_cards", playtest.pk), tabs("mark_cards", playtest.pk)[0]]
    first.send(**{f"card {lantern}": "strong"})
    second.send(**{f"card {moth}": "ignored"})
    page = third.send(**{f"card {lantern}": "ignored"})
    assert page.context["form"].clashes == (("Lantern", "Ignored", "Too strong"),)
    playtest.refresh_from_db()
    assert playtest.card_marks == {lantern: "strong", moth: "ignored"}


@pytest.mark.slow
def test_a_measure_is_renamed_and_retired_in_two_tabs(game, tabs):
    measure = add_measure(game, "Rounds", "number")
    first, second = tabs("own_measures", having="Rounds")
    first.send(name="Laps")
    second.send(ask=None)
    measure.refresh_from_db()
    assert (measure.name, measure.is_retired) == ("Laps", True)
    assert "Saved meanwhile" in second.send(name="Turns").text


def test_a_player_added_in_two_tabs_or_again_after_going_back_has_one_seat(
    game, playtest, keys, tabs
):
    first, second = tabs("edit_playtest", playtest.pk)
    added = {"rows": " ".join([*keys, "n1"]), "name_n1": "Di"}
    first.send(**added)
    assert second.send(**added, score_n1="1").status_code == 302
    assert first.send(**added, notes="It dragged").status_code == 302
    assert seats(game) == [("Ann", 35, True), ("Bo", 28, False), ("Cy", 9, False), ("Di", 1, False)]
