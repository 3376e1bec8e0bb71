import datetime

import pytest

FRAMES = {
    "es": "Los maestros protestaron {} en Puebla.",
    "en": "Teachers protested in Leeds {}.",
    "pt": "Os professores protestaram {} em Curitiba.",
}
CROWDS = {
    "es": "{} trabajadores marcharon en Puebla.",
    "en": "{} workers marched in Leeds.",
    "pt": "{} trabalhadores marcharam em Curitiba.",
}


# The article is of Wednesday 6 March 2019.
@pytest.mark.parametrize(
    ("language", "words", "day"),
    [
        ("es", "hoy", "2019-03-06"),
        ("es", "anteayer", "2019-03-04"),
        ("es", "este miércoles", "2019-03-06"),
        ("es", "el miércoles pasado", "2019-02-27"),
        ("es", "el viernes 1 de marzo", "2019-03-01"),
        ("es", "el 30 de diciembre", "2018-12-30"),
        ("es", "el jueves 28", "2019-02-28"),
        ("es", "la semana pasada", None),
        ("en", "on Tuesday", "2019-03-05"),
        ("en", "last night", "2019-03-05"),
        ("en", "on Feb. 20", "2019-02-20"),
        ("en", "on 3rd March", "2019-03-03"),
        ("en", "two days ago", "2019-03-04"),
        ("en", "on February 30", None),
        ("pt", "nesta terça-feira (5)", "2019-03-05"),
        ("pt", "na quinta-feira (28/02)", "2019-02-28"),
        ("pt", "no último sábado", "2019-03-02"),
    ],
)
def test_dates_are_resolved_against_the_article(record_of, language, words, day):
    assert [date["value"] for date in record_of(FRAMES[language].format(words), language)["date"]] == [day]


def test_without_the_articles_date_only_a_full_date_is_resolved(record_of):
    def dates(words):
        return [
            (date["text"], date["value"]) for date in record_of(FRAMES["en"].format(words), "en", date=None)["date"]
        ]

    assert dates("on Tuesday") == [("Tuesday", None)]
    assert dates("on March 3, 2019") == [("March 3, 2019", "2019-03-03")]


@pytest.mark.parametrize("date", [datetime.date.min, datetime.date.max])
def test_a_day_beyond_the_calendar_is_left_as_written(record_of, date):
    text = "Teachers protested in Leeds yesterday and on May 5."
    assert record_of(text, "en", date=date)["date"][0]["text"] == "yesterday"


@pytest.mark.parametrize("words", ["hasta el 20 de marzo", "y volverán el próximo lunes", "y volverán el 2 de abril"])
def test_a_day_to_come_is_not_the_protests(record_of, words):
    assert record_of(FRAMES["es"].format(words), "es")["date"] == []


@pytest.mark.parametrize(
    ("language", "words", "count"),
    [
        ("es", "Más de 15 000", 15_000),
        ("es", "Unos 2.500", 2_500),
        ("es", "Dos mil 500", 2_500),
        ("es", "Medio centenar de", 50),
        ("es", "Cientos de", 200),
        ("es", "Casi 1,2 millones de", 1_200_000),
        ("en", "About 2,500", 2_500),
        ("en", "Tens of thousands of", 20_000),
        ("en", "Twenty-five", 25),
        ("en", "Half a million", 500_000),
        ("pt", "Cento e cinquenta", 150),
        ("pt", "Cerca de 10 mil", 10_000),
    ],
)
def test_crowds_are_counted(record_of, language, words, count):
    assert [size["value"] for size in record_of(CROWDS[language].format(words), language)["size"]] == [count]


@pytest.mark.parametrize(
    "text",
    [
        "Workers marched for more than 20 days to demand a 14 percent raise.",
        "Workers marched in Leeds as about 200 police officers watched.",
        "At least 30 workers were arrested as miners marched in Leeds.",
    ],
)
def test_other_numbers_are_not_the_crowd(record_of, text):
    assert record_of(text, "en")["size"] == []
