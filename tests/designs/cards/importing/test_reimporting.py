"""A file comes back after the draft has moved on."""

import io
import json
from importlib import import_module
from types import SimpleNamespace
from unittest.mock import Mock

import msgspec
import openpyxl
import pytest
from django.apps import apps
from django.urls import reverse

from designlab.designs.cards.editing import add_card, remove_cards
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.lists import add_list, remove_list, reshape_list
from designlab.designs.versions.drafts import draft_from, working_draft
from designlab.designs.versions.publishing import publish
from designlab.formats.cards import Choices, SheetChoices
from tests.designs.cards.steps import (
    all_rows,
    bring_in,
    first_list,
    keys,
    move,
    plan,
    rows,
    type_in,
)
from tests.formats.workbooks import xlsx

DECK = "Name,Qty,Cost\nFog,3,1\nSun,2,2\nRain,1,3\nSnow,1,4"
ROWS = ["Fog,3,1", "Sun,2,2", "Rain,1,3", "Snow,1,4"]


@pytest.fixture
def empty(game):
    return working_draft(game)


@pytest.fixture
def typed(empty):
    card_list = add_list(empty, "Cards", ["Cost"])
    for row in ROWS:
        cells = zip(("Name", "Quantity", "Cost"), row.split(","), strict=True)
        add_card(empty, card_list.key, dict(cells))
    return empty


@pytest.fixture
def imported(empty):
    bring_in(empty, DECK)
    return empty


@pytest.fixture
def download(as_owner):
    """The file and its name. A CSV comes as a spreadsheet saves it again: without its quotes."""

    def get(version, kind="csv"):
        address = reverse("download_cards", args=[version.game.slug, version.ref])
        answer = as_owner.get(address, {"list": first_list(version).key} if kind == "csv" else {})
        if kind == "csv":
            return answer.content.decode("utf-8-sig").replace('"', ""), name_of(answer)
        return answer.content, name_of(answer)

    return get


def name_of(answer):
    return answer["Content-Disposition"].split('"')[1]


def with_cells(workbook, **cells):
    book, saved = openpyxl.load_workbook(io.BytesIO(workbook)), io.BytesIO()
    for cell, value in cells.items():
        book.worksheets[0][cell] = value
    book.save(saved)
    return saved.getvalue()


def asked(planned):
    return [(c.card, c.here, c.file) for c in planned.open_conflicts]


@pytest.mark.parametrize("form", ["csv", "renamed", "capitals", "semicolons", "pasted", "xlsx"])
def test_edits_made_here_after_a_download_are_kept(typed, download, form):
    file, name = download(typed, "xlsx" if form == "xlsx" else "csv")
    type_in(typed, "Sun", "Cost", "9")
    add_card(typed, first_list(typed).key, {"Name": "Hail"})
    if form == "xlsx":
        file = with_cells(file, C2=7)
    else:
        separator = {"semicolons": ";", "pasted": "\t"}.get(form, ",")
        file = file.replace("Fog,3,1", "Fog,3,7").replace(",", separator)
    if form == "capitals":
        file, name = file.replace("Name,Quantity,Cost", "NAME,QUANTITY,COST"), "mine.csv"
    for _ in range(2):
        bring_in(typed, file, {"renamed": "mine.csv", "pasted": ""}.get(form, name))
        assert rows(typed) == ["Fog,3,7", "Sun,2,9", *ROWS[2:], "Hail,1,"]


@pytest.mark.parametrize("renamed", [False, True])
def test_a_value_put_back_in_a_download_is_taken(imported, download, renamed):
    type_in(imported, "Fog", "Cost", "5")
    file, name = download(imported)
    assert plan(imported, DECK).after == imported.content.card_lists
    bring_in(imported, file.replace("Fog,3,5", "Fog,3,1"), "deck.csv" if renamed else name)
    assert rows(imported) == ROWS


def test_a_file_that_may_be_old_or_put_back_is_asked_about(typed, download):
    old, _ = download(typed)
    type_in(typed, "Fog", "Cost", "5")
    download(typed)
    planned = plan(typed, old)
    assert asked(planned) == [("Fog", "5", "1")]
    newer, older = planned.lists[0].known_bases
    assert plan(typed, old, based_on=newer.ref).after[0].cards[0].cells == {"Cost": "1"}
    assert plan(typed, old, based_on=older.ref).after[0].cards[0].cells == {"Cost": "5"}


def test_an_older_download_does_not_undo_a_newer_one(typed, download):
    first, _ = download(typed, "xlsx")
    unmarked, _ = download(typed)
    type_in(typed, "Fog", "Cost", "5")
    second, _ = download(typed)
    bring_in(typed, second.replace("Sun,2,2", "Sun,2,6"))
    assert asked(plan(typed, unmarked)) == [("Fog", "5", "1"), ("Sun", "6", "2")]
    bring_in(typed, with_cells(first, C4=8), "renamed.xlsx")
    assert rows(typed) == ["Fog,3,5", "Sun,2,6", "Rain,1,8", "Snow,1,4"]


