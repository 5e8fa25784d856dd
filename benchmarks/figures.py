"""One line of the report."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    # Its target is one of these. With none, it is only reported.
    under: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    remark: str = ""

    @property
    def is_missed(self) -> bool:
        return (
            (self.under is not None and self.value >= self.under)
            or (self.at_least is not None and self.value < self.at_least)
            or (self.at_most is not None and self.value > self.at_most)
        )

    def __str__(self) -> str:
        bounds = {"under": self.under, "at least": self.at_least, "at most": self.at_most}
        target = "".join(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)
        verdict = ("MISSED" if self.is_missed else "met") if target else ""
        value = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.3g}"
        line = f"  {self.name:44}{value:>8} {self.unit:4}{target:14}{verdict:8}{self.remark}"
        return line.rstrip()
