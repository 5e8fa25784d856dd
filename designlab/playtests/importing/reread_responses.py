"""Knowing a response again when its file was read another way: by another mapping, or release.

A name or a time stamp that was not understood became an answer, a rating may have had no value or
the wrong one, and a table that ran sideways was read across its testers.
"""

from collections.abc import Iterator, Sequence

from designlab.formats.feedback import Review
from designlab.formats.feedback.wordings import key_asked_by
from designlab.playtests.importing.fingerprints import Facts, clue_of, plain
from designlab.playtests.importing.records import Corrections, Likeness, Stored, named
from designlab.playtests.models import Answer


def hints_to(review: Review) -> set[str]:
    details = review.as_sent.details if review.as_sent else ()
    return {clue_of("words", text) for text in details}


def corrections_to(stored: Stored, review: Review, row: Facts) -> Corrections:
    here, sent = stored.facts, review.as_sent
    details = set(map(plain, sent.details if sent else ()))
    cells = {plain(said.text) for said in (*review.answers.values(), *(sent.cells if sent else ()))}
    moved = {plain(row[fact]) for fact in named(row, "words") if fact not in here}
    facts: Facts = {}
    texts = {key: plain(here[f"words {key}"]) for key in _keys(here)}
    for key, text in texts.items():
        words = f"words {key}"
        if words not in row:
            if (text in details or text in moved) and words not in stored.pinned:
                facts |= _without(key, here)
        elif text == plain(row[words]) or (text in cells and text.endswith(plain(row[words]))):
            is_by_hand = here.get(f"origin {key}") == Answer.Origin.EDITED
            parts = ["words"] if is_by_hand else ["words", "value", "scale"]
            facts |= {
                f"{part} {key}": row[f"{part} {key}"] for part in parts if f"{part} {key}" in row
            }
    unread = {text for key, text in texts.items() if f"words {key}" not in row} & details
    if "name" in row and "name" not in here and plain(review.name) in unread:
        facts["name"] = row["name"]
    # A response without a date was given the day of its import.
    if "date" in row and sent and plain(sent.stamp) in unread:
        facts["date"] = row["date"]
    for key in _keys(row) - _keys(here):
        if plain(row[f"words {key}"]) in texts.values():
            facts |= {fact: value for fact, value in row.items() if _key(fact) == key}
    changes = {
        fact: value for fact, value in facts.items() if plain(value) != plain(here.get(fact, ""))
    }
    return Corrections(changes, bool(unread) and set(texts.values()) <= details | cells)


def regrouped(
    reviews: Sequence[Review], stored: Sequence[Stored]
) -> Iterator[tuple[Stored, range, Likeness]]:
    """Those that hold, as one tester's, what all of the file's testers said to a question."""
    by_question: dict[str, list[str]] = {}
    for review in reviews:
        for key, said in review.answers.items():
            by_question.setdefault(key, []).append(said.text)
    across = [plain(" ".join(texts)) for texts in by_question.values() if len(texts) > 1]
    names = {review.name for review in reviews} - {""}
    for one in stored:
        here, keys = one.facts, _keys(one.facts)
        under_names = plain(" ".join(here.get(f"words {r.name}", "") for r in reviews[:200]))
        is_run_together = any(
            plain(here[f"words {key}"]) == plain(" ".join(by_question[key]))
            for key in keys
            if 1 < len(by_question.get(key, ())) <= 200
        )
        if (keys & names and under_names in across) or (is_run_together and "name" not in here):
            yield one, range(len(reviews)), Likeness.SAME


def made_of_headers(reviews: Sequence[Review], stored: Sequence[Stored]) -> set[int]:
    keys = {key for review in reviews for key in review.answers}
    asked = keys | {key.partition(" [")[2].removesuffix("]") for key in keys}

    def is_header(text: str) -> bool:
        return (
            text in asked or text == "Response" or (text[-1] == "?" and key_asked_by(text) in keys)
        )

    return {
        one.record.pk
        for one in stored
        if not named(one.facts, "value", "name")
        and 2 * sum(is_header(one.facts[fact]) for fact in named(one.facts, "words"))
        > len(named(one.facts, "words"))
    }


def replacing(stored: Stored, row: Facts) -> Facts:
    here, facts = stored.facts, dict(row)
    for key in _keys(here):
        if f"words {key}" not in stored.pinned:
            facts = _without(key, here) | facts
    return {fact: value for fact, value in facts.items() if value != here.get(fact, "")}


def _without(key: str, here: Facts) -> Facts:
    return {fact: "" for fact in (f"words {key}", f"value {key}") if fact in here}


def _key(fact: str) -> str:
    return fact.partition(" ")[2]


def _keys(facts: Facts) -> set[str]:
    return set(map(_key, named(facts, "words")))
