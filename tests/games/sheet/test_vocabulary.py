from games.sheet.checker import functions
from games.sheet.checker.declarations import BUILT_IN, KEYWORDS
from games.sheet.language.grammar import fit
from games.sheet.vocabulary import BUILT_IN_NAMES, FORMS, FUNCTIONS


def test_the_editor_knows_every_function_and_built_in_name():
    assert set(FUNCTIONS) == set(functions.FORMS)
    assert set(BUILT_IN_NAMES) >= BUILT_IN | KEYWORDS


def test_every_word_that_opens_a_sentence_has_an_example():
    assert {word.upper() for word in FORMS} == fit(()).expected() - {"T_TEXT"}
