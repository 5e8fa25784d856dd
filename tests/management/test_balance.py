import pytest
from django.core.management import CommandError, call_command

from designlab.designs.lookup import named_game, named_version
from designlab.library.samples import load_samples
from designlab.simulations.studies.balance import Bench, Study
from games.balance import topics
from games.balance.evidence import WHOLE
from games.engine import Game
from tests.factories import make_version
from tests.simulations.studies import planted
from tests.simulations.studies.playing import played


@pytest.fixture
def by_games(monkeypatch):
    def play(bench, evidence, seconds):
        return bench.play_until(evidence, lambda known: known.games >= seconds)

    monkeypatch.setattr(Bench, "play", play)


def test_it_gives_findings_lengths_and_endings(run_json, by_games, game):
    make_version(game, "1.0", content=planted.FAULT)
    result = run_json("balance", game.slug, "1.0", "--seconds", 50)
    assert [(each["kind"], each["subject"]) for each in result["findings"]] == [
        ("stall", "Line 15")
    ]
    [length] = result["lengths"]
    assert (length["players"], length["median"], length["unit"]) == (2, 3, "rounds")


def test_its_text_leads_with_the_findings(capsys, by_games, game):
    make_version(game, "1.0", content=planted.FAULT)
    call_command("balance", game.slug, "1.0", "--seconds", "50")
    text = capsys.readouterr().out
    assert text.index("fault at line 15") < text.index("About 3 rounds") < text.index("cannot tell")


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [("--seconds", "nan", "above 0"), ("--seconds", "0", "above 0"), ("--players", "9", "not 9")],
)
def test_a_bad_option_is_refused(option, value, message, game):
    make_version(game, "1.0", content=planted.FAIR)
    with pytest.raises(CommandError, match=message):
        call_command("balance", game.slug, "1.0", option, value)


@pytest.mark.slow
@pytest.mark.django_db
def test_a_coded_referee_is_played_by_its_own_bot_and_replayed():
    load_samples()
    content = named_version(named_game("red-handed"), "3.3").content
    evidence, study = played(content, 150), Study(content)
    even = evidence[evidence.outline.even()]
    assert sum(even.of(topics.SEAT).values()) == even.count(topics.DECIDED) * WHOLE > 0
    for seat in even.of(topics.SEAT):
        game = Game(*study.replay(even.example(topics.SEAT, seat)), study.plugin)
        assert int(seat) in game.result.winners
