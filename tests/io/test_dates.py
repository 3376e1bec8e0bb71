import datetime

import pytest

from micnn.io import AmbiguousDateError, list_sources, preview, read_articles


@pytest.fixture
def table(tmp_path):
    def write(*dates):
        (tmp_path / "a.tsv").write_text("date\ttext\n" + "".join(f"{date}\ta b\n" for date in dates), encoding="utf-8")
        return tmp_path / "a.tsv"

    return write


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2001-10-05T23:30:00-05:00", "2001-10-05"),
        ("2001/3/4", "2001-03-04"),
        ("20011005", "2001-10-05"),
        ("20011005233000", "2001-10-05"),
        ("37169", "2001-10-05"),
        ("1002240000", "2001-10-05"),
        ("1002240000000", "2001-10-05"),
        ("25.10.2001", "2001-10-25"),
        ("25/10/98 14:30", "1998-10-25"),
        ("jueves, 25/10/2001", "2001-10-25"),
        ("10 de outubro de 2001", "2001-10-10"),
        ("quarta-feira, 10 de outubro de 2001 às 14h30", "2001-10-10"),
        ("Miércoles 3 de Octubre del 2001, a las 9:15", "2001-10-03"),
        ("1º de maio de 2001", "2001-05-01"),
        ("1 de setiembre de 2001", "2001-09-01"),
        ("5 ago 2001", "2001-08-05"),
        ("5 mar 2001", "2001-03-05"),
        ("05-oct-01", "2001-10-05"),
        ("05-ene-01", "2001-01-05"),
        ("5/out/2001", "2001-10-05"),
        ("2001 Oct 5", "2001-10-05"),
        ("October 5, 2001 at 3:05 PM EST", "2001-10-05"),
        ("Oct 5, 2001 3 PM", "2001-10-05"),
        ("Oct. 5th, 2001", "2001-10-05"),
        ("Fri, 05 Oct 2001 23:30:00 -0500", "2001-10-05"),
        ("Fri Oct 05 23:30:00 +0000 2001", "2001-10-05"),
    ],
)
def test_a_date_is_read_as_written(table, written, meant):
    (row,) = read_articles(table(written))
    assert (str(row.article.date), row.warning) == (meant, None)


@pytest.mark.parametrize("written", ["2001", "2001-10", "octubre de 2001", "5 de octubre", "ayer", "31/02/2001"])
def test_what_is_no_whole_date_is_kept_and_reported_but_never_completed(table, written):
    (row,) = read_articles(table(written))
    assert (row.article.date, row.error, row.carried) == (None, None, {"date": written})
    assert written in row.warning


def test_one_telling_date_far_down_settles_the_order(table):
    assert next(read_articles(table(*["03/04/2001"] * 500, "04/13/2001"))).article.date == datetime.date(2001, 3, 4)


@pytest.mark.parametrize("others", [["05/05/2001", "2001-01-20"], ["13/01/2001", "01/13/2001"]])
def test_an_order_that_cannot_be_told_is_asked_for(table, others):
    path = table("03/04/2001", *others)
    with pytest.raises(AmbiguousDateError, match=r"a\.tsv, row 2: the date '03/04/2001'"):
        list(read_articles(path))
    shown = preview(list_sources(path)[0])
    assert shown.ambiguous.value == "03/04/2001" and shown.columns["date"] == "date"
    assert next(read_articles(path, day_first=True)).article.date == datetime.date(2001, 4, 3)
    assert next(read_articles(path, day_first=False)).article.date == datetime.date(2001, 3, 4)
