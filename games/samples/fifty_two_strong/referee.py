"""52 Strong with every card known to the referee.

A card leaves the shuffled deck only when it is turned up, so the columns hold just their face-up
cards. The odds are those of a full deal, and a real table names only the cards that it can see.
"""

from collections.abc import Mapping, Sequence
from random import Random

from games.engine import (
    EVERYONE,
    TABLE,
    Action,
    Board,
    Card,
    Face,
    Field,
    Offer,
    Pick,
    Piece,
    Rules,
    Slot,
    Table,
    View,
)
from games.samples.fifty_two_strong import cards, quest
from games.samples.fifty_two_strong.board import draw_board
from games.samples.fifty_two_strong.cards import CREATURES, arms, attacks, exposed, spelled, value
from games.samples.fifty_two_strong.quest import COLUMNS, DRAWS, HAND, QUEST

DECK_SIZE = QUEST + HAND + DRAWS


class Digital(quest.Quest):
    lists = {CREATURES: cards.FIELDS}

    def problems(self, rules: Rules) -> Sequence[str]:
        count = sum(card.quantity for card in rules.lists[CREATURES])
        return [f"{CREATURES} needs {DECK_SIZE} cards, but has {count}."] * (count != DECK_SIZE)

    def face(self, list_name: str, card: Card) -> Face:
        return cards.face_of(card)

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        face_up = {f"column_{n}": f"Column {n + 1}" for n in range(COLUMNS)}
        face_up |= {"hand": "Hand", "weapon": "Weapon", "discards": "Discards"}
        return {
            **super().slots(rules),
            "stage": Slot("Stage", "data", EVERYONE, start="deal"),
            "aim": Slot("Column under attack", "data", EVERYONE),
            "deck": Slot("Face-down cards", "pile", start=CREATURES, on_board=True),
            **{
                name: Slot(label, "row", EVERYONE, on_board=True) for name, label in face_up.items()
            },
        }

    def setup(self, table: Table) -> None:
        quest.announce(table)
        table.shuffle("deck")
        if self.shared:
            table.wait(TABLE)
        else:
            _deal(table)
            table.then("next_turn")

    def offers(self, view: View) -> Sequence[Offer]:
        if view.get("stage") == "deal":
            return [Offer("deal", "Enter the deal")]
        if view.get("stage") == "discard":
            return [Offer("discard", "Discard", {"card": Pick(view.cards("hand"))}, on_board=True)]
        ways, offers = attacks(view), []
        if (aim := view.get("aim")) in ways:
            labels = {n: _label(view, attack) for n, attack in enumerate(ways[aim])}
            label = f"Beat {exposed(view)[aim].face.name} with"
            offers.append(Offer("pay", label, {"way": Pick(labels)}))
        offers += quest.draw_offers(view)
        if ways:
            names = {column: card.face.name for column, card in exposed(view).items()}
            fields: dict[str, Field] = {
                "column": Pick(names, label="Quest card"),
                "cards": Pick(arms(view), 1, max(2, len(arms(view))), label="Cards to spend"),
            }
            targets = Pick({column: names[column] for column in ways})
            offers += [
                Offer("attack", "Attack", fields, on_board=True),
                Offer("aim", "Aim at", {"column": targets}, optional=True, on_board=True),
            ]
        return [*offers, quest.CONCEDE]

    def refuse(self, view: View, action: Action) -> str | None:
        if action.verb != "attack":
            return None
        spent, target = action.values["cards"], exposed(view)[action.values["column"]]
        if len(spent) > (most := view.rules.params["combo_size"]):
            return f"An attack uses at most {most} card{'s' * (most > 1)}."
        if (total := sum(map(value, spent))) != value(target):
            return f"{spelled(spent)} makes {total}, but {target.face.name} needs {value(target)}."
        return None

    def apply(self, table: Table, seat: int, action: Action) -> None:
        values, aim = action.values, table.get("aim")
        table.set("aim", values["column"] if action.verb == "aim" else None)
        match action.verb:
            case "aim":
                return
            case "concede":
                _finish(table, "conceded")
            case "deal":
                _deal(table)
            case "draw":
                _draw(table)
            case "discard":
                table.move(values["card"], "discards")
                table.say(f"You discard {values['card'].face.name}.")
            case "attack":
                _attack(table, values["column"], values["cards"])
            case "pay":
                _attack(table, aim, attacks(table)[aim][values["way"]])
        table.then("next_turn")

    def next_turn(self, table: Table) -> None:
        is_over_limit = table.count("hand") > table.rules.params["hand_limit"]
        must_discard = is_over_limit and table.get("has_drawn")
        table.set("stage", "discard" if must_discard else "turn")
        if quest.beaten(table) == QUEST:
            _finish(table, "cleared")
        elif not must_discard and table.get("drawn") == DRAWS and not attacks(table):
            _finish(table, "lost")
        else:
            table.wait(TABLE if self.shared else 0)

    def prompt(self, view: View) -> str:
        if view.get("stage") == "deal":
            return "Deal six columns of three, a hand of four and three lives of ten."
        if view.get("stage") == "discard":
            return "Your hand is over its limit. Tap a card to discard it."
        if not attacks(view):
            return "You have no attack."
        if view.get("aim") is not None:
            return ""
        return f"Tap an outlined card to attack it{', or draw' * (view.get('drawn') < DRAWS)}."

    def board(self, view: View) -> Board | None:
        return draw_board(view, may_tap=not view.finished and view.seat in view.awaited)

    def random_action(self, view: View, offer: Offer, rng: Random) -> Action:
        if offer.verb != "attack":
            return super().random_action(view, offer, rng)
        column, ways = rng.choice(list(attacks(view).items()))
        return offer.action(column=column, cards=list(rng.choice(ways)))


class Real(Digital):
    shared = True

    def board(self, view: View) -> Board | None:
        return draw_board(view, may_tap=not view.finished)


def _label(view: View, attack: Sequence[Piece]) -> str:
    return spelled(attack) + " (weapon)" * (attack[-1] in view.cards("weapon"))


def _deal(table: Table) -> None:
    for column in range(COLUMNS):
        _turn_up(table, column)
    for _ in range(HAND):
        table.draw("deck", "hand", label="Name a card in your hand.")


def _turn_up(table: Table, column: int) -> None:
    slot = f"column_{column}"
    wanted = min(table.get("heights")[column], table.rules.params["level"])
    for showing in range(table.count(slot), wanted):
        which = "next face-up card, going up," if showing else "exposed card"
        if card := table.draw("deck", slot, label=f"What is the {which} of column {column + 1}?"):
            table.move(card, slot, under=True)


def _draw(table: Table) -> None:
    if quest.draw_costs_a_life(table):
        table.move_all("weapon", "discards")
    quest.note_draw(table)
    table.set("has_drawn", True)
    if card := table.draw("deck", "hand", label="Which card did you draw?"):
        table.say(f"You draw {card.face.name}.")


def _attack(table: Table, column: int, spent: Sequence[Piece]) -> None:
    target = exposed(table)[column]
    table.add("weapon_uses", any(table.where(card) == "weapon" for card in spent))
    for card in spent:
        table.move(card, "discards")
    table.move_all("weapon", "discards")
    table.move(target, "weapon" if table.rules.params["weapons"] == "on" else "discards")
    table.say(f"You beat the {target.name} with {spelled(spent)}.")
    quest.note_attack(table, column, is_combo=len(spent) > 1)
    _turn_up(table, column)


def _finish(table: Table, ending: str) -> None:
    table.measure("weapon_uses", table.get("weapon_uses") or 0)
    quest.finish(table, ending)
