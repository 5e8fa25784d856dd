"""Reading a file of plays or feedback by the mapping that its preview has come to."""

from collections.abc import Callable
from typing import Generic

from django.db import transaction

from designlab.designs.mappings import memories_for, recalled_encoding, remember_mapping
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.formats.mapping import TableMapping
from designlab.formats.mapping.memory import digest
from designlab.formats.mapping.questions import UNANSWERED
from designlab.formats.mapping.rereading import Read, Reader, Rereader
from designlab.playtests.testers.erased_names import ERASED, ErasedNames
from designlab.web.imports.forms import ChoicesForm
from designlab.web.imports.mapping import MappingStep, PostedMapping, posted_mapping


class MappedFile(Generic[Read]):
    def __init__(
        self, form: ChoicesForm, game: Game, subject: str, data: bytes, reader: Reader[Read]
    ) -> None:
        self._form, self._game, self._subject = form, game, subject
        memories = memories_for(game, subject)
        file = Rereader(reader, form.ask_encoding(data, recalled_encoding(memories, data)))
        # None for what is no table.
        self.step: MappingStep | None = None
        mapping = TableMapping()
        if guessed := file.mapped(mapping):
            # What was chosen for one sheet says nothing of another.
            prefix = f"{digest(guessed.shape.sheet.name) or 'table'}-"
            posted = posted_mapping(form.data, prefix, file.mapped)
            chosen = posted or PostedMapping(file.recalled(memories, mapping))
            mapping = chosen.mapping
            mapped = file.mapped(mapping) or guessed
            self.step = MappingStep(
                mapped, chosen, prefix, is_recalled=not posted, censor=_censor(game)
            )
        # None until the order of day and month is known.
        self.read = form.read(
            lambda dates: file.read(mapping, dates), file.recalled_dates(memories, mapping)
        )

    def carry_out(self, store: Callable[[], object]) -> None:
        """Stores what was read, once no question is open, and remembers how."""
        step = self.step
        if step and (step.refusal or step.mapped.questions):
            raise Refusal("Nothing was saved." if step.refusal else UNANSWERED)
        with transaction.atomic():
            store()
            if step:
                chosen = self._form.chosen_encoding, self._form.chosen_dates
                remember_mapping(self._game, self._subject, step.mapped, step.mapping, *chosen)


def _censor(game: Game) -> Callable[[str], str]:
    """An erased tester's name and words are not shown, even from a file."""
    erased = ErasedNames(game)
    return lambda text: ERASED if text in erased else erased.removed_from(text, None)
