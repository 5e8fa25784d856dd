"""A collector who goes only by what everyone has seen."""

from collections.abc import Sequence

from games.engine import Action, Bot, Offer, Pick, View
from games.samples.trick_or_treat.cards import deck_of, goals, power
from games.samples.trick_or_treat.hands import sets_held
from games.samples.trick_or_treat.race import DRAFTING
from games.samples.trick_or_treat.referee import BIG_DRAW


class Collector(Bot):
    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        stage, verbs = view.get("stage"), {offer.verb for offer in offers}
        if stage in DRAFTING:
            ((name, field),) = offers[0].fields.items()
            assert isinstance(field, Pick)
            return offers[0].action(**{name: self.rng.choice(list(field.options))})
        if stage == "roll":
            return Action("buy" if "buy" in verbs and self._would_buy(view) else "roll")
        if stage == "fortify":
            if "decline" in verbs:
                return Action("decline")
            return Action("fortify", {"rank": self.rng.choice(list(sets_held(view, self.seat)))})
        if stage == "discard":
            return Action("discard", {"cards": self._least_wanted(view)[: view.get("count")]})
        return self._search(view) if stage == "search" else self._name_cards(view, verbs)

    def _would_buy(self, view: View) -> bool:
        left = view.get(f"tp.{self.seat}") - power(view, self.seat, "Draw price")
        return left >= view.rules.params["search_cost"] and view.count("deck") >= BIG_DRAW

    def _least_wanted(self, view: View) -> list[str]:
        suits, hand = goals(view), view.cards(f"hand.{self.seat}")
        self.rng.shuffle(hand)
        hand.sort(key=lambda c: (c.values["Suit"] == suits[self.seat], c.values["Suit"] in suits))
        return [card.key for card in hand]

    def _search(self, view: View) -> Action:
        goal, spare = power(view, self.seat, "Suit"), self._least_wanted(view)[0]
        needed = [card.key for card in view.cards("discards") if card.values["Suit"] == goal]
        if not needed or deck_of(view.rules)[spare].values["Suit"] == goal:
            return Action("end")
        return Action("search", {"take": self.rng.choice(needed), "give": spare})

    def _name_cards(self, view: View, verbs: set[str]) -> Action:
        deck, goal, seen = deck_of(view.rules), power(view, self.seat, "Suit"), view.get("seen")
        held = {card.key for card in view.cards(f"hand.{self.seat}")}
        discarded = {card.key for card in view.cards("discards")}
        keys = [key for key in deck if key not in held]
        needed = [key for key in keys if deck[key].values["Suit"] == goal]
        others = [seat for seat in range(view.rules.players) if seat != self.seat]
        holders = [seen[key] for key in needed if seen.get(key) in others]
        target = self.rng.choice(holders or others)

        def order(key: str) -> tuple[bool, bool, bool]:
            is_elsewhere = key in discarded or seen.get(key, target) != target
            return is_elsewhere, key not in needed, seen.get(key) != target

        self.rng.shuffle(keys)
        keys.sort(key=order)
        if "ask_suit" in verbs:
            return Action("ask_suit", {"opponent": target, "suit": goal})
        if "ask_rank" in verbs:
            return Action("ask_rank", {"opponent": target, "rank": deck[keys[0]].values["Rank"]})
        return Action(view.get("stage"), {"opponent": target, "cards": keys[: view.get("count")]})