def test_one_download_can_be_worked_on_for_good(typed, download):
    file, name = download(typed)
    for cost in "567":
        bring_in(typed, file.replace("Fog,3,1", f"Fog,3,{cost}"), name)
    assert rows(typed)[0] == "Fog,3,7"
    someone_elses = file.replace("Sun,2,2", "Sun,2,8")
    assert asked(plan(typed, someone_elses, name)) == [("Fog", "7", "1")]


def test_two_copies_of_a_download_do_not_take_turns_at_a_cell(typed, download):
    file, name = download(typed)
    anns, bos = (file.replace("Fog,3,1", f"Fog,3,{cost}") for cost in "57")
    bring_in(typed, anns, name)
    bring_in(typed, bos, name)
    assert asked(plan(typed, anns, name)) == [("Fog", "7", "5")]


def test_a_value_put_back_in_ones_own_spreadsheet_is_taken(imported):
    bring_in(imported, DECK.replace("Fog,3,1", "Fog,3,5"))
    assert asked(plan(imported, DECK, "old copy.csv")) == []
    bring_in(imported, DECK)
    assert rows(imported) == ROWS


def test_another_branchs_changes_come_in_only_when_wanted(imported, download):
    first = publish(imported, "1.0")
    second = draft_from(first)
    type_in(second, "Fog", "Cost", "5")
    file, name = download(publish(second, "2.0"))
    branch = draft_from(first)
    type_in(branch, "Sun", "Cost", "9")
    file = file.replace("Rain,1,3", "Rain,1,0")
    assert asked(plan(branch, file, name)) == [("Fog", "1", "5")]
    bring_in(branch, file, name, usual_answer="here")
    assert rows(branch) == ["Fog,3,1", "Sun,2,9", "Rain,1,0", "Snow,1,4"]


@pytest.mark.parametrize("name", ["deck.csv", "from another site dl-0123abcd.csv"])
def test_with_no_base_nothing_here_is_lost_unasked(typed, name):
    file = "Name,Qty,Cost,Text\nFog,3,7,Hide.\nSun,2,2,\nRain,1,3,\nHail,1,0,"
    assert asked(plan(typed, file, name)) == [
        ("Fog", "1", "7"),
        ("Snow", "In the list", "Not in the list"),
    ]
    bring_in(typed, file, name, based_on="replace")
    assert rows(typed) == file.splitlines()[1:]


def test_what_a_spreadsheet_retyped_is_asked_about(typed, download):
    for card, cost in [("Fog", "007"), ("Sun", "1/2")]:
        type_in(typed, card, "Cost", cost)
    file, name = download(typed)
    saved = file.replace("007", "7").replace("1/2", "2-Jan").replace("Rain,1,3", "Rain,1,30")
    assert asked(plan(typed, saved, name)) == [("Fog", "007", "7"), ("Sun", "1/2", "2-Jan")]


@pytest.mark.parametrize(
    ("file", "answers"),
    [
        ("Name,Number\nFog,3\nSun,2", SheetChoices(quantity_column="")),
        ("Name,Quantity\nFog,3\nSun,2", SheetChoices(quantity_column="")),
        ("Name,Text\nFog,a\nSun,b", SheetChoices(header_row=-1, name_column="A")),
    ],
)
def test_answers_about_another_file_are_not_applied_to_a_download(empty, download, file, answers):
    bring_in(empty, file, choices=Choices(otherwise=answers))
    assert plan(empty, file).after == empty.content.card_lists
    type_in(empty, "Fog", "Quantity", "4")
    assert plan(empty, download(empty)[0]).after == empty.content.card_lists


def test_no_quantities_lapses_when_the_file_gains_some(empty):
    answers = Choices(otherwise=SheetChoices(quantity_column=""))
    bring_in(empty, "Name,Number\nFog,3\nSun,2", choices=answers)
    bring_in(empty, "Name,Number,Qty\nFog,3,4\nSun,2,1", usual_answer="file")
    assert rows(empty) == ["Fog,4,3", "Sun,1,2"]


def test_a_card_called_total_survives_a_download(typed, download):
    add_card(typed, first_list(typed).key, {"Name": "Total", "Quantity": "7"})
    assert plan(typed, *download(typed)).after == typed.content.card_lists


def test_a_list_removed_here_does_not_come_back_with_a_workbook(typed, download):
    tokens = add_list(typed, "Tokens", [])
    add_card(typed, tokens.key, {"Name": "Cube"})
    file, name = download(typed, "xlsx")
    remove_list(typed, tokens.key, stamp(typed.content.card_lists[1]))
    assert plan(typed, file, name).after == typed.content.card_lists


def test_a_card_moved_here_takes_its_rows_changes_where_it_is(imported):
    move(imported, "Fog", add_list(imported, "Cut", []))
    for _ in range(2):
        planned = bring_in(imported, DECK.replace("Fog,3,1", "Fog,3,7"))
        assert all_rows(imported) == {"Cards": ROWS[1:], "Cut": ["Fog,3,7"]}
    (advice,) = planned.lists[0].copy_back
    assert (advice.card, advice.advice, advice.text) == ("Fog", "Move this card to", "Cut")


