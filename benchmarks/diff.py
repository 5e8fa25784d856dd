"""The diff of two 50,000-word rulebooks, by CPU time."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.prose import Writer
from designlab.designs.content import Content
from designlab.designs.diff import diff_content, summarise
from designlab.designs.rules.sections import with_rules
from tests.browser.server import Server

WORDS = 50_000
RUNS = 3


def cases(writer: Writer) -> dict[str, tuple[str, str]]:
    sections = writer.rulebook(WORDS)
    book, other = "\n\n".join(sections), "\n\n".join(writer.rulebook(WORDS))
    shuffled = "\n\n".join(writer.sample(sections, len(sections)))
    wall = " ".join(writer.sentence() for _ in range(WORDS // 10))
    return {
        "A few edits": (book, writer.reworded(book, 0.0005)),
        "A third of the words replaced": (book, writer.reworded(book, 0.4)),
        "Sections shuffled and reworded": (book, writer.reworded(shuffled, 0.1)),
        "All new text under the same headings": (book, other),
        "All new text and headings": (book, other.replace("Part", "Chapter")),
        "One paragraph, a third replaced": (wall, writer.reworded(wall, 0.4)),
    }


def timed_diff(old: str, new: str) -> tuple[float, str]:
    before = with_rules(Content(), old)
    after = with_rules(before, new)
    start = time.process_time()
    diff = diff_content(before, after)
    return time.process_time() - start, summarise(diff)


def measure(server: Server) -> Iterator[Figure]:
    # Every run gets other words, so that nothing remembered helps.
    runs = [cases(Writer(seed)) for seed in range(RUNS)]
    for name in runs[0]:
        seconds, summaries = zip(*(timed_diff(*run[name]) for run in runs), strict=True)
        yield Figure(name, median(seconds), "s", under=1, remark=summaries[0])
