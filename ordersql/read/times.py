"""Times as spreadsheets and logs spell them, reduced to numbers that sort."""

import calendar
import datetime as dt
import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ordersql.read.cells import PADDING, as_number, as_text

# Only times of one kind can be compared.
NUMBER = "a number"
CLOCK = "a time with no date"
LOCAL = "a date with no time zone"
ZONED = "a date with a time zone"

SECOND = 10**6
_MINUTE = 60 * SECOND
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_SERIAL_ZERO = dt.date(1899, 12, 30).toordinal()  # from which spreadsheets count their days
_LONGEST = 80  # characters

_INTEGER = re.compile(r"[+-]?\d{1,18}|[1-8]\d{18}")  # in 64 bits, where a float would round
_CLOCK = re.compile(
    r"""(?<!\d)(?P<hour>\d{1,2})(?=:\d\d|\s*[ap]\.?m\b)
    (?::(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d|60)(?:[.,](?P<fraction>\d+))?)?)?(?![\d:])
    (?:\s*(?P<half>[ap])\.?m\b\.?)?
    (?:\s*(?!oct|sept|sat)(?P<zone>z|utc|[a-z]{2,4}t)(?![a-z]))?
    (?:\s*(?P<sign>[+-])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?(?!\d))?""",
    re.VERBOSE,
)
# Hours from UTC. Other names, such as CST and IST, stand for several zones.
_ZONES = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3}
_ZONES |= {"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}

_FILLERS = {"t", "at", "of", "st", "nd", "rd", "th", "年", "月", "日"}
_FILLERS |= {day.lower() for day in (*calendar.day_name, *calendar.day_abbr)}
_SURE_DATES = [
    "%Y %m %d",
    "%Y %m",
    *(
        layout.replace("M", month)
        for layout in ("%d M %Y", "M %d %Y", "%Y M %d", "%d M %y", "M %d %y", "M %Y")
        for month in ("%b", "%B")
    ),
]
_DAY_FIRST = ("%d %m %Y", "%d %m %y", *_SURE_DATES)
_MONTH_FIRST = ("%m %d %Y", "%m %d %y", *_SURE_DATES)


class Time(NamedTuple):
    """A number as it is, or microseconds. A reading is None if it gives no real date."""

    kind: str
    day_first: float | None
    month_first: float | None


def read_time(value: object, decimal_commas: bool = False) -> Time | None:
    """None if the value is no time."""
    if isinstance(value, dt.datetime):
        return _moment(value)
    if isinstance(value, dt.timedelta):
        return _sure(CLOCK, value // dt.timedelta.resolution)
    text = as_text(value).strip(PADDING)
    if len(text) > _LONGEST:
        return None
    if _INTEGER.fullmatch(text):
        return _sure(NUMBER, int(text))
    number = as_number(text, decimal_commas and isinstance(value, str))
    if number is not None:
        return _sure(NUMBER, number)
    try:
        return _moment(dt.datetime.fromisoformat(text))
    except ValueError:
        return _spelled(text.lower())


def _sure(kind: str, value: float) -> Time:
    return Time(kind, value, value)


def _moment(moment: dt.datetime) -> Time:
    local = (moment.toordinal() - _SERIAL_ZERO) * _DAY + moment.hour * _HOUR
    local += moment.minute * _MINUTE + moment.second * SECOND + moment.microsecond
    if (offset := moment.utcoffset()) is None:
        return _sure(LOCAL, local)
    return _sure(ZONED, local - offset // dt.timedelta.resolution)


def _spelled(text: str) -> Time | None:
    kind, elapsed = LOCAL, 0
    if clock := _CLOCK.search(text):
        hour, zone = int(clock["hour"]), clock["zone"]
        if clock["half"]:
            if hour > 12:
                return None
            hour = hour % 12 + 12 * (clock["half"] == "p")
        elapsed = hour * _HOUR + int(clock["minute"] or 0) * _MINUTE
        elapsed += round(float(f"{clock['second'] or 0}.{clock['fraction'] or 0}") * SECOND)
        if clock["sign"]:
            offset = int(clock["hours"]) * _HOUR + int(clock["minutes"] or 0) * _MINUTE
            kind, elapsed = ZONED, elapsed - (offset if clock["sign"] == "+" else -offset)
        elif zone in _ZONES:
            kind, elapsed = ZONED, elapsed - _ZONES[zone] * _HOUR
        elif zone:
            kind = f"a date in the zone {zone.upper()}"
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
        if text.isspace():
            return _sure(CLOCK if kind == LOCAL else f"{CLOCK}, in a zone", elapsed)
        if hour > 24:
            return None
    readings = [None if day is None else day * _DAY + elapsed for day in _days(text)]
    return None if readings == [None, None] else Time(kind, *readings)


@lru_cache(maxsize=2**14)  # a log has many rows a day, and strptime is slow
def _days(date: str) -> tuple[int | None, int | None]:
    parts = re.findall(r"\d+|[^\W\d_]+", re.sub(r"\bsept\b", "sep", date))
    plain = " ".join(part for part in parts if part not in _FILLERS)
    return _day(plain, _DAY_FIRST), _day(plain, _MONTH_FIRST)


def _day(date: str, layouts: tuple[str, ...]) -> int | None:
    for layout in layouts:
        with suppress(ValueError):
            return dt.datetime.strptime(date, layout).toordinal() - _SERIAL_ZERO
    return None
