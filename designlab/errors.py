class Refusal(Exception):
    """Input that Designlab will not take.

    The message is a whole sentence for the person who gave it: pages show it beside what they
    typed (by `field`, if the form has one of that name), and commands print it as their one line
    of failure.
    """

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field
