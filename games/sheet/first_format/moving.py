"""Passing the turn, the phase and the round, with the checks and automatic buttons in between."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise

from games.sheet.first_format import endings, steps
from games.sheet.first_format.declarations import row_refills
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import Lines, block, guarded
from games.sheet.first_format.parts import Button, Phase
from games.sheet.first_format.reach import CARDS, OUT, ROUND, changes, is_personal, reads
from games.sheet.first_format.refs import BLANK
from games.sheet.language.printer import quoted


class Moving:
    def __init__(self, draft: Draft, automatic: Callable[[Button], Lines]) -> None:
        """`automatic` gives the line that runs a button which nobody presses."""
        self.draft, self._automatic = draft, automatic
        self.sheet = sheet = draft.sheet
        play = sheet.play
        self.moves = {type(step) for step in sheet.steps if isinstance(step, steps.MovesOn)}
        self.has_turns = play.turns != "none"
        self.knocks_out = endings.has_knock_outs(sheet)
        self.phases_divide_rounds = play.phases_of == "round" or not self.has_turns
        self.between = [b for b in sheet.buttons if not b.is_pressed and b.runs != "setup"]
        self.at_once = [each for each in sheet.endings if each.when and each.checked == "always"]
        self.has_rows = any(deck.row != BLANK for deck in sheet.decks)
        # What the checks look at, and what may change while the game moves on.
        self.checked = reads([e.when for e in self.at_once] + [e.when for e in sheet.exits])
        self.checked |= {each.ranked_by.of for each in self.at_once if each.ties_play_on}
        self.checked |= {CARDS} if self.has_rows else set()
        self.checked |= {OUT} if self.knocks_out else set()
        self.has_checks = bool(self.at_once or self.knocks_out or self.has_rows)
        self.changed_between = changes(step for b in self.between for step in b.steps)
        self.disturbed = self.changed_between | {ROUND}
        self.disturbed |= ({OUT} if sheet.exits else set()) | ({CARDS} if self.has_rows else set())
        # `one turn each` cannot carry on from a player who was given the turn.
        jumps = steps.GiveTurn in self.moves or (
            steps.NextPhase in self.moves and self.phases_divide_rounds
        )
        self.counts_laps = play.turns == "rounds" and jumps
        # Whether the game may be moved on while the current player is not the one in turn.
        self.is_moved_off_turn = any(
            b.runs == "anyone"
            and (self.knocks_out or any(isinstance(step, steps.MovesOn) for step in b.steps))
            for b in sheet.buttons
        )

    @cached_property
    def rounds_matter(self) -> bool:
        sheet = self.sheet
        return (
            ROUND in reads(sheet)
            or any(button.runs == "round_end" for button in sheet.buttons)
            or any(ending.when and ending.checked == "round_end" for ending in sheet.endings)
        )

    @cached_property
    def has_rounds(self) -> bool:
        has_phases = self.phases_divide_rounds and (
            self.sheet.phases or steps.NextPhase in self.moves
        )
        is_ended = steps.NextRound in self.moves or self.rounds_matter or bool(has_phases)
        return self.sheet.play.turns != "endless" or is_ended

    @property
    def phase(self) -> str:
        first = quoted(self.draft.titles[self.sheet.phases[0].key])
        return self.draft.helper("phase", rest=f" = {first}")

    @property
    def active(self) -> str:
        return self.draft.helper("in turn")

    @property
    def starter(self) -> str:
        """Empty if it is always seat 1."""
        moves = self.sheet.play.starter_moves or steps.GiveTurn in self.moves
        if not (moves and self.has_rounds):
            return ""
        is_shown = not self.has_turns and self.sheet.play.starter_moves
        return self.draft.helper("starter", rest="" if is_shown else ", secret")

    @property
    def first_in(self) -> str:
        if self.starter and self.knocks_out:
            return f"if({self.starter} in players, {self.starter}, left({self.starter}))"
        return self.starter or "first(players)"

    def in_phase(self, button: Button) -> list[str]:
        if not button.phase.of:
            return []
        if not self.sheet.find(button.phase.of, Phase):
            return [self.draft.name(button.phase.of)]
        return [f"{self.phase} = {quoted(self.draft.titles[button.phase.of])}"]

    def first_phase(self) -> Lines:
        phases = self.sheet.phases
        return [f"set {self.phase} to {quoted(self.draft.titles[phases[0].key])}"] if phases else []

    def hook(self, moment: str, player: Callable[[], str] | None = None) -> Lines:
        """The buttons that run by themselves, for `player` if it matters who that is."""
        buttons = [button for button in self.sheet.buttons if button.runs == moment]
        lines = [line for button in buttons for line in self._automatic(button)]
        causes = any(isinstance(step, steps.Finish) for button in buttons for step in button.steps)
        if player and (causes or is_personal(buttons, self.sheet)):
            return block(f"as {player()}", lines)
        return lines

    def check(self) -> Lines:
        """What follows from any change: rows refill, players go out, the game may end."""
        return self.draft.routine("check the table", self._checks)

    def ends_the_turn(self, step: steps.Step) -> bool:
        """Whether nothing after it in the same block can run."""
        if isinstance(step, steps.NextPhase):
            return len(self.sheet.phases) < 2 or (self.phases_divide_rounds and self.has_turns)
        return self.has_turns or isinstance(step, steps.NextRound)

    def next_turn(self) -> Lines:
        return self._shared("next turn", self._next_turn)

    def next_round(self) -> Lines:
        return self._shared("next round", lambda: [*self.check(), *self.round_end(), "end round"])

    def round_end(self) -> Lines:
        lines = self.hook("round_end", lambda: self.active)
        return lines + self.check() if lines else []

    def next_phase(self) -> Lines:
        return self._shared("next phase", self._next_phase)

    def following_phase(self) -> Lines:
        titles = [quoted(self.draft.titles[phase.key]) for phase in self.sheet.phases]
        pairs = reversed(list(pairwise(titles)))
        return [f"set {self.phase} to {then} if {self.phase} = {now}" for now, then in pairs]

    def is_last_phase(self) -> str:
        return f"{self.phase} = {quoted(self.draft.titles[self.sheet.phases[-1].key])}"

    def give_turn(self, player: str) -> Lines:
        """The turn under way is still to be ended."""
        lines = [
            f"give the turn to {player}" if self.has_turns else f"set {self.active} to {player}"
        ]
        if self.starter:
            # Given before any turn has passed, it settled who starts.
            lines.append(f"set {self.starter} to {player} if round = 1 and not {self._begun}")
        return lines

    @property
    def _begun(self) -> str:
        return self.draft.helper("a turn has passed", "flag")

    @property
    def lapped(self) -> str:
        return self.draft.helper("gone round", "flag")

    def _shared(self, name: str, body: Callable[[], Lines]) -> Lines:
        if f"to:{name}" not in self.draft.helpers and len(lines := body()) == 1:
            return lines
        return self.draft.routine(name, body)

    def _checks(self) -> Lines:
        lines = [line for _, fill in row_refills(self.draft) for line in fill]
        lines += endings.knock_outs(self.draft)
        for ending in self.at_once:
            lines += guarded(*endings.when_it_comes(self.draft, ending))
        return lines + endings.all_out(self.draft) if self.knocks_out else lines

    def _next_turn(self) -> Lines:
        is_off_turn = self.is_moved_off_turn or not self.has_turns
        lines = self.hook("turn_end", (lambda: self.active) if is_off_turn else None)
        if lines:
            lines = [*self.check(), *lines]
        if steps.GiveTurn in self.moves and self.starter:
            lines += [*self.check(), f"set {self._begun} to yes"]
        if not self.has_turns:
            return [*lines, *self.check(), f"set {self.active} to left({self.active})"]
        if self.counts_laps:
            now = self.active if is_off_turn else "player"
            first = f"{self.starter}'s Seat" if self.starter else "1"
            place = f"'s Seat - {first}) mod count(everyone)"
            lines += self.check() if not self.starter else []
            lines.append(f"set {self.lapped} to (left({now}){place} <= ({now}{place}")
        return [*lines, "end turn"]

    def _next_phase(self) -> Lines:
        last = self.next_round() if self.phases_divide_rounds else self.next_turn()
        if len(self.sheet.phases) < 2:
            return last
        lines = [*self.check(), *guarded([self.is_last_phase()], last), *self.following_phase()]
        if self.phases_divide_rounds and self.has_turns:
            return [*lines, f"give the turn to {self.first_in}", "end turn"]
        if self.phases_divide_rounds and is_personal(self.between, self.sheet):
            lines.append(f"set {self.active} to {self.first_in}")
        return lines
