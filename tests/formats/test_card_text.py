import pytest

from designlab.formats.card_text import IconSet, TextRun, icon_runs, run_html, runs_of
from designlab.formats.symbols import SYMBOLS, symbol_named, symbol_svg, with_symbols_inline

ICONS = IconSet(
    {"mana": "m.png", "heart": "h.png", "ore": "art.jpg", "oreicon": "o.png", "1": "one.png"},
    frozenset({"Gold"}),
)


def drawn(text):
    runs = runs_of(text, ICONS.found_in(text))
    return "".join(
        f"«{run.icon}»" if run.icon else f"{run.styles}({run.text})" if run.styles else run.text
        for run in runs
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Pay {fire}, gain 2 [coin] and :shield:.", "Pay «fire», gain 2 «coin» and «shield»."),
        ("[coin][coin] 2:wood::stone:", "«coin»«coin» 2«wood»«stone»"),
        ("{Victory Points} [VP] {Coins} {attack}", "«vp» «vp» «coin» «sword»"),
        ("{mana} {hp} {ore}", "«m.png» «h.png» «o.png»"),
        ("[Gold] gives [gold]", "[Gold] gives «gold»"),
        ("[coin](at most 3)", "«coin»(at most 3)"),
        ("**Attack:** <i>once</i> a <B>turn</B>", "b(Attack:) i(once) a b(turn)"),
        ("***all*** **a *b*** _c_ <u>d</u>", "bi(all) b(a )bi(b) i(c) u(d)"),
        ("**2 {fire}** *+1 card*", "b(2 )«fire» i(+1 card)"),
        ("<b>a\nb</b>", "b(a\nb)"),
        ("打出**火**牌", "打出b(火)牌"),
    ],
)
def test_icons_and_emphasis_are_drawn(typed, expected):
    assert drawn(typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        *("2 * 3 * 4", "2*3*4", "2**3**4", "(a)*(b)*(c)", "*/*", "*+1/*+1", "2* or 3*"),
        *("snake_case", "a_b_c", "____ is ____", "* one\n* two", "*a\nb*"),
        *("10:30:15", "Type:fire:2", "[1]", "{2}", "[x]", "[see page two]", "[Attack] Deal 2."),
        *("[coin](https://example.com/a)", "https://example.com/_a_/:fire:", "`{fire} **a**`"),
        *("{{fire}}", "<i>open", "a < b > c", "<script>x</script>", ""),
    ],
)
def test_ordinary_text_stays_as_typed_and_is_not_reported(typed):
    assert drawn(typed) == typed
    assert "".join(run.text for run in icon_runs(typed, ICONS) if not run.icon) == typed
    assert ICONS.unknown_in(typed) == []


def test_unknown_codes_stay_and_are_listed_once():
    typed = "{glorp} [Zap] :nope: {glorp} {W}"
    assert drawn(typed) == typed
    assert ICONS.unknown_in(typed + " {fire}") == ["{glorp}", "[Zap]", ":nope:", "{W}"]


def test_text_is_escaped_as_html():
    assert run_html(TextRun("<x>&", "bi"), str) == "<em><strong>&lt;x&gt;&amp;</strong></em>"


def test_every_symbol_has_a_drawing_and_each_name_means_one():
    assert all(' d="M' in symbol_svg(symbol) for symbol in SYMBOLS)
    for symbol, others in SYMBOLS.items():
        assert {symbol_named(name) for name in (symbol, *others)} == {symbol}


def test_symbols_can_be_put_inside_a_page():
    html = with_symbols_inline(run_html(TextRun("fire", icon="fire"), str))
    assert 'src="data:image/svg+xml;base64,' in html
    assert "/symbols/" not in html
