import pytest
from django.core.management import CommandError
from msgspec.structs import replace

from designlab.designs.content import Card, CardList
from designlab.printing.decks import printed_lists
from designlab.printing.kits import make_kit
from designlab.printing.looks import Look
from tests.factories import make_version
from tests.printed import content_of, page_texts

OLD = """Name|Qty|Text|Notes
Same|4|Rest.|
More|1|Grow.|
Fewer|3|Shrink.|
Edited|2|Gain 1.|
Tuned|1|Draw {{n}}.|
Gone|2|Leave.|
Shelved|1|Wait.|"""
NEW = """Name|Qty|Notes|Text
Fresh|2||Arrive.
Tuned|1||Draw {{n}}.
Same|4|Only a note changed|Rest.
More|3||Grow.
Fewer|1||Shrink.
Edited|2||Gain 2.
Shelved|0||Wait."""


@pytest.fixture
def versions(game):
    rules = "# Play\n\nDeal {{n}} cards.\n\n# End\n\nCount up."
    old = make_version(game, "1.0", content=content_of(OLD, rules, n="5"))
    return old, make_version(game, "2.0", content=content_of(NEW, rules, n="6"))


def kit_between(box, wanted, backs=False, looks=None):
    kit = make_kit(printed_lists(box, looks or {}), printed_lists(wanted, looks or {}), backs=backs)
    printed = {card.name: card.copies for deck in kit.decks for card in deck.wanted}
    return printed, {pull.card.name: (pull.copies, pull.why) for pull in kit.pulls}


def test_a_kit_has_only_added_copies_and_changed_faces(versions):
    printed, pulled = kit_between(*versions)
    assert printed == {"Fresh": 2, "Tuned": 1, "More": 2, "Edited": 2}
    assert pulled == {
        "Fewer": (2, "Fewer copies: keep 1"),
        "Edited": (2, "Replaced: new face"),
        "Tuned": (1, "Replaced: new face"),
        "Gone": (2, "No longer in the game"),
        "Shelved": (1, "No longer in the game"),
    }


def test_a_kit_can_lead_back_to_an_older_version(versions):
    printed, pulled = kit_between(*versions)
    back, pulled_back = kit_between(*versions[::-1])
    assert back == {name: copies for name, (copies, _) in pulled.items()}
    assert printed == {name: copies for name, (copies, _) in pulled_back.items()}


def test_a_card_that_changed_and_changed_back_is_not_reprinted(game, versions):
    third = make_version(game, "3.0", content=content_of(OLD, n="5"))
    assert kit_between(versions[0], third) == ({}, {})


@pytest.mark.parametrize("own", [{}, {"key": "kagain", "name": "Main deck"}])
def test_a_second_list_leaves_the_backs_of_the_first(game, own):
    content = content_of(OLD, n="5")
    events = CardList("kevents", "Events", (), (Card("kstorm", "Storm", 2),))
    alone = make_version(game, "1", content=content)
    lists = (events, replace(content.card_lists[0], **own))
    both = make_version(game, "2", content=replace(content, card_lists=lists))
    assert kit_between(alone, both, backs=True) == ({"Storm": 2}, {})
    assert [each.deck.back.subtitle for each in printed_lists(both, {})] == ["Events", ""]
    only_events = make_version(game, "3", content=replace(content, card_lists=(events,)))
    assert kit_between(both, only_events, backs=True)[0] == {}


COSTED = "Name|Qty|{}|{}|{}|{}\nMoth|2|1|Bug|Fly.|\nBat|1|{}|Beast|Eat.|4\nOwl|1|3|Bird|Hoot.|"


@pytest.mark.parametrize("looks", [{}, {"klist": Look(roles={"Cost": "cost"}, colour_by="Type")}])
@pytest.mark.parametrize(
    ("changed", "reprinted"),
    [
        (("Mana", "Type", "Text", "Power", 2), {}),
        (("Gold", "Family", "Does", "Power", 2), {}),
        (("Mana", "Type", "Text", "Power", 5), {"Bat": 1}),
        (("Cost", "Type", "Text", "Might", 2), {"Bat": 1}),
    ],
)
def test_a_renamed_column_reprints_only_cards_that_show_its_header(game, changed, reprinted, looks):
    old = make_version(
        game, "1", content=content_of(COSTED.format("Cost", "Type", "Text", "Power", 2))
    )
    new = make_version(game, "2", content=content_of(COSTED.format(*changed)))
    assert kit_between(old, new, looks=looks)[0] == reprinted


def test_the_command_prints_a_version_or_a_kit(game, versions, run_json, tmp_path):
    file = tmp_path / "cards.pdf"
    whole = run_json("print_cards", game.slug, "2.0", "--output", file)
    notices = ["Columns of Cards that are not printed: Notes."]
    assert whole == {"cards": 13, "pages": 2, "notices": notices}
    kit = run_json("print_cards", game.slug, "2.0", "--since", "1.0", "--output", file)
    pulls, rules, sheet = page_texts(file.read_bytes())
    assert (kit["cards"], kit["pages"]) == (7, 3)
    assert "2 Gone 1.0 No longer in the game" in pulls
    assert ("Deal 56 cards." in rules, "Count up" in rules) == (True, False)
    assert (sheet.count("Gain 2."), sheet.count("Draw 6."), sheet.count("Rest.")) == (2, 1, 0)


def test_the_command_fails_in_one_line_and_writes_nothing(game, run_json, tmp_path):
    make_version(game, "1", cards={"Moth": 9999})
    make_version(game, "2", cards={"Moth": 1})
    with pytest.raises(CommandError, match="over the limit of 5,000"):
        run_json("print_cards", game.slug, "1", "--output", tmp_path / "a.pdf")
    with pytest.raises(CommandError, match="cannot be written"):
        run_json("print_cards", game.slug, "2", "--output", tmp_path / "no" / "a.pdf")
    assert list(tmp_path.iterdir()) == []
