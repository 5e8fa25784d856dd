"""A sentence or formula that could not be read, and the means to try changes to it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from games.sheet.language.formulas import Span
from games.sheet.language.grammar import Fit, Start, fit
from games.sheet.language.mistakes import Mistake
from games.sheet.language.tokens import Token, Tokens, span_of, tokens_of


@dataclass(frozen=True)
class Attempt:
    tokens: Tokens
    start: Start
    # The whole line that the tokens were cut from.
    typed: str

    @cached_property
    def fitted(self) -> Fit:
        return fit(self.tokens, self.start)

    @property
    def index(self) -> int:
        """Of the first token that does not fit, or past the last if they only stop too early."""
        return len(self.fitted.terminals)

    @property
    def stuck(self) -> Token | None:
        return self.tokens[self.index] if self.index < len(self.tokens) else None

    @property
    def span(self) -> Span:
        return span_of(self.tokens[0], self.tokens[-1])

    @property
    def text(self) -> str:
        return self.as_typed(0, len(self.tokens))

    def word(self, index: int) -> str:
        return self.tokens[index].word if 0 <= index < len(self.tokens) else ""

    def as_typed(self, first: int, stop: int) -> str:
        if first >= stop:
            return ""
        return self.typed[self.tokens[first].span.start : self.tokens[stop - 1].span.end]

    def spliced(self, first: int, stop: int, new: str) -> str:
        """The text with `new` in place of tokens `first:stop`."""
        before, after = self.as_typed(0, first), self.as_typed(stop, len(self.tokens))
        if new and first < stop:
            start, end = self.tokens[first].span.start, self.tokens[stop - 1].span.end
            before, after = self.typed[self.span.start : start], self.typed[end : self.span.end]
        if (new[-1:].isalnum() or new.endswith(")")) and after[:1] not in " ,)":
            new += " "
        if new[:1].isalnum() and before[-1:] not in " (":
            new = " " + new
        if not new and before and after[:1] not in " ,)":
            new = " "
        return before + new + after

    def retyped(self, text: str) -> "Attempt":
        return Attempt(self._cut(text), self.start, text)

    def reads(self, text: str) -> bool:
        """Whether the text is right, or is right up to a sign that has a message of its own."""
        tokens = self._cut(text)
        fitted = fit(tokens, self.start)
        rest = tokens[len(fitted.terminals) :]
        return fitted.is_whole or (0 < len(rest) < len(tokens) and rest[0].kind == "stray")

    def corrected(self, message: str, text: str) -> Mistake:
        """A mistake that marks only the tokens in which the text differs from what was typed."""
        old = [self.as_typed(index, index + 1) for index in range(len(self.tokens))]
        tokens = self._cut(text)
        new = [text[token.span.start : token.span.end] for token in tokens]
        head = _shared(old, new)
        tail = _shared(old[head:][::-1], new[head:][::-1])
        # Something must be marked, and something put in its place, so take in a neighbour.
        if head + tail in (len(old), len(new)):
            if len(old) == len(new):
                head = tail = 0
            elif head:
                head -= 1
            elif tail:
                tail -= 1
        span = span_of(self.tokens[head], self.tokens[len(old) - tail - 1])
        before = self.typed[self.span.start : span.start]
        after = self.typed[span.end : self.span.end]
        if text.startswith(before) and text[len(before) :].endswith(after):
            return Mistake(message, span, fix=text[len(before) : len(text) - len(after)])
        return Mistake(message, self.span, fix=text)

    def _cut(self, text: str) -> Tokens:
        return tokens_of(text, has_labels=self.start == "line")


def _shared(old: list[str], new: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
