"""Playing again: the same people at a new table, each one seat earlier."""

from collections.abc import Mapping

from designlab.designs.binning import outside_bin
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import SHEET, plugin_of, referee_problems, table_options
from designlab.errors import Refusal
from designlab.tables import seating, starting
from designlab.tables.changes import bring_up_to_date, changing
from designlab.tables.models import SeatLink, Table


def play_again(
    table: Table, version: Version | None = None, options: Mapping[str, str] | None = None
) -> Table:
    """Opens the next lobby, on the same version unless given. A second tap gives the same one."""
    bring_up_to_date(table)
    if waiting := _open_already(table, version):
        return waiting
    seats = table.playtest.seats.count()
    trial = _tried_like(table, version or table.playtest.version, seats, options or {})
    with changing(table):
        # Another tap, or an undo, may have come while the referee dealt.
        if waiting := _open_already(table, version):
            return waiting
        new = starting.store_lobby(trial, seats)
        _follow_on(table, new)
        _reseat(table, new)
    return new


def next_table(table: Table) -> Table | None:
    if not table.finished_at:
        return None
    tables = Table.objects.filter(outside_bin(Table), playtest__follows=table.playtest_id)
    return tables.order_by("-id").first()


def link_at(following: Table, link: SeatLink) -> SeatLink | None:
    """Where this seat's phone goes on to, unless either seat has been freed since."""
    return following.links.filter(token=_token_at(following, link.token)).first()


def next_screen(table: Table) -> str:
    """The token that the shared screen goes on to, unless either link has been replaced since."""
    following = next_table(table)
    token = _token_at(following, table.stream_token) if following else ""
    return token if following and token == following.stream_token else ""


def _open_already(table: Table, version: Version | None) -> Table | None:
    if not table.finished_at:
        raise Refusal("Finish this game before you play again.")
    waiting = next_table(table)
    if waiting and version and waiting.playtest.version != version:
        raise Refusal("The next table is open already. Close it, or start a table from the draft.")
    return waiting


def _tried_like(
    table: Table, version: Version | None, seats: int, options: Mapping[str, str]
) -> Table:
    playtest, content = table.playtest, version.content if version else Content()
    # Those who fell back on the plain sheet do so again, unless the version has been mended.
    falls_back = table.plugin_key == SHEET and referee_problems(content)
    plugin = plugin_of(Content() if falls_back else content)
    mode = playtest.mode if playtest.mode in plugin.modes else next(iter(plugin.modes))
    picks = {**playtest.options, **options}
    offered = {
        option.name: picks[option.name]
        for option in table_options(content)
        if picks.get(option.name) in option.choices
    }
    return starting.tried_table(playtest.game, version, plugin, mode, seats, offered)


def _follow_on(table: Table, new: Table) -> None:
    new.playtest.follows, new.playtest.group_key = table.playtest, table.playtest.group_key
    new.playtest.save(update_fields=["follows", "group_key"])
    new.stream_token = _token_at(new, table.stream_token)
    new.save(update_fields=["stream_token"])


def _reseat(table: Table, new: Table) -> None:
    first, *others = seating.seats_at(table)
    for old, seat in zip([*others, first], seating.seats_at(new), strict=True):
        # A bot with a tester was only standing in for them.
        seat.tester, seat.is_bot = old.tester, old.is_bot and not (old.tester or new.is_shared)
        seat.save()
        link = seating.link_of(old)
        if link and link.is_claimed and not seat.is_bot:
            SeatLink.objects.create(table=new, seat=seat, token=_token_at(new, link.token))


def _token_at(table: Table, token: str) -> str:
    """Made from the old link, so that only its holder is led to the new one."""
    return seating.token_from(table.uuid, token)
