"""The identity table: one roll on each of three lists."""

from collections.abc import Mapping

from games.engine import Card, Field, Offer, Pick, Rules, Table, Text, View, who

LISTS: dict[str, dict[str, Field]] = {
    "Descriptors": {},
    "Creatures": {"Skill": Text(40)},
    "Sectors": {},
}


def problems(rules: Rules) -> list[str]:
    return [f"{name} needs at least one row." for name in LISTS if not _rows(rules, name)]


def _rows(rules: Rules, name: str) -> dict[str, Card]:
    return {card.key: card for card in rules.lists[name] if card.quantity}


def unnamed(table: Table | View) -> list[int]:
    return [seat for seat in range(table.rules.players) if not table.get(f"edges.{seat}")]


def offers(view: View) -> list[Offer]:
    fields: dict[str, Field] = {}
    for name in LISTS:
        rows = enumerate(_rows(view.rules, name).values(), start=1)
        labels = {card.key: f"{face} {card.name}" for face, card in rows}
        fields[name.lower()] = Pick(labels, label=name.removesuffix("s"))
    return [Offer("identity", "Enrol", fields), Offer("identities", "Roll the rest for us")]


def roll_the_rest(table: Table) -> None:
    for seat in unnamed(table):
        rolled = {name.lower(): table.app_chance(Pick(_rows(table.rules, name))) for name in LISTS}
        enrol(table, seat, rolled)


def enrol(table: Table, seat: int, keys: Mapping[str, str]) -> None:
    descriptor, creature, sector = (_rows(table.rules, name)[keys[name.lower()]] for name in LISTS)
    table.set(f"about.{seat}", f"{descriptor.name} · {creature.name} · {sector.name}")
    table.set(f"edges.{seat}", {"RIDER": sector.name, "BEAST": creature.values["Skill"]})
    table.say(f"{who(seat)} is {descriptor.name}, in {sector.name}, bonded to the {creature.name}.")
