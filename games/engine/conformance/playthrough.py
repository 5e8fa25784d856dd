"""One whole game as readable text, kept beside a game's tests so that changes show in review."""

import difflib
import os
from pathlib import Path
from typing import Any

from games.engine.conformance.runs import Move, Nonconforming, Run, play_out
from games.engine.contract.fields import Field, Pick
from games.engine.contract.referee import Plugin
from games.engine.contract.rules import TABLE, Design
from games.engine.contract.view import View
from games.engine.contract.words import listed, who, with_names
from games.engine.state.table_state import ALL_BITS, ONLOOKER_BIT, bit_of

UPDATE = "UPDATE_PLAYTHROUGHS"


def check_playthrough(
    path: Path, plugin: Plugin, design: Design, mode: str, players: int, seed: str = "1"
) -> None:
    """Compare a game with the saved one. With UPDATE_PLAYTHROUGHS=1 set, save it instead."""
    bot = "random" if plugin.modes[mode].shared else "default"
    text = _told(play_out(plugin, design, mode, players, seed, bot))
    if os.environ.get(UPDATE):
        path.write_text(text, encoding="utf-8")
    saved = path.read_text(encoding="utf-8") if path.exists() else ""
    if text != saved:
        diff = list(difflib.unified_diff(saved.splitlines(), text.splitlines(), lineterm=""))
        advice = f"{path.name} is not the game as it plays now. If that is meant, set {UPDATE}=1."
        raise Nonconforming("\n".join([advice, *diff[2:40]]))


def _told(run: Run) -> str:
    params = ", ".join(f"{name} {value}" for name, value in run.game.rules.params.items())
    lines = [run.name, params, ""]
    for entry, move in zip(run.entries, [None, *run.moves], strict=True):
        if move:
            lines.append(_asked(run, move))
        said = [effect[1:] for effect in entry.get("effects", ()) if effect[0] == "say"]
        lines += [_heard(run, *sentence) for sentence in said]
    if result := run.game.result:
        lines += [
            "",
            f"{result.ending_label}. Won by {listed(map(who, result.winners)) or 'nobody'}.",
        ]
        lines += [f"scores: {result.scores}"] if result.scores else []
        lines += [f"{name}: {_rounded(value)}" for name, value in result.measures.items()]
    return with_names("\n".join(lines)) + "\n"


def _heard(run: Run, text: str, audience: int = ALL_BITS) -> str:
    if audience & ONLOOKER_BIT:
        return f"    {text}"
    seats = [seat for seat in range(run.game.rules.seats) if audience & bit_of(seat)]
    return f"    (to {listed(map(who, seats))}) {text}"


def _asked(run: Run, move: Move) -> str:
    offers = run.referee.offers(View(move.before, move.seat))
    offer = next(offer for offer in offers if offer.verb == move.action.verb)
    values = [_shown(field, move.action.values[name]) for name, field in offer.fields.items()]
    actor = "Table" if move.seat == TABLE else who(move.seat)
    return f"{actor}: {offer.label}" + (f" [{'; '.join(values)}]" if values else "")


def _shown(field: Field, value: Any) -> str:
    if not isinstance(field, Pick):
        return str(value)
    labels = {choice.token: choice.label for choice in field.choices()}
    picked = value if isinstance(value, list) else [] if value is None else [value]
    return ", ".join(labels[str(each)] for each in picked) or "none"


def _rounded(value: Any) -> Any:
    return (
        [_rounded(each) for each in value] if isinstance(value, list) else value and round(value, 2)
    )
