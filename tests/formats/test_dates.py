from datetime import date

import pytest

from designlab.formats.dates import DAY_FIRST, MONTH_FIRST, UnclearDates, read_dates


@pytest.mark.parametrize(
    "text",
    [
        *("2025-03-14", "2025-03-14T23:10:00Z", "2025/03/14 1:09:45 AM GMT+5:30", "20250314"),
        *("3/14/2025 8:22:19", "14.03.2025", "14.03.2025 18.30", "14/3/25", "45730"),
        *("14-Mar-25", "Friday, March 14th, 2025", "14 March 2025 at 7pm", "2025年3月14日"),
    ],
)
def test_a_date_that_can_mean_one_thing_is_read(text):
    assert read_dates([text]) == [date(2025, 3, 14)]


@pytest.mark.parametrize("text", ["", "0000-00-00", "3-Aug", "March 2025", "soon", "2025-02-30"])
def test_what_is_no_whole_date_gives_none(text):
    assert read_dates([text]) == [None]


def test_one_clear_date_settles_its_column():
    assert read_dates(["03/04/2025", "25/04/2025"])[0] == date(2025, 4, 3)
    assert read_dates(["03/04/2025", "04/25/2025"])[0] == date(2025, 3, 4)


def test_an_unclear_date_is_asked_about():
    with pytest.raises(UnclearDates, match="3 April or 4 March"):
        read_dates(["2025-12-25", "03/04/2025"])
    assert read_dates(["03/04/2025"], DAY_FIRST) == [date(2025, 4, 3)]
    assert read_dates(["03/04/2025"], MONTH_FIRST) == [date(2025, 3, 4)]


def test_dates_written_both_ways_round_are_refused():
    with pytest.raises(UnclearDates, match="both ways"):
        read_dates(["25/04/2025", "04/26/2025"])


def test_months_are_named_in_other_languages_too():
    texts = ["14. März 2024", "3 août 2024", "3 de agosto de 2024", "1 mei 2024", "3 fog 2024"]
    days = [day and day.isoformat() for day in read_dates(texts)]
    assert days == ["2024-03-14", "2024-08-03", "2024-08-03", "2024-05-01", None]
