"""Dexterity Plus: the Bowler and Ball that each player gets, and where they send a flick."""

from collections.abc import Mapping
from typing import NamedTuple

from games.engine import Card, Field, Number, Pick, Rules, Table, Text, View, who
from games.samples.perfect_game.alley import rows

BOWLERS, BALLS = "Bowlers", "Balls"
DIFFICULTIES = ["easy", "medium", "hard"]
COLUMNS: dict[str, Mapping[str, Field]] = {
    BOWLERS: {"Power": Number(0, 20), "Difficulty": Pick(DIFFICULTIES), "Ball": Text(200)},
    BALLS: {"Spin": Number(-3, 3), "Weight": Number(0, 20), "Difficulty": Pick(DIFFICULTIES)},
}
BOARDS, ZONES = 7, 3


class Gear(NamedTuple):
    bowler: Card
    ball: Card

    def impact(self, board: int, zone: int) -> int:
        spin: int = self.ball.values["Spin"]
        return board + spin * (zone - 1)

    def force(self, zone: int) -> int:
        force: int = zone + self.bowler.values["Power"] + self.ball.values["Weight"]
        return force


def card_in(rules: Rules, list_name: str, key: str) -> Card:
    return next(card for card in rules.lists[list_name] if card.key == key)


def gear_of(table: Table | View, seat: int) -> Gear:
    bowler, ball = table.get(f"gear.{seat}")
    return Gear(card_in(table.rules, BOWLERS, bowler), card_in(table.rules, BALLS, ball))


def usual_ball(rules: Rules, bowler: Card) -> Card | None:
    name = bowler.values["Ball"].casefold()
    return next((ball for ball in rows(rules, BALLS) if ball.name.casefold() == name), None)


def on_offer(view: View, list_name: str) -> dict[str, str]:
    """When gear is won, a card that is taken returns only once all of its list have been."""
    cards = rows(view.rules, list_name)
    if view.rules.params["gear"] == "won":
        held = [key for s in range(view.rules.players) for key in view.get(f"gear.{s}") or ()]
        rounds = [held.count(card.key) // card.quantity for card in cards]
        cards = [card for card, n in zip(cards, rounds, strict=True) if n == min(rounds)]
    return {card.key: f"{card.name} ({_summary(card)})" for card in cards}


def equip(table: Table, seat: int, bowler: Card, ball: Card) -> None:
    table.set(f"gear.{seat}", [bowler.key, ball.key])
    table.set(f"kit.{seat}", f"{bowler.name}, {ball.name}")
    table.say(f"{who(seat)} bowls as {bowler.name}, with the {ball.name} ball.")
    for card, column in ((bowler, "Ability"), (bowler, "Condition"), (ball, "Ability")):
        if text := card.cells.get(column, "").strip():
            table.say(f"{card.name}’s {column.lower()}, to apply by hand: {text}")


def drawn(table: Table, list_name: str) -> Card:
    """Any card of the full set."""
    copies = [card for card in table.rules.lists[list_name] for _ in range(card.quantity)]
    card: Card = copies[table.chance(f"Which of the {list_name}?", Number(0, len(copies) - 1))]
    return card


def _summary(card: Card) -> str:
    stats = [
        f"{c.lower()} {card.values[c]}" for c in ("Power", "Spin", "Weight") if c in card.values
    ]
    return ", ".join([*stats, card.values["Difficulty"]])
