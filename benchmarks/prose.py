"""Made-up words, as varied as real ones."""

import string
from itertools import accumulate
from random import Random

SECTION_WORDS = 250
_letters = Random(1)
VOCABULARY = [
    "".join(_letters.choices(string.ascii_lowercase, k=_letters.randint(2, 9))) for _ in range(3000)
]
# As in real prose, a few words make up most of the text.
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))


class Writer(Random):
    def words(self, count: int) -> list[str]:
        return self.choices(VOCABULARY, cum_weights=FREQUENCIES, k=count)

    def remark(self, fewest: int, most: int) -> str:
        return " ".join(self.words(self.randint(fewest, most))).capitalize() + "."

    def sentence(self) -> str:
        """Ten words of Markdown."""
        chosen = self.words(10)
        if self.random() < 0.2:
            chosen[4] = f"**{chosen[4]}**"
        return " ".join(chosen).capitalize() + "."

    def rulebook(self, words: int) -> list[str]:
        """Sections of four paragraphs and a list."""
        sections = []
        for number in range(words // SECTION_WORDS):
            paragraphs = [" ".join(self.sentence() for _ in range(5)) for _ in range(4)]
            items = "\n".join(f"- {self.sentence()}" for _ in range(5))
            sections.append("\n\n".join([f"## Part{number}", *paragraphs, items]))
        return sections

    def reworded(self, text: str, share: float) -> str:
        return " ".join(
            self.words(1)[0] if word.isalpha() and self.random() < share else word
            for word in text.split(" ")
        )
