"""Read dates as people and programs write them, and never guess which number is the day."""

import datetime
import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from micnn.errors import MicnnError
from micnn.io.cells import filled
from micnn.languages import LANGUAGES

_YEAR_FIRST = re.compile(r"((?:1[5-9]|20)\d\d)([-/.]?)(\d\d|(?<=\D)\d)\2(\d\d?)(?:\d{6})?(?!\d)")
_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)(?![\d:])")
_SERIAL = re.compile(r"([1-5]\d{4})(?:[.,]\d+)?")
_UNIX_TIME = re.compile(r"(\d{9}|1\d{9})(?:\d{3}){0,3}(?:\.\d+)?")
# A leading weekday, an ordinal's sign, a time before the year, and whatever follows the year.
_NOT_THE_DATE = re.compile(
    r"^[^\W\d][\w-]*,|\.?[ºª°]|\d\d?:\d\d(?::\d\d)?(?: [+-]\d{4})?|(?<=(?:19|20)\d\d)\b(?<!^\d{4}).*"
)
# dateparser is slow to give up, so it only sees two numbers and a word.
_DAY_AND_YEAR = re.compile(r"(?=.*[^\W\d]{3})\D*\d{1,4}\D+\d{1,4}\D*")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_LONGEST_DATE = 80


class AmbiguousDateError(MicnnError):
    """Nothing in a file tells whether its dates start with the day or the month."""

    def __init__(self, value: str, place: str) -> None:
        super().__init__(value, place)
        self.value, self.place = value, place

    def __str__(self) -> str:
        return (
            f"{self.place}: the date '{self.value}' could start with the day or with the month, "
            "and the file's other dates do not settle it. Say which comes first."
        )


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser

    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "PREFER_DATES_FROM": "past"}
    return DateDataParser(languages=list(LANGUAGES), settings=settings)


def _date(year: int, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(year, month, day)
    except ValueError:
        return None


@lru_cache(maxsize=20_000)
def _in_words(text: str) -> datetime.date | None:
    moment = _parser().get_date_data(text).date_obj
    return moment and moment.date()


@lru_cache(maxsize=20_000)
def readings(text: str) -> tuple[datetime.date | None, datetime.date | None]:
    """Read a date with the day first and with the month first. Most spellings give the same date twice."""
    if len(text) > _LONGEST_DATE:
        return None, None
    if unix := _UNIX_TIME.fullmatch(text):
        date: datetime.date | None = datetime.datetime.fromtimestamp(int(unix[1]), datetime.UTC).date()
    elif serial := _SERIAL.fullmatch(text):
        date = _EXCEL_EPOCH + datetime.timedelta(int(serial[1]))
    elif iso := _YEAR_FIRST.match(text):
        date = _date(int(iso[1]), int(iso[3]), int(iso[4]))
    elif numeric := _YEAR_LAST.search(text):
        first, second, year = int(numeric[1]), int(numeric[3]), int(numeric[4])
        if year < 100:
            year += 2000 if year <= datetime.date.today().year % 100 + 1 else 1900
        return _date(year, second, first), _date(year, first, second)
    elif _DAY_AND_YEAR.fullmatch(_NOT_THE_DATE.sub("", text)):
        date = _in_words(_NOT_THE_DATE.sub("", text))
    else:
        date = None
    return date, date


def _day_comes_first(values: Iterable[Any]) -> bool | None:
    """Tell the order from the dates that can be read in one way only, if they all agree."""
    orders = set()
    for text in filter(None, map(filled, values)):
        if _YEAR_LAST.search(text):
            day_first, month_first = readings(text)
            if (day_first is None) != (month_first is None):
                orders.add(month_first is None)
    return orders.pop() if len(orders) == 1 else None


class DateReader:
    """Read the dates of one column. `whole_column` is called at most once, when a date has two readings."""

    def __init__(self, day_first: bool | None, whole_column: Callable[[], Iterable[Any]]) -> None:
        self.day_first = day_first
        self.whole_column = whole_column

    def read(self, text: str, place: str) -> datetime.date | None:
        day_first, month_first = readings(text)
        if day_first == month_first or day_first is None or month_first is None:
            return day_first or month_first
        if self.day_first is None:
            self.day_first = _day_comes_first(self.whole_column())
        if self.day_first is None:
            raise AmbiguousDateError(text, place)
        return day_first if self.day_first else month_first
