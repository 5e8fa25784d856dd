"""What a reviewer has written, as their own copy stores it."""

import msgspec

from designlab.playtests.feedback.questions import Value


class WrittenAnswer(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str = ""
    pick: Value | None = None
    # The rules section or card that it points at, as typed.
    about: str = ""

    @property
    def is_blank(self) -> bool:
        return not self.text.strip() and self.pick is None and not self.about


class WrittenReview(msgspec.Struct, frozen=True, omit_defaults=True):
    version_id: int | None = None
    # For when the version has gone.
    version_label: str = ""
    is_first_time: bool | None = None
    # By question key, with none that is blank.
    answers: dict[str, WrittenAnswer] = {}

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


def decode_review(document: str) -> WrittenReview:
    return msgspec.json.decode(document or "{}", type=WrittenReview)
