"""What an import keeps beyond the built-in questions and the scores, on the pages that use it."""

import re

import pytest
from django.urls import reverse

from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.playtests.importing.feedback import Responses, import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.importing.repeats import arrivals
from tests.playtests.importing.steps import as_csv, download

pytestmark = pytest.mark.slow

SURVEY = b"""Name,Version,Art (1-10),"Pace (1 = great, 5 = awful)"
Ann,1,2,5
Bo,1,4,4
Cy,2,9,1
Di,2,10,2
"""


def test_compare_counts_a_designers_own_ratings_on_their_own_scales(as_owner, game):
    import_feedback(game, read_feedback(SURVEY).reviews)
    page = as_owner.get(reverse("compare", args=[game.slug]), {"a": "1", "b": "2"}).text
    art, pace = (
        page.partition(f'id="{key}')[2].partition("</figure>")[0] for key in ("Art", "Pace")
    )
    assert re.findall(r"average (\d\.\d)", art)[:2] == ["3.0", "9.5"]
    assert re.findall(r"average (\d\.\d)", pace)[:2] == ["1.5", "4.5"]
    assert "from awful to great" in pace
    listed = as_owner.get(reverse("feedback", args=[game.slug]), {"question": "Art (1-10)"})
    assert "9 of 10" in listed.text


def test_a_download_of_own_ratings_reads_back_as_it_is(as_owner, game):
    import_feedback(game, read_feedback(SURVEY).reviews)
    rows = download(as_owner, game, "responses")
    pace = "Pace (1 = great, 5 = awful), turned round so that 5 is the best"
    assert [row[pace] for row in rows] == ["1", "2", "5", "4"]
    found = arrivals(Responses(game), read_feedback(as_csv(rows).encode()).reviews)
    assert [one.status for one in found] == ["known"] * 4


def test_numbers_by_seat_are_shown_exported_and_corrected(as_owner, game):
    log = b"Play,Player,Score,Boats\n1,Ann,41,31\n1,Bo,37,\n1,Cy,30,53"
    import_plays(game, read_plays(log).plays)
    page = as_owner.get(game.playtests.get().get_absolute_url()).text
    row = page.partition('<th scope="row">Boats</th>')[2].partition("</tr>")[0]
    assert row == "".join(f'<td class="figure">{cell}</td>' for cell in ("31", "", "53"))
    (exported,) = download(as_owner, game, "playtests")
    assert exported["boats"] == "31; ; 53"
    assert (
        import_plays(game, read_plays(as_csv([exported | {"boats": "31; 2; 53"}]).encode()).plays)
        == 0
    )
    assert game.playtests.get().measures == {"boats": [31, 2, 53]}