def test_a_card_moved_in_the_file_keeps_its_key_and_its_edits(empty):
    head, fog, *others = [line.split(",") for line in DECK.splitlines()]
    bring_in(empty, xlsx(Sky=[head, fog, *others]))
    key = keys(empty)["Fog"]
    type_in(empty, "Fog", "Cost", "5")
    bring_in(empty, xlsx(Sky=[head, *others], Cut=[head, fog]))
    assert all_rows(empty) == {"Sky": ROWS[1:], "Cut": ["Fog,3,5"]}
    assert empty.content.card_lists[1].cards[0].key == key


def test_with_no_base_a_card_in_another_list_is_asked_about(typed):
    move(typed, "Fog", add_list(typed, "Cut", []))
    assert asked(plan(typed, DECK)) == [("Fog", "In Cut", "In Cards")]
    bring_in(typed, DECK, usual_answer="file")
    assert all_rows(typed) == {"Cards": ROWS, "Cut": []}


def test_a_card_on_two_sheets_never_shares_its_key(empty):
    head, fog, *others = [line.split(",") for line in DECK.splitlines()]
    bring_in(empty, xlsx(Sky=[head, fog, *others]))
    move(empty, "Fog", add_list(empty, "Cut", []))
    both = xlsx(Sky=[head, ["Fog", 8, 8], *others], Cut=[head, fog])
    bring_in(empty, both, usual_answer="file")
    assert len({card.key for one in empty.content.card_lists for card in one.cards}) == 5


@pytest.mark.parametrize("renamed", ["here", "in the file"])
def test_cells_merge_across_a_renamed_column(imported, renamed):
    type_in(imported, "Sun", "Cost", "9")
    file = DECK.replace("Fog,3,1", "Fog,3,7")
    if renamed == "here":
        card_list = first_list(imported)
        reshape_list(imported, card_list.key, "Cards", {"Cost": "Mana"}, [], stamp(card_list))
    else:
        file = file.replace("Cost", "Mana")
    for _ in range(2):
        bring_in(imported, file)
        assert first_list(imported).columns == ("Mana",)
        assert rows(imported) == ["Fog,3,7", "Sun,2,9", *ROWS[2:]]


def test_a_short_paste_adds_and_updates_but_removes_nothing(imported):
    remove_cards(
        imported, first_list(imported).key, {keys(imported)["Snow"]}, stamp(first_list(imported))
    )
    for _ in range(2):
        bring_in(imported, "1. Fog — Hide.\n2. Hail x2 — Ouch.\n3. Snow — Wait.", "")
        assert rows(imported) == [
            *("Fog,3,1,Hide.", "Sun,2,2,", "Rain,1,3,", "Hail,2,,Ouch.", "Snow,1,,Wait.")
        ]
    bring_in(imported, DECK.removesuffix("\nSnow,1,4"), usual_answer="here")
    assert len(rows(imported)) == 5


def test_a_download_cut_down_to_a_row_is_a_part(typed, download):
    file, name = download(typed)
    bring_in(typed, file.partition("Sun")[0].replace("Fog,3,1", "Fog,3,7"), name)
    assert rows(typed) == ["Fog,3,7", *ROWS[1:]]


def test_in_a_short_paste_a_near_match_is_shown_but_not_assumed(imported):
    paste = "Name,Qty,Cost\nFog,3,1\nRains,1,3\nHail,1,0"
    planned = plan(imported, paste, "", is_part=True)
    (near,) = planned.lists[0].renames
    assert (near.before, near.after, len(planned.after[0].cards)) == ("Rain", "Rains", 6)
    bring_in(imported, paste, "", is_part=True, accepted_renames={near.id})
    assert rows(imported) == ["Fog,3,1", "Sun,2,2", "Rains,1,3", "Snow,1,4", "Hail,1,0"]


def test_an_import_from_the_first_release_is_still_a_base(typed):
    last = {"cards": first_list(typed), "sheet": "", "skipped_sheets": [], "choices": {}}
    imports = json.dumps(msgspec.to_builtins({first_list(typed).key: last}))
    memories = Mock()
    memories.values_list.return_value = [typed.pk]
    memories.get.return_value = SimpleNamespace(imports=imports, version=typed)
    old = {"CardMemory": Mock(**{"objects.exclude.return_value": memories})}
    migration = import_module("designlab.designs.migrations.0009_last_imports_as_bases")
    migration.keep_last_imports(
        SimpleNamespace(get_model=lambda app, name: old.get(name) or apps.get_model(app, name)),
        None,
    )
    type_in(typed, "Sun", "Cost", "9")
    bring_in(typed, DECK.replace("Fog,3,1", "Fog,3,7"))
    assert rows(typed) == ["Fog,3,7", "Sun,2,9", *ROWS[2:]]
