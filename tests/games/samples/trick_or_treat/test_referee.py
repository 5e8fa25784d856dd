import pytest

from games.engine import TABLE, WATCHER, Game, MoveCard, Plugin, Refused, SetValue, design_problems
from games.samples.trick_or_treat import PLUGIN
from games.samples.trick_or_treat.referee import Digital
from tests.games.notebooks import notebook_design, with_cells

# The digital referee with typed chance, so that a test says what the die and the deck give.
TYPED = Plugin(
    key="t", title="T", players=PLUGIN.players, modes={"real": Digital()}, bots=PLUGIN.bots
)
SUITS = {"I": "Imps", "B": "Bats", "G": "Ghosts", "P": "Pumpkins"}


def design(**params):
    return notebook_design("games.samples.trick_or_treat", "1.0", start_cards=0, **params)


def nine(suit):
    return " ".join(f"{rank}{suit}" for rank in ["A", *range(2, 10)])


class Party:
    def __init__(self, *cast, hands=(), version=None, mode="real", **params):
        plugin = TYPED if mode == "real" else PLUGIN
        self.game = Game.start(plugin, mode, version or design(**params), len(cast))
        for name in cast:
            card = next(card for card in self.view.cards("courts") if card.name == name)
            self.tap("suit", suit=card.values["Suit"])
            self.tap("court", card=card)
        for seat, codes in enumerate(hands):
            self.put(f"hand.{seat}", codes)

    @property
    def view(self):
        return self.game.view(WATCHER)

    def card(self, code):
        slots = ["deck", "discards", *(f"hand.{seat}" for seat in self.view.still_in)]
        wanted = {"Rank": code[:-1], "Suit": SUITS[code[-1]]}
        return next(c for slot in slots for c in self.view.cards(slot) if c.values == wanted)

    def keys(self, codes):
        return [self.card(code).key for code in codes.split()]

    def put(self, slot, codes):
        for code in codes.split():
            self.game.edit(WATCHER, MoveCard("deck", slot, str(self.card(code).id)))

    def tap(self, verb, *shown, **values):
        answers = [self.card(each).id if isinstance(each, str) else each for each in shown]
        seat = self.game.awaited[0]
        offer = next(offer for offer in self.game.offers(seat) if offer.verb == verb)
        self.game.submit(seat, offer.action(**values), answers=answers)

    def steal(self, code, *shown):
        self.tap("roll", 5)
        self.tap("steal", *shown, opponent=1, cards=self.keys(code))

    def hand(self, seat):
        cards = self.view.cards(f"hand.{seat}")
        return {card.values["Rank"] + card.values["Suit"][0] for card in cards}

    @property
    def tp(self):
        return [self.view.get(f"tp.{seat}") for seat in self.view.still_in]

    @property
    def verbs(self):
        return [offer.verb for offer in self.game.offers(self.game.awaited[0])]

    @property
    def next(self):
        return self.view.get("up"), self.view.get("stage")


def test_an_ask_that_is_half_right_fails_and_pays_a_ghost():
    party = Party("Ghost Queen", "Bat Page", hands=["", "2G"])
    party.tap("roll", 2)
    party.tap("ask", "5I", opponent=1, cards=party.keys("2G 3G"))
    assert (party.hand(0), party.hand(1), party.tp) == ({"5I"}, {"2G"}, [3, 1])


def test_marked_cards_are_asked_for_and_a_mark_too_many_replaces_the_oldest():
    party = Party("Ghost Queen", "Bat Page", hands=["4G", "2G 3G"])
    party.tap("roll", 2)
    with pytest.raises(Refused):
        party.tap("ask", opponent=1, cards=party.keys("2G 4G"))
    for key in party.keys("9I 2G 3G"):
        party.tap("mark", card=key)
    party.tap("ask_marked", opponent=1)
    assert party.hand(0) == {"2G", "3G", "4G"}


def test_a_steal_pays_for_a_search_in_the_same_turn():
    party = Party("Bat Page", "Imp Page", hands=["2I", "9B"])
    party.put("discards", "3B")
    party.steal("9B")
    assert party.tp == [3, 1]
    for key in party.keys("2I 3B"):
        party.tap("mark", card=key)
    party.tap("search_marked")
    assert (party.hand(0), party.tp, party.next) == ({"9B", "3B"}, [0, 1], (1, "roll"))


def test_a_missed_steal_allows_no_search():
    party = Party("Bat Page", "Imp Page", hands=["2I"], start_tp=5)
    party.put("discards", "3B")
    party.steal("9B")
    assert party.next == (1, "roll")


