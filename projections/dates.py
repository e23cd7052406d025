"""Read dates as people write them, in English or French. An ambiguous date is never guessed."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import lru_cache

_YEAR_FIRST = re.compile(r"(\d{4})[-./](\d\d?|\?\?)[-./](\d\d?|\?\?)(?!\d)", re.ASCII)
_NO_DAY = re.compile(r"(\d{4})(?:[-./](\d\d?|\?\?))?()", re.ASCII)
_RUN_TOGETHER = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)
_TIME = re.compile(r"\b\d\d?(?::\d\d(?::\d\d)?|h(?:\d\d)?\b| ?[ap]m\b)")
_NUMBER = re.compile(r"[0-9]+")
_WORD = re.compile(r"[a-z]+")
_LONGEST = 100
_EARLIEST_SHORT_YEAR = 69
"""As in POSIX, 69 means 1969 and 68 means 2068."""


def _numbered(*languages: str, start: int) -> dict[str, int]:
    """Map each name, and each unambiguous prefix of three letters or more, to its number."""
    meanings: dict[str, set[int]] = {}
    for names in languages:
        for number, name in enumerate(names.split(), start):
            for length in range(3, len(name) + 1):
                meanings.setdefault(name[:length], set()).add(number)
    return {name: min(numbers) for name, numbers in meanings.items() if len(numbers) == 1}


_MONTHS = _numbered(
    "january february march april may june july august september october november december",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    start=1,
)
_WEEKDAYS = _numbered(
    "monday tuesday wednesday thursday friday saturday sunday",
    "lundi mardi mercredi jeudi vendredi samedi dimanche",
    start=0,
)


def iso_date(written: str) -> str | None:
    """Return as much of the ISO date as is known, so that `2026.03.??` gives `2026-03`."""
    found = readings(written)
    return found[0] if len(found) == 1 else None


@lru_cache(maxsize=256)
def readings(written: str) -> tuple[str, ...]:
    """Return each ISO date that the text may mean, the earliest first."""
    written = written.strip()
    if len(written) > _LONGEST:
        return ()
    match = _YEAR_FIRST.match(written) or _NO_DAY.fullmatch(written)
    if match := match or _RUN_TOGETHER.fullmatch(written):
        year, month, day = (int(part) if part and part.isdigit() else 0 for part in match.groups())
        return _as_far_as_known(year, month, day)
    letters = unicodedata.normalize("NFKD", written.lower())
    text = "".join(each for each in letters if not unicodedata.combining(each))
    return _in_any_order(_TIME.sub(" ", text))


def _as_far_as_known(year: int, month: int, day: int) -> tuple[str, ...]:
    try:
        whole = date(year, month or 1, day or 1).isoformat()
    except ValueError:
        return ()
    if not month:
        return (whole[:4],)
    return (whole if day else whole[:7],)


def _in_any_order(text: str) -> tuple[str, ...]:
    numbers, words = _NUMBER.findall(text), _WORD.findall(text)
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    if len(numbers) == 3:
        if any(word in _MONTHS and word not in _WEEKDAYS for word in words):
            return ()  # Beside a month's name, one of them is something else, such as a round.
        orders = _orders(numbers, hyphens="-" in text)
    elif len(numbers) == 2 and months:
        # Take the last month named, since "mar." is also short for the French Tuesday.
        day, year = numbers if len(numbers[0]) <= 2 else numbers[::-1]
        orders = [(year, str(months[-1]), day)]
    else:
        return _month_alone(numbers, words, months)
    dates = _real(orders)
    weekdays = {_WEEKDAYS[word] for word in words if word in _WEEKDAYS}
    on_that_day = {each for each in dates if each.weekday() in weekdays}
    return tuple(each.isoformat() for each in sorted(on_that_day or dates))


def _orders(numbers: list[str], *, hyphens: bool) -> list[tuple[str, str, str]]:
    """Return the possible (year, month, day) orders. A short year is first only with hyphens."""
    first, second, third = numbers
    orders = [(third, second, first), (third, first, second)]
    if len(first) == 4 or hyphens:
        orders.append((first, second, third))
    return orders


def _real(orders: list[tuple[str, str, str]]) -> set[date]:
    dates = set()
    for year, month, day in orders:
        if len(year) in (2, 4) and len(month) <= 2 and len(day) <= 2:
            with suppress(ValueError):
                dates.add(date(_in_full(year), int(month), int(day)))
    return dates


def _in_full(year: str) -> int:
    if len(year) == 4:
        return int(year)
    return int(year) + (1900 if int(year) >= _EARLIEST_SHORT_YEAR else 2000)


def _month_alone(numbers: list[str], words: list[str], months: list[int]) -> tuple[str, ...]:
    lengths = [len(each) for each in numbers]
    if lengths == [4] and len(months) == 1:
        return _as_far_as_known(int(numbers[0]), months[0], 0)
    if lengths in ([1, 4], [2, 4]) and not words:
        return _as_far_as_known(int(numbers[1]), int(numbers[0]), 0)
    return ()
