"""The sentence view's phrases and menu, held against the parser."""

from dataclasses import fields
from functools import cache
from itertools import product
from typing import get_args

from designlab.web.sheets.menu import MENU
from designlab.web.sheets.phrases import PHRASES, parts_of
from games.sheet.language import tree
from games.sheet.language.parser import parse_line


def wordings(parts):
    """Every choice, with and without every clause."""
    return ["".join(words) for words in product(*map(ways_of, parts))]


def ways_of(part):
    if "clause" in part:
        return ["", *wordings(part["clause"])]
    if "gap" in part:
        return [{"text": '"x"', "label": '"x"', "count": "2"}.get(part["gap"], "x")]
    return part.get("choices") or [part["words"]]


@cache
def all_lines():
    texts = [words for each in PHRASES.values() for words in wordings(parts_of(each.pattern))]
    return {words: parse_line(words) for words in texts}


def test_whatever_taps_can_make_of_a_phrase_is_read():
    assert [words for words, line in all_lines().items() if not isinstance(line, tree.Line)] == []


def test_the_phrases_reach_every_sentence_and_each_of_its_parts():
    sentences = [line.sentence for line in all_lines().values() if isinstance(line, tree.Line)]
    sentences += [each.question for each in sentences if isinstance(each, tree.Ask)]
    kinds = {*get_args(tree.Sentence), tree.Question} - {tree.Unread}
    assert set(map(type, sentences)) == kinds
    parts = {(kind, part.name) for kind in kinds for part in fields(kind) if part.compare}
    filled = {
        (type(sentence), part.name)
        for sentence in sentences
        for part in fields(sentence)
        if getattr(sentence, part.name)
    }
    assert parts - filled == set()


def test_the_menu_has_every_sentence_that_a_designer_writes():
    texts = [entry.text for group in MENU.values() for entry in group if entry.text != "#"]
    filled = [text.replace("players ?", "players 2").replace("?", "x") for text in texts]
    offered = {type(parse_line(text.replace('""', '"x"')).sentence) for text in filled}
    assert set(get_args(tree.Sentence)) - offered == {tree.Unread, tree.Record}
