from designlab import limits
from designlab.errors import Refusal

RULES_TOO_LONG = (
    f"The rules are longer than the limit of {limits.RULES_BYTES // limits.MEGABYTE} MB."
)


def check_rules_size(text: str) -> None:
    if len(text.encode(errors="replace")) > limits.RULES_BYTES:
        raise Refusal(RULES_TOO_LONG)
