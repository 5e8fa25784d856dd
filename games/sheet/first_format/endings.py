"""Knock-outs and endings as sentences."""

from collections.abc import Iterator

from games.sheet.first_format import steps
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import (
    UNFINISHED,
    Conditions,
    Lines,
    block,
    clause,
    guarded,
    label,
)
from games.sheet.first_format.parts import Counter, Ending, Sheet
from games.sheet.first_format.reach import is_personal
from games.sheet.first_format.scope import Scope
from games.sheet.language.printer import quoted

ALL_OUT = "all.out"


def has_knock_outs(sheet: Sheet) -> bool:
    return bool(sheet.exits) or any(isinstance(step, steps.KnockOut) for step in sheet.steps)


def finish(draft: Draft, ending: Ending, cause: str) -> Lines:
    """`cause` is whoever brought it about."""
    counter = draft.sheet.find(ending.ranked_by.of, Counter)
    score = draft.name(ending.ranked_by.of) if ending.ranked_by.of else UNFINISHED
    winners = {
        "last_in": "players win",
        "player": f"{cause} wins",
        "team": f"{draft.name(ending.team.of) if ending.team.of else UNFINISHED} wins",
        "everyone": "everyone wins",
        "nobody": "nobody wins",
    }.get(ending.winners, f"{ending.winners} {score} wins")
    if counter and counter.kept == "team" and _ranks(ending) and has_knock_outs(draft.sheet):
        # A team wins with all its members, even those who are out.
        best = f"players where {score} = {ending.winners}(players, {score})"
        return _finish_by_teams(draft, ending, best)
    return _finish(draft, draft.titles[ending.key], winners)


def _finish_by_teams(draft: Draft, ending: Ending, best: str) -> Lines:
    winners, leader = draft.names.give("winners"), draft.names.give("leader")
    joining = [f"let {winners} be list({winners}, everyone where team = {leader}'s team)"]
    return [
        f"let {winners} be none",
        *block(f"for each {leader} in {best}", joining),
        *_finish(draft, draft.titles[ending.key], f"everyone where it in {winners} wins"),
    ]


def when_it_comes(draft: Draft, ending: Ending) -> tuple[Conditions, Lines]:
    sheet = draft.sheet
    # With everyone out, it was tested for whoever had just played.
    causes = "(players otherwise player)" if has_knock_outs(sheet) else "players"
    conditions = Scope(draft).conditions(ending.when)
    if is_personal(ending.when, sheet):
        own = Scope(draft, me="it", it="player").conditions(ending.when)
        causes += clause("where", own)
        conditions = [f"any({causes})"]
    if ending.ties_play_on and _ranks(ending):
        counter, score = sheet.find(ending.ranked_by.of, Counter), draft.name(ending.ranked_by.of)
        best = f"players where {score} = {ending.winners}(players, {score})"
        rivals = f"groups({best}, team)" if counter and counter.kept == "team" else best
        conditions = [*conditions, f"count({rivals}) < 2"]
    return conditions, finish(draft, ending, causes)


def knock_outs(draft: Draft) -> Iterator[str]:
    for way in draft.sheet.exits:
        why = [f"set {draft.own_helper('out by')} to {quoted(way.key)}"]
        leaving = [f"say {label(way.name, before='player')}", *why, "knock out player"]
        conditions = Scope(draft).conditions(way.when) or [UNFINISHED]
        yield from block("for each player", guarded(conditions, leaving))


def all_out(draft: Draft) -> Lines:
    title = draft.record("ending", draft.endings.add("Everyone is out"), ALL_OUT)
    return guarded(["players is empty"], _finish(draft, title, "nobody wins"))


def _ranks(ending: Ending) -> bool:
    return ending.winners in ("highest", "lowest")


def _finish(draft: Draft, title: str, winners: str) -> Lines:
    def measures() -> Lines:
        seat = draft.names.give("someone")
        lines = [
            f"measure {quoted('Out by ' + way.key.replace('_', ' '))} for {seat} as "
            f"{seat}'s {draft.own_helper('out by')} = {quoted(way.key)} and {seat} not in players"
            for way in draft.sheet.exits
        ]
        return block(f"for each {seat} in everyone", lines)

    measuring = draft.routine("measure the knock-outs", measures) if draft.sheet.exits else []
    return [*measuring, f"finish {quoted(title)}, {winners}"]
