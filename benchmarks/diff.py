"""Time the diff of two 50,000-word rulebooks: python benchmarks/diff.py"""

import random
import statistics
import string
import sys
import time
from itertools import accumulate

from designlab.designs.content import Content
from designlab.designs.diff import diff_content, summarise
from designlab.designs.sections import with_rules

WORDS = 50_000
GOAL_SECONDS = 1.0
rng = random.Random(1)
VOCABULARY = [
    "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 9))) for _ in range(3000)
]
# As in real prose, a few words make up most of the text.
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


def words(count: int) -> list[str]:
    return rng.choices(VOCABULARY, cum_weights=FREQUENCIES, k=count)


def sentence() -> str:
    chosen = words(10)
    if rng.random() < 0.2:
        chosen[4] = f"**{chosen[4]}**"
    return " ".join(chosen).capitalize() + "."


def rulebook() -> list[str]:
    """Sections of 250 words: four paragraphs and a list."""
    sections = []
    for number in range(WORDS // 250):
        paragraphs = [" ".join(sentence() for _ in range(5)) for _ in range(4)]
        items = "\n".join(f"- {sentence()}" for _ in range(5))
        sections.append("\n\n".join([f"## Part{number}", *paragraphs, items]))
    return sections


def reworded(text: str, share: float) -> str:
    return " ".join(
        words(1)[0] if word.isalpha() and rng.random() < share else word for word in text.split(" ")
    )


def main() -> int:
    sections = rulebook()
    book = "\n\n".join(sections)
    shuffled = "\n\n".join(rng.sample(sections, len(sections)))
    wall = " ".join(sentence() for _ in range(WORDS // 10))
    cases = {
        "a few edits": (book, reworded(book, 0.0005)),
        "one word in three": (book, reworded(book, 0.4)),
        "shuffled and reworded": (book, reworded(shuffled, 0.1)),
        "all new text": (book, "\n\n".join(rulebook())),
        "all new, headings too": (book, "\n\n".join(rulebook()).replace("Part", "Chapter")),
        "one paragraph": (wall, reworded(wall, 0.4)),
    }
    slowest = 0.0
    for name, (old, new) in cases.items():
        before = with_rules(Content(), old)
        after = with_rules(before, new)
        seconds = []
        for _ in range(3):
            start = time.process_time()
            diff = diff_content(before, after)
            seconds.append(time.process_time() - start)
        slowest = max(slowest, statistics.median(seconds))
        print(f"{name:24}{statistics.median(seconds):5.2f} s of CPU   {summarise(diff)}")
    return 0 if slowest < GOAL_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
