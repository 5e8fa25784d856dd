"""Tables of High Card, whose cards all have different names, and of the sheet."""

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.referee.engine_input import plugin_of
from designlab.tables import play, seating, starting
from designlab.tables.log import reading
from designlab.tables.models import Table
from games.engine import TABLE, installed, with_names
from tests.factories import make_version
from tests.games.engine.high_card import PLUGIN


def high_card_version(game, monkeypatch, label="1.0", power=str):
    monkeypatch.setitem(installed().plugins, PLUGIN.key, PLUGIN)
    cards = tuple(Card(f"k{n}", f"Moth{n}x", 1, {"Power": power(n)}) for n in range(1, 15))
    content = Content(
        card_lists=(CardList("list", "Cards", ("Power",), cards),),
        parameters=(Parameter("rounds", "2", choices=("1", "2", "3")),),
        referee=PLUGIN.key,
    )
    return make_version(game, label, content=content)


def lobby(game, version=None, names=("Ana", "Ben"), seats=None, mode="digital", **more):
    """Gives the table and its seat links. Without a version it is the sheet."""
    plugin = plugin_of(version.content if version else Content())
    mode = mode if version else "scorepad"
    table = starting.open_table(game, version, plugin, mode=mode, seats=seats or len(names), **more)
    return table, [seating.join(table, name) for name in names]


def started(game, version=None, **more):
    table, links = lobby(game, version, **more)
    starting.begin(table)
    return table, links


def fresh(table):
    return Table.objects.get(pk=table.pk)


def next_move(table):
    with reading(table) as game:
        return game.awaited[0], game.bot_action(game.awaited[0])


def log_of(table, viewer=TABLE):
    with reading(table) as game:
        return [with_names(line.text, ["Ana", "Ben"]) for line in game.log(viewer)]


def play_on(table, moves=100):
    while moves and not table.finished_at:
        seat, action = next_move(table)
        play.move(table, play.Tap(seat), action)
        moves -= 1
