"""The checks on whole games."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any

from games.engine.conformance.leaks import Secrets, check_secrets
from games.engine.conformance.runs import Nonconforming, Run, play_out, state_of
from games.engine.contract.chance import Answered, ChanceNeeded
from games.engine.contract.errors import EngineError, Refused
from games.engine.contract.fields import stored
from games.engine.contract.referee import Plugin
from games.engine.contract.rules import TABLE, WATCHER, Action, Design
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.state.game import Game
from games.engine.state.moves import checked, offers_to, play
from games.engine.state.table_state import State

# The first moves of each game at which refusals are tried.
PROBED_MOVES = 40


def check_referee(
    plugin: Plugin,
    design: Design,
    secrets: Secrets | None = None,
    *,
    games: int = 1,
    players: Iterable[int] | None = None,
) -> None:
    """Check `games` games for each mode, player count and bot. Raises `Nonconforming`."""
    counts = list(players or plugin.players)
    for mode, referee in plugin.modes.items():
        bots = ["random"] if referee.shared else dict.fromkeys(["random", *plugin.bots])
        for count, bot, n in ((c, b, n) for c in counts for b in bots for n in range(games)):
            run = play_out(plugin, design, mode, count, f"{count}-{bot}-{n}", bot, _try_refusals)
            _check_pieces(run)
            _check_result(run, plugin)
            _check_fold(run)
            _check_replay(run, plugin)
            _check_unlogged(run)
            if not referee.shared:
                check_secrets(run, secrets or Secrets())


def check_hash_seeds(plugin: Plugin, design: Design) -> None:
    """A seed must give the same game in every process, so nothing may follow a set's order."""
    program = f"import {__name__} as checks; checks.print_fingerprint()"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    prints = {
        subprocess.run(
            [sys.executable, "-c", program],
            input=pickle.dumps((plugin, design)),
            env=environment | {"PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            check=True,
        ).stdout
        for hash_seed in ("1", "2")
    }
    if len(prints) > 1:
        raise Nonconforming(f"{plugin.title}: one seed gives different games by hash seed.")


def print_fingerprint() -> None:
    """The other end of `check_hash_seeds`, which is the only source of its input."""
    plugin, design = pickle.load(sys.stdin.buffer)
    logs = [
        play_out(plugin, design, mode, plugin.players[-1], "hash", bot).entries
        for mode, referee in plugin.modes.items()
        for bot in (["random"] if referee.shared else ["random", *plugin.bots])
    ]
    print(hashlib.sha256(json.dumps(logs).encode()).hexdigest())


def _facts(state: State) -> dict[str, Any]:
    facts = {name: getattr(state, name) for name in State.__slots__}
    for name in ("rules", "slots", "pieces", "owners", "listeners"):
        del facts[name]
    facts["places"], facts["shown"] = sorted(state.places.items()), sorted(state.shown.items())
    plain: dict[str, Any] = stored(facts)
    return plain


def _differences(one: State, other: State) -> str:
    theirs = _facts(other)
    return ", ".join(name for name, fact in _facts(one).items() if fact != theirs[name])


def _try_refusals(run: Run) -> None:
    """Looking, and being refused, change nothing; and only the seat's view decides a refusal."""
    game, referee = run.game, run.referee
    if len(game) > PROBED_MOVES:
        return
    rng, state = Random(len(game)), state_of(game)
    before = _facts(state)
    for seat in [TABLE] if referee.shared else range(game.rules.seats):
        screen, view = game.screen(seat), game.view(seat)
        if screen.fault:
            raise run.fail(f"the screen of seat {seat} cannot be drawn. {screen.fault}")
        if len({offer.verb for offer in screen.offers}) < len(screen.offers):
            raise run.fail(f"seat {seat} has two offers with one verb.")
        moves = offers_to(referee, state, view)
        tools = list(screen.offers[len(moves) :])
        tried = [*moves, *rng.sample(tools, min(len(tools), 1))]
        for action in [Action("?"), *(referee.random_action(view, o, rng) for o in tried)]:
            try:
                offer, action = checked(referee, view, screen.offers, action)
            except Refused:
                continue
            trial = state.copy()
            table = Table(trial, game._source(()))
            try:
                with suppress(ChanceNeeded):
                    play(referee, trial, table, seat, offer, action)
            except Refused as error:
                raise run.fail(f"`apply` refuses “{action.verb}”; only `refuse` may.") from error
    if _facts(state) != before:
        raise run.fail("a refused action, an offer or a trial move changed the table.")


def _check_pieces(run: Run) -> None:
    for state in [*(move.before for move in run.moves), state_of(run.game)]:
        lying = sorted((card.id, slot) for slot, cards in state.zones.items() for card in cards)
        if lying != list(enumerate(state.where)):
            raise run.fail("a piece was lost or doubled.")


def _check_result(run: Run, plugin: Plugin) -> None:
    result, players = run.game.result, run.game.rules.players
    if result is None or result.ending not in plugin.endings:
        raise run.fail(f"the plug-in has no label for the ending {result and result.ending}.")
    if unlabelled := sorted(
        {name.partition(":")[0] for name in result.measures} - {*plugin.measures}
    ):
        raise run.fail(f"the plug-in has no label for the measures {unlabelled}.")
    if len(set(result.winners) & set(range(players))) < len(result.winners):
        raise run.fail(f"the winners {result.winners} are not distinct players.")
    if result.scores is not None and len(result.scores) != players:
        raise run.fail("there is not one score for each player.")
    for viewer in (TABLE, WATCHER, *range(players)):
        if fault := run.game.screen(viewer).fault:
            raise run.fail(f"the last screen of viewer {viewer} cannot be drawn. {fault}")


def _check_fold(run: Run) -> None:
    folded = state_of(Game(run.header, run.entries, None))
    if different := _differences(folded, state_of(run.game)):
        raise run.fail(f"the stored log folds to other {different} than the live table has.")


def _check_replay(run: Run, plugin: Plugin) -> None:
    if difference := Game(run.header, run.entries, plugin).verify():
        raise run.fail(f"the same moves and chance give another game. {difference}")


def _check_unlogged(run: Run) -> None:
    """Simulations keep no log, and must still play the very same game."""
    referee, state = run.referee, state_of(Game(run.header, (), None))
    outcomes = [outcome for entry in run.entries for outcome in entry.get("chance", ())]
    table = Table(state, Answered(outcomes, exact_copies=True), logged=False)
    try:
        referee.setup(table)
        table.run_agenda(referee)
        for move in run.moves:
            view = View(state, move.seat)
            offer, action = checked(referee, view, offers_to(referee, state, view), move.action)
            play(referee, state, table, move.seat, offer, action)
    except EngineError as error:
        raise run.fail(f"without a log the game goes another way. {error}") from error
    if different := _differences(state, state_of(run.game)):
        raise run.fail(f"without a log the game ends with other {different}.")