def test_a_set_must_be_fortified_and_its_card_can_be_searched_back():
    party = Party("Bat Page", "Imp Page", hands=["AI AB AG AP 2I"])
    party.tap("roll", 4)
    assert (party.hand(0), party.tp[0]) == ({"2I"}, 5)
    party.tap("search", take=party.keys("AB"), give=party.keys("2I"))
    assert (party.hand(0), party.tp[0]) == ({"AB"}, 2)


def test_a_short_six_discards_one_fewer_than_it_drew():
    party = Party("Bat Page", "Imp Page", "Ghost Page", hands=[nine("I"), nine("B"), nine("P")])
    party.put("hand.1", nine("G") + " 10G 10P")
    party.put("discards", "10I")
    party.tap("roll", 6)
    party.tap("discard", cards=party.keys("10I"))
    assert party.hand(0) == {*nine("I").split(), "10B"}


@pytest.mark.parametrize(
    ("court", "face", "kinds"),
    [("Page", 2, 1), ("Page", 3, 0), ("Knight", 3, 1), ("Queen", 2, 1), ("Queen", 3, 2)],
)
def test_a_bat_asks_widely_only_on_its_rolls(court, face, kinds):
    party = Party(f"Bat {court}", "Imp Page")
    party.tap("roll", face)
    assert [verb for verb in party.verbs if "_" in verb] == ["ask_rank", "ask_suit"][:kinds]


def test_a_bat_king_takes_a_whole_suit():
    party = Party("Bat King", "Imp Page", hands=["", "2B 5B 7B 7I"])
    party.tap("roll", 2)
    party.tap("ask_suit", opponent=1, suit="Bats")
    assert party.hand(0) == {"2B", "5B", "7B"}


def test_a_robbed_ghost_king_can_finish_too_and_win_on_tp():
    party = Party("Imp King", "Ghost King", hands=[nine("I"), nine("G") + " 10I"])
    party.steal("10I", "10G")
    assert (party.game.result.winners, party.tp) == ([1], [3, 4])


def test_an_imp_power_does_not_fire_again():
    knight = Party("Imp Knight", "Bat Page", hands=["", "2I 3I"])
    knight.steal("2I")
    knight.tap("steal", opponent=1, cards=knight.keys("3I"))
    assert (knight.tp[0], knight.next) == (5, (1, "roll"))
    king = Party("Imp King", "Bat Page", hands=["", "2I 3I"])
    king.steal("2I", "9G")
    king.steal("3I")
    assert (king.hand(0), king.next) == ({"2I", "3I", "9G"}, (1, "roll"))


def test_a_bought_draw_is_a_six_that_earns_nothing():
    party = Party("Pumpkin King", "Bat Page")
    party.tap("buy", "2P", "3I", "4I")
    party.tap("discard", cards=party.keys("3I 4I"))
    assert (party.hand(0), party.tp[0]) == ({"2P"}, 0)


def test_a_hand_limit_applies_even_after_a_missed_steal():
    party = Party("Bat Page", "Imp Page", hands=["2I 3I 4I"], hand_limit=2)
    party.steal("9B")
    party.tap("discard", cards=party.keys("3I"))
    assert party.next == (1, "roll")


def test_an_edited_power_changes_play_and_a_bad_one_is_named():
    version = with_cells(design(), "Characters", "Bat Page", **{"Draw TP": "7"})
    party = Party("Bat Page", "Imp Page", version=version)
    party.tap("roll", 1, "2I")
    assert party.tp == [8, 1]
    (problem,) = design_problems(
        PLUGIN, with_cells(design(), "Characters", "Bat Page", Suit="Cats")
    )
    assert problem == "Suit of “Bat Page” in Characters is not a suit of the Muster Deck."


def test_the_bot_goes_after_a_needed_card_that_it_saw_taken():
    party = Party("Ghost Page", "Imp Page", "Bat Page", hands=["", "7B"])
    party.steal("7B")
    party.tap("roll", 4)
    party.tap("roll", 5)
    assert party.game.bot_action(2).values == {"opponent": 0, "cards": party.keys("7B")}


def test_the_scorepad_allows_one_paid_search_and_none_after_a_missed_steal():
    pad = Party("Imp Page", "Ghost Queen", mode="scorepad")
    assert "search" not in pad.verbs
    pad.tap("roll", face=5)
    pad.tap("steal", outcome="Hit 1")
    assert pad.tp == [3, 3]
    pad.game.edit(TABLE, SetValue("tp.0", "6"))
    pad.tap("search")
    assert "search" not in pad.verbs
    pad.tap("roll", face=5)
    pad.tap("steal", outcome="Missed 0")
    assert "search" not in pad.verbs
    with pytest.raises(Refused, match="Nobody has their whole suit"):
        pad.tap("finish", held_0=9, held_1=4)
    pad.tap("finish", held_0=10, held_1=4)
    result = pad.game.result
    assert (result.winners, result.scores, result.measures["turns"]) == ([0], [10, 4], 2)
