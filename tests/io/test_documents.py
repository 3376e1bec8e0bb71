"""Documents, folders and ZIPs. All the articles are invented."""

import datetime
import io
import random
import zipfile

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from micnn import MicnnError
from micnn.io import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES, SUFFIXES, read_articles

TITLE = "Marcha por el agua en Peñalba"
BODY = [
    "Cientos de vecinos marcharon el martes hasta el ayuntamiento para exigir que vuelva el suministro de agua.",
    "La alcaldesa recibió a una comisión y prometió camiones cisterna mientras se repara la conducción principal.",
    "Los organizadores advirtieron que volverán a la calle si la avería no queda resuelta antes del próximo lunes.",
]
ARTICLE = "\n\n".join([TITLE, *BODY])
PAGE = f"""<!DOCTYPE html><html><head><title>{TITLE} | El Eco</title><link rel="canonical" href="https://eco.example/agua">
<meta property="article:published_time" content="2021-03-04T10:00:00Z"><script>track("visita")</script></head><body>
<nav><a href="/">Portada</a> <a href="/d">Deportes</a></nav><article><h1>{TITLE}</h1><p>{BODY[0]}</p>
<p><b>Lea también:</b> <a href="/x">Los taxistas bloquean el aeropuerto</a></p><p>{BODY[1]}</p>
<p><a href="/y">Huelga general en el puerto: todo lo que hay que saber</a></p>
<p>{BODY[2].replace("organizadores", '<a href="/o">organizadores</a>')}</p>
<aside><h3>Lo más leído</h3><p>Una receta de otoño que conquista a todos los comensales de la casa.</p></aside>
</article><footer>Todos los derechos reservados</footer></body></html>"""


def word(*paragraphs):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def rtf(*paragraphs):
    text = r"\par ".join(paragraphs)
    escaped = "".join(letter if letter.isascii() else rf"\'{ord(letter):x}" for letter in text)
    return rf"{{\rtf1\ansi\ansicpg1252{{\fonttbl{{\f0 Arial;}}}}\f0 {escaped}}}".encode()


def names(**entries):
    return DictionaryObject(
        {NameObject(f"/{key}"): NameObject(item) if isinstance(item, str) else item for key, item in entries.items()}
    )


