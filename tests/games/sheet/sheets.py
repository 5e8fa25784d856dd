"""Short ways to write a sheet and play it, and a small deck-builder."""

from msgspec.structs import replace

from games.engine import TABLE, WATCHER, Card, Design, Game, with_names
from games.sheet import OWN_SHEET
from games.sheet.data import steps
from games.sheet.data.parts import Button, Counter, Deck, Ending, Play, Sheet, sheet_data
from games.sheet.data.refs import Comparison, Ref

NAMES = ["Ana", "Ben", "Cy", "Di", "Eve"]
LISTS = {
    "Starter": [
        Card("penny", "Penny", 6, {"Coins": "1"}),
        Card("hut", "Hut", 2, {"Coins": "", "Fame": "1"}),
    ],
    "Market": [
        Card("mill", "Mill", 6, {"Cost": "2", "Coins": "2", "Fame": "1"}),
        Card("tower", "Tower", 6, {"Cost": "4", "Coins": "0", "Fame": "3"}),
    ],
}


def n(value):
    return value if isinstance(value, Ref) else Ref("fixed", str(value))


def counter(key, whose=""):
    return Ref("counter", key, whose)


def place(of, whose=""):
    return Ref("place", of, whose)


def answer(name):
    return Ref("answer", name)


def when(left, test, right):
    return (Comparison(left, test, n(right)),)


def button(name, *its_steps, **settings):
    return Button(name.lower(), name, steps=its_steps, **settings)


def cell(card, column):
    return Ref("column", card, column=column)


BUILDER = Sheet(
    play=Play(2, 4),
    counters=(Counter("coins", "Coins"), Counter("fame", "Fame")),
    decks=(
        Deck("own", "Deck", Ref("list", "Starter"), True, "hidden", n(3), in_play=True),
        Deck("market", "Market", Ref("list", "Market"), row=n(3)),
    ),
    buttons=(
        button(
            "Play",
            steps.AskCard(place("own.hand"), name="Card"),
            steps.Move(answer("Card"), place("own.played")),
            steps.Add(cell("Card", "Coins"), counter("coins")),
        ),
        button(
            "Buy",
            steps.AskCard(
                place("market.row"),
                name="Card",
                when=when(cell("Card", "Cost"), "at_most", counter("coins")),
            ),
            steps.Subtract(cell("Card", "Cost"), counter("coins")),
            steps.Add(cell("Card", "Fame"), counter("fame")),
            steps.Move(answer("Card"), place("own.discards")),
        ),
        button(
            "Tidy",
            steps.MoveAll(place("own.played"), place("own.discards")),
            steps.MoveAll(place("own.hand"), place("own.discards")),
            steps.Draw(n(3), place("own.pile"), place("own.hand")),
            steps.Set(counter("coins"), n(0)),
            runs="turn_end",
        ),
    ),
    endings=(
        Ending(
            "time",
            "Time",
            "round_end",
            when(Ref("round"), "at_least", Ref("parameter", "rounds")),
            ranked_by=counter("fame"),
        ),
    ),
)


def design(sheet, lists=LISTS, **params):
    return Design({"rounds": "4", **params}, lists, sheet_data(sheet))


class Played:
    def __init__(self, sheet, players=3, mode="scorepad", answers=(), **params):
        given = design(sheet, **params)
        self.game = Game.start(OWN_SHEET, mode, given, players, seed="s", answers=answers)

    def offer(self, label, seat=TABLE):
        offers = self.game.offers(seat)
        return next((o for o in offers if with_names(o.label, NAMES) == label), None)

    def options(self, label, seat=TABLE):
        [field] = self.offer(label, seat).fields.values()
        return [with_names(choice.label, NAMES) for choice in field.choices()]

    def tap(self, label, *typed, seat=TABLE, chance=()):
        """Fills the form's fields in order, picking options by the words that people see."""
        offer, values = self.offer(label, seat), {}
        for (name, field), text in zip(offer.fields.items(), typed, strict=True):
            choices = field.choices() if hasattr(field, "choices") else ()
            tokens = {with_names(choice.label, NAMES): choice.token for choice in choices}
            values[name] = tokens[text] if choices and text else text
        self.game.submit(seat, offer.action(**values), answers=chance)

    def shown(self, label, viewer=WATCHER):
        screen = self.game.screen(viewer)
        slots = [*screen.slots, *(slot for seat in screen.seats for slot in seat.slots)]
        return [slot.value for slot in slots if slot.label == label]

    def names_in(self, slot):
        return [card.name for card in self.game.view(WATCHER).cards(f"cards.{slot}")]

    def log(self, viewer=TABLE):
        return [with_names(line.text, NAMES) for line in self.game.log(viewer)]

    @property
    def prompt(self):
        screen = self.game.screen(TABLE)
        return with_names(f"{screen.status}. {screen.prompt}", NAMES)


def with_button(sheet, *its_steps, **settings):
    return replace(sheet, buttons=(*sheet.buttons, button("Go", *its_steps, **settings)))
