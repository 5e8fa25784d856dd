import pytest
from django.core.management import call_command
from django.urls import reverse

from designlab.designs.content import Content
from designlab.designs.diff import diff_content, draft_change_note, summarise
from designlab.designs.diff.cards import CellChange
from designlab.designs.diff.paging import Pages
from designlab.web.templatetags.diffs import marked
from tests.factories import make_version

SHEET = """\
players 2 to 4
counter pot

take turns
  # The usual turn.
  choose
    "Roll"
      roll a d6 as face
      add face to pot
    "Hold"
      end turn
"""


def diff(after, before=SHEET):
    return diff_content(Content(sheet=before), Content(sheet=after))


def shown(after):
    lines = (line for change in diff(after).sheet for line in (*change.within, *change.lines))
    return [(line.number, marked(line.runs)) for line in lines]


def test_a_changed_word_is_marked_under_the_lines_that_it_stands_in():
    assert shown(SHEET.replace("d6", "d8")) == [
        (4, "take turns"),
        (6, "  choose"),
        (7, "    &quot;Roll&quot;"),
        (8, "      roll a d<del>6</del><ins>8</ins> as face"),
    ]


def test_a_line_that_leaves_its_block_is_a_change():
    after = SHEET.replace("      end turn", "  end turn")
    assert shown(after)[-1] == (11, "  <del>    </del>end turn")
    assert draft_change_note(diff(after)) == "On the sheet, changed the indenting of “end turn”."


def test_a_space_that_splits_a_name_is_a_change():
    assert shown(SHEET.replace("players 2", "players2")) == [
        (1, "<del>players 2 to 4</del>"),
        (1, "<ins>players2 to 4</ins>"),
    ]


def test_blank_lines_and_spaces_at_the_end_are_no_change():
    assert not diff(SHEET.replace("\n", "  \n\n"))


@pytest.mark.parametrize(
    ("after", "summary", "note"),
    [
        (
            SHEET.replace("2 to 4", "2 to 5") + "finish, player wins\n",
            "1 sheet line changed, 1 added",
            "On the sheet, “players 2 to 4” → “players 2 to 5”.\n"
            "On the sheet, added “finish, player wins”.",
        ),
        ("", "10 sheet lines removed", "On the sheet, removed lines 1 to 11."),
    ],
)
def test_the_summary_and_the_note_count_and_quote_lines(after, summary, note):
    assert (summarise(diff(after)), draft_change_note(diff(after))) == (summary, note)


def test_a_long_sheet_is_spread_over_pages_with_every_line_once():
    pages = Pages(diff("".join(f"counter c{n}\n" for n in range(2000)), before=""))
    numbers = [x.number for n in range(len(pages)) for c in pages[n].sheet for x in c.lines]
    assert len(pages) > 3
    assert numbers == list(range(1, 2001))


def test_a_cell_shows_a_change_of_indenting():
    runs = CellChange(
        "Effect", "if rich\n  go again\nend turn", "if rich\n  go again\n  end turn"
    ).runs
    assert marked(runs) == "if rich\n  go again\n<ins>  </ins>end turn"


def test_the_page_and_the_command_show_the_lines(game, as_owner, run_json, capsys):
    make_version(game, "1", content=Content(sheet=SHEET))
    make_version(game, "2", content=Content(sheet=SHEET.replace("add face", "add <b>")))
    assert run_json("diff_versions", game.slug, "1", "2")["sheet"] == [
        {
            "item": "line 9",
            "change": "changed",
            "before": ["      add face to pot"],
            "after": ["      add <b> to pot"],
        }
    ]
    call_command("diff_versions", game.slug, "1", "2")
    assert "     9        add [-face-]{+<b>+} to pot" in capsys.readouterr().out
    page = as_owner.get(reverse("diff", args=[game.slug]), {"a": "1", "b": "2"}).text
    assert "<code>      add <del>face</del><ins>&lt;b&gt;</ins> to pot</code>" in page
