"""A sheet's games, played by bots that search."""

from collections import Counter, deque
from collections.abc import Generator, Hashable, Sequence
from random import Random
from typing import Any

import msgspec

from games.balance import topics
from games.balance.arena import (
    MOVES_OF_A_GAME,
    MOVES_OF_A_STALL,
    GameLog,
    Scoresheet,
    Sticking,
    share_of,
)
from games.balance.evidence import WHOLE, Example, Outline, Tally, Trial
from games.balance.leaders import early_leaders, figures_in, yardsticks_of
from games.balance.sheet_replay import sheet_log
from games.balance.sheet_survey import survey
from games.balance.stage import Stage
from games.balance.subjects import Reading
from games.balance.watched import Watched
from games.engine import Design
from games.sheet.checker import Materials, check
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.program import ROUTINE, TURN
from games.sheet.machine.reader import FAULTS
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import program_for
from games.sheet.random_play import MOST_DECISIONS
from games.sheet.search.matches import Match, Seat
from games.sheet.table.coding import Coder

WORK_OF_A_PLAYOUT, WORK_OF_A_GAME = 4, 10
# A game is taken never to end after so many times the usual decisions, and at least these.
PATIENCE, FEWEST_DECISIONS = 10, 1_000
# Random players may only be dawdling, so bots that try get these decisions to end their game.
RESCUE_EFFORT, RESCUE_DECISIONS = 6, 200


class SheetArena:
    def __init__(self, design: Design, players: int) -> None:
        self.design, self.players = design, players
        self._stages: dict[int, Stage] = {}

    def stage(self, players: int) -> Stage:
        if players not in self._stages:
            text, materials = self.design.sheet["text"], Materials.of(self.design)
            layout = lay_out(program_for(text, materials, True), players)
            self._stages[players] = Stage(layout, Reading(check(text, materials), text))
        return self._stages[players]

    def survey(self) -> Generator[int, None, Outline]:
        stage = self.stage(self.players)
        stage.yardsticks = yardsticks_of(stage.layout)
        return survey(stage)

    def game(self, outline: Outline, trial: Trial, seed: str) -> Generator[int, None, Tally]:
        yield WORK_OF_A_GAME
        try:
            stage = self.stage(trial.players)
        except SheetFault as fault:
            sheet = Scoresheet(outline, trial, Example(0, trial.key, seed, (), "[]"))
            sheet.unfinished(topics.FAULTED, _sticking(fault))
            sheet.tally.examples.clear()
            return sheet.tally
        if trial.players == self.players and not stage.yardsticks:
            stage.yardsticks = yardsticks_of(stage.layout)
        return (yield from _Game(stage, outline, trial, seed).play())

    def replay(self, example: Example) -> GameLog:
        return sheet_log(self.design, self.stage(Trial.of(example.trial).players), example)


def _sticking(fault: SheetFault) -> Sticking:
    return Sticking(fault.line, str(fault.cell or ""), fault.message)


