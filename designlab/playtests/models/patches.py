from django.db import models

from designlab.designs.models import Record, Version
from designlab.playtests.models.playtests import Playtest

LONGEST_QUOTE = 60


class Patch(Record):
    """A change made in the middle of a playtest. Undoing it deletes it."""

    class Kind(models.TextChoices):
        CELL = "cell"
        QUANTITY = "quantity"
        PARAMETER = "parameter"
        RULE = "rule"
        # It edits the table and not the rules, so no version can take it.
        OVERRIDE = "override"

    playtest = models.ForeignKey(Playtest, models.CASCADE, related_name="patches")
    kind = models.CharField(max_length=20, choices=Kind)
    # Its number in the table's log. None if it was noted by hand.
    entry = models.PositiveIntegerField(null=True, blank=True)
    # A card's list and key, or a parameter's name.
    list_key = models.CharField(max_length=40, blank=True)
    key = models.TextField(blank=True)
    # What people call that card or parameter.
    subject = models.TextField(blank=True)
    column = models.TextField(blank=True)
    before = models.TextField(blank=True)
    # The new value, a rule's words, or the log's sentence about an override.
    after = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    # Whether the table's referee played by it. Otherwise that was left to the players.
    is_obeyed = models.BooleanField(default=False)
    taken_into = models.ForeignKey(
        Version, models.SET_NULL, null=True, blank=True, related_name="patches_taken"
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.kind in (self.Kind.RULE, self.Kind.OVERRIDE):
            return self.after
        if self.removes_card:
            return f"{self.subject} is out of the game"
        what = "copies" if self.kind == self.Kind.QUANTITY else self.column
        change = f"{_brief(self.before)} → {self.after or 'blank'}"
        return f"{self.subject}: {what} {change}" if what else f"{self.subject}: {change}"

    @property
    def removes_card(self) -> bool:
        return self.kind == self.Kind.QUANTITY and self.after == "0"

    @property
    def target(self) -> tuple[str, ...]:
        """A later patch with the same target replaces this one."""
        return self.kind, self.list_key, self.key or str(self.uuid), self.column


def _brief(text: str) -> str:
    text = " ".join(text.split()) or "blank"
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"
