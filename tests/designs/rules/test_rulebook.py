from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.rules.placeholders import fill_parameters, unknown_names
from designlab.designs.rules.rulebook import prepare_reading
from designlab.designs.rules.sections import with_rules

PARAMETERS = (Parameter("hand_size", "5"), Parameter("motto", "*<b>{{hand_size}}"))
CARDS = (
    Card("gold", "Gold"),
    Card("mine", "Gold Mine", cells={"Text": "Draw {{hand_size}}."}),
    Card("dragon", "火龙"),
    Card("ace", "A"),
)


def content(rules):
    lists = (CardList("deck", "Deck", ("Text",), CARDS),)
    return with_rules(Content(card_lists=lists, parameters=PARAMETERS), rules)


def test_sections_carry_their_keys_and_the_contents_start_at_the_highest_heading():
    rules = content("Hello.\n\n## Setup\n\nSee [scoring](#final-score).\n\n### Final score\n\nAdd.")
    reading = prepare_reading(rules)
    assert tuple(section.key for section in reading.sections) == rules.section_keys
    assert [(s.heading, s.depth) for s in reading.contents] == [("Setup", 1), ("Final score", 2)]
    assert f'href="#{rules.section_keys[2]}"' in reading.sections[1].html
    assert reading.sections[2].html == "<p>Add.</p>\n"


def test_parameters_show_their_value_as_text_except_in_code():
    (section,) = prepare_reading(
        content("# {{hand_size}} cards\n{{ motto }}* `{{motto}}`")
    ).sections
    assert section.heading == "5 cards"
    assert ">*&lt;b&gt;{{hand_size}}</span>* <code>{{motto}}</code>" in section.html


def test_unknown_names_stay_as_typed_and_are_pointed_out():
    assert fill_parameters("{{hand_size}} {{hand}}", PARAMETERS) == "5 {{hand}}"
    (unknown,) = unknown_names(content("# Setup\n{{handsize}} `{{example}}` {{handsize}}"))
    assert (unknown.name, unknown.where, unknown.suggestion) == ("handsize", "Setup", "hand_size")


def test_the_longest_card_name_is_marked_once_in_a_paragraph():
    reading = prepare_reading(content("A Golden age: two Gold Mines, one Gold Mine. 打出火龙牌"))
    html = reading.sections[0].html
    assert html.count("<button") == 2
    assert 'popovertarget="named-mine">Gold Mines</button>' in html
    assert [card.key for card in reading.cards] == ["mine", "dragon"]
    assert reading.cards[0].cells == {"Text": "Draw 5."}
