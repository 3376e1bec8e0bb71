import datetime
import io

import lxml.html
import openpyxl
import pandas as pd
import pytest

from micnn.io import Row, csv_bytes
from micnn.io.export import Record, export_bytes, writers
from micnn.records import ROLES, Article, failed_analysis

TEXT = "Los vecinos marcharon ayer en León. Hacía sol."
READ = {
    "csv": lambda file: pd.read_csv(file, dtype={"id": str}),
    "xlsx": lambda file: pd.read_excel(file, dtype={"id": str}),
    "jsonl": lambda file: pd.read_json(file, lines=True, dtype=False),
    "parquet": pd.read_parquet,
}


def found(text, value=None):
    return [{"text": text, "start": TEXT.index(text), "end": TEXT.index(text) + len(text), "value": value}]


ANALYSIS = failed_analysis("007", "") | {
    "language": "es",
    "probability": 0.75,
    "is_protest": True,
    "population": "Labor",
    "sentences": [
        {"start": 0, "end": 35, "text": TEXT[:35], "probability": 0.9, "key": True},
        {"start": 36, "end": 46, "text": TEXT[36:], "probability": 0.1, "key": False},
    ],
    "event": {role: [] for role in ROLES}
    | {"participants": found("vecinos"), "places": found("León"), "date": found("ayer", "2021-03-03")},
}
del ANALYSIS["error"]


def record(decision=None, text=TEXT, **row):
    return Record(Row(Article(text, "007", datetime.date(2021, 3, 4)), **row), ANALYSIS, "v1", decision)


def exported(kind, *records):
    return READ[kind](io.BytesIO(export_bytes(records, kind)))


@pytest.mark.parametrize("kind", READ)
def test_acled_columns_hold_the_analysts_values_with_the_models_beside_them(kind):
    decision = {"verdict": "not protest", "event": {"participants": ["maestros"], "places": "", "date": "25/02/2021"}}
    failed = Record(Row(Article("", "9"), "a.csv, row 4"), failed_analysis("9", "No text."), "v1")
    table = exported(kind, record(url="https://www.eco.example/1"), record(decision, carried={"Medio": "Eco"}), failed)
    model, analyst, error = (row for _, row in table.iterrows())
    assert list(model[["id", "actor1", "location", "source"]]) == ["007", "vecinos", "León", "eco.example"]
    assert (model.notes, model.text, model.probability) == (TEXT[:35], TEXT, 0.75)
    assert [str(row.event_date)[:10] for row in (model, analyst)] == ["2021-03-03", "2021-02-25"]
    assert (analyst.actor1, analyst.model_participants, analyst.source) == ("maestros", "vecinos", "Eco")
    assert pd.isna(analyst.location) and (analyst.model_places, analyst.analyst_places) == ("León", "(none)")
    assert model.is_protest and not analyst.is_protest and analyst.model_is_protest
    assert (error.error, error.read_from) == ("No text.", "a.csv, row 4")


@pytest.mark.parametrize("kind", READ)
def test_carried_columns_survive_collisions_and_mixed_types(kind):
    first = {"Location": "mine", "input_Location": "also mine", "n": 1, "mixed": 1, "tags": ["a"]}
    table = exported(kind, record(carried=first), record(carried={"n": 2.5, "mixed": "x", "late": "yes"}))
    assert list(table.loc[0, ["location", "input_input_Location", "input_Location"]]) == ["León", "mine", "also mine"]
    assert (table.n.tolist(), table.mixed.tolist()) == ([1, 2.5], ["1", "x"])
    assert (table.tags[0], table.late[1]) == ('["a"]', "yes")


FORMULAS = ["=1+1", "+34 600", "-paro", "@SUM(A1)", " =1", "{=1}", "<r><t>x</t></r>"]


def test_formulas_stay_text_in_xlsx():
    content = export_bytes([record(carried={"=name": text}) for text in FORMULAS], "xlsx")
    (column,) = (
        cells for cells in openpyxl.load_workbook(io.BytesIO(content)).active.columns if cells[0].value == "=name"
    )
    assert [(cell.value, cell.data_type) for cell in column[1:]] == [(text, "s") for text in FORMULAS]


def test_formulas_stay_text_in_csv():
    table = exported("csv", *(record(carried={"=name": text}) for text in FORMULAS[:5]))
    assert table["'=name"].tolist() == [f"'{text}" for text in FORMULAS[:5]]


def test_a_download_has_a_byte_order_mark_and_keeps_numbers():
    table = pd.DataFrame({"término": ["=año", None], "score": [-1.5, float("nan")]})
    assert csv_bytes(table) == "\ufefftérmino,score\r\n'=año,-1.5\r\n,\r\n".encode()


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("text", ["palabra " * 9000, "ñ😀" * 20_000], ids=["words", "emoji"])
def test_a_text_too_long_for_excel_goes_on_in_more_columns(kind, text):
    parts = exported(kind, record(text=text), record()).filter(regex="^text").fillna("")
    assert ["".join(row) for row in parts.to_numpy()] == [text, TEXT]
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts.iloc[0]) <= 32_767


def test_rows_past_excels_limit_go_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(writers, "EXCEL_ROWS", 3)
    sheets = pd.read_excel(io.BytesIO(export_bytes([record()] * 5, "xlsx")), sheet_name=None)
    assert {name: len(sheet.actor1) for name, sheet in sheets.items()} == {"Events": 2, "Events 2": 2, "Events 3": 1}


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_an_empty_export_has_its_header(kind):
    table = exported(kind)
    assert table.empty and "actor1" in table


def test_the_report_highlights_shows_text_literally_and_loads_nothing():
    markup = '<img src="x"><script>1</script>'
    decided = record({"verdict": "protest", "note": markup}, title=markup, url="javascript:alert(1)")
    page = lxml.html.fromstring(export_bytes([decided], "html").decode())
    assert [mark.text_content() for mark in page.iter("mark")] == [TEXT[:35]]
    assert page.findtext(".//h2") == markup and f"Note: {markup}" in page.text_content()
    assert not page.xpath("//script | //link | //*[@src] | //a[not(starts-with(@href, '#'))]")
