"""One table of invented articles, saved in every way that people save tables, must always read the same."""

import csv
import datetime
import io
import json
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from micnn.io import list_sources, preview, read_articles

HEADER = ["id", "date", "title", "text", "url", "desk"]
CELLS = [
    ["007", "2001-10-25", "Marcha en León", "Marcharon; piden agua, luz\ny «paz».", "http://a.test/1", "Sur"],
    ["012", "2002-03-04", "Dockers strike", 'They said "enough", and walked out.', "http://a.test/2", "Port"],
    ["020", "2001-10-10", "Ato em Belém", "Professores pararam a avenida de manhã.", "http://a.test/3", "Norte"],
]  # fmt: skip
RECORDS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]
EXPECTED = [
    (cells[0], datetime.date.fromisoformat(cells[1]), f"{cells[2]}\n\n{cells[3]}", cells[4], {"desk": cells[5]}, None)
    for cells in CELLS
]
FRAME = pd.DataFrame(RECORDS)
SPANISH = ["ID", "Fecha de publicación", "TÍTULO", "Cuerpo ", "Enlace", "desk"]
PORTUGUESE = ["Código", "data_de_publicação", "Manchete", "Conteúdo", "Link", "desk"]


def delimited(rows=(HEADER, *CELLS), encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def with_dates(*dates):
    return [HEADER, *([cells[0], date, *cells[2:]] for cells, date in zip(CELLS, dates, strict=True))]


def workbook(*sheets, id_format=None):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"] if id_format else ():
            cell.number_format = id_format
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
        archive.writestr(f"__MACOSX/._{name}", b"\0\5")
    return file.getvalue()


def lines(records, end="\n"):
    return "".join(json.dumps(record) + end for record in records).encode()


def upload(name, content):
    file = io.BytesIO(content)
    file.name = name
    return file


def read(name, content, **options):
    return list(read_articles(upload(name, content), **options))


TYPED = [[int(cells[0]), datetime.datetime.fromisoformat(f"{cells[1]} 18:30"), *cells[2:]] for cells in CELLS]
FILES = {
    "clean.csv": delimited(),
    "BOM.CSV": delimited(encoding="utf-8-sig"),
    "excel-spain.csv": delimited([SPANISH, *CELLS], "cp1252", delimiter=";"),
    "excel-unicode.txt": delimited([PORTUGUESE, *CELLS], "utf-16", delimiter="\t"),
    "sep-line.csv": b"sep=|\r\n" + delimited(delimiter="|"),
    "tabs.tsv": delimited(delimiter="\t"),
    "title-and-gaps.csv": delimited([["Noticias"], ["Fecha:", "hoy"], [], HEADER, CELLS[0], [""] * 6, *CELLS[1:], []]),
    "joined.csv": delimited([HEADER, CELLS[0], HEADER, *CELLS[1:]]),
    "empty-columns.csv": delimited([["", *row, ""] for row in (HEADER, *CELLS)]),
    "unknown-text-name.csv": delimited([[*HEADER[:3], "Texto de la pieza", *HEADER[4:]], *CELLS]),
    "day-first.csv": delimited(with_dates("25/10/2001", "04/03/2002", "10/10/01")),
    "month-first.csv": delimited(with_dates("10/25/2001 3:05 PM", "3/4/2002", "10-10-2001")),
    "dates-in-words.csv": delimited(with_dates("October 25, 2001", "4 de marzo de 2002", "10 de outubro de 2001")),
    "clean.xlsx": workbook([HEADER, *CELLS]),
    "typed.xlsx": workbook([["Prensa, octubre"], [], SPANISH, *TYPED], id_format="000"),
    "sheets.xlsx": workbook(
        [["Léeme"], ["Esta hoja explica cómo se reunieron las noticias de las otras dos hojas."]],
        [HEADER, CELLS[0]],
        [PORTUGUESE, *CELLS[1:]],
    ),
    "clean.jsonl": lines(RECORDS),
    "windows.jsonl": b"\xef\xbb\xbf" + lines(RECORDS, "\r\n\r\n"),
    "renamed-midway.jsonl": lines([RECORDS[0], *(dict(zip(SPANISH, cells, strict=True)) for cells in CELLS[1:])]),
    "really-json.jsonl": json.dumps(RECORDS, indent=2).encode(),
    "really-lines.json": lines(RECORDS),
    "list.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "wrapped.json": json.dumps({"status": "ok", "tags": [{"n": 1}], "response": {"docs": RECORDS}}).encode(),
    "articles.json": json.dumps({"articles": RECORDS}).encode(),
    "by-id.json": FRAME.set_index("id").to_json(orient="index").encode(),
    "columns.json": FRAME.to_json().encode(),
    "split.json": FRAME.to_json(orient="split").encode(),
    "clean.parquet": FRAME.to_parquet(),
    "typed.parquet": FRAME.assign(date=pd.to_datetime(FRAME.date).dt.as_unit("ns")).set_axis([9, 4, 5]).to_parquet(),
    "table.zip": zipped("octubre/news.csv", delimited(encoding="cp1252")),
    "nested.zip": zipped("inner.zip", zipped("news.parquet", FRAME.to_parquet())),
    "csv-without-suffix": delimited(),
    "jsonl-without-suffix": lines(RECORDS),
}


@pytest.mark.parametrize("name", FILES)
def test_every_saving_reads_the_same(name, tmp_path):
    (tmp_path / name).write_bytes(FILES[name])
    for rows in (read(name, FILES[name]), read_articles(tmp_path / name)):
        found = [(row.article.id, row.article.date, row.article.text, row.url, row.carried, row.error) for row in rows]
        assert found == EXPECTED


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.text("añ \"',;|\t\n\r=", max_size=12).map(lambda text: f"é{text}"), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_text_comes_out_of_a_csv_as_it_went_in(texts, separator, encoding):
    content = delimited([["id", "text"], *enumerate(texts)], encoding, delimiter=separator)
    assert [row.article.text for row in read("a.csv", content)] == texts


LONG = "Los vecinos del barrio alto cerraron la avenida durante toda la mañana, y pidieron agua."


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (f"text\n{LONG}\nUno, dos\n", [LONG, "Uno, dos"]),
        (f"{LONG}\n{LONG}\n", [LONG, LONG]),
        (f'1,"{LONG}"\n2,"{LONG}"\n', [LONG, LONG]),
        (f'a,b\nsport,"{LONG}"\nnews,"{LONG}"\n', [LONG, LONG]),
        (f'nota,cuerpo_raw\n7,"{LONG}"\n', [LONG]),
        (f'summary,raw\nCorte de calle,"{LONG}"\n', [LONG]),
        ("id,headline\n1,Paro en el puerto\n", ["Paro en el puerto"]),
        ('id\ttext\n1\t"Basta", dijo el gremio\n2\tOtra nota\n', ['"Basta", dijo el gremio', "Otra nota"]),
        ('id,text\n1,"Dijo "basta", y paró"\n2,Otra nota\n', ['Dijo "basta", y paró', "Otra nota"]),
        ("title,text\nParo  total,PARO TOTAL. Nadie trabajó\n", ["PARO TOTAL. Nadie trabajó"]),
        ("title,text\nParo,Paros en el sur\nN/A,Sin título\n", ["Paro\n\nParos en el sur", "Sin título"]),
    ],
)
def test_the_text_is_found(content, texts):
    assert [(row.article.text, row.error) for row in read("a.csv", content.encode())] == [(t, None) for t in texts]


