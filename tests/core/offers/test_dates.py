import pyarrow as pa
import pytest

from offermap.core.offers.dates import read_dates


def days(*cells):
    return read_dates(pa.chunked_array([cells], pa.large_string())).astype(str).tolist()


WAYS = """2026-03-14|2026-03-14T23:30:00-05:00|2026/3/14 09:00|14/03/2026|3/14/26 9:00 AM|14.03.2026|20260314|46095
    |1773446400|1773446400000|14-Mar-26|March 14th, 2026|Sat, 14 Mar 2026 08:00:00 GMT|samedi 14 mars 2026
    |14. März 2026|14 de marzo de 2026|14 maart 2026|14 марта 2026 г.|2026年3月14日"""


@pytest.mark.parametrize("cell", WAYS.split("|"))
def test_the_ways_of_writing_one_day(cell):
    assert days(cell) == ["2026-03-14"]


def test_the_whole_column_settles_the_order_of_day_and_month():
    assert days("01/02/2026", "25/02/2026")[0] == "2026-02-01"
    assert days("01/02/2026", "02/25/2026")[0] == "2026-01-02"
    assert days("03/01/2026", "03/02/2026", "03/09/2026")[-1] == "2026-03-09"
    assert days("01/02/99") == ["1999-02-01"]


def test_what_is_no_day_is_missing():
    assert set(days("", "soon", "2026-02-30", "9999-12-31", "0", "3 days ago", "12345")) == {"NaT"}
