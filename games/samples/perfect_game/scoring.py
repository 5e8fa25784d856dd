"""The standard ten-pin score sheet, worked out from the pins that each ball knocked down."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

PINS = 10
FRAMES = 10
STRIKE, SPARE, MISS = "X", "/", "–"


class Frame(NamedTuple):
    # One for each ball, as written on a sheet.
    marks: tuple[str, ...]
    # None until the frame and its bonus balls have been bowled.
    total: int | None


class Scorecard(NamedTuple):
    frames: tuple[Frame, ...]
    frames_done: int
    # The pins that the next ball faces, and whether it is the first at them.
    standing: int
    is_fresh: bool

    @property
    def score(self) -> int:
        return max((frame.total or 0 for frame in self.frames), default=0)

    @property
    def is_last_ball(self) -> bool:
        """Whether only the third ball of the tenth frame is owed."""
        return self.frames_done < len(self.frames) == FRAMES and len(self.frames[-1].marks) == 2

    @property
    def longest_strike_run(self) -> int:
        marks = (mark for frame in self.frames for mark in frame.marks)
        return max((len(list(run)) for mark, run in groupby(marks) if mark == STRIKE), default=0)


def sheet_of(balls: Sequence[int]) -> Scorecard:
    return _sheet(tuple(balls))


@lru_cache(maxsize=256)
def _sheet(balls: tuple[int, ...]) -> Scorecard:
    marks: list[list[str]] = []
    firsts: list[int] = []
    done, standing, is_fresh = 0, PINS, True
    for number, pins in enumerate(balls):
        if len(marks) == done:
            marks.append([])
            firsts.append(number)
        is_cleared = pins == standing
        marks[-1].append((STRIKE if is_fresh else SPARE) if is_cleared else str(pins or MISS))
        is_fresh = is_cleared or not is_fresh
        standing = PINS if is_fresh else standing - pins
        done += len(marks[-1]) == _counted(marks[-1]) if done == FRAMES - 1 else is_fresh
    counted = [(first, first + _counted(frame)) for first, frame in zip(firsts, marks, strict=True)]
    totals = [*accumulate(sum(balls[a:b]) for a, b in counted if b <= len(balls)), None, None, None]
    frames = tuple(Frame(tuple(each), total) for each, total in zip(marks, totals, strict=False))
    return Scorecard(frames, done, standing, is_fresh)


def _counted(marks: Sequence[str]) -> int:
    """How many balls score in a frame that begins so."""
    return 3 if STRIKE in marks or SPARE in marks else 2
