import pytest
from typer.testing import CliRunner

from micnn.cli import app
from micnn.errors import MicnnError

SENTENCES = "Los médicos ocuparon la plaza.\r\n\r\nBloquearon\tla carretera.\r\n"
ROWS = [
    "Los médicos ocuparon la plaza.\tocuparon\tLos médicos\tla plaza",
    "Bloquearon la carretera.\tBloquearon\t[ellos]\tla carretera",
]


def run(*arguments, content):
    return (
        CliRunner().invoke(app, ["tuples", "-", *arguments], input=content, catch_exceptions=False).stdout.splitlines()
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_encoding_gives_the_same_rows(tmp_path, encoding):
    file = tmp_path / "sentences.txt"
    file.write_bytes(SENTENCES.encode(encoding))
    assert CliRunner().invoke(app, ["tuples", str(file), "--language", "Spanish"]).stdout.splitlines() == ROWS


def test_the_style_can_be_chosen():
    assert run("-l", "es", "--style", "extrhech", content=SENTENCES.encode()) == ROWS[:1]


def test_a_formula_stays_text():
    assert run("-l", "en", content=b"=1+1 Nurses blocked the road.")[0].startswith("'=1+1")


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["-l", "fr"], b"Ils marchent.", "'fr' is not supported"),
        (["-l", "es", "--style", "reverb"], b"Marcharon.", "no tuple style 'reverb'"),
        (["-l", "es"], b"\n \n", "has no text"),
        (["-l", "es"], b"PK\x03\x04\x00\x00\x08", "not plain text"),
        (["-l", "es"], b"Marcharon.\n" + b"a " * 500_001, "Line 2 .* the limit is 1,000,000"),
    ],
    ids=["language", "style", "empty", "binary", "long"],
)
def test_bad_input_is_named(arguments, content, message):
    with pytest.raises(MicnnError, match=message):
        run(*arguments, content=content)
