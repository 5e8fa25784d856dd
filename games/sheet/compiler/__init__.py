"""The code generator: a checked sheet becomes Python over the machine's flat state."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from games.sheet.checker import Checked
from games.sheet.checker.checked import CheckedRoutine, RoutineKey, RowKey
from games.sheet.checker.goals import goals_of
from games.sheet.compiler.blocks import Blocks
from games.sheet.compiler.doubts import write_given
from games.sheet.compiler.expressions import Expressions
from games.sheet.compiler.flow import Flow
from games.sheet.compiler.questions import opening_questions, option_of
from games.sheet.compiler.shared import Shared
from games.sheet.compiler.source import Namespace
from games.sheet.language import tree
from games.sheet.language.formulas import Formula
from games.sheet.machine.faults import TOO_TANGLED, SheetFault
from games.sheet.machine.machine import RAN_OUT
from games.sheet.machine.program import BoardPlan, DiePlan, Holding, Program, Routine


def compiled(checked: Checked, is_live: bool) -> Program:
    """The sheet must have no mistakes. A live table's code tells the machine of every change."""
    shared, declarations = Shared(checked, is_live), checked.declarations
    rules = [routine for key, routine in checked.routines.items() if key[0] == "whenever"]
    others = [routine for routine in checked.routines.values() if routine not in rules]
    try:
        any_time = {routine.key: _routine(shared, routine) for routine in others}
        _rules(shared, rules)
        holdings = [_holding(shared, *each) for each in declarations.holdings.items()]
        boards = [_board(shared, board) for board in declarations.boards]
        dice = [_die(shared, die) for die in declarations.dice]
        for column, rows in checked.run_cells.items():
            shared.source.later(partial(_cells, shared, rows), shared.name_of(("cells", column)))
        lines = shared.source.lines()
        text = "\n".join(code for code, _ in lines)
        shared.source.load(text)
    except SyntaxError as error:
        raise SheetFault(TOO_TANGLED, *lines[(error.lineno or 1) - 1][1]) from error
    except (RecursionError, MemoryError) as error:
        raise SheetFault(TOO_TANGLED, 1) from error
    made = shared.source.namespace
    keys = [*any_time, *([("whenever",)] if rules else [])]
    routines: dict[RoutineKey, Routine] = {key: made[shared.name_of(key)] for key in keys}
    return Program(
        players=checked.players,
        holdings=[made[name] for name in holdings],
        widths=declarations.widths,
        boards=[made[name] for name in boards],
        dice=[made[name] for name in dice],
        teams=[name.text for name in declarations.teams],
        lists={name: checked.materials.cards(name) for name in checked.lists},
        columns=shared.columns,
        endings=checked.endings,
        measures=checked.measures,
        key_of=declarations.key_of,
        option_uses=checked.option_uses,
        counts_card_use=shared.counts_card_use,
        needs_people=checked.needs_people,
        doubt_slots=shared.doubt_slots,
        quick=cache(partial(compiled, checked, False)),
        goals=goals_of(checked),
        routines=routines,
        any_time=[
            replace(made[name], routine=routines[key]) for key, name in any_time.items() if name
        ],
        stops={stop.block: stop for each in routines.values() for stop in each.stops.values()},
        source=text,
        namespace=made,
        origins=[(1, None), *(origin for _, origin in lines)],
    )


def _routine(shared: Shared, routine: CheckedRoutine) -> str:
    """Gives the name of its option, if it is an `any time`."""
    out, option, lines = Blocks(shared, routine), "", routine.lines
    if routine.key[0] == "any time":
        questions = opening_questions(lines)
        option, lines = option_of(out, routine.head, questions, out.start), lines[len(questions) :]
    head, flow = routine.head and routine.head.sentence, Flow(out, routine.lines)
    parameters = [each.key for each in head.parameters] if isinstance(head, tree.To) else []
    write_given(out, ["that"] if routine.cell else parameters)
    scoring = _scoring(lines) if routine.key == ("flow",) else ()
    flow.block(lines[: len(lines) - len(scoring)], is_counted=True)
    if scoring:
        out.rest_at(label := out.label(), "scoring")
        out.begin(label)
        flow.block(scoring, is_counted=True)
    if routine.key[0] in ("flow", "scorepad"):
        out.write(f"m.finish({shared.source.constant(RAN_OUT)}, ())")
    else:
        out.write("m.stack.pop()")
    shared.source.later(partial(out.finished, key=routine.key), shared.name_of(routine.key))
    return option


def _scoring(flow: Sequence[tree.Line]) -> Sequence[tree.Line]:
    """What follows the last loop of play, if it ranks the players. A bot can skip ahead to it."""
    kinds = (tree.TakeTurns, tree.PlayRounds, tree.Repeat)
    loops = [at for at, line in enumerate(flow) if isinstance(line.sentence, kinds)]
    after = flow[loops[-1] + 1 :] if loops else ()
    ranks = any(isinstance(n.sentence, tree.Finish) and n.sentence.rankings for n in after)
    return after if ranks else ()


def _rules(shared: Shared, rules: Sequence[CheckedRoutine]) -> None:
    if rules:
        out, heads = (
            Blocks(shared, replace(rules[0], names=[])),
            shared.checked.declarations.whenever,
        )
        flow = Flow(out, heads)
        out.write(f"m.steps_left -= {len(rules)}")
        for rule, head in zip(rules, heads, strict=True):
            out.take_up(rule, f"{rule.key[1]}: ")
            flow.branches([head])
        out.write("m.stack.pop()")
        shared.source.later(partial(out.finished, key=("whenever",)), shared.name_of(("whenever",)))


def _cells(
    shared: Shared, keys: dict[RowKey, RoutineKey], made: Namespace
) -> dict[RowKey, Routine]:
    return {row: made[shared.name_of(key)] for row, key in keys.items()}


def _start(shared: Shared, *formulas: Formula | None) -> str:
    terms = [(each.span.line, shared.checked.starts[id(each)]) for each in formulas if each]
    code = ", ".join(Expressions(shared).value(term) for _, term in terms)
    return shared.source.expression(code, (terms[0][0], None)) if terms else ""


def _holding(shared: Shared, holding: Holding, sentence: tree.Sentence) -> str:
    start = least = most = ""
    if isinstance(sentence, tree.Place):
        start = _start(shared, sentence.source)
    elif isinstance(sentence, tree.Value):
        start, least, most = (
            _start(shared, f) for f in (sentence.start, sentence.least, sentence.most)
        )
    return shared.source.later(
        lambda made: replace(
            holding, start=made.get(start), least=made.get(least), most=made.get(most)
        )
    )


def _board(shared: Shared, board: tree.Track | tree.Grid) -> str:
    source = shared.checked.materials.list_names[board.source.key] if board.source else ""
    plan = BoardPlan(board.name.text, board.span.line, source)
    if isinstance(board, tree.Track):
        return shared.source.constant(replace(plan, is_loop=board.is_loop))
    size = _start(shared, board.width, board.height)
    return shared.source.later(lambda made: replace(plan, size=made[size]))


def _die(shared: Shared, die: tree.Die) -> str:
    faces = [(face.text, _start(shared, face.value)) for face in die.faces]
    return shared.source.later(
        lambda made: DiePlan(die.name.text, die.span.line, [(t, made.get(v)) for t, v in faces])
    )
