"""The steps that a button was made of. Stored sheets use these tags and fields."""

from games.sheet.first_format.refs import BLANK, THE_PLAYER, Comparison, Data, Ref

_ONE = Ref("fixed", "1")


class _Step(Data, frozen=True, kw_only=True, tag_field="do"):
    when: tuple[Comparison, ...] = ()


class Ask(_Step, frozen=True, kw_only=True):
    """Comparisons that mention its own answer narrow the choices."""

    whom: Ref = THE_PLAYER
    name: str = ""
    optional: bool = False


class AskNumber(Ask, frozen=True, tag="ask_number"):
    least: Ref = BLANK
    most: Ref = BLANK


class AskPlayer(Ask, frozen=True, tag="ask_player"):
    another: bool = False


class AskOption(Ask, frozen=True, tag="ask_option"):
    options: tuple[str, ...] = ()


class AskCard(Ask, frozen=True, tag="ask_card"):
    among: Ref = BLANK


class Roll(_Step, frozen=True, tag="roll"):
    die: Ref = BLANK
    count: Ref = _ONE
    whom: Ref = THE_PLAYER
    name: str = ""


class Remember(_Step, frozen=True, tag="remember"):
    value: Ref = BLANK
    name: str = ""


class Add(_Step, frozen=True, tag="add"):
    amount: Ref = _ONE
    counter: Ref = BLANK


class Subtract(_Step, frozen=True, tag="subtract"):
    amount: Ref = _ONE
    counter: Ref = BLANK


class Set(_Step, frozen=True, tag="set"):
    counter: Ref = BLANK
    amount: Ref = _ONE


class Draw(_Step, frozen=True, tag="draw"):
    count: Ref = _ONE
    source: Ref = BLANK
    to: Ref = BLANK
    name: str = ""


class Move(_Step, frozen=True, tag="move"):
    card: Ref = BLANK
    to: Ref = BLANK


class MoveAll(_Step, frozen=True, tag="move_all"):
    source: Ref = BLANK
    to: Ref = BLANK


class Shuffle(_Step, frozen=True, tag="shuffle"):
    pile: Ref = BLANK


class Say(_Step, frozen=True, tag="say"):
    text: str = ""
    shown: Ref = BLANK
    audience: Ref = Ref("everyone")


class Measure(_Step, frozen=True, tag="measure"):
    amount: Ref = _ONE
    measure: str = ""


class NextTurn(_Step, frozen=True, tag="next_turn"):
    pass


class NextPhase(_Step, frozen=True, tag="next_phase"):
    pass


class NextRound(_Step, frozen=True, tag="next_round"):
    pass


class GiveTurn(_Step, frozen=True, tag="give_turn"):
    player: Ref = THE_PLAYER


class KnockOut(_Step, frozen=True, tag="knock_out"):
    player: Ref = THE_PLAYER


class Finish(_Step, frozen=True, tag="finish"):
    ending: Ref = BLANK


class Stop(_Step, frozen=True, tag="stop"):
    pass


MovesOn = NextTurn | NextPhase | NextRound | GiveTurn
Changes = Add | Subtract | Set
Step = (
    AskNumber
    | AskPlayer
    | AskOption
    | AskCard
    | Roll
    | Remember
    | Changes
    | Draw
    | Move
    | MoveAll
    | Shuffle
    | Say
    | Measure
    | MovesOn
    | KnockOut
    | Finish
    | Stop
)


def name_given(step: Step) -> str:
    """What later steps call its answer, roll or card."""
    return step.name if isinstance(step, Ask | Roll | Remember | Draw) else ""
