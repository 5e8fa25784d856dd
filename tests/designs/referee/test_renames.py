import pytest
from django.urls import reverse
from msgspec.structs import replace

from designlab.designs.cards import editing, lists
from designlab.designs.cards.fields import stamp
from designlab.designs.cards.importing.undoing import undo_import
from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.referee.renaming import rename_in_sheet
from designlab.designs.referee.sheet_editing import checked_sheet
from designlab.designs.rules.sections import with_rules
from designlab.errors import Refusal
from tests.designs.referee.sheets import card_named, example_content
from tests.factories import make_draft
from tests.web.page_forms import form_in, open_form

SHEET = """\
players 2
pile deck from Cards
pile spent, face up
counter gold = stake
take turns until gold > goal  # Or goal, in a comment.
  draw 1 from deck to spent as card
  add card's Gain - card's Loss to gold
  do card's Effect
"""
COLUMNS = ("Gain", "Loss", "Effect")
ROWS = {
    "Mine": ("3", "1", "if gold < goal\n  add {{ stake }} + this's Gain to gold"),
    "Toll": ("0", "2", 'say "Gain nothing"'),
    "Road": ("1", "4", ""),
}
CARDS = tuple(Card(n, n, 1, dict(zip(COLUMNS, row, strict=True))) for n, row in ROWS.items())
CONTENT = Content(
    sheet=SHEET,
    card_lists=(CardList("cards", "Cards", COLUMNS, CARDS),),
    parameters=(Parameter("stake", "25"), Parameter("goal", "90")),
)


@pytest.fixture
def draft(game):
    return make_draft(game, content=with_rules(CONTENT, "# Play\n\nBet {{stake}}.\n"))


def now(draft):
    draft.refresh_from_db()
    assert not checked_sheet(draft.content).mistakes
    return draft.content


def effect(draft):
    return card_named(now(draft), "Mine").cells["Effect"]


def reshape(draft, name="Cards", place=0, **renamed):
    cards = draft.content.card_lists[place]
    columns = {column: renamed.get(column, column) for column in cards.columns}
    lists.reshape_list(draft, cards.key, name, columns, [], stamp(cards))


def rename(draft, old, new):
    text = draft.content.sheet
    above, _, _ = text.partition(old)
    return rename_in_sheet(draft, text, above.count("\n") + 1, len(above.split("\n")[-1]), new)


def parameters_form(client, draft):
    return open_form(client, reverse("parameters", args=[draft.game.slug, draft.ref]), "seen")


def test_a_parameter_is_renamed_in_the_sheet_the_cells_and_the_rules(draft, as_owner):
    parameters_form(as_owner, draft).send(**{"form-0-name": "first bet", "form-1-name": "aim"})
    assert now(draft).sheet == SHEET.replace("stake", "[first bet]").replace("> goal", "> aim")
    assert effect(draft) == "if gold < aim\n  add {{first bet}} + this's Gain to gold"
    assert "Bet {{first bet}}." in draft.content.rules


def test_two_parameters_can_trade_names(draft, as_owner):
    parameters_form(as_owner, draft).send(**{"form-0-name": "goal", "form-1-name": "stake"})
    assert now(draft).sheet == SHEET.replace("= stake", "= goal").replace("> goal", "> stake")


def test_rows_typed_again_in_another_order_rename_nothing(draft, as_owner):
    rows = {"0-name": "goal", "0-value": "90", "1-name": "stake", "1-value": "25"}
    parameters_form(as_owner, draft).send(**{f"form-{box}": text for box, text in rows.items()})
    assert (now(draft).sheet, draft.content.parameters) == (SHEET, CONTENT.parameters[::-1])


def test_a_rename_outlasts_a_clash_with_another_editor(draft, as_owner):
    mine, theirs = parameters_form(as_owner, draft), parameters_form(as_owner, draft)
    theirs.send(**{"form-1-value": "80"})
    clash = mine.send(**{"form-0-name": "bet", "form-1-value": "70"})
    assert now(draft).sheet == SHEET
    form_in(as_owner, clash).send()
    assert now(draft).sheet == SHEET.replace("stake", "bet")


def test_a_parameter_cannot_take_a_counters_name(draft, as_owner):
    before = draft.content
    answer = parameters_form(as_owner, draft).send(**{"form-1-name": "gold"})
    assert "“gold”" in answer.text
    assert now(draft) == before


def test_a_list_and_its_columns_are_followed_there_and_back(draft):
    before = draft.content
    reshape(draft, "Main deck", Gain="Loss", Loss="Gain", Effect="Does")
    assert now(draft).sheet == (
        SHEET.replace("Cards", "[Main deck]")
        .replace("Gain - card's Loss", "Loss - card's Gain")
        .replace("Effect", "Does")
    )
    cells = [card.cells["Does"] for card in draft.content.card_lists[0].cards]
    assert cells == [ROWS["Mine"][2].replace("Gain", "Loss"), ROWS["Toll"][2], ""]
    editing.undo_last_change(draft, stamp(draft.content.card_lists))
    assert now(draft) == before


