from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

Result = TypeVar("Result")
Reader = Callable[[str], Result]


def remembered(texts: int, longest: int) -> Callable[[Reader[Result]], Reader[Result]]:
    """Keep what a function made of its latest texts, but never of one so long as to fill memory."""

    def decorate(read: Reader[Result]) -> Reader[Result]:
        cached = lru_cache(texts)(read)

        @wraps(read)
        def choose(text: str) -> Result:
            return cached(text) if len(text) <= longest else read(text)

        return choose

    return decorate
