import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.diff import diff_content
from designlab.designs.diff.paging import Pages
from designlab.designs.versions.drafts import draft_from
from tests.factories import make_draft, make_version
from tests.web.page_forms import form_in


def deck(size, cost, **parts):
    cards = tuple(Card(f"k{n}", f"Card {n}", 1, {"Cost": cost}) for n in range(size))
    return Content(card_lists=(CardList("deck", "Deck", ("Cost",), cards),), **parts)


def paragraphs(count, word):
    return "# Rules\n\n" + "\n\n".join(f"Rule {n} is {word}." for n in range(count))


def test_the_pages_hold_every_change_once():
    after = deck(450, "2", rules=paragraphs(250, "new"), parameters=(Parameter("hand", "5"),))
    diff = diff_content(deck(400, "1", referee="other"), after)
    pages = list(Pages(diff))
    assert len(pages) == 4
    for part, field in [("rules", "passages"), ("cards", "added"), ("cards", "changed")]:
        shown = [row for p in pages for one in getattr(p, part) for row in getattr(one, field)]
        assert shown == list(getattr(getattr(diff, part)[0], field))
    assert [(len(page.parameters), bool(page.referee)) for page in pages[:2]] == [
        (1, True),
        (0, False),
    ]


def test_cards_with_much_text_come_fewer_to_a_page():
    assert len(Pages(diff_content(deck(100, "a" * 5000), deck(100, "b")))) > 5


@pytest.mark.parametrize(
    "path", ["diff/?a=1.0&b=draft&", "versions/draft/?", "versions/draft/publish/?"]
)
def test_a_long_diff_is_paged_wherever_it_is_shown(as_owner, game, path):
    make_version(game, "1.0", content=deck(210, "1"))
    make_draft(game, content=deck(210, "2"))
    first, last = (as_owner.get(f"/games/{game.slug}/{path}changes={n}").text for n in ("x", 2))
    assert "changes=2" in first
    assert [len(re.findall(r"<strong>Card \d+<", text)) for text in (first, last)] == [200, 10]


def test_the_preview_of_imported_rules_turns_pages_without_saving(as_owner, version):
    address = f"{draft_from(version).get_absolute_url()}rules/import/"
    file = SimpleUploadedFile("rules.md", paragraphs(210, "new").encode())
    preview = as_owner.post(address, {"file": file})
    assert "<ins>Rule 209" not in preview.text
    values = form_in(as_owner, preview).values
    assert "<ins>Rule 209" in as_owner.post(f"{address}?changes=2", values).text
    assert draft_from(version).content == version.content
