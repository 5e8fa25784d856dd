from datetime import date, datetime, time, timedelta

import pytest

from designlab.formats.spreadsheets.displayed import displayed


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (2.0, "General", "2"),
        (0.1 + 0.2, "General", "0.3"),
        (-1.5, "General", "-1.5"),
        (123456789012, "General", "123456789012"),
        (True, "General", "TRUE"),
        (3.1, "0.00", "3.10"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (7, "@", "7"),
        (0.125, "0.0%", "12.5%"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (3, "#,##0.00\\ [$€-407]", "3.00 €"),
        (4, "0_);[Red]\\(0\\)", "4"),
        (-4, "0_);[Red]\\(0\\)", "(4)"),
        (2, "+0;-0;0", "+2"),
        (0, '0;-0;"-"', "0"),
        (3, '0" VP"', "3 VP"),
        (12345, "00-000", "12-345"),
        (1000, "0.00E+00", "1.00E+03"),
        (1.5, "# ?/?", "1 1/2"),
        (0.5, "# ?/?", "1/2"),
        (date(2024, 1, 2), "m/d", "1/2"),
        (date(2024, 1, 2), "mm-dd-yy", "2024-01-02"),
        (date(2024, 3, 4), "dd mmm yyyy", "04 Mar 2024"),
        (datetime(2024, 3, 4, 9, 5), "yyyy-mm-dd h:mm:ss", "2024-03-04 9:05:00"),
        (time(13, 5), "[$-409]h:mm\\ AM/PM;@", "1:05 PM"),
        (timedelta(hours=26, minutes=3), "[h]:mm", "26:03"),
    ],
)
def test_a_value_reads_as_its_cell_displays_it(value, number_format, shown):
    assert displayed(value, number_format) == shown