class _Game:
    def __init__(self, stage: Stage, outline: Outline, trial: Trial, seed: str) -> None:
        self.stage, self.outline, self.trial, self.seed = stage, outline, trial, seed
        self.rng = Random(f"{seed}:bots")
        self.apart = self._set_apart()
        self.table = Watched(stage, trial, seed, self.apart)
        self.answers: list[tuple[int, Sequence[Any]]] = []
        self.waits: deque[tuple[int, Any]] = deque(maxlen=RESCUE_DECISIONS)
        is_contest = trial.setting == "even" and not outline.is_together
        self.position = stage.solution if is_contest else None

    def _set_apart(self) -> tuple[int, ...]:
        """Drawn by chance, so that a side which nothing helps or hinders expects a fair share."""
        if self.trial.setting in ("random", "even"):
            return ()
        sides = self._sides()
        side = self.rng.choice(sides)
        return tuple(n for n, own in enumerate(sides) if own == side or self.outline.is_together)

    def _sides(self) -> list[Hashable]:
        layout = self.stage.layout
        is_in_teams = self.outline.has_fixed_teams
        return [layout.start[each.base] if is_in_teams else each for each in layout.everyone]

    def _seats(self) -> list[Seat]:
        trial = self.trial
        own = Seat(trial.effort, self.table.is_forbidden if trial.subject else None)
        other = Seat(0 if trial.setting == "skill" else trial.effort)
        return [own if seat in self.apart else other for seat in range(trial.players)]

    def play(self) -> Generator[int, None, Tally]:
        table, usual = self.table, self.outline.usual_decisions
        more_players = max(1, self.trial.players / self.outline.players)
        most = min(MOST_DECISIONS, max(FEWEST_DECISIONS, int(PATIENCE * usual * more_players)))
        try:
            table.start(table.layout.program.flow)
            yield from self._decide(self._seats(), most)
            if table.outcome:
                return self._ended()
            if not self.trial.effort:
                yield from self._decide(
                    [Seat(RESCUE_EFFORT)] * self.trial.players, RESCUE_DECISIONS
                )
        except SheetFault as fault:
            return self._unfinished(topics.FAULTED, _sticking(fault))
        except Exception:  # No failing of the bots may stop a report, which says how many failed.
            return self._unfinished(topics.BOTS_FAILED)
        if table.outcome:
            return self._unfinished(topics.DAWDLED)
        line, cell = Counter(self.waits).most_common(1)[0][0]
        return self._unfinished(topics.ENDLESS, Sticking(line, str(cell or "")))

    def _decide(self, seats: Sequence[Seat], decisions: int) -> Generator[int, None, None]:
        table, match = self.table, Match(self.table, seats, self.rng)
        for _ in range(decisions):
            if table.outcome:
                return
            self.waits.append((table.stop.line, table.stack[-1][ROUTINE].cell))
            table.look_at_choices()
            try:
                answer = match.next_answer()
            except FAULTS as error:
                raise table.located(error, table.stop.line) from error
            if self.position:
                answer, self.position = self.position.perfected(answer, table.choices, self.rng)
            is_forced = len(table.choices) == answer.choice.size == 1
            table.note_answer(answer)
            self.answers.append((table.choices.index(answer.choice), answer.values))
            table.answer(*answer)
            yield 1 + (
                0 if is_forced else WORK_OF_A_PLAYOUT * seats[answer.choice.player.index].effort
            )

    def _scoresheet(self, kept: int | None) -> Scoresheet:
        coder = Coder(self.stage.layout)
        answers = [(index, coder.coded(tuple(values))) for index, values in self.answers[:kept]]
        text = msgspec.json.encode(answers).decode()
        example = Example(len(self.answers), self.trial.key, self.seed, self.apart, text)
        sheet = Scoresheet(self.outline, self.trial, example)
        if sheet.is_plain:
            _note_reach(sheet, self.table)
        return sheet

    def _unfinished(self, ending: str, sticking: Sticking | None = None) -> Tally:
        sheet = self._scoresheet(None if ending == topics.FAULTED else MOVES_OF_A_STALL)
        sheet.unfinished(ending, sticking)
        return sheet.tally

    def _ended(self) -> Tally:
        table, sheet = self.table, self._scoresheet(MOVES_OF_A_GAME)
        assert table.outcome
        winners = [player.index for player in table.outcome.winners]
        rounds = {name: count for name, count, _, _ in table.observations if name == topics.ROUNDS}
        lengths = rounds | {topics.TURNS: table.state[TURN], topics.MOVES: len(self.answers)}
        sheet.ended(table.outcome.ending, winners, lengths, self._sides())
        if self.trial.setting == "denial":
            self._note_denial(sheet)
        elif sheet.is_plain and self.trial.players == self.outline.players:
            _note_holders(sheet, table, winners)
            if 0 < len(winners) < self.trial.players and sheet.is_trying:
                _note_teams_and_leaders(sheet, table, winners)
        return sheet.tally

    def _note_denial(self, sheet: Scoresheet) -> None:
        table, layout = self.table, self.stage.layout
        sheet.note(topics.HAD_ANYWAY, amount=int(table.had_anyway()))
        holding, _ = next(iter(self.stage.yardsticks.values()), (None, 0))
        first, last = (
            figures_in(layout, s, holding) if holding else () for s in (layout.start, table.state)
        )
        sheet.note(
            topics.SCORED, amount=int(not holding or any(first[n] != last[n] for n in self.apart))
        )


def _note_reach(sheet: Scoresheet, table: Watched) -> None:
    sets = {
        topics.OFFERED: table.offered,
        topics.MET: table.met,
        topics.PRICED_OUT: table.priced_out,
    }
    counts = sheet.tally.counts
    if sheet.is_trying:
        sets |= {
            topics.USED: table.used,
            topics.HELD: table.held,
            topics.CONTESTED: set(table.contested),
        }
        for topic, times in ((topics.TAKEN, table.taken), (topics.BY_CHANCE, table.by_chance)):
            counts[topic] = {key: int(WHOLE * times[key] / n) for key, n in table.contested.items()}
    counts |= {topic: dict.fromkeys(keys, 1) for topic, keys in sets.items()}


def _note_holders(sheet: Scoresheet, table: Watched, winners: Sequence[int]) -> None:
    seats = range(sheet.trial.players)
    shares = [share_of(seat, winners, seats) for seat in seats]
    if sheet.outline.is_together:
        shares = [WHOLE * bool(winners)] * len(seats)
    for key, holders in table.holders.items():
        sheet.note(topics.HOLDERS, key, len(holders))
        sheet.note(topics.HOLDERS_WON, key, sum(shares[seat] for seat in holders))


def _note_teams_and_leaders(sheet: Scoresheet, table: Watched, winners: Sequence[int]) -> None:
    layout = table.layout
    sides = [(layout.teams and table.state[each.base]) or each for each in layout.everyone]
    for team in layout.teams:
        if share := share_of(team, winners, sides):
            sheet.note(topics.TEAM, team.name, share, shows=True)
    for words, leader in early_leaders(table, sides):
        share = share_of(leader, winners, sides)
        sheet.note(topics.LED, words)
        sheet.note(topics.LEADER_WON, words, share, shows=share == WHOLE)