def test_an_accent_after_megabytes_of_ascii_is_read():
    rows = read("a.csv", ("id,text\n" + f"1,{'plain ' * 2000}\n" * 100 + "2,León\n").encode("cp1252"))
    assert rows[-1].article.text == "León"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_character_across_a_block_boundary_does_not_change_the_encoding(encoding):
    texts = {row.article.text for row in read("a.csv", ("text\n" + f"{'ñ😀 a' * 1001}\n" * 150).encode(encoding))}
    assert texts == {"ñ😀 a" * 1001}


def test_garbled_accents_are_pointed_out():
    rows = read("a.csv", "text\nLeÃ³n\nSÃO PAULO\n".encode())
    assert "garbled" in rows[0].warning and rows[1].warning is None


def test_bad_rows_are_reported_in_place_and_the_rest_go_on():
    content = (
        f'id,text\n1,Uno\n2,\n\n3,"Sin cerrar\n4,Cuatro\n5,"Cinco"\n6,Seis, sin comillas\n7,{"a" * 1_000_001}\n8,Fin\n'
    )
    rows = read("a.csv", content.encode())
    assert [row.article.id for row in rows] == list("12345678")
    errors = {row.place: row.error for row in rows if row.error}
    assert list(errors) == ["a.csv, row 3", "a.csv, row 5", "a.csv, row 8", "a.csv, row 9"]
    for error, cause in zip(errors.values(), ["no text", "quotation mark", "3 cells", "1,000,000"], strict=True):
        assert cause in error