def test_a_column_cannot_take_a_name_that_the_sheet_uses_beside_it(game):
    sheet = f"{SHEET}  go again if any(spent where Loss > goal)\n"
    draft = make_draft(game, content=replace(CONTENT, sheet=sheet))
    before = draft.content
    with pytest.raises(Refusal, match="goal"):
        reshape(draft, Loss="goal")
    assert now(draft) == before


def test_a_list_that_the_sheet_does_not_use_is_renamed_alone(game):
    spare = replace(CONTENT.card_lists[0], key="spare", name="Spare")
    draft = make_draft(game, content=replace(CONTENT, card_lists=(*CONTENT.card_lists, spare)))
    reshape(draft, "Ideas", place=1, Gain="Profit")
    assert (now(draft).sheet, draft.content.card_lists[0]) == (SHEET, CONTENT.card_lists[0])


def test_an_import_with_a_new_header_is_followed_and_undone(draft, tmp_path, run_json):
    before = draft.content
    rows = "".join(
        f'{name},1,{gain},{loss},"{text.replace(chr(34), chr(34) * 2)}"\n'
        for name, (gain, loss, text) in ROWS.items()
    )
    path = tmp_path / "cards.csv"
    path.write_text(f"Name,Quantity,Gain,Loss,Effect\n{rows}")
    run_json("import_cards", path, "--game", draft.game.slug)
    path.write_text(f"Name,Quantity,Profit,Loss,Effect\n{rows}")
    for _ in range(2):
        run_json("import_cards", path, "--game", draft.game.slug)
        assert now(draft).sheet == SHEET.replace("Gain", "Profit")
        assert effect(draft) == ROWS["Mine"][2].replace("Gain", "Profit")
    undo_import(draft, draft.card_imports.get().pk)
    assert now(draft) == before


def test_a_column_with_other_cells_does_not_stand_in_for_one_that_went(draft, tmp_path, run_json):
    path = tmp_path / "cards.csv"
    path.write_text("Name,Quantity,Weight,Loss,Effect\nMine,1,7,1,\nToll,1,8,2,\nRoad,1,9,4,\n")
    run_json("import_cards", path, "--game", draft.game.slug, "--replace")
    draft.refresh_from_db()
    assert draft.content.sheet == SHEET


def test_a_column_of_two_lists_is_renamed_only_from_the_sheet(game):
    draft = make_draft(game, content=example_content("race"))
    with pytest.raises(Refusal, match="“Events” has too"):
        reshape(draft, "Board", Effect="Does")
    assert "Effect" not in rename(draft, "Effect", "Does")
    assert [one.columns for one in now(draft).card_lists] == [("Does",), ("Does",)]


@pytest.mark.parametrize("old", ["gold", "goal", "Gain", "Cards"])
def test_anything_is_renamed_from_the_sheet(draft, old):
    text = rename(draft, old, "fresh")
    assert text == now(draft).sheet
    assert text.replace("fresh", old) == SHEET != text
    assert effect(draft) == ROWS["Mine"][2].replace(old, "fresh")


@pytest.mark.parametrize(
    ("old", "new"),
    [("gold", "deck"), ("goal", "stake"), ("Gain", "Loss"), ("Gain", "Name"), ("take", "x")],
)
def test_a_refused_rename_changes_nothing(draft, old, new):
    before = draft.content
    with pytest.raises(Refusal):
        rename(draft, f"{old} ", new)
    assert now(draft) == before


def test_what_is_built_in_keeps_its_name(game):
    draft = make_draft(game, content=example_content("hearts"))
    for name in ("Standard", "Suit"):
        with pytest.raises(Refusal, match="built in"):
            rename(draft, name, "Other")


def test_a_rename_from_a_page_that_is_out_of_date_is_refused(draft):
    with pytest.raises(Refusal, match="somewhere else"):
        rename_in_sheet(draft, f"counter luck\n{SHEET}", 1, 9, "fate")


def test_a_name_that_a_parameter_puts_in_a_cell_is_not_rewritten(game):
    card = replace(CARDS[0], cells=CARDS[0].cells | {"Effect": "add 1 to {{purse}}"})
    content = replace(
        CONTENT,
        card_lists=(replace(CONTENT.card_lists[0], cards=(card,)),),
        parameters=(*CONTENT.parameters, Parameter("purse", "gold")),
    )
    with pytest.raises(Refusal, match="from a parameter"):
        rename(make_draft(game, content=content), "gold", "silver")


def test_removing_a_list_or_column_that_the_sheet_uses_says_so_beside_undo(game):
    draft = make_draft(game, content=example_content("courtiers"))
    (cards,) = draft.content.card_lists
    columns = {column: column for column in cards.columns}
    lists.reshape_list(draft, cards.key, cards.name, columns, ["Art"], stamp(cards))
    assert editing.waiting_undo(draft).done == "The list was saved."

    (cards,) = draft.content.card_lists
    lists.reshape_list(draft, cards.key, cards.name, columns | {"Effect": ""}, [], stamp(cards))
    assert "The sheet now needs mending. Line" in editing.waiting_undo(draft).done
    lists.remove_list(draft, cards.key, stamp(draft.content.card_lists[0]))
    assert "no card list named “Cards”" in editing.waiting_undo(draft).done
