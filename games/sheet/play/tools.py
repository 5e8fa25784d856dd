"""Whatever the buttons do not cover can be done by hand. Tools that they cover are set aside."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from games.engine import Action, Field, Number, Offer, Pick, View, who
from games.sheet.data import steps
from games.sheet.data.parts import Counter, Deck
from games.sheet.data.refs import LARGEST, PLACES, Ref
from games.sheet.data.walking import uses
from games.sheet.plain import dice
from games.sheet.play import endings, flow, pieces
from games.sheet.play.buttons import moment
from games.sheet.play.kit import Kit
from games.sheet.play.scope import Hands, Scope

MOST_DRAWN = 100


class Tools:
    def __init__(self, kit: Kit) -> None:
        self.kit, sheet = kit, kit.sheet
        every_step = [step for button in sheet.buttons for step in button.steps]
        changed = [step.counter for step in every_step if isinstance(step, steps.Changes)]
        self.covered = {counter.key for counter in sheet.counters if uses(changed, counter.key)}
        for item in (*sheet.dice, *sheet.tables, *sheet.decks):
            if uses(every_step, item.key):
                self.covered.add(item.key)
        self.moves = {type(step) for step in every_step if isinstance(step, steps.MovesOn)}

    def moving_on(self, view: View, is_stuck: bool) -> Iterator[Offer]:
        """With no button to press, a player can always pass."""
        sheet, window = self.kit.sheet, moment(view)
        is_awaited = self.kit.shared or view.seat in view.awaited
        has_turns = sheet.play.turns != "none"
        wanted = {
            "next_phase": bool(sheet.phases) and steps.NextPhase not in self.moves,
            "next_turn": has_turns and (is_stuck or not self.moves - {steps.NextRound}),
            "next_round": sheet.play.turns != "rounds" and not self.moves - {steps.NextTurn},
        }
        if sheet.phases and sheet.play.phases_of == "turn" and has_turns:
            wanted["next_phase"] |= is_stuck
        elif sheet.play.turns == "rounds":
            wanted["next_phase"] = False
        labels = {
            "next_phase": sheet.phases and "Next phase",
            "next_turn": has_turns and ("Next turn" if self.kit.shared else "End the turn"),
            "next_round": f"End round {view.get('round')}",
        }
        for verb, label in labels.items():
            if isinstance(label, str):
                aside = not (wanted[verb] and is_awaited)
                yield Offer(verb, label, optional=aside, window=window, aside=aside)

    def by_hand(self, view: View) -> Iterator[Offer]:
        sheet = self.kit.sheet
        player = view.get("turn") if self.kit.shared else view.seat
        for counter in sheet.counters:
            yield from self._counter(view, counter, player)
        for item in (*sheet.dice, *sheet.tables):
            yield self._tool(f"roll-{item.key}", f"Roll {item.name}", {}, item.key)
        for deck in sheet.decks:
            yield from self._deck(deck)
        yield from self._cards(view, player)
        yield from (replace(offer, aside=True) for offer in dice.offers(view))
        seats = range(view.rules.players)
        others = [seat for seat in view.still_in if seat != view.get("turn")]
        if others and (sheet.play.turns != "none" or sheet.play.starter_moves):
            yield self._tool("give_turn", "Give the turn to…", _whom(others))
        yield self._tool("knock_out", "Knock out…", _whom(view.still_in))
        if view.out:
            yield self._tool("bring_back", "Bring back…", _whom(list(view.out)))
        ways = {ending.key: ending.name for ending in (*sheet.endings, *endings.BY_HAND)}
        finish = self._tool("finish", "Finish", {"how": Pick(ways, label="How did it end?")})
        yield replace(finish, aside=any(ending.when for ending in sheet.endings), finishes=True)
        if len(seats) > 1:
            winners = Pick(seats, 1, len(seats), label="Who won?", of="seat")
            naming = self._tool("name_winners", "Name the winners", {"winners": winners})
            yield replace(naming, finishes=True)

    def use(self, scope: Hands, action: Action) -> None:
        verb, _, key = action.verb.partition("-")
        values, table = action.values, scope.table
        moves = {"next_turn": flow.next_turn, "next_phase": flow.next_phase}
        if action.verb in dice.MOVES:
            dice.roll(table, action)
        elif verb in ("next_turn", "next_phase", "next_round"):
            moves.get(verb, flow.next_round)(scope)
        elif verb == "change":
            seat = int(values.get("player", scope.player))
            pieces.add_to_counter(scope, self.kit.items[key], seat, values["amount"])
        elif verb == "roll":
            pieces.roll(scope, key, 1, None if self.kit.shared else scope.player)
        elif verb in ("draw", "shuffle", "move", "take"):
            self._handle_cards(scope, verb, key, values)
        elif verb == "give_turn":
            flow.give_turn(scope, values["player"])
        elif verb == "knock_out":
            endings.knock_out(scope, values["player"])
        elif verb == "bring_back":
            table.knock_out(values["player"], False)
            table.say(f"{who(values['player'])} is back in.")
        elif verb == "finish":
            ways = {ending.key: ending for ending in (*self.kit.sheet.endings, *endings.BY_HAND)}
            endings.finish(scope, ways[values["how"]], [scope.player])
        else:
            endings.finish_with(scope, endings.CHOSEN, sorted(values["winners"]))
        flow.settle(scope)

    def _tool(self, verb: str, label: str, fields: dict[str, Field], key: str = "") -> Offer:
        return Offer(verb, label, fields, optional=True, aside=not key or key in self.covered)

    def _counter(self, view: View, counter: Counter, player: int) -> Iterator[Offer]:
        scope, fields = Scope(self.kit, view, player), dict[str, Field]()
        # One seat stands for each counter that this viewer can see.
        owners = {
            slot: seat
            for seat in [*reversed(range(view.rules.players)), player]
            if (slot := scope.counter_slot(counter, seat)) and view.sees(slot)
        }
        if len(owners) > 1:
            names = {
                str(seat): view.get(f"team.{seat}") if counter.kept == "team" else who(seat)
                for seat in sorted(owners.values())
            }
            fields["player"] = Pick(names, label="Whose?", default=str(player))
        fields["amount"] = Number(-LARGEST, LARGEST, PLACES, label="Add (- takes away)")
        if owners:
            yield self._tool(f"change-{counter.key}", f"Change {counter.name}", fields, counter.key)

    def _deck(self, deck: Deck) -> Iterator[Offer]:
        verb = "Turn over a card of" if deck.hands == "none" else "Draw from"
        yield self._tool(f"draw-{deck.key}", f"{verb} {deck.name}", {}, deck.key)
        yield self._tool(f"shuffle-{deck.key}", f"Shuffle {deck.name} with its discards", {})

    def _cards(self, view: View, player: int) -> Iterator[Offer]:
        kit = self.kit
        titles = {slot: pieces.place_title(kit, slot) for slot in kit.places(view.rules.players)}
        filled = {slot: title for slot, title in titles.items() if view.count(slot)}
        for slot, title in filled.items():
            deck, _, owner = kit.place(slot)
            if view.sees(slot) and (kit.shared or owner in (None, player)):
                cards = view.cards(slot)
                fields: dict[str, Field] = {
                    "cards": Pick(cards, 1, len(cards), label="Which cards?"),
                    "to": Pick({s: t for s, t in titles.items() if s != slot}, label="To"),
                }
                yield self._tool(f"move-{slot}", f"Move from {title}", fields, deck.key)
        if filled:
            fields = {
                "source": Pick(filled, label="From"),
                "count": Number(1, MOST_DRAWN, label="How many?", default=1),
                "to": Pick(titles, label="To"),
            }
            yield self._tool("take", "Deal cards from anywhere", fields)

    def _handle_cards(self, scope: Hands, verb: str, key: str, values: dict[str, Any]) -> None:
        if verb == "move":
            cards = values["cards"]
            pieces.move_picked(
                scope, cards if isinstance(cards, list) else [cards], key, values["to"]
            )
        elif verb == "take":
            pieces.draw(scope, values["count"], values["source"], values["to"])
        else:
            zone = "discards" if self.kit.items[key].hands == "none" else "hand"
            pile, to = (scope.place(Ref("place", f"{key}.{z}")) or "" for z in ("pile", zone))
            if verb == "draw":
                pieces.draw(scope, 1, pile, to)
            else:
                pieces.reshuffle(scope, pile)


def _whom(seats: list[int]) -> dict[str, Field]:
    return {"player": Pick(seats, label="Who?", of="seat")}
