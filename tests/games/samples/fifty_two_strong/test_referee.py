import pytest

from games.engine import TABLE, WATCHER, Action, Game, Refused, Simulation, design_problems
from games.samples.fifty_two_strong import PLUGIN
from tests.games.notebooks import notebook_design, with_cells


def design(**params):
    return notebook_design("games.samples.fifty_two_strong", "reconstruction", **params)


class Deal:
    """Real cards, so that a test names them. Any that it leaves unnamed are the deck's last."""

    def __init__(self, tableau="9♣ Q♠ K♣ K♦ K♥ K♠", hand="9♥ 3♦ 2♣ 4♣", version=None, **params):
        self.game = Game.start(PLUGIN, "real", version or design(**params), 1)
        self.tap("deal", f"{tableau} {hand}")

    def card(self, name):
        slots = ["deck", "hand", "weapon"]
        return next(c for s in slots for c in self.cards(s) if c.face.name == name)

    def cards(self, slot):
        return self.game.view(WATCHER).cards(slot)

    def names(self, slot):
        return " ".join(card.face.name for card in self.cards(slot))

    def tap(self, verb, shown="", **values):
        answers = [self.card(name).id for name in shown.split()] or [self.cards("deck")[-1].id]
        self.game.submit(TABLE, Action(verb, values), answers=answers)

    def attack(self, column, spent, shown=""):
        self.tap("attack", shown, column=column, cards=[self.card(each) for each in spent.split()])

    def draw_and_discard(self, times):
        for _ in range(times):
            self.tap("draw")
            if len(self.cards("hand")) > 4:
                self.tap("discard", card=self.cards("hand")[-1])


@pytest.mark.parametrize(("level", "showing"), [(1, 6), (2, 12), (3, 18)])
def test_a_level_shows_more_of_the_tableau(level, showing):
    view = Game.start(PLUGIN, "digital", design(level=level), 1).view(0)
    assert sum(len(view.cards(f"column_{n}")) for n in range(6)) == showing


def test_a_beaten_card_is_the_weapon_and_can_join_a_combo():
    deal = Deal()
    deal.attack(0, "9♥")
    assert (deal.names("weapon"), deal.names("discards")) == ("9♣", "9♥")
    deal.attack(1, "9♣ 3♦")
    assert (deal.names("weapon"), deal.names("discards")) == ("Q♠", "9♥ 9♣ 3♦")


def test_without_weapons_a_beaten_card_is_discarded():
    deal = Deal(weapons="off")
    deal.attack(0, "9♥")
    assert (deal.names("weapon"), deal.names("discards")) == ("", "9♥ 9♣")


@pytest.mark.parametrize(("spent", "why"), [("2♣ 3♦ 4♣", "at most 2"), ("10♣", "needs 9")])
def test_a_wrong_attack_is_refused(spent, why):
    deal = Deal(hand="10♣ 3♦ 2♣ 4♣")
    with pytest.raises(Refused, match=why):
        deal.attack(0, spent)


def test_a_visible_card_that_is_not_exposed_cannot_be_attacked():
    covered = "Q♠ 9♣ A♣ K♣ A♦ A♥ K♦ A♠ 5♣ K♥ 5♦ 5♥ K♠ 5♠ 6♣ J♣ 6♦ 6♥"
    deal = Deal(covered, level=3)
    assert deal.names("column_0") == "A♣ 9♣ Q♠"
    with pytest.raises(Refused, match="Q♠ needs 12"):
        deal.attack(0, "9♥")


def test_the_eleventh_draw_loses_a_life_and_the_weapon():
    deal = Deal()
    deal.attack(0, "9♥")
    deal.draw_and_discard(10)
    assert deal.names("weapon") == "9♣"
    deal.draw_and_discard(1)
    deal.tap("concede")
    assert (deal.names("weapon"), deal.game.result.measures["lives_lost"]) == ("", 1)


@pytest.mark.parametrize(("hand", "is_over"), [("9♥ A♦ A♣ A♥", False), ("2♥ A♦ A♣ A♥", True)])
def test_after_the_last_draw_play_goes_on_only_while_there_is_an_attack(hand, is_over):
    deal = Deal(hand=hand)
    deal.draw_and_discard(30)
    assert bool(deal.game.result) == is_over


@pytest.mark.parametrize(("last", "outcome"), [("match", (1, 18, 2)), ("stuck", (0, 17, 3))])
def test_the_last_card_decides_a_game_with_nothing_left_to_draw(last, outcome):
    game = Game.start(PLUGIN, "scorepad", design(), 1)
    moves = [Action("draw")] * 30 + [Action("combo", {"column": n // 3}) for n in range(17)]
    for move in [*moves, Action(last, {"column": 5})]:
        game.submit(TABLE, move)
    assert tuple(game.result.measures[name] for name in ("won", "beaten", "lives_lost")) == outcome


def test_a_card_with_several_attacks_asks_which():
    deal = Deal(hand="9♥ 5♦ 2♣ 4♣")
    deal.tap("aim", column=0)
    assert list(deal.game.offers(TABLE)[0].fields["way"].options.values()) == ["9♥", "5♦ + 4♣"]
    deal.tap("pay", way=1)
    assert deal.names("hand") == "9♥ 2♣"


def test_the_bot_spends_the_fewest_hand_cards_and_keeps_what_matches():
    deal = Deal(hand="9♥ 3♦ 2♣ 10♣")
    assert deal.game.bot_action(TABLE).values == {"column": 0, "cards": [deal.card("9♥")]}
    deal.tap("draw", "Q♥")
    assert deal.game.bot_action(TABLE).values == {"card": deal.card("10♣")}


def test_edited_values_change_play_and_a_bad_one_is_named():
    version = design()
    for card in version.lists["Creatures"]:
        version = with_cells(version, "Creatures", card.name, Value="1")
    assert Simulation(PLUGIN, version, 1, 1).run(2).measures["turns"] == 18
    (problem,) = design_problems(PLUGIN, with_cells(version, "Creatures", card.name, Value="x"))
    assert problem.startswith("Value of “King of the Peaks” in Creatures is “x”.")