def pdf(*pages, password=None):
    """Write a page for each list of lines, and a picture with a page number for each None."""
    writer, file = PdfWriter(), io.BytesIO()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica", Encoding="/WinAnsiEncoding")
    for lines in pages:
        page, content = writer.add_blank_page(800, 800), ContentStream(None, writer)
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        picture = "" if lines else "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI\n"
        text = "".join(f"({line}) Tj T* " for line in lines or ["1"])
        content.set_data(f"{picture}BT /F1 10 Tf 14 TL 20 700 Td {text}ET".encode("cp1252"))
        page.replace_contents(content)
    if password:
        writer.encrypt(password, algorithm="RC4-128")
    writer.write(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def declaring(archive, size):
    """Make a ZIP's directory say that its last file unpacks to `size`."""
    field = archive.rindex(b"PK\x01\x02") + 24
    return archive[:field] + size.to_bytes(4, "little") + archive[field + 4 :]


@pytest.fixture
def read(tmp_path):
    def rows(name, content):
        (tmp_path / name).write_bytes(content)
        return list(read_articles(tmp_path / name))

    return rows


DOCUMENTS = {
    "a.txt": (ARTICLE.encode(), ARTICLE),
    "notepad.txt": (ARTICLE.replace("\n", "\r\n").encode("utf-16"), ARTICLE.replace("\n", "\r\n")),
    "ansi.txt": (ARTICLE.encode("cp1252"), ARTICLE),
    "like-a-header.txt": (b"Noticias, lunes\nHubo paro, dijeron.", "Noticias, lunes\nHubo paro, dijeron."),
    "a.html": (PAGE.encode(), ARTICLE),
    "old.htm": (PAGE.encode("cp1252"), ARTICLE),
    "a.docx": (word(TITLE, "", *BODY), ARTICLE),
    "a.rtf": (rtf(TITLE, *BODY), ARTICLE),
    "a.pdf": (pdf([TITLE, BODY[0]], BODY[1:]), ARTICLE.replace("\n\n", "\n")),
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document_is_one_article(read, name):
    content, text = DOCUMENTS[name]
    assert [(row.article.text, row.article.id, row.error) for row in read(name, content)] == [(text, name, None)]


def test_a_web_page_gives_its_date_and_address(read):
    (row,) = read("a.html", PAGE.encode())
    assert (row.article.date, row.url) == (datetime.date(2021, 3, 4), "https://eco.example/agua")


COVER = ["Date and Time: Monday, May 6, 2024 9:00 AM", "Documents (2)", f"1. {TITLE}", "Client/Matter: -None-"]
NEXIS = [
    *(TITLE, "El Eco", "4 marzo 2021 jueves", "Copyright 2021 El Eco", "Section: LOCAL; Pág. 3", "Length: 52 words"),
    *("Body", *BODY, "Classification", "Language: SPANISH; ESPAÑOL", "Load-Date: March 9, 2021", "End of Document"),
    *("Dockers walk out", "Harbour Post", "March 5, 2021 Friday, Late Edition", "Byline: Staff", "Body"),
    *("Dockers stopped work.", "Graphic", "A closed gate.", "Load-Date: March 9, 2021", "End of Document"),
]


@pytest.mark.parametrize(
    ("name", "content"), [("a.docx", word(*NEXIS)), ("b.DOCX", word(*COVER, *NEXIS)), ("a.rtf", rtf(*NEXIS))], ids="abc"
)
def test_a_nexis_export_is_split_into_its_articles(read, name, content):
    first, second = read(name, content)
    assert (first.article.text, first.article.date, first.title) == (ARTICLE, datetime.date(2021, 3, 4), TITLE)
    assert (first.carried["source"], first.carried["Section"]) == ("El Eco", "LOCAL; Pág. 3")
    assert second.article[:3] == ("Dockers walk out\n\nDockers stopped work.", f"{name}:2", datetime.date(2021, 3, 5))
    assert second.place == f"{name}, article 2"


UNREADABLE = {
    "scan.pdf": (pdf(None, None), "OCR"),
    "locked.pdf": (pdf(BODY, password="x"), "password"),
    "cut.docx": (word(TITLE)[:900], "damaged"),
    "cut.zip": (zipped({"a.txt": ARTICLE})[:90], "damaged"),
    "cut.json": (b'[{"text": "a"},\n{"text": ', "line 2"),
    "empty.csv": (b"", "empty"),
    "header.csv": (b"id,text\n", "no articles"),
    "blank.txt": (b" \r\n", "no text"),
    "old.xls": (b"\xd0\xcf\x11\xe0", "save it as XLSX"),
    "photo.jpg": (b"\xff\xd8\xff", "does not read .jpg"),
    "bomb.zip": (declaring(zipped({"a.txt": "a"}), MAX_UNPACKED_BYTES + 1), "limit is 2,000 MB"),
    "bomb.xlsx": (declaring(zipped({"a.xml": "a"}), MAX_UNPACKED_BYTES + 1), "limit is 2,000 MB"),
    "bomb.docx": (declaring(zipped({"a.xml": "a"}), 300 * 2**20), "limit is 200 MB"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_one_row_with_its_reason(read, name):
    content, reason = UNREADABLE[name]
    (row,) = read(name, content)
    assert row.place == name and reason in row.error


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_random_bytes_raise_nothing_and_leave_a_row(read, suffix):
    assert read(f"noise{suffix}", random.Random(suffix).randbytes(3000))


def test_the_scanned_pages_of_a_pdf_are_named(read):
    (row,) = read("a.pdf", pdf(BODY, None))
    assert BODY[0] in row.article.text and "not read: 2" in row.warning


def test_an_oversized_upload_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("w+b") as file:
        file.truncate(MAX_UPLOAD_BYTES + 1)
        (row,) = read_articles([file])
    assert "limit is 500 MB" in row.error


def test_a_folder_and_its_zip_give_the_same_rows_in_natural_order(tmp_path):
    files = {"10.txt": b"Diez.", "2.txt": b"Dos.", "3.pdf": b"%PDF-", "x/p.html": PAGE.encode()}
    clutter = {".DS_Store": b"\0", "~$a.docx": b"\0", "x/p_files/logo.png": b"\0"}
    (tmp_path / "may.zip").write_bytes(zipped(files | clutter))
    zipfile.ZipFile(tmp_path / "may.zip").extractall(tmp_path / "may")
    for name in ("may", "may.zip"):
        rows = list(read_articles(tmp_path / name))
        assert [row.place for row in rows] == [f"{name}/{file}" for file in ("2.txt", "3.pdf", "10.txt", "x/p.html")]
        assert [row.article.text for row in rows] == ["Dos.", "", "Diez.", ARTICLE]


def test_an_uploaded_folder_keeps_its_paths_and_drops_its_clutter():
    uploads = [io.BytesIO(b"Texto.") for _ in range(3)]
    for upload, name in zip(uploads, ["may/a/1.txt", "may/.DS_Store", "may/b/1.txt"], strict=True):
        upload.name = name
    assert [row.article.id for row in read_articles(uploads)] == ["may/a/1.txt", "may/b/1.txt"]


def test_files_of_one_name_get_different_ids(tmp_path):
    paths = [tmp_path / folder / "a.txt" for folder in "xy"]
    for path in paths:
        path.parent.mkdir()
        path.write_text("Texto.")
    assert len({row.article.id for row in read_articles(paths)}) == 2


def test_a_missing_path_is_an_error(tmp_path):
    with pytest.raises(MicnnError, match="no file or folder"):
        list(read_articles(tmp_path / "gone.csv"))
