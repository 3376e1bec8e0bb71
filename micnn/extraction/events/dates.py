"""Find the days that an article names, and resolve them against its own date."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from micnn.extraction.events.lexicon import whole_words
from micnn.extraction.events.mentions import Mention, Scene
from micnn.extraction.events.numbers import numerals
from micnn.languages import facts

_DAY = datetime.timedelta(days=1)
# A day and month this soon after the article are still to come; later ones are last year's.
_AHEAD = 60 * _DAY


def _position(patterns: list[str], words: str) -> int:
    return next(index for index, pattern in enumerate(patterns) if re.fullmatch(pattern, words))


class _Calendar:
    """A language's ways of naming a day."""

    def __init__(self, language: str) -> None:
        self.known = known = facts(language, "events")["dates"]
        self.numerals = numerals(language)
        slots = {"day": known["day"], "month": f"(?P<month>{'|'.join(known['months'])})", "year": r"(?P<year>\d{4})"}
        day, month = known["day"], slots["month"]
        written = [re.sub(r"\{(\w+)\}", lambda slot: slots[slot[1]], form) for form in known["calendar"]]
        bracketed = rf"\( {day}(?: / (?P<month_number>\d\d?)(?: / \d+)?| {month}(?: \.)?)? \)"
        named = [f"(?P<weekday>{'|'.join(known['weekdays'])})", f"(?P<ago>{'|'.join(known['days_ago'])})"]
        self.parts = [whole_words(part) for part in (*written, bracketed, day, *named, known["counted"])]
        plain = [re.sub(r"\?P<\w+>", "?:", part) for part in (*written, bracketed, day, *named, known["counted"])]
        *full, bracketed, day, weekday, ago, counted = plain
        exact = f"(?:{'|'.join(full)})"
        name = rf"(?:(?:{known['this']}) )?(?:(?:{known['last']}) )?(?:{ago}(?: {weekday})?|{weekday})"
        name += f"(?: (?:{known['last']}))?"
        tail = rf"(?:(?: ,)? (?:{exact}|{day}(?! (?::|\d|h\w*|[ap]\.?m) ))| \( {exact} \)| {bracketed})?"
        self.pattern = whole_words(known["vague"], name + tail, exact, counted)
        self.is_last, self.is_next = whole_words(known["last"]), whole_words(known["next"])

    def read(self, words: str) -> dict[str, str]:
        """Take a date phrase apart."""
        matches = [match for part in self.parts if (match := part.search(words))]
        return {name: text for match in reversed(matches) for name, text in match.groupdict().items() if text}

    def resolve(self, words: str, today: datetime.date | None) -> datetime.date | None:
        """Find the day that a phrase means, if it and the article's date settle that."""
        parts = self.read(words)
        month = _position(self.known["months"], parts["month"]) + 1 if "month" in parts else None
        month = month or int(parts.get("month_number", 0))
        with suppress(ValueError, OverflowError):
            if "year" in parts:
                return datetime.date(int(parts["year"]), month, int(parts["day"]))
            if today is None:
                return None
            if month:
                return _latest(today + _AHEAD, 366, int(parts["day"]), month)
            if "count" in parts:
                return today - int(ago) * _DAY if (ago := self.numerals.read([parts["count"]])) else None
            if "day" in parts:
                return _latest(today + 7 * _DAY, 62, int(parts["day"]))
            if "weekday" in parts:
                back = (today.weekday() - _position(self.known["weekdays"], parts["weekday"])) % 7
                return today - (back or 7 * bool(self.is_last.search(words))) * _DAY
            if "ago" in parts:
                return today - _position(self.known["days_ago"], parts["ago"]) * _DAY
        return None


def _latest(limit: datetime.date, within: int, day: int, month: int | None = None) -> datetime.date | None:
    days = (limit - ago * _DAY for ago in range(within))
    return next((date for date in days if date.day == day and month in (None, date.month)), None)


@cache
def _calendar(language: str) -> _Calendar:
    return _Calendar(language)


def find_dates(scene: Scene, today: datetime.date | None) -> Iterator[Mention]:
    """Yield the days that are not still to come."""
    words, calendar = scene.words, _calendar(scene.words.lexicon.language)
    ordinals = calendar.known.get("ordinals", "").split()
    for first, stop, match in words.find(calendar.pattern):
        phrase, lead = f"{match[0]} ", scene.lead_in(first)
        date = calendar.resolve(phrase, today)
        is_ahead = calendar.is_next.search(f" {words.forms[lead]} ") or (date and today and date - today > _DAY)
        is_name = words.is_any(lead, "site") or (words.is_any(max(lead - 1, 0), "site") and "of" in words.kinds[lead])
        if is_ahead or is_name or phrase.strip() in ordinals:
            continue
        parts = calendar.read(phrase)
        value = date.isoformat() if date else None
        identity = value or parts.get("day") or parts.get("weekday") or phrase
        yield Mention(first, stop, words.longest(first, stop), identity, value)
