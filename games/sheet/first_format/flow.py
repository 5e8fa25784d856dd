"""The order of play, and the rules that stand beside it."""

from collections.abc import Iterator

from games.sheet.first_format import endings, people, steps
from games.sheet.first_format.buttons import Body, ends_its_turn, is_carried_over
from games.sheet.first_format.declarations import laying_out, row_refills
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.lines import Lines, any_of, block, clause, comment, guarded
from games.sheet.first_format.moving import Moving
from games.sheet.first_format.options import Options
from games.sheet.first_format.parts import Button
from games.sheet.first_format.reach import is_personal
from games.sheet.first_format.refs import BLANK
from games.sheet.language.printer import name_text, quoted


class Flow:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.sheet = draft, draft.sheet
        self._carried: Lines = []
        self.moving = moving = Moving(draft, self._automatic)
        self._carries = any(
            is_carried_over(moving, button, index)
            for button in self.sheet.buttons
            for index in range(len(button.steps))
        )
        moving.is_moved_off_turn |= self._carries
        draft.has_rounds = moving.has_rounds
        self.needs_people = next(people.why_people_are_needed(moving), "")
        self.options = Options(moving, self._carried, has_bots=not self.needs_people)

    def paragraphs(self) -> tuple[list[Lines], Lines]:
        """The rules, and then the flow."""
        moving = self.moving
        scoring = self._scoring_round()
        choice = block("choose", self.options.in_turn()) if moving.has_turns else []
        rules = [] if scoring else list(self.options.any_time())
        start = [*laying_out(self.draft), *self._before_play()]
        closing = moving.round_end() if self._rounds_run_out(scoring) else []
        carrying = self._carrying()
        opening = self._round_start()
        play = scoring or (
            self._turns(choice, carrying) if choice else [*carrying, "wait until no"]
        )
        if not moving.has_turns and "in turn" in self.draft.helpers:
            opening.append(f"set {moving.active} to {moving.first_in}")
        rounds = [*opening, *play, *closing]
        if moving.has_rounds:
            rounds = self._rounds(rounds)
        rules = [*self._never_run(), *self._endings_by_hand(), *self._whenever(), *rules]
        if self._scores_rounds:
            rounds = self._with_uses(rounds)
        return rules, [*start, *rounds]

    def _automatic(self, button: Button) -> Lines:
        body = Body(self.moving, button, self._carried)
        conditions = [*self.moving.in_phase(button), *body.scope.conditions(button.when)]
        doing = self.draft.routine(button.name, lambda: body.lines(False, False), button.key)
        return guarded(conditions, doing)

    def _never_run(self) -> Iterator[Lines]:
        for button in self.moving.between:
            if f"to:{button.key}" not in self.draft.helpers and (lines := self._automatic(button)):
                name = name_text(self.draft.names.declare(f"at {button.runs.replace('_', ' ')}"))
                yield [*comment("No move leads to this."), *block(f"to {name}", lines)]

    def _before_play(self) -> Lines:
        moving = self.moving
        lines = [f"set {moving.starter} to player"] if moving.starter else []
        setup = moving.hook("setup")
        if moving.between or setup:
            lines += [line for _, fill in row_refills(self.draft) for line in fill]
        return lines + setup + (moving.check() if setup and moving.between else [])

    def _round_start(self) -> Lines:
        moving, lines = self.moving, Lines()
        if self.sheet.play.starter_moves and moving.starter:
            lines.append(f"set {moving.starter} to left({moving.starter}) if round > 1")
        has_hook = any(button.runs == "round_start" for button in moving.between)
        if moving.phases_divide_rounds or has_hook:
            lines += moving.first_phase()
        is_elsewhere = moving.starter or moving.knocks_out
        lines += moving.hook("round_start", (lambda: moving.first_in) if is_elsewhere else None)
        has_starts = any(button.runs == "turn_start" for button in moving.between)
        return lines + (moving.check() if has_starts or moving.knocks_out else [])

    def _rounds_run_out(self, scoring: Lines) -> bool:
        """Whether a round may come to its end with no `end round`."""
        return self.sheet.play.turns == "rounds" or bool(scoring)

    def _rounds(self, lines: Lines) -> Lines:
        late = [each for each in self.sheet.endings if each.when and each.checked == "round_end"]
        ways = [endings.when_it_comes(self.draft, ending) for ending in late]
        if not ways:
            return block("play rounds", lines)
        over = any_of([conditions for conditions, _ in ways])
        until = f"round > 0 and ({over})" if len(ways) > 1 else f"round > 0 and {over}"
        finishing = [line for way in ways[:-1] for line in guarded(*way)] + ways[-1][1]
        return [*block(f"play rounds until {until}", lines), *finishing]

    def _turns(self, choice: Lines, carrying: Lines) -> Lines:
        moving, play = self.moving, self.sheet.play
        before = carrying
        if moving.knocks_out:
            [passing] = moving.next_turn()
            before = [*carrying, *moving.check(), f"{passing} if player not in players"]
        turn = moving.first_phase() if not moving.phases_divide_rounds else []
        turn += moving.hook("turn_start")
        buttons = [body.button for body in self.options.of_turn]
        has_phases = self.sheet.phases and not moving.phases_divide_rounds
        if before or has_phases or not all(ends_its_turn(moving, button) for button in buttons):
            turn += block("repeat", [*before, *choice])
        else:
            turn += _without_last_words(choice)
        if "in turn" in self.draft.helpers:
            turn.insert(0, f"set {moving.active} to player")
        start = f" from {moving.starter}" if moving.starter else ""
        if play.turns == "endless":
            return block(f"take turns{start}", turn)
        lap = block(f"one turn each{start}", turn)
        if moving.counts_laps:
            heading = f"take turns{start} until {moving.lapped}"
            lap = [f"set {moving.lapped} to no", *block(heading, turn)]
        if len(self.sheet.phases) > 1 and moving.phases_divide_rounds:
            onward = [f"stop repeating if {moving.is_last_phase()}", *moving.following_phase()]
            return block("repeat", [*lap, *onward])
        return lap

    def _carrying(self) -> Lines:
        """A button went on with its steps after it had passed the turn."""
        draft = self.draft
        if not self._carried:
            return []
        unfinished = draft.helper("unfinished")
        lines = [
            *self.moving.check(),
            f"let {draft.names.give('left over')} be {unfinished}",
            f"set {unfinished} to none",
            *block(f"as {draft.helper('unfinished by')}", self._carried),
        ]
        return guarded([f"{unfinished} is not empty"], draft.routine("carry on", lambda: lines))

    def _whenever(self) -> Iterator[Lines]:
        draft, moving = self.draft, self.moving
        calm = [f"not {draft.helper('asking')}"] if "asking" in draft.helpers else []
        if moving.knocks_out or draft.helpers.get("to:check the table"):
            yield block(f"whenever {calm[0] if calm else 'yes'}", moving.check())
            return
        rules = [([short], fill) for short, fill in row_refills(draft)]
        coming = [endings.when_it_comes(draft, ending) for ending in moving.at_once]
        for conditions, lines in (*rules, *coming):
            yield block(clause("whenever", [*conditions, *calm]).strip(), lines)

    def _endings_by_hand(self) -> Iterator[Lines]:
        reached = {step.ending.of for step in self.sheet.steps if isinstance(step, steps.Finish)}
        for ending in self.sheet.endings:
            if not ending.when and ending.key not in reached:
                lines = endings.finish(self.draft, ending, "player")
                name = name_text(self.draft.names.declare(f"end with {ending.name}"))
                why = comment("This ending is chosen by hand, under Finish.")
                yield [*why, *block(f"to {name}", lines)]

    @property
    def _scores_rounds(self) -> bool:
        """Whether all there is to do is to type each player's numbers, which ends the round."""
        moving, bodies = self.moving, self.options.of_anyone
        if moving.has_turns or len(bodies) != 1 or self.sheet.phases or moving.has_checks:
            return False
        button = bodies[0].button
        kinds = [type(step) for step in button.steps]
        is_plain = not (
            button.when or is_personal(button, self.sheet) or any(people.tools(self.draft))
        )
        if not is_plain or kinds[:1] != [steps.AskNumber] or kinds[-1] is not steps.NextRound:
            return False
        first, last = bodies[0].plan[0], bodies[0].plan[-1]
        is_whole = all(kind in (steps.AskNumber, *steps.Changes.__args__) for kind in kinds[:-1])
        return is_whole and not (first.conditions or last.conditions or bodies[0].asking.first_form)

    def _scoring_round(self) -> Lines:
        if not self._scores_rounds:
            return []
        body = self.options.of_anyone[0]
        body.plan.pop()
        lines = body.lines(is_in_flow=True, opens=False)
        every = body.button.steps
        if any(isinstance(s, steps.Set) or getattr(s, "least", BLANK) != BLANK for s in every):
            return lines
        # A blank added nothing, as nought does, and only required numbers share a scorepad's grid.
        return [line.removesuffix(", optional") for line in lines]

    def _with_uses(self, rounds: Lines) -> Lines:
        """The button that each round stands for was measured."""
        key = self.options.of_anyone[0].button.key
        self.draft.records[:] = [line for line in self.draft.records if "record option" not in line]
        uses = f"measure {quoted('Uses of ' + key.replace('_', ' '))} as round"
        after = next((n for n, line in enumerate(rounds) if n and line[0] != " "), None)
        return rounds if after is None else [*rounds[:after], uses, *rounds[after:]]


def _without_last_words(choice: Lines) -> Lines:
    """A turn ends by itself after its one move."""
    following = [*choice[1:], ""]
    return [
        line
        for line, after in zip(choice, following, strict=True)
        if line != "    end turn" or after.startswith("    ")
    ]
