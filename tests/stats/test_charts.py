import json

import plotly.graph_objects
import pytest

from designlab.stats.charts import Dot, Series, Strip, bar_chart, dot_chart, line_chart, tally_chart
from designlab.stats.frames import Axis
from designlab.stats.methods import Estimate
from designlab.stats.steps import Pin, step_chart
from designlab.stats.trend_charts import TrendColumn, trend_chart

MARKUP = '<a href="x">&'
SERIES = [Series("2.0", 0, [Estimate(8, 7, 10), None, Estimate(5, 4, 6)], ["8", "", "5"])]


def test_each_playtest_is_a_visible_dot_that_carries_its_address():
    dots = [Dot(4, "Friday", f"/playtests/{n}/") for n in range(3)]
    (trace,) = dot_chart([Strip("2.0", 0, "", dots)], Axis("Fun", (1, 5)))["data"]
    assert trace["customdata"] == ["/playtests/0/", "/playtests/1/", "/playtests/2/"]
    assert trace["x"] == [4, 4, 4]
    assert len(set(trace["y"])) == 3


@pytest.mark.parametrize(("versions", "size"), [(3, 12), (30, 6)])
def test_a_trends_averages_lie_over_its_dots_which_shrink_in_a_crowd(versions, size):
    column = TrendColumn("2.0", [Estimate(4, 3, 5)], dots=[Dot(4, "")])
    _, *traces = trend_chart([column] * versions, Axis("Fun", (1, 5)))["data"]
    assert [trace["marker"]["size"] for trace in traces[:versions]] == [size] * versions
    assert [trace["marker"]["symbol"] for trace in traces[versions:]] == ["diamond"] * versions


def test_ratings_show_the_whole_scale_and_the_interval():
    strip = Strip("2.0", 0, "4.0 (3.5 to 4.5)", [Dot(4, "")], 4, Estimate(4, 3.5, 4.5))
    figure = dot_chart([strip], Axis("Fun", (1, 5)))
    low, high = figure["layout"]["xaxis"]["range"]
    assert 0.5 < low < 1 < 5 < high < 5.5
    assert figure["data"][0]["x"] == [3.5, 4.5]
    assert "3.5 to 4.5" in figure["layout"]["annotations"][0]["text"]


def test_bars_start_at_zero_and_a_missing_value_is_not_drawn_as_zero():
    figure = bar_chart(["a", "b", "c"], SERIES, Axis("Rounds"))
    assert figure["layout"]["xaxis"]["range"][0] <= 0
    assert figure["data"][0]["x"] == [8, 5]
    assert figure["data"][0]["error_x"]["array"] == [2, 1]


def test_lines_that_end_together_keep_their_labels_apart():
    both = [*SERIES, Series("3.3", 1, SERIES[0].estimates, SERIES[0].texts)]
    first, second = line_chart(["1", "2", "3"], both, Axis("Points"))["layout"]["annotations"]
    assert second["y"] - first["y"] > 0.5


@pytest.mark.parametrize(
    "draw",
    [
        lambda series: dot_chart([Strip(MARKUP, 0, MARKUP, [Dot(1, MARKUP)])], Axis(MARKUP)),
        lambda series: bar_chart([MARKUP], series, Axis(MARKUP)),
        lambda series: line_chart([MARKUP], series, Axis(MARKUP)),
    ],
)
def test_typed_text_stays_text(draw):
    drawn = json.dumps(draw([Series(MARKUP, 0, [Estimate(1, 0, 2)], [MARKUP])]))
    assert "<a" not in drawn
    assert "&lt;a href" in drawn


def test_plotly_knows_every_property_of_every_kind_of_chart():
    estimate, axis = Estimate(4, 3.5, 4.5), Axis("Fun", percent=True)
    dots = [Dot(4, "Friday", "/1/"), Dot(3, "Monday", hollow=True)]
    strips = [Strip("2.0", 0, "", dots, 4, estimate)]
    pins = [Pin(1, "Bored", "/1/", False), Pin(1, "Patched", "/1/", True)]
    for figure in (
        dot_chart(strips, axis),
        tally_chart(strips, axis),
        bar_chart(["a", "b", "c"], SERIES, axis),
        line_chart(["a", "b", "c"], SERIES, axis, 0.5),
        trend_chart([TrendColumn("2.0", [estimate], "4", dots)], axis),
        step_chart(["Ann"], {0: [0], 1: [2]}, ["/0/", "/1/"], pins),
    ):
        assert len(plotly.graph_objects.Figure(figure).data) == len(figure["data"])
