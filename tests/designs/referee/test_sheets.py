import pytest
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.diff import diff_content, draft_change_note, summarise
from designlab.designs.referee import sheet_editing
from designlab.designs.versions.drafts import draft_from, edit_draft
from designlab.designs.versions.publishing import publish
from designlab.errors import Refusal
from designlab.library.copying import own_copy
from designlab.library.format.entries import TomlSection
from designlab.library.format.sheet_file import read_sheet_file, write_sheet_file
from designlab.simulations.finding import bot_plugin
from games.sheet.data import steps
from games.sheet.data.parts import Counter, Sheet
from games.sheet.starters import STARTERS
from tests.factories import make_draft
from tests.games.sheet.sheets import BUILDER, n, with_button


def diff(after, before=BUILDER):
    return diff_content(Content(sheet=before), Content(sheet=after))


def drawing(count):
    tidy = BUILDER.buttons[2]
    changed = (*tidy.steps[:2], replace(tidy.steps[2], count=n(count)), tidy.steps[3])
    return replace(BUILDER, buttons=(*BUILDER.buttons[:2], replace(tidy, steps=changed)))


def read(data):
    return read_sheet_file(
        TomlSection({"sheet": "sheet.toml"}, "versions.toml", {"sheet.toml": data})
    )


def test_a_changed_step_is_quoted_in_the_change_note():
    change = diff(drawing(5))
    assert summarise(change) == "1 sheet part changed"
    assert draft_change_note(change) == (
        "On the sheet, the button “Tidy”: “Draw 3 from the player’s pile to the player’s hand” → "
        "“Draw 5 from the player’s pile to the player’s hand”."
    )


def test_renaming_a_counter_changes_only_that_counter():
    renamed = replace(BUILDER, counters=(Counter("coins", "Silver"), BUILDER.counters[1]))
    [change] = diff(renamed).sheet
    assert change.edits == [("It is called Coins.", "It is called Silver.")]


def test_added_removed_and_reordered_parts_are_named():
    play, buy, _ = BUILDER.buttons
    after = with_button(replace(BUILDER, buttons=(buy, play)), steps.NextTurn())
    assert [(change.title, change.state) for change in diff(after).sheet] == [
        ("the button “Go”", "added"),
        ("the button “Tidy”", "removed"),
        ("the order of the buttons", "changed"),
    ]
    assert diff(Sheet(), None)
    assert not diff(BUILDER)


def test_a_published_sheet_is_frozen_copied_and_shown_in_diffs(as_owner, owner, game, run_json):
    first = publish(make_draft(game, content=Content(sheet=BUILDER)), "1.0")
    with pytest.raises(Refusal, match="published"):
        sheet_editing.add_item(first, "counters", "Luck")
    edit_draft(draft_from(first), lambda content: replace(content, sheet=drawing(5)))
    page = as_owner.get(reverse("diff", args=[game.slug]), {"a": "1.0", "b": "draft"})
    assert "<del>3</del><ins>5</ins>" in page.text
    [change] = run_json("diff_versions", game.slug, "1.0", "draft")["sheet"]
    assert (change["item"], change["change"]) == ("the button “Tidy”", "changed")
    game.is_sample = True
    assert own_copy(game, owner).versions.get(label="1.0").content.sheet == BUILDER


@pytest.mark.parametrize("sheet", [BUILDER, *(each.make("Cards") for each in STARTERS.values())])
def test_sheet_toml_gives_the_same_sheet_back(sheet):
    assert read(write_sheet_file(sheet)) == sheet


def test_sheet_toml_explains_itself_and_keeps_awkward_words():
    sheet = with_button(BUILDER, steps.Say('A "quote"\n[[play]] \\ é'))
    assert read(write_sheet_file(sheet)) == sheet
    assert "# Add the Fame of Card to the player’s Fame.\n" in write_sheet_file(sheet).decode()


@pytest.mark.parametrize(
    ("toml", "refusal"),
    [
        ("format = 2", "newer release"),
        ('[[counters]]\nkey = "a"\nname = "A"\nkept = "nobody"', r"counters\[0\].kept"),
        ('[[counters]]\nkey = "a.b"\nname = "A"', "must be one word"),
        ('[[dice]]\nkey = "a"\nname = "A"\nfaces = [' + '"1",' * 201 + "]", "limit of 200 faces"),
    ],
)
def test_a_bad_sheet_toml_is_refused_by_name(toml, refusal):
    with pytest.raises(Refusal, match=f"^sheet.toml: .*{refusal}"):
        read(toml.encode())


def test_keys_stay_apart_whatever_the_names(game):
    draft = make_draft(game)
    names = [("counters", "Gold"), ("buttons", "gold!"), ("dice", "D6"), ("teams", "🐉")]
    keys = [sheet_editing.add_item(draft, part, name).key for part, name in names]
    assert keys == ["gold", "gold_2", "d6_2", "unnamed"]


def test_only_a_sheet_that_needs_no_people_is_offered_to_bots():
    assert bot_plugin(Content(sheet=BUILDER)).endings["time"] == "Time"
    assert bot_plugin(Content(sheet=STARTERS["score"].make(""))) is None
