"""Results are recorded under keys, which two different names must never share."""

import pytest

from tests.games.sheet.checker.small_game import checked
from tests.games.sheet.machine.playing import started

LONG = "the number of cards that were left in the "


@pytest.mark.parametrize(
    "names", [("+1", "-1"), ("जीत", "जात"), ("🙂", "🙁"), (LONG, LONG + "bag")]
)
def test_names_that_differ_only_in_what_a_key_drops_are_recorded_apart(names):
    def played(one, other):
        game = started(f"""
            each player has
              counter [{one}] = 1
              counter [{other}] = 2
            measure "{one}" as 1
            measure "{other}" as 2
            choose
              "{one}"
                finish "{one}", nobody wins
              "{other}"
                finish "{other}", nobody wins
        """)
        game.take_option(names[0])
        return game

    game, swapped = played(*names), played(*reversed(names))
    program = game.layout.program
    assert program.measures == swapped.layout.program.measures
    assert program.endings[game.outcome.ending] == names[0]
    assert len(program.option_uses) == 2
    labels = {label.strip().casefold() for label in program.measures.values()}
    assert {name.strip() for name in names} <= labels
    assert sum(label.endswith("at the end") for label in labels) == 2
    assert {observation[0] for observation in game.observations} <= set(program.measures)


def test_the_same_words_keep_their_plain_key():
    found = checked('finish "All out", nobody wins if pot\nfinish "all  out!", nobody wins')
    assert [key for key in found.endings if key.startswith("all")] == ["all_out"]


def test_a_new_counter_does_not_join_the_results_of_one_that_had_its_name():
    found = checked('record counter "score" as "gold"\neach player has\n  counter gold')
    assert found.measures["gold_at_the_end"] == "Score at the end"
    assert "Gold at the end" in found.measures.values()
