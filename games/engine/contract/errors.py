"""What can go wrong. Every message is a whole sentence that a page can show."""


class EngineError(Exception):
    pass


class Refused(EngineError):
    """An action or a typed value is not allowed. Nothing has changed."""


class Repeated(Refused):
    """This request key has already made an entry: a double tap or a retry."""


class Unplayable(EngineError):
    """The referee cannot play this version. Each problem names its cell or parameter."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return " ".join(self.problems)


class RefereeFault(EngineError):
    """A bug in a referee or a bot. Nothing has changed; undo and ending the game still work."""
