from designlab.printing.decks import printed_lists
from designlab.printing.looks import Look
from tests.factories import make_draft, make_version
from tests.printed import content_of


def cards(version, chosen=None):
    [printed] = printed_lists(version, chosen or {})
    return {card.name: card for card in printed.deck.cards}


def test_a_first_print_needs_no_set_up(game):
    table = """Name|Qty|ID|Mana cost|Card type|Power|Effect|Flavor|Image|Notes
    Moth|2|17|3|Insect|4|Draw {{draws}}.\\nPass.|Dusty.|moth.png|Too strong?"""
    face = cards(make_version(game, "1", content=content_of(table, draws="2")))["Moth"].face
    assert (face.costs, face.kind, face.number) == ((("", "3"),), "Insect", ("Power", "4"))
    assert (face.text, face.flavour) == ("Draw 2.\nPass.", "Dusty.")


def test_a_cost_keeps_its_heading_when_there_are_several_kinds(game):
    table = "Name|Qty|Wood cost|Gold cost\nHut|1|2|\nBank|1||5"
    hut = cards(make_version(game, "1", content=content_of(table)))["Hut"]
    assert hut.face.costs == (("Wood cost", "2"),)


def test_each_card_is_stamped_with_the_version_in_which_its_face_last_changed(game):
    table = "Name|Qty|Text|Notes\nMoth|{}|Fly.|{}\nBat|1|Eat {{{{n}}}}.|\nOwl|1|{}|"
    make_version(game, "1", content=content_of(table.format(1, "", "Hoot."), n="1"))
    make_version(game, "2", content=content_of(table.format(5, "Weak", "Hoot."), n="2"))
    make_version(game, "rules only", rules="# Play")
    draft = make_draft(game, content=content_of(table.format(5, "", "Hunt."), n="2"))
    stamps = {name: card.stamp for name, card in cards(draft).items()}
    assert stamps == {"Moth": "1", "Bat": "2", "Owl": "draft"}


def test_a_new_category_leaves_the_colours_of_the_others(game):
    first = make_version(game, "1", content=content_of("Name|Qty|Type\nA|1|Spell\nB|1|Red"))
    table = "Name|Qty|Type\nC|1|Item\nB|1|Red\nA|1|Spell"
    second = cards(make_version(game, "2", content=content_of(table)))
    assert second["A"] == cards(first)["A"]
    assert second["B"].face.colour == "#b3261e"
    assert len({card.face.colour for card in second.values()}) == 3


def test_a_colour_column_gives_the_colour_that_it_names_and_prints_no_code(game):
    table = "Name|Qty|Colour\nA|1|Navy\nB|1|light blue\nC|1|#F80\nD|1|red"
    version = make_version(game, "1", content=content_of(table))
    faces = [card.face for card in cards(version).values()]
    assert [face.colour for face in faces] == ["#000080", "#add8e6", "#ff8800", "#b3261e"]
    assert (faces[0].facts, faces[2].facts) == ((("Colour", "Navy"),), ())
    [old] = printed_lists(version, {}, old=True)
    assert old.deck.cards[0].face.colour == "#a4372f"


def test_a_later_column_is_printed_unless_it_only_sorts_the_cards(game):
    make_version(game, "1", content=content_of("Name|Qty\nA|1\nB|1\nC|1\nD|1"))
    rows = "".join(f"\n{name}|1|early|2" for name in "ABCD")
    second = make_version(game, "2", content=content_of("Name|Qty|Stage|Speed" + rows))
    assert cards(second)["A"].face.number == ("Speed", "2")
    chosen = {"klist": Look("story", roles={"Stage": "type", "Speed": "hidden"})}
    face = cards(second, chosen)["A"].face
    assert (face.kind, face.facts, face.layout) == ("early", (), "story")


def test_the_chosen_colour_column_holds_although_an_earlier_version_lacked_it(game):
    make_version(game, "1", content=content_of("Name|Qty|Type\nA|1|Spell"))
    second = make_version(game, "2", content=content_of("Name|Qty|Type|Age\nA|1|Spell|Late"))
    chosen = {"klist": Look(colour_by="Age", colours={"late": "#123456"})}
    assert cards(second, chosen)["A"].face.colour == "#123456"


def test_an_icon_column_of_symbols_is_printed_rather_than_taken_for_file_names(game):
    version = make_version(game, "1", content=content_of("Name|Qty|Icon\nA|1|♠"))
    assert cards(version)["A"].face.facts == (("Icon", "♠"),)
