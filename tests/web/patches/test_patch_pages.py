import json

from django.test import Client
from django.urls import reverse

from designlab.playtests.log.recording import create_playtest
from designlab.tables import starting
from designlab.tables.log import reading
from games.engine import TABLE, WATCHER
from tests.tables.helpers import fresh, lobby, started

POWER = "?list=list&of=k1&column=Power"
TRAY = {"HX-Request": "true"}


def address(name, playtest):
    return reverse(name, args=[playtest.game.slug, playtest.pk])


def test_every_seat_is_told_of_a_patch_and_can_look_it_up(game, version, as_owner):
    table, links = started(game, version)
    url = address("new_patch", table.playtest)
    assert "The referee will play by this" in as_owner.get(url + POWER).text
    sent = as_owner.post(url + POWER, {"text": "35", "reason": "<i>Weak"}, headers=TRAY)
    assert (sent.status_code, sent["HX-Trigger"]) == (204, "patched")
    as_owner.post(url, {"text": "No talking"})

    page = Client().get(links[1].get_absolute_url()).text
    assert "From now on… Moth1x: Power 1 → 35 (&lt;i&gt;Weak)" in page
    assert "The referee obeys it" in page
    assert "Left to the players" in page
    assert url not in page
    found = Client().get(reverse("seat_rules", args=[links[1].token]), {"q": "Moth1x"}).text
    assert "<b>35</b>" in found


def test_typing_a_sentence_finds_the_card_in_it(game, version, as_owner):
    url = address("new_patch", create_playtest(game, version))
    found = as_owner.get(url, {"text": "from now on the moth12x is worth 35"}).context["targets"]
    assert ([row.card.name for row in found.cards], found.parameters) == (["Moth12x"], [])


def test_a_refused_patch_keeps_what_was_typed_and_can_go_to_the_players(game, version, as_owner):
    table, _ = started(game, version)
    url, typed = address("new_patch", table.playtest) + POWER, {"text": "d6", "reason": "Swingy"}
    page = as_owner.post(url, typed).text
    assert 'value="d6"' in page
    assert 'value="Swingy"' in page
    assert "Let the players keep to it anyway" in page
    as_owner.post(url, typed | {"anyway": ""})
    assert not table.playtest.patches.get().is_obeyed


def test_a_playtest_logged_by_hand_takes_a_patch_and_makes_a_draft(game, version, as_owner):
    playtest = create_playtest(game, version)
    url = address("new_patch", playtest) + "?list=list&of=k2&column=Quantity"
    page = as_owner.post(url, {"text": "1", "becomes": "0"}, follow=True).text
    assert "Moth2x is out of the game" in page
    assert "Rules changed in play" in page
    chosen = {"patch": playtest.patches.get().pk, "play": ""}
    onward = as_owner.post(address("use_patches", playtest), chosen, follow=True)
    assert len(onward.context["version"].content.card_lists[0].cards) == 13


def test_overrides_show_the_host_no_hidden_card(game, version, as_owner):
    table, links = started(game, version)
    url = address("override", table.playtest)
    with reading(table) as played:
        hidden = played.view(WATCHER).cards("hand.1")[0]
    pages = [as_owner.get(url, {"slot": slot}).text for slot in ("", "deck", "hand.1")]
    guess = {"card": hidden.id, "to": "discards"}
    pages.append(as_owner.post(f"{url}?slot=hand.1", guess).text)
    assert "not one of the choices" in pages[-1]
    as_owner.post(f"{url}?slot=hand.1", {"card": "", "to": "deck", "reason": "Misdeal"})
    as_owner.post(f"{url}?slot=score.0", {"text": "12"})
    pages.append(as_owner.get(table.get_absolute_url()).text)

    assert not [page for page in pages if "Moth1x" in page or hidden.name in page]
    with reading(fresh(table)) as played:
        assert (played.view(TABLE).count("hand.1"), played.view(TABLE).get("score.0")) == (2, 12)
    told = Client().get(links[0].get_absolute_url()).text
    assert "A card is moved by hand from Ben’s Hand to Deck. (Misdeal)" in told
    assert fresh(table).playtest.is_patched


def test_a_counter_that_holds_words_can_be_listed(game, version, as_owner):
    table, _ = started(game, version)
    row = table.entries.get()
    entry = json.loads(row.document)
    entry["effects"].append(["set", "round", "2 of 5"])
    table.entries.update(document=json.dumps(entry))
    assert "2 of 5" in as_owner.get(address("override", table.playtest)).text


def test_with_real_cards_an_override_asks_which_was_drawn(game, version, as_owner):

    table, _ = lobby(game, version, mode="real")
    starting.begin(table, answers=[str(n) for n in range(6)])
    url, sent = address("override", table.playtest) + "?slot=deck", {"to": "discards"}
    assert "Which card came from Deck" in as_owner.post(url, sent).text
    as_owner.post(url, sent | {"answer-0": "9"})
    with reading(fresh(table)) as played:
        assert [card.name for card in played.view(TABLE).cards("discards")] == ["Moth10x"]
