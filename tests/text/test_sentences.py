"""All text here is invented."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from micnn.text.sentences import split_sentences


def sentences(text, language="es"):
    return [text[start:end] for start, end in split_sentences(text, language)]


CASES = [
    ("es", ["Marcharon ante la embajada de EE. UU. en Lima.", "Nadie salió."]),
    ("es", ["Viajó a EE. UU.", "El lunes volvió."]),
    ("es", ["Habló la Sra. Pérez con el Dr. Luna.", "Citó el decreto Núm. 12 y el art. 4."]),
    ("es", ["Lo firmó J. M. Ortega.", "Eran 1.500 personas.", "Pagaron 3.50 pesos."]),
    ("es", ["Gritaron «¡No nos vamos!».", "¿Quién los oyó?", "Nadie."]),
    ("es", ["«¿Hasta cuándo?», preguntó una vecina.", "«Hasta mañana.»", "Y se fue."]),
    ("es", ["Dijo que no.", "Luego calló."]),
    ("en", ["Gov. Hale met Mr. J. R. Stone at 9 a.m. on Jan. 5.", "They left for the U.S.", "The strike went on."]),
    ("en", ["The U.S. Senate met.", '"Why now?" she asked.', "Nobody knew."]),
    ("pt", ["O Sr. Lima e a Dra. Reis foram à Av. Central.", "Havia 2.000 pessoas."]),
]


@pytest.mark.parametrize(("language", "expected"), CASES)
def test_news_punctuation(language, expected):
    assert sentences(" ".join(expected), language) == expected


@pytest.mark.parametrize("case", [str.upper, str.lower])
def test_text_in_one_case(case):
    expected = [case("La Sra. Pérez encabezó la marcha."), case("Eran 1.500 personas."), case("Nadie salió herido.")]
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\n\n"])
def test_headline_without_a_stop(newline):
    expected = ["Maestros toman la plaza", "Exigen su pago", "Cientos llegaron a las ocho."]
    assert sentences(newline.join(expected)) == expected


@pytest.mark.parametrize("width", range(45, 100, 6))
def test_lines_wrapped_by_a_pdf(width):
    body = [
        "Cientos de maestros de la Escuela Normal Benito Juárez marcharon ayer por la avenida Miguel Hidalgo de "
        "Ciudad Victoria para exigir el pago de tres quincenas.",
        "La Sra. Ana María Robles, del Sindicato Nacional de Trabajadores Docentes, dijo que volverán el lunes.",
        "No hubo detenidos.",
    ]
    found = sentences("Marchan maestros\n" + textwrap.fill(" ".join(body), width))
    assert [sentence.replace("\n", " ") for sentence in found] == ["Marchan maestros", *body]


def test_a_list_of_headlines_is_not_taken_for_wrapped_lines():
    lines = [
        "Nurses walk out at two city hospitals",
        "Council delays its vote on new fares",
        "Storm closes the northern harbour",
    ]
    assert sentences("\n".join(lines), "en") == lines


def test_a_stop_that_lost_its_space():
    assert sentences("Cerraron la calle.Luego se fueron a www.ejemplo.com.") == [
        "Cerraron la calle.",
        "Luego se fueron a www.ejemplo.com.",
    ]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.text(alphabet="aAbñ1 .,!?¿…«»\"'()\n\r\t\u00a0\u2028\x1c😀", max_size=60), st.sampled_from(["es", "en", "pt"])
)
def test_sentences_are_in_order_and_lose_nothing(text, language):
    spans = split_sentences(text, language)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)
    assert "".join("".join(text[start:end].split()) for start, end in spans) == "".join(text.split())
