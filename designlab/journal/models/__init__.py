from designlab.journal.models.notes import Note, Origin
from designlab.journal.models.problems import Attempt, Evidence, Problem

__all__ = ["Attempt", "Evidence", "Note", "Origin", "Problem"]
