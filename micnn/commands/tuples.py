"""`micnn tuples`: sentences in, tuples out."""

import sys
from typing import Annotated

import typer

from micnn.errors import MicnnError


def _read_sentences(name: str, content: bytes) -> list[str]:
    from micnn.io.decoding import decode
    from micnn.text.document import MAX_CHARACTERS

    text = decode(content)
    if "\0" in text:
        raise MicnnError(f"{name} is not plain text. Save it as a text file with one sentence a line.")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_CHARACTERS:
            raise MicnnError(
                f"Line {number} of {name} has {len(line):,} characters; the limit is {MAX_CHARACTERS:,}. "
                "Put one sentence on each line."
            )
    # A tab inside a sentence would shift the columns.
    sentences = [sentence for line in lines if (sentence := line.replace("\t", " ").strip())]
    if not sentences:
        raise MicnnError(f"{name} has no text. It should hold one sentence a line.")
    return sentences


def tuples(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help='Text with one sentence a line; "-" is standard input.')],
    language: Annotated[str, typer.Option("--language", "-l", help="es, en or pt.")],
    style: Annotated[str | None, typer.Option(help="full (the default) or extrhech.")] = None,
) -> None:
    """Print each sentence's tuples as TSV: sentence, relation, argument 1, argument 2."""
    from micnn.extraction.parsed import ParsedSentence
    from micnn.extraction.tuples import DEFAULT_STYLE, check_style, extract_tuples
    from micnn.io.limits import MAX_UPLOAD_BYTES
    from micnn.io.spreadsheet import formula_safe
    from micnn.text.language import language_code
    from micnn.text.pipelines import parse

    code, style = language_code(language), (style or DEFAULT_STYLE).lower()
    check_style(style)
    name = getattr(file, "name", "<stdin>")
    content = file.read(MAX_UPLOAD_BYTES + 1)
    if len(content) > MAX_UPLOAD_BYTES:
        raise MicnnError(f"{name} is over the limit of {MAX_UPLOAD_BYTES >> 20} MB. Split it into smaller files.")
    for index, doc in enumerate(parse(_read_sentences(name, content), code, without=("ner",))):
        sentence = doc.text
        for found in extract_tuples(ParsedSentence(index, 0, doc), code, style):
            cells = (sentence, found["relation"], found["arg1"], found["arg2"])
            sys.stdout.buffer.write(("\t".join(map(formula_safe, cells)) + "\n").encode(errors="replace"))
