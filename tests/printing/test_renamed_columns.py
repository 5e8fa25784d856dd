import pytest
from msgspec.structs import replace

from designlab.designs.cards.editing import move_cards, undo_last_change, waiting_undo
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing.plans import Decisions, apply_import, plan_import
from designlab.designs.cards.lists import add_list, reshape_list
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.publishing import publish
from designlab.formats.spreadsheets import read_workbook
from designlab.library.transfer import export_game, import_game
from designlab.printing.decks import printed_lists
from designlab.printing.looks import Look
from designlab.printing.setup import remember_look, setup_of
from tests.factories import make_draft, make_version
from tests.printed import content_of

TABLE = "Name|Qty|Text|{}\nMoth|1|Fly.|spoiler one\nBat|1|Eat.|spoiler two\nOwl|1|Hoot.|"


def lists(version):
    version.refresh_from_db()
    return printed_lists(version, setup_of(version.game).looks)


def words(version):
    return " ".join(card.face.words for each in lists(version) for card in each.deck.cards)


def choose(version, **roles):
    look = lists(version)[0].look
    stored = replace(look, roles=look.roles | roles).to_store(
        setup_of(version.game).looks.get("klist")
    )
    remember_look(version.game, "klist", stored)


def rename(draft, **names):
    cards = draft.content.card_lists[0]
    renamed = {column: names.get(column, column) for column in cards.columns}
    reshape_list(draft, cards.key, cards.name, renamed, [], stamp(cards))
    return draft


def reimport(draft, text):
    workbook = read_workbook(text.replace("|", ",").encode())
    apply_import(draft, plan_import(draft, workbook, "cards.csv", Decisions(usual_answer="here")))


@pytest.fixture(params=["guessed", "chosen"])
def secret(request, game):
    """A first draft, and the name of its column that is not printed."""
    name = "Notes" if request.param == "guessed" else "Secret"
    draft = make_draft(game, content=content_of(TABLE.format(name)))
    if request.param == "chosen":
        remember_look(game, "klist", Look(roles={name: "hidden"}))
    return draft, name


def test_it_stays_unprinted_through_renames_in_a_first_draft_and_after(secret):
    draft, name = secret
    rename(draft, **{name: "Thoughts"})
    assert "spoiler" not in words(rename(draft, Thoughts="Effect"))
    later = rename(draft_from(publish(draft, "1")), Effect="Musings")
    assert "spoiler" not in words(later)
    assert lists(later)[0].look.columns("hidden") == ["Musings"]


@pytest.mark.parametrize("cells", ["spoiler one", "spoiler rewritten"])
def test_it_stays_unprinted_when_a_file_renames_it(secret, cells):
    draft, name = secret
    reimport(draft, TABLE.format(name))
    reimport(
        draft, f"Name|Qty|Thoughts|Text\nMoth|1|{cells}|Fly.\nBat|1|spoiler 2|Eat.\nOwl|1||Hoot."
    )
    assert draft.content.card_lists[0].columns == ("Thoughts", "Text")
    assert "spoiler" not in words(draft)


def test_it_stays_unprinted_when_a_file_of_some_cards_renames_it(secret):
    draft, name = secret
    reimport(draft, "Name|Qty|Thoughts|Text\nMoth|1|spoiler one|Fly.\nBat|1|spoiler 2|Eat.")
    assert set(draft.content.card_lists[0].columns) == {"Thoughts", "Text", name}
    assert "spoiler" not in words(draft)
    for names in ({name: "", "Thoughts": "Musings"}, {"Musings": "Thoughts"}):
        assert "spoiler" not in words(rename(draft, **names))


def test_it_stays_unprinted_under_the_name_of_a_printed_column(secret):
    draft, name = secret
    later = rename(draft_from(publish(draft, "1")), **{name: "Text", "Text": "Effect"})
    assert ("spoiler" in words(later), "Fly." in words(later)) == (False, True)
    assert ("spoiler" in words(draft), "Fly." in words(draft)) == (False, True)


def test_it_stays_unprinted_in_a_copy_and_when_the_version_that_renamed_it_is_gone(secret, owner):
    draft, name = secret
    first = publish(rename(draft, **{name: "Thoughts"}), "1")
    copy = import_game(export_game(first.game), "game.zip", owner)
    assert "spoiler" not in words(copy.versions.get())
    second = publish(draft_from(first), "2")
    second.game.versions.filter(pk=second.pk).update(parent=None)
    first.delete()
    assert "spoiler" not in words(second)


def test_it_stays_unprinted_on_cards_that_move_to_another_list(secret):
    draft = draft_from(publish(secret[0], "1"))
    other, cards = add_list(draft, "Events", []), draft.content.card_lists[0]
    move_cards(draft, "klist", [cards.cards[0].key], other.key, stamp(cards))
    assert "spoiler" not in words(draft)


def test_a_choice_on_one_branch_holds_under_its_names_on_all(game):
    root = make_version(game, "1", content=content_of(TABLE.format("Secret")))
    left = publish(rename(draft_from(root), Secret="Thoughts"), "2a")
    right = publish(rename(draft_from(root), Secret="Musings"), "2b")
    choose(left, Thoughts="hidden")
    assert ["spoiler" in words(each) for each in (root, left, right)] == [False] * 3
    choose(right, Musings="flavour")
    assert ["spoiler" in words(each) for each in (root, left, right)] == [True] * 3


def test_a_rename_that_the_first_release_did_not_note_is_seen_from_the_cells(game):
    make_version(game, "1", content=content_of(TABLE.format("Secret")))
    second = make_version(game, "2", content=content_of(TABLE.format("Thoughts")))
    remember_look(game, "klist", Look(roles={"Secret": "hidden", "Thoughts": "fact"}))
    assert "spoiler" not in words(second)
    choose(second, Thoughts="text")
    assert "spoiler" in words(second)


def test_a_rename_that_is_undone_is_forgotten(game):
    draft = rename(make_draft(game, content=content_of(TABLE.format("Hint"))), Hint="Notes")
    assert "spoiler" not in words(draft)
    undo_last_change(draft, waiting_undo(draft).stamp_after)
    assert "spoiler" in words(draft)
    assert not game.column_renames.exists()


def test_another_column_in_the_place_of_an_unprinted_one_is_printed(game):
    make_version(game, "1", content=content_of("Name|Qty|Notes|ID\nMoth|1|Weak|7"))
    second = make_version(game, "2", content=content_of("Name|Qty|Power|Effect\nMoth|1|3|Fly."))
    face = lists(second)[0].deck.cards[0].face
    assert (face.number, face.text) == (("Power", "3"), "Fly.")


def test_columns_that_trade_their_numbers_keep_their_parts(game):
    make_version(game, "1", content=content_of("Name|Qty|Cost|Power\nMoth|1|2|3"))
    second = make_version(game, "2", content=content_of("Name|Qty|Cost|Power\nMoth|1|3|2"))
    face = lists(second)[0].deck.cards[0].face
    assert (face.costs, face.number) == ((("", "3"),), ("Power", "2"))
