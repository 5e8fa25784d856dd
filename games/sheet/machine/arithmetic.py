"""Checking kinds, calculating and comparing. Generated code calls these where it cannot be sure."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

from games.sheet.machine.faults import LARGEST, Fault
from games.sheet.machine.values import (
    Amount,
    Item,
    Player,
    Value,
    Words,
    exact,
    kind_of,
    read_cell,
)


def as_number(value: Value) -> Amount:
    if isinstance(value, (int, Decimal)):
        return value
    if value is None:
        return 0
    hint = " Use count( ) or sum( )." if isinstance(value, tuple) else ""
    if isinstance(value, Item):
        hint = " Say which of its numbers, as in “its Value”."
    raise Fault(f"A number is needed here, but this is {kind_of(value)}.{hint}")


def as_whole(value: Value) -> int:
    if type(value) is int:
        return value
    number = as_number(value)
    if number != int(number):
        raise Fault("A whole number is needed here. Use round( ), roundup( ) or rounddown( ).")
    return int(number)


def as_list(value: Value) -> tuple[Value, ...]:
    return value if type(value) is tuple else () if value is None else (value,)


def as_condition(value: Value) -> bool:
    if type(value) is Words:
        raise Fault(
            "Yes or no is needed here, but this is text. Compare it, or ask if it is empty."
        )
    return bool(value)


def as_player(value: Value) -> Player | None:
    if value is None or type(value) is Player:
        return value
    hint = " Use first( ) to take one from it." if isinstance(value, tuple) else ""
    raise Fault(f"One player is needed here, but this is {kind_of(value)}.{hint}")


def limited(number: Amount) -> Amount:
    if -LARGEST <= number <= LARGEST:
        return number
    raise Fault(f"A number has gone past {LARGEST:,}.")


def multiply(left: Amount, right: Amount) -> Amount:
    return exact(limited(left * right))


def divide(left: Amount, right: Amount) -> Amount:
    if not right:
        raise Fault("This divides by zero.")
    return exact(limited(Decimal(left) / Decimal(right)))


def modulo(left: Amount, right: Amount) -> Amount:
    if not right:
        raise Fault("This divides by zero.")
    # A Decimal's remainder has the sign of the dividend.
    rest = left % right
    return rest + right if rest and (rest < 0) != (right < 0) else rest


def round_nearest(number: Amount) -> int:
    return int(Decimal(number).to_integral_value(ROUND_HALF_UP))


def round_up(number: Amount) -> int:
    return int(Decimal(number).to_integral_value(ROUND_UP))


def round_down(number: Amount) -> int:
    return int(Decimal(number).to_integral_value(ROUND_DOWN))


def is_empty(value: Value) -> bool:
    return value is None or value == ()


def same(left: Value, right: Value) -> bool:
    """For two values that are not lists."""
    if left == right:
        return True
    if isinstance(left, Item):
        if right is None or isinstance(right, Item):
            return False
        return same(left.cells[0], right)
    if isinstance(right, Item):
        return same(right, left)
    if (type(left) is Words) == (type(right) is Words):
        return not left and not right
    # The cell 3 is a number, and still equals "3".
    words, other = (left, right) if type(left) is Words else (right, left)
    return bool(read_cell(words.shown) == other)