def test_json_lines_as_scrapers_write_them():
    content = rb"""{"id": 7.0, "text": ["Uno.", "Dos."], "source": {"name": "Eco"}, "score": NaN}
{"id": 2, "text": "cortado
[1, 2]
{"id": 12345678901234567890123, "text": "Medio emoji \ud83d y uno \ud83d\ude00"}
"""
    first, cut, wrong, last = read("a.jsonl", content)
    assert (first.article[:2], first.carried) == (("Uno.\n\nDos.", "7"), {"source.name": "Eco", "score": None})
    assert (cut.place, wrong.place) == ("a.jsonl, line 2", "a.jsonl, line 3")
    assert "not JSON" in cut.error and "object" in wrong.error
    assert last.article[:2] == ("Medio emoji \ufffd y uno 😀", "12345678901234567890123")


def test_a_language_column_counts_only_where_it_names_a_supported_language():
    rows = read("a.csv", "Idioma,text\nEspañol,a b\npt-BR,a b\nINGLÊS,a b\nfr,a b\n,a b\n".encode())
    assert [row.article.language for row in rows] == ["es", "pt", "en", None, None]
    assert rows[3].carried == {"Idioma": "fr"}


def test_a_sheet_that_is_left_out_is_named():
    assert "'Sheet1' was left out" in read("a.xlsx", FILES["sheets.xlsx"])[0].warning


def test_the_preview_shows_the_choice_and_takes_another():
    (source,) = list_sources(upload("a.csv", FILES["excel-spain.csv"]))
    shown = preview(source)
    assert shown.header == [name.strip() for name in SPANISH]
    assert (shown.columns["text"], shown.columns["date"]) == ("Cuerpo", "Fecha de publicación")
    changed = preview(source, {"text": "titulo", "id": None}).rows[0]
    assert changed.article[:2] == ("Marcha en León", "a.csv:1")
    assert changed.carried["ID"] == "007" and not changed.has_id


@pytest.mark.parametrize(("columns", "cause"), [({}, "No column of text"), ({"text": "z"}, "no column 'z'")])
def test_a_missing_text_column_is_explained_and_the_header_still_shown(columns, cause):
    (source,) = list_sources(upload("a.csv", b"a,b\n1,2\n"))
    shown = preview(source, columns)
    assert shown.header == ["a", "b"] and not shown.is_readable
    assert cause in shown.rows[0].error and "'a', 'b'" in shown.rows[0].error


def test_partition_folders_become_columns(tmp_path):
    pd.DataFrame({"text": ["a b", "c d"], "language": ["es", "pt"], "year": [1, 2]}).to_parquet(
        tmp_path / "set", partition_cols=["language", "year"]
    )
    rows = list(read_articles(tmp_path / "set"))
    assert [(row.article.language, row.carried) for row in rows] == [("es", {"year": "1"}), ("pt", {"year": "2"})]
    assert 0 < rows[0].done < rows[1].done == 1
