"""A sheet at a table, played by the labels that people would read."""

from textwrap import dedent

from games.engine import (
    TABLE,
    WATCHER,
    Action,
    Card,
    Design,
    Game,
    Pick,
    decimal_text,
    with_names,
)
from games.sheet import OWN_SHEET, sheet_data
from tests.games.sheet.examples import example

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed"]


def cards(*rows):
    """Each row is a name, a quantity and perhaps its cells."""
    return [Card(name.lower(), name, count, dict(*cells)) for name, count, *cells in rows]


def design_for(text, params=None, **lists):
    design = Design(params or {}, lists)
    return Design(design.params, design.lists, sheet_data(dedent(text), design))


def example_design(name, **params):
    text, design = example(name)
    return design_for(text, {**design.params, **params}, **design.lists)


def plugin_for(design):
    return OWN_SHEET.for_sheet(design.sheet)


def named(text):
    return with_names(text, NAMES)


class Played:
    def __init__(self, design, players=3, mode="digital", seed="s", chance=()):
        design = design_for(design) if isinstance(design, str) else design
        self.game = Game.start(OWN_SHEET, mode, design, players, seed=seed, answers=chance)

    def reopen(self):
        self.game = Game(self.game.header, self.game.entries(), OWN_SHEET)

    def actor(self, seat):
        return self.game.awaited[0] if seat is None else seat

    def moves(self, seat=None):
        """The labels of the offers that are not set aside."""
        return [named(o.label) for o in self.game.offers(self.actor(seat)) if not o.aside]

    def offer(self, label=None, seat=None):
        offers = self.game.offers(self.actor(seat))
        return next(o for o in offers if label is None or named(o.label) == label)

    def options(self, label=None, seat=None, field=0):
        field = list(self.offer(label, seat).fields.values())[field]
        return [named(choice.label) for choice in field.choices()]

    def action(self, label, *answers, seat=None):
        seat = self.actor(seat)
        offer, sent, read = self.offer(label, seat), {}, {}
        for (name, field), answer in zip(offer.fields.items(), answers, strict=False):
            field = self.game.narrow(seat, offer, name, read) if name in offer.narrows else field
            sent[name] = _tokens(field, answer) if isinstance(field, Pick) else answer
            if offer.narrows and name != list(offer.fields)[-1]:
                read[name] = field.read(sent[name])
        return Action(offer.verb, sent, offer.window)

    def tap(self, label, *answers, seat=None, chance=()):
        action = self.action(label, *answers, seat=seat)
        return self.game.submit(self.actor(seat), action, answers=chance)

    def answer(self, *answers, **more):
        return self.tap(None, *answers, **more)

    def log(self, viewer=TABLE):
        return [named(line.text) for line in self.game.log(viewer)]

    def prompt(self, viewer):
        return named(self.game.screen(viewer).prompt)

    def counters(self, key, viewer=WATCHER):
        view = self.game.view(viewer)
        return [decimal_text(view.get(f"{key}.{n}"), 3) for n in range(self.game.rules.players)]

    def names_in(self, slot, viewer=WATCHER):
        return [card.name for card in self.game.view(viewer).cards(slot)]


def _tokens(field, answer):
    left, tokens = field.choices(), []
    for label in answer if isinstance(answer, list) else [answer]:
        choice = next(choice for choice in left if named(choice.label) == label)
        left.remove(choice)
        tokens.append(choice.token)
    return tokens
