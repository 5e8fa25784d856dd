import pytest

from designlab.designs.rules.markdown import render_markdown


@pytest.mark.parametrize("text", ["<script>alert(1)</script>", "<Attack>", "<img src=x>"])
def test_text_in_angle_brackets_stays_text(text):
    assert render_markdown(text) == f"<p>{text.replace('<', '&lt;').replace('>', '&gt;')}</p>\n"


def test_layout_tags_are_dropped_and_emphasis_is_kept_without_attributes():
    html = render_markdown('<div class="title">\nTides <b onclick="x()">2</b>\n</div><!-- todo -->')
    assert html.split() == ["<p>", "Tides", "<b>2</b>", "</p>"]


@pytest.mark.parametrize(
    "address", ["https://example.org/a.png", "//example.org/a.png", "data:image/png;base64,AA"]
)
def test_pictures_from_elsewhere_are_named_and_not_loaded(address):
    html = render_markdown(f"![Board]({address})")
    assert "<img" not in html
    assert "[Picture: Board]" in html


def test_pictures_on_this_site_are_shown():
    assert '<img src="/files/1/" alt="Board"' in render_markdown("![Board](/files/1/)")


def test_script_links_are_not_links():
    assert "<a" not in render_markdown("[x](javascript:alert(1))")


def test_tables_keep_their_alignment_and_can_be_scrolled_by_keyboard():
    html = render_markdown("| a |\n|--:|\n| 1 |")
    assert '<td class="align-right">1</td>' in html
    assert html.startswith('<table tabindex="0">')
