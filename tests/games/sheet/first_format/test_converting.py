import json
from math import sqrt
from pathlib import Path

import pytest

from games.engine import Card, Design, Simulation, Unplayable
from games.sheet import OWN_SHEET, sheet_data
from games.sheet.checker import Materials, check
from games.sheet.first_format import converted, converted_or_quoted
from tests.games.sheet.first_format.recorded import CASES, Replayed, design_of

# What 0.1.0's bots made of each sheet, or None if it would not let them play. A measure has its
# means and its standard deviation. The rounds of hidden roles are left out: 0.1.0 measured them
# only in games that finished one.
SIMULATED = json.loads(Path(__file__).with_name("simulated.json").read_text("utf-8"))
PIG = """\
players 2 to 4
counter Pot
each player has
  counter Score

whenever highest(players, Score) >= 100
  finish "Hundred", highest Score wins

play rounds
  one turn each
    repeat
      choose
        "Roll"
          roll a d6 as Roll
          add Roll to Pot
          if Roll = 1
            set Pot to 0
            end turn
        "Hold" if Pot >= 1
          add Pot to Score
          set Pot to 0
          end turn
"""


def text_of(name):
    return converted(CASES[name]["sheet"], design_of(CASES[name]))


def mistakes_in(text, design):
    return [str(mistake) for mistake in check(text, Materials.of(design)).mistakes]


def slow_if_random(names):
    return [
        pytest.param(name, marks=[pytest.mark.slow] * name.startswith(("random", "unfinished")))
        for name in names
    ]


def test_a_simple_sheet_comes_out_as_a_person_would_write_it():
    assert text_of("pig") == PIG


@pytest.mark.parametrize("name", slow_if_random(n for n in CASES if CASES[n]["games"]))
def test_the_same_presses_and_luck_give_the_same_game(name):
    for game in CASES[name]["games"]:
        now = Replayed(CASES[name], game)
        for number, press in enumerate(game["presses"], start=1):
            assert now.table == press["table"]
            # Its one button, which asks everyone for points, has become the round itself.
            if name != "score":
                assert now.buttons_on_offer == press["open"]
            now.press(number, press["seat"], press["verb"])
        then, result = game["result"], now.result
        assert bool(result) == bool(then)
        if then:
            assert (result["ending"], result["winners"]) == (then["ending"], then["winners"])
            for measure, value in then["measures"].items():
                # Where no card is ever picked, the noughts for their uses are left out.
                unused = 0 if measure.startswith("plays:") else None
                assert result["measures"].get(measure, unused) == pytest.approx(value), measure


@pytest.mark.parametrize("name", SIMULATED)
def test_bots_are_let_in_where_they_were(name):
    data = sheet_data(text_of(name), design_of(CASES[name]))
    assert data.get("needs_people", False) == (SIMULATED[name] is None)


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SIMULATED if SIMULATED[name]])
def test_bots_get_the_figures_that_they_did(name):
    then, design, games = SIMULATED[name], design_of(CASES[name]), 600
    design = Design(design.params, design.lists, sheet_data(text_of(name), design))
    now = Simulation(OWN_SHEET, design, then["players"], 1, "random").run(games)
    # Four standard errors of the difference, counting each game as one observation.
    margin = 4 * sqrt(1 / games + 1 / then["games"])
    shares = [wins / games for wins in now.wins_by_seat]
    assert shares == pytest.approx(then["shares"], abs=margin / 2)
    endings = {ending: count / games for ending, count in now.endings.items()}
    assert endings == pytest.approx(then["endings"], abs=margin / 2)
    for measure, (means, spread) in then["measures"].items():
        assert now.measures[measure] == pytest.approx(means, abs=margin * spread), measure


@pytest.mark.parametrize("name", slow_if_random(n for n in CASES if "is_playable" in CASES[n]))
def test_a_half_finished_sheet_keeps_its_words_and_can_be_read(name):
    sheet, text = CASES[name]["sheet"], text_of(name)
    if CASES[name]["is_playable"]:
        assert mistakes_in(text, design_of(CASES[name])) == []
    plain = text.replace('""', '"').replace("]]", "]").replace("{{", "{").replace("}}", "}")
    for part in ("counters", "teams", "dice", "tables", "decks", "buttons", "exits", "endings"):
        assert all(item["name"] in plain for item in sheet[part])
    steps = [step for button in sheet["buttons"] for step in button.get("steps", ())]
    assert all(step.get("text", "") in plain for step in steps)


def one_button(*steps, **more):
    counters = [{"key": "gold", "name": "Gold"}]
    return {"counters": counters, "buttons": [{"key": "go", "name": "Go", "steps": steps}]} | more


GOLD = {"kind": "counter", "of": "gold"}


def test_what_was_left_blank_or_missing_is_a_mistake_on_its_line():
    wage = {"kind": "parameter", "of": "wage"}
    text = converted(
        one_button({"do": "add"}, {"do": "add", "amount": wage, "counter": GOLD}), Design()
    )
    lines = {m.span.line for m in check(text, Materials.of(Design())).mistakes}
    marked = [text.splitlines()[line - 1].strip() for line in sorted(lines)]
    assert marked == ["add 1 to [fill this in]", "add wage to Gold"]


def test_a_counter_gives_way_to_a_parameter_of_its_name_and_keeps_its_measures():
    design = Design({"gold": "2"})
    step = {"do": "add", "amount": {"kind": "parameter", "of": "gold"}, "counter": GOLD}
    text = converted(one_button(step), design)
    assert "add gold to [Gold count]" in text
    assert "gold_at_the_end" in sheet_data(text, design)["measures"]


def test_bots_never_end_a_round_that_only_a_person_could():
    steps = [{"do": "add", "counter": GOLD}, {"do": "next_turn"}]
    ending = {"key": "rich", "name": "Rich", "winners": "player"}
    ending["when"] = [{"left": GOLD, "right": {"of": "3"}}]
    sheet = one_button(*steps, play={"turns": "endless"}, endings=[ending])
    assert "End the round" not in converted(sheet, Design())
    ending["checked"] = "round_end"
    text = converted(sheet, Design())
    assert '"End the round"' in text
    assert sheet_data(text, Design())["needs_people"]


def test_a_die_and_a_deck_that_no_step_used_can_be_used_at_any_time():
    design = Design({}, {"Cards": [Card("owl", "Owl")]})
    deck = {"key": "deck", "name": "Deck", "cards": {"kind": "list", "of": "Cards"}}
    sheet = {"dice": [{"key": "fate", "name": "Fate", "faces": ["Up", "Down"]}], "decks": [deck]}
    text = converted(sheet, design)
    assert mistakes_in(text, design) == []
    assert 'any time "Roll Fate"' in text
    assert 'any time "Turn over a card of Deck"' in text


def test_what_is_no_sheet_is_refused_but_kept_if_it_is_stored_already():
    damaged = {"counters": "Gold\nSilver"}
    with pytest.raises(Unplayable, match="cannot be read"):
        converted(damaged, Design())
    text = converted_or_quoted(damaged, Design())
    assert "Gold\\nSilver" in text
    assert len(mistakes_in(text, Design())) == 1
