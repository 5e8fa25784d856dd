import pytest
from msgspec.structs import replace

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Bot,
    Game,
    Offer,
    RefereeFault,
    Refused,
    Simulation,
    Slot,
    View,
)
from games.engine.contract.chance import Seeded
from games.engine.contract.table import Table
from games.engine.state.header import make_header
from games.engine.state.table_state import bit_of
from tests.games.engine.high_card import DESIGN, HighCard, play, plugin_with, start


class WithAGrid(HighCard):
    def slots(self, rules):
        return super().slots(rules) | {
            "grid": Slot("Grid", "grid", columns=("Power",), size=(2, 1))
        }


def bare(seed="s"):
    state = make_header(plugin_with(WithAGrid()), "digital", DESIGN, 2, seed, {}).bare_table()
    return state, Table(state, Seeded(seed))


def test_cards_put_on_or_under_a_shuffled_pile_keep_their_places():
    middles = set()
    for seed in "abcde":
        _, table = bare(seed)
        table.shuffle("deck")
        top, bottom = table.draw("deck", "discards"), table.draw("deck", "discards")
        table.move(top, "deck")
        table.move(bottom, "deck", under=True)
        drawn = [table.draw("deck", "discards") for _ in range(15)]
        assert (drawn[0], drawn[13], drawn[14]) == (top, bottom, None)
        middles.add(tuple(card.id for card in drawn[1:13]))
    assert len(middles) == 5


def test_a_shown_card_is_forgotten_when_its_hand_changes_or_eyes_are_shut():
    state, table = bare()
    shown, other = table.draw("deck", "hand.0"), table.draw("deck", "hand.0")
    table.show(shown, 1)
    assert (View(state, 1).cards("hand.0"), View(state, TABLE).cards("hand.0")) == ([shown], [])
    table.move(other, "deck")
    assert View(state, 1).cards("hand.0") == []
    table.show(shown)
    with table.unseen():
        assert View(state, 1).cards("hand.0") == []


def test_a_seat_observes_only_what_it_could_see():
    state, table = bare()
    events = []
    state.listeners.append((bit_of(1), events.append))
    table.draw("deck", "hand.0")
    mine = table.draw("deck", "hand.1")
    table.set("secret", 1)
    with table.unseen():
        table.move_all("hand.0", "deck")
    assert [(event.slot, event.card) for event in events] == [("hand.0", None), ("hand.1", mine)]


def test_a_back_shows_its_place_and_declared_columns_only():
    state, table = bare()
    card = table.draw("deck", "grid", at=1)
    (spot,) = View(state, 0).spots("grid")
    assert (spot.card, spot.at, spot.back) == (None, 1, {"Power": "14"})
    assert table.card_at("grid", 1) is card


def test_nested_steps_run_before_those_planned_earlier():
    class Planner(HighCard):
        def setup(self, table):
            table.then("note", word="first", more=["nested", "too"])
            table.then("note", word="last")
            table.then("begin_round")

        def note(self, table, word, more=()):
            table.say(word)
            for each in more:
                table.then("note", word=each)

    assert [line.text for line in start(Planner()).log(0)] == ["first", "nested", "too", "last"]


def test_a_referee_that_awaits_nobody_is_at_fault():
    class Idle(HighCard):
        def setup(self, table):
            pass

    with pytest.raises(RefereeFault, match="awaits nobody"):
        start(Idle())


class Shouting(HighCard):
    interrupts = True

    def offers(self, view):
        shout = Offer("shout", "Shout", optional=True, window=str(view.get("round")))
        return [*super().offers(view), shout]

    def apply(self, table, seat, action):
        if action.verb == "shout":
            table.measure("shouts", 1, seat)
        else:
            super().apply(table, seat, action)

    def score(self, table):
        table.finish("played_out", [])


def test_an_optional_offer_is_open_to_all_but_only_within_its_window():
    game = play(start(Shouting()), 1)
    (shout,) = game.offers(0)
    game.submit(0, shout.action())
    game.submit(1, shout.action())
    assert game.awaited == (1,)
    with pytest.raises(Refused, match="Too late"):
        play(game, 1).submit(0, shout.action())


def test_simulated_bots_get_to_interrupt():
    class Heckler(Bot):
        def choose(self, view, offers):
            if self.seat in view.awaited:
                return offers[0].action(card=offers[0].fields["card"].options[0])
            return offers[0].action() if self.rng.random() < 0.5 else None

    plugin = replace(plugin_with(Shouting()), bots={"default": Heckler})
    assert Simulation(plugin, DESIGN, 2, 1).run(20).measures["shouts"] == [1, None]


def test_a_bot_that_observes_is_told_the_past_again_after_a_restart():
    class Counter(Bot):
        seen = 0

        def observe(self, event):
            self.seen += event.card is not None

        def choose(self, view, offers):
            return Action("saw", {"cards": self.seen})

    game = play(start(), 2)
    plugin = replace(plugin_with(HighCard()), bots={"default": Counter})
    # Three dealt, one played, and both cards turned up.
    assert Game(game.header, game.entries(), plugin).bot_action(0).values == {"cards": 6}


def test_any_device_acts_on_a_shared_table():
    class Pad(HighCard):
        shared = True

        def slots(self, rules):
            return {"taps": Slot("Taps", "counter", EVERYONE)}

        def setup(self, table):
            table.wait(TABLE)

        def offers(self, view):
            return [Offer("tap", "Tap")]

        def apply(self, table, seat, action):
            table.add("taps")
            table.wait(TABLE)

    game = start(Pad())
    for device in (0, 1, TABLE):
        game.submit(device, game.offers(device)[0].action())
    assert game.view(TABLE).get("taps") == 3
