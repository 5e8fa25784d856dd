class Refusal(Exception):
    """Input that Designlab will not take.

    The message is a whole sentence for the person who gave it: pages show it beside what they
    typed, and commands print it as their one line of failure.
    """
