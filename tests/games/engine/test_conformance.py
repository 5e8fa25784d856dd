"""Each check is shown a referee that is broken in its own way."""

import itertools

import pytest

from games.engine import EVERYONE, OWNER, Offer, Pick, Refused, Slot, who
from games.engine.conformance import (
    Nonconforming,
    Secrets,
    check_hash_seeds,
    check_playthrough,
    check_referee,
    runs,
)
from tests.games.engine.high_card import DESIGN, PLUGIN, HighCard, plugin_with


class NeverEnds(HighCard):
    def offers(self, view):
        return [Offer("think", "Think")]

    def apply(self, table, seat, action):
        table.wait(seat)


class StallsWithFour(HighCard):
    def offers(self, view):
        return [] if view.seat == 3 else super().offers(view)


class LosesACard(HighCard):
    def score(self, table):
        table._state.zones["discards"].pop()
        super().score(table)


class ChangesAValueInPlace(HighCard):
    def setup(self, table):
        table.set("scored", [])
        super().setup(table)

    def score(self, table):
        table.get("scored").append(1)
        super().score(table)


class WritesWithoutAnEffect(HighCard):
    def score(self, table):
        table._state.values["scored"] = 1
        super().score(table)


class KeepsItsOwnState(HighCard):
    games = itertools.count()

    def score(self, table):
        table.set("game", next(self.games))
        super().score(table)


class PlaysOtherwiseUnlogged(HighCard):
    def score(self, table):
        table.add("score.0", int(table.logged))
        super().score(table)


class RemembersRefusals(HighCard):
    def slots(self, rules):
        return super().slots(rules) | {"tries": Slot("Tries", "data", EVERYONE, start=[])}

    def refuse(self, view, action):
        view.get("tries").append(1)


class RefusesFromSecrets(HighCard):
    def apply(self, table, seat, action):
        if table.cards("deck")[0].values["Power"] < 99:
            raise Refused("The deck says no.")


class UnlabelledEnding(HighCard):
    def score(self, table):
        table.finish("surprise", [])


class UnlabelledMeasure(HighCard):
    def score(self, table):
        table.measure("surprise", 1)
        super().score(table)


class BrokenPrompt(HighCard):
    def prompt(self, view):
        return view.cards("deck")[0].name


class NamesAHiddenCard(HighCard):
    def apply(self, table, seat, action):
        super().apply(table, seat, action)
        table.say(f"{who(seat)} keeps {table.cards(f'hand.{seat}')[0].name}.")


class HintsAtAChoice(HighCard):
    def apply(self, table, seat, action):
        place = table.cards(f"hand.{seat}").index(action.values["card"])
        table.say(f"{who(seat)} plays card number {place}.")
        super().apply(table, seat, action)


class HasASpy(HighCard):
    def slots(self, rules):
        return super().slots(rules) | {"role": Slot("Role", "text", OWNER, each_seat=True)}

    def setup(self, table):
        table.set(f"role.{table.chance('Who is the spy?', Pick(table.still_in))}", "spy")
        super().setup(table)


class AwaitsTheSpyAgain(HasASpy):
    def apply(self, table, seat, action):
        if table.get(f"role.{seat}") and not table.get("spied"):
            table.set("spied", True)
            table.wait(seat)
        else:
            super().apply(table, seat, action)


class FollowsASetsOrder(HighCard):
    def setup(self, table):
        table.set("names", list({card.name for card in table.cards("deck")}))
        super().setup(table)


SECRETS = Secrets(choices=["play"], role_values=["role"])


def test_sound_referees_pass():
    check_referee(PLUGIN, DESIGN, Secrets(choices=["play"]))
    check_referee(plugin_with(HasASpy()), DESIGN, SECRETS, players=[3])
    check_hash_seeds(PLUGIN, DESIGN)


@pytest.mark.parametrize(
    ("referee", "complaint"),
    [
        (NeverEnds, "has not ended"),
        (StallsWithFour, "4 players.*no bot has a move"),
        (LosesACard, "lost or doubled"),
        (ChangesAValueInPlace, "changed the table"),
        (WritesWithoutAnEffect, "folds to other values"),
        (KeepsItsOwnState, "give another game"),
        (PlaysOtherwiseUnlogged, "without a log"),
        (RemembersRefusals, "changed the table"),
        (RefusesFromSecrets, "only `refuse` may"),
        (UnlabelledEnding, "no label for the ending surprise"),
        (UnlabelledMeasure, "no label for the measures"),
        (BrokenPrompt, "cannot be drawn"),
        (HintsAtAChoice, "can tell from the log that seat . chose otherwise"),
        (AwaitsTheSpyAgain, "can tell from the seats awaited that role.* swapped"),
    ],
)
def test_a_broken_referee_fails(referee, complaint, monkeypatch):
    monkeypatch.setattr(runs, "MOST_MOVES", 100)
    with pytest.raises(Nonconforming, match=complaint):
        check_referee(plugin_with(referee()), DESIGN, SECRETS)


def test_hidden_cards_are_tested_without_being_declared():
    with pytest.raises(Nonconforming, match=r"can tell from the log that Power .* swapped"):
        check_referee(plugin_with(NamesAHiddenCard()), DESIGN)


def test_following_a_sets_order_fails():
    with pytest.raises(Nonconforming, match="hash seed"):
        check_hash_seeds(plugin_with(FollowsASetsOrder()), DESIGN)


def test_a_playthrough_must_be_saved_and_stay_the_same(tmp_path, monkeypatch):
    path = tmp_path / "playthrough.txt"
    monkeypatch.delenv("UPDATE_PLAYTHROUGHS", raising=False)
    with pytest.raises(Nonconforming, match="UPDATE_PLAYTHROUGHS"):
        check_playthrough(path, PLUGIN, DESIGN, "digital", 2)
    with monkeypatch.context() as updating:
        updating.setenv("UPDATE_PLAYTHROUGHS", "1")
        check_playthrough(path, PLUGIN, DESIGN, "digital", 2)
    assert "Seat 1: Play [Power " in path.read_text(encoding="utf-8")
    check_playthrough(path, PLUGIN, DESIGN, "digital", 2)
    with pytest.raises(Nonconforming, match=r"\+ .* keeps Power"):
        check_playthrough(path, plugin_with(NamesAHiddenCard()), DESIGN, "digital", 2)
