import pytest

from designlab.designs.content import Content
from designlab.designs.rules.sections import keyed_sections, split_sections, with_rules
from designlab.errors import Refusal

SETUP = "Shuffle the deck and deal five cards to every player."
SCORING = "Each coin is worth one point, and crowns count double."


def keys_by_body(content):
    return {section.body: key for key, section in keyed_sections(content).items()}


def test_only_real_headings_start_sections():
    rules = "Pitch\n\n# **Setup**\n```\n# code\n```\n> # quoted\n\n#hashtag\n\nScoring\n---\nAdd."
    found = [(s.heading, s.level) for s in split_sections(rules)]
    assert found == [("", 0), ("Setup", 1), ("Scoring", 2)]
    assert split_sections(rules)[2].body == "Add."


@pytest.mark.parametrize("rules", ["", " \n\n"])
def test_blank_rules_have_no_sections(rules):
    assert split_sections(rules) == ()


def test_line_endings_are_normalised():
    assert with_rules(Content(), "\ufeff# A\r\nb\rc").rules == "# A\nb\nc"


def test_keys_follow_a_moved_rewritten_or_renamed_section():
    old = with_rules(Content(), f"# Setup\n{SETUP}\n# Scoring\n{SCORING}")
    new = with_rules(old, f"# Winning\n{SCORING} Ties share.\n# New\nOther.\n# SETUP\nAll anew.")
    assert new.section_keys[0] == old.section_keys[1]
    assert new.section_keys[1] not in old.section_keys
    assert new.section_keys[2] == old.section_keys[0]


def test_sections_with_one_heading_are_told_apart_by_their_text():
    old = with_rules(Content(), f"# Example\n{SETUP}\n# Example\n{SCORING}")
    new = with_rules(old, f"# Example\n{SCORING} Really.")
    assert keys_by_body(new)[f"{SCORING} Really."] == keys_by_body(old)[SCORING]


def test_rules_past_the_limit_are_refused():
    with pytest.raises(Refusal, match="1 MB"):
        with_rules(Content(), "é" * 500_001)
