import math

import msgspec
import pytest
from msgspec.structs import replace

from games.engine import RefereeFault, Simulation, Tally, Unplayable
from games.engine.bots import simulation
from tests.games.engine.high_card import DESIGN, PLUGIN, HighCard, plugin_with


def timeless(summary):
    return replace(summary, cpu_seconds=0)


def test_the_result_is_the_same_whatever_the_workers_or_chunks():
    job = Simulation(PLUGIN, DESIGN, 3, seed=7, bot="random")
    chunks = [job.chunk(range(25, 60)), job.chunk(range(25))]
    stored = msgspec.json.decode(msgspec.json.encode(chunks), type=list[Tally])
    assert (
        timeless(job.run(60)) == timeless(job.run(60, workers=2)) == timeless(job.summary(stored))
    )
    assert timeless(job.run(60)) != timeless(Simulation(PLUGIN, DESIGN, 3, 8, "random").run(60))


def test_a_fair_die_has_its_known_mean_and_spread():
    summary = Simulation(PLUGIN, DESIGN, 2, seed=1).run(2_000)
    assert (summary.games, summary.decisions, summary.capped) == (2_000, 8_000, 0)
    assert summary.endings == {"played_out": 2_000}
    assert summary.spreads["roll"].n == 4_000
    assert summary.measures["roll"] == pytest.approx(3.5, abs=0.08)
    assert summary.spreads["roll"].sd == pytest.approx(math.sqrt(35 / 12), abs=0.04)
    assert sum(summary.measures["points"]) == pytest.approx(2 * summary.measures["roll"])
    assert summary.wins_by_seat == pytest.approx([1_000, 1_000], abs=70)


def test_a_shared_win_is_split():
    class TwoWin(HighCard):
        def score(self, table):
            table.finish("played_out", [0, 2])

    assert Simulation(plugin_with(TwoWin()), DESIGN, 3, 1).run(5).wins_by_seat == [2.5, 0, 2.5]


def test_overrides_reach_the_rules_and_the_bot():
    job = Simulation(PLUGIN, DESIGN, 2, 1, overrides={"rounds": "3", "plays": "low"})
    assert (job.run(10).decisions, job.settings) == (60, {"plays": "low"})


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [
        ({"overrides": {"round": "3"}}, "parameter “round”. Choose rounds or plays."),
        ({"overrides": {"plays": "x"}}, "Parameter plays is “x”. Choose high or low."),
        ({"bot": "clever"}, "no bot “clever”. Choose default or random."),
        ({"players": 9}, "High Card is for 2 to 4 players, not 9."),
    ],
)
def test_a_wrong_request_says_what_would_be_right(asked, complaint):
    with pytest.raises(Unplayable, match=complaint):
        Simulation(PLUGIN, DESIGN, **{"players": 2, "seed": 1} | asked)


def test_games_that_hit_a_cap_are_counted(monkeypatch):
    assert Simulation(replace(PLUGIN, caps=("played_out",)), DESIGN, 2, 1).run(4).capped == 4
    monkeypatch.setattr(simulation, "MOST_DECISIONS", 3)
    summary = Simulation(PLUGIN, DESIGN, 2, 1).run(4)
    assert (summary.endings, summary.capped) == ({"cut_off": 4}, 4)


def test_a_failing_game_is_named():
    class Broken(HighCard):
        def score(self, table):
            raise KeyError("oops")

    with pytest.raises(RefereeFault, match="Game 0 of seed 5 failed: KeyError"):
        Simulation(plugin_with(Broken()), DESIGN, 2, 5).run(1)
