import pytest

from designlab.playtests.testers.names import Names


@pytest.mark.parametrize(
    ("own", "others", "text", "erased", "is_sure"),
    [
        ("Ana", [], "Ana's banana, ANA_1.jpg", "[erased]'s banana, [erased]_1.jpg", True),
        ("Will", [], "It will end", "It [erased] end", False),
        ("Ana Lopez", [], "Ana  Lopez, then Ana", "[erased], then [erased]", True),
        ("Ana Lopez", ["Ana B"], "Ana B beat Ana", "Ana B beat [erased]", False),
        ("Ana", ["Ana B"], "Ana B beat Ana", "Ana B beat [erased]", True),
        ("小明", [], "是小明赢了", "是[erased]赢了", True),
        ("C++ (x)", [], "C++ (x) won", "[erased] won", True),
        ("", [], "Nobody", "Nobody", False),
    ],
)
def test_a_name_is_found_as_a_word_and_doubted_when_it_could_be_another(
    own, others, text, erased, is_sure
):
    names = Names([own], others)
    assert (names.erased_from(text), names.are_surely_in(text)) == (erased, is_sure)
