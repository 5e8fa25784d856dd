import datetime
import itertools

from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand

_days = (datetime.date(2025, 1, 1) + datetime.timedelta(n) for n in itertools.count())


def play(version, fun=(), players=("Ann", "Bo"), date=None, said="", notes="", **result):
    """A playtest on a day of its own, with a rating from each seat that `fun` reaches."""
    game = version.game
    playtest = create_playtest(
        game, version, players, date=date or next(_days), notes=notes, seat_order_known=True
    )
    record_result_by_hand(playtest, Result(**result))
    for seat, rating in zip(playtest.seats.all(), fun, strict=False):
        again = Given(value="yes" if rating and rating > 3 else "maybe")
        answers = {"fun": Given(said, rating), "play_again": again}
        record_response(game, answers, playtest=playtest, seat=seat)
    return playtest


def panels(response):
    """Those in view and those folded away, by key."""
    return {one.key: one for one in response.context["panels"] + response.context["minor_panels"]}


def dots(panel, axis="x"):
    traces = [trace for trace in panel.figure["data"] if "customdata" in trace]
    return [list(zip(trace[axis], trace["customdata"], strict=True)) for trace in traces]


def noted(playtest, **facts):
    type(playtest).objects.filter(pk=playtest.pk).update(**facts)
    return playtest
