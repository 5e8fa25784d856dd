"""Writing a table's outcome into its playtest."""

from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.own_measures import own_counts
from designlab.playtests.log.results import IN_PLAY, Result, record_table_result
from designlab.playtests.models import Playtest
from designlab.playtests.seat_numbers import seat_number
from designlab.tables.clock import clock_of
from designlab.tables.models import Table
from designlab.tables.timing import time_measures
from games.engine import ENDED_EARLY, TABLE, Game


def write_result(table: Table, game: Game) -> None:
    """When the game ends, and again when that ending is undone."""
    playtest, result = table.playtest, game.result
    _settle_stand_ins(playtest, game)
    measures = result.measures | time_measures(table, game) if result else {}
    # Parts of a measure, such as one for each card, say something only over a simulation's games.
    whole = {name: value for name, value in measures.items() if ":" not in name}
    playtest.measures = own_counts(playtest) | whole
    playtest.is_patched = bool(game.edits) or playtest.patches.exists()
    playtest.save(update_fields=["measures", "is_patched"])
    if not result:
        record_table_result(playtest, IN_PLAY)
        return
    is_abandoned = result.ending == ENDED_EARLY and not result.winners
    outcome = Result(
        state=Playtest.State.ABANDONED if is_abandoned else Playtest.State.FINISHED,
        minutes=max(round(clock_of(table).seconds / 60, 1), 0.1),
        ending=result.ending_label,
        winners=None if is_abandoned else tuple(map(seat_number, result.winners)),
        scores={seat_number(n): s for n, s in enumerate(result.scores or ()) if s is not None},
        roles={seat_number(n): role for n, role in enumerate(result.roles[: game.rules.players])},
        is_cooperative=game.is_cooperative,
    )
    record_table_result(playtest, outcome)
    # Made here, under the table's lock: several phones ask for them in the same instant.
    for seat in playtest.seats.filter(is_bot=False):
        feedback_link(playtest, seat)


def _settle_stand_ins(playtest: Playtest, game: Game) -> None:
    """In the record a person's seat is theirs, with a count of the moves that a bot made in it.

    If the ending is undone, a bot that made the seat's last move carries on.
    """
    counts = game.bot_moves
    was_by_bot = {} if game.result else _last_moves_were_by_bot(game)
    for seat in playtest.seats.exclude(is_bot=True, tester=None):
        seat.bot_moves = counts[seat.in_engine] if game.result else 0
        seat.is_bot = was_by_bot.get(seat.in_engine, False)
        seat.save(update_fields=["is_bot", "bot_moves"])


def _last_moves_were_by_bot(game: Game) -> dict[int, bool]:
    moves = (entry for entry in game.entries() if entry["kind"] == "move")
    return {move.get("seat", TABLE): "by_bot" in move for move in moves}
