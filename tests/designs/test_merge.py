import pytest
from hypothesis import given
from hypothesis import strategies as st

from designlab.designs.merge import Clash, merge_texts

BASE = "# Setup\n\nDeal 5.\n\nShuffle.\n\n- Draw\n- Play\n"


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        (("Deal 5.", "Deal 6."), ("Shuffle.", "Cut.")),
        (("- Draw", "- Draw two"), ("- Play", "- Play one")),
        (("Deal 5.\n\n", ""), ("- Play", "- Play one")),
        (("Deal 5.", "Deal 5.\n\nLook."), ("Shuffle.", "Cut.")),
        (("Deal 5.", "Deal 6."), ("Deal 5.", "Deal 6.")),
    ],
)
def test_edits_of_different_lines_are_both_kept(mine, theirs):
    merged = merge_texts(BASE, BASE.replace(*mine), BASE.replace(*theirs))
    assert merged == (BASE.replace(*mine).replace(*theirs), ())


def test_sections_added_at_the_end_by_both_follow_each_other():
    merged = merge_texts(BASE, BASE + "\n# Mine\n", BASE + "\n# Theirs\n")
    assert merged == (BASE + "\n# Theirs\n\n# Mine\n", ())


@pytest.mark.parametrize(
    ("keep", "kept"), [("mine", "Deal 6."), ("theirs", "Deal 7."), ("both", "Deal 7.\n\nDeal 6.")]
)
def test_a_clash_is_reported_and_settled_without_touching_the_other_edits(keep, kept):
    theirs = BASE.replace("5", "7").replace("Play", "Pass")
    merged = merge_texts(BASE, BASE.replace("5", "6"), theirs, keep)
    assert merged.text == BASE.replace("Deal 5.", kept).replace("Play", "Pass")
    assert merged.clashes == (Clash("Deal 6.", "Deal 7."),)


def test_deleting_what_another_edited_is_a_clash():
    merged = merge_texts(BASE, BASE.replace("Deal 5.\n\n", ""), BASE.replace("5", "7"))
    assert merged.clashes
    assert "Deal 7." in merged.text


def edited(name):
    moves = st.lists(st.sampled_from(["keep", "drop", "edit", "add"]), min_size=6, max_size=6)
    lines = {"keep": ["p{0}"], "drop": [], "edit": ["{1}{0}"], "add": ["p{0}", "{1}{0}"]}
    return moves.map(
        lambda chosen: [line.format(n, name) for n, m in enumerate(chosen) for line in lines[m]]
    )


@given(edited("mine"), edited("theirs"), st.sampled_from(["\n", "\n\n"]))
def test_no_line_that_either_wrote_or_both_kept_is_lost(mine, theirs, gap):
    base = [f"p{n}" for n in range(6)]
    merged = merge_texts(gap.join(base), gap.join(mine), gap.join(theirs)).text.split()
    assert set(merged) >= ({*mine, *theirs} - set(base)) | (set(mine) & set(theirs))
