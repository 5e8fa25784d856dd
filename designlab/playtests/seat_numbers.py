"""A playtest numbers its seats from 1, as people do. The engine and its logs count from 0."""


def engine_seat(number: int) -> int:
    return number - 1


def seat_number(seat: int) -> int:
    return seat + 1
