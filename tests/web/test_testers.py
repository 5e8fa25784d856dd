from django.urls import reverse

from designlab.designs.games import create_game
from designlab.playtests.listing import names_at
from designlab.playtests.testers.register import tester_named as named
from tests.factories import make_version
from tests.web.compare.plays import play
from tests.web.page_forms import open_form


def test_the_list_counts_plays_wins_and_responses_outside_the_bin(
    as_owner, game, version, same_queries
):
    play(version, fun=[4], winners=(1,))
    play(version, fun=[4], winners=(1,)).move_to_bin()
    last = play(version, winners=(2,))
    address = reverse("testers", args=[game.slug])
    ann, _ = as_owner.get(address).context["page"]
    assert (len(ann.playtests), len(ann.won), ann.responses, ann.last_played) == (
        2,
        1,
        1,
        last.date,
    )
    pages = [address, reverse("tester", args=[game.slug, ann.tester.pk])]
    same_queries(as_owner, pages, lambda: play(version, fun=[1, 2], players=["Ann", "Cy"]))


def test_a_merge_is_described_before_it_is_made(as_owner, game, version):
    playtest = play(version)
    ann, bo = named(game, "Ann"), named(game, "Bo")
    address = f"{reverse('merge_tester', args=[game.slug, ann.pk])}?into={bo.pk}"
    assert "may be two people" in as_owner.get(address).text
    assert names_at(playtest) == ["Ann", "Bo"]
    assert "Also known as Bo" in as_owner.post(address, {"swap": ""}, follow=True).text
    assert names_at(playtest) == ["Ann", "Ann"]


def test_another_games_tester_is_out_of_reach(owner, as_owner, game, version):
    play(version)
    stranger = (
        play(make_version(create_game(owner, "Fog"), "1"), players=["Zed"]).seats.get().tester
    )
    assert as_owner.get(reverse("tester", args=[game.slug, stranger.pk])).status_code == 404
    address = reverse("merge_tester", args=[game.slug, named(game, "Ann").pk])
    assert "Zed" not in as_owner.post(address, {"into": stranger.pk}, follow=True).text


def test_two_renames_keep_both_changes_and_a_clash_shows_both(as_owner, game, version):
    play(version)
    ann = named(game, "Ann")
    address = reverse("rename_tester", args=[game.slug, ann.pk])
    first, second, third = (open_form(as_owner, address) for _ in range(3))
    first.send(name="Annika")
    second.send(aliases="Nan")
    clash = third.send(name="Annette").text
    ann.refresh_from_db()
    assert ann.names == ["Annika", "Nan"]
    assert "Annette" in clash
    assert "also changed somewhere else" in clash


def test_a_mention_written_while_the_erase_page_is_open_goes_too(as_owner, game, version):
    play(version)
    note = game.notes.create(text="Ann won")
    address = reverse("erase_tester", args=[game.slug, named(game, "Ann").pk])
    page, other_page = open_form(as_owner, address), open_form(as_owner, address)
    game.notes.update(text="Ann won twice")
    page.send()
    note.refresh_from_db()
    assert note.text == "[erased] won twice"
    assert "already been erased" in as_owner.get(other_page.send().url).text
