"""Translate a sentence, and name each seat, card or clause in it as players do.

A placeholder may ask for a form: `{seat:typed}` gives what to type, `{suits:or}` joins a list with
"or", and `{n:tricks}` gives "1 trick" or "2 tricks".
"""

import errno
from collections.abc import Iterable
from datetime import datetime
from fractions import Fraction
from string import Formatter

from renonce.adapters.errors import CannotOpen
from renonce.adapters.wording.citations import marked
from renonce.adapters.wording.language import N_, Language, catalogue, spoken, typed
from renonce.adapters.wording.notation import NOTATIONS, SYMBOLS
from renonce.domain.cards import Card, Suit
from renonce.domain.clauses import Clause
from renonce.domain.contract import PASS, Call, Contract, Vulnerability
from renonce.domain.events import Noticed, WonBy
from renonce.domain.rulings import Figure, Unit
from renonce.domain.seats import Role, Seat, Side
from renonce.domain.values import ERASED, WITHHELD

SHORT_ID = 8
"""The last this many digits of an id name a deal or a session to a person."""

# The names are grouped by type because South and spades are both "S" as strings.
_NAMES: dict[type, dict[object, str]] = {
    Seat: {
        Seat.NORTH: N_("North"),
        Seat.EAST: N_("East"),
        Seat.SOUTH: N_("South"),
        Seat.WEST: N_("West"),
    },
    Side: {Side.NS: N_("North-South"), Side.EW: N_("East-West")},
    Suit: {
        Suit.SPADES: N_("spades"),
        Suit.HEARTS: N_("hearts"),
        Suit.DIAMONDS: N_("diamonds"),
        Suit.CLUBS: N_("clubs"),
    },
    Role: {Role.DECLARER: N_("declarer"), Role.DUMMY: N_("dummy"), Role.DEFENDER: N_("a defender")},
    Vulnerability: {
        Vulnerability.NONE: N_("nobody vulnerable"),
        Vulnerability.NS: N_("North-South vulnerable"),
        Vulnerability.EW: N_("East-West vulnerable"),
        Vulnerability.ALL: N_("both vulnerable"),
    },
    WonBy: {
        WonBy.OFFENDER: N_("the offender"),
        WonBy.PARTNER: N_("the offender's partner"),
        WonBy.OPPONENTS: N_("the opponents"),
    },
    Noticed: {
        Noticed.IN_TIME: N_("noticed in time"),
        Noticed.NEXT_DEAL: N_("noticed after a non-offender called on the next deal"),
        Noticed.AFTER_ROUND: N_("noticed after the round"),
    },
}


def tr(message: str, /, **facts: object) -> str:
    """Translate the message and fill in its placeholders."""
    return _TERMS.format(marked(catalogue().gettext(message)), **facts)


def count(singular: str, plural: str, n: int, /, **facts: object) -> str:
    """Do what `tr` does, in the singular or the plural as `n` requires."""
    return _TERMS.format(marked(catalogue().ngettext(singular, plural, n)), n=n, **facts)


def labelled(label: object, value: object) -> str:
    """Join a label and its value with a colon, spaced as the language requires."""
    return tr("{label}: {value}", label=label, value=value)


def decimal(value: float, form: str = ".2f") -> str:
    """Format a number with the language's decimal separator."""
    text = format(value, form)
    return text.replace(".", ",") if spoken.get() is Language.FRENCH else text


def number(value: int | Fraction, *, sign: bool = False) -> str:
    """Format a number with at most two decimals."""
    return decimal(float(value), "+.2f" if sign and value else ".2f").rstrip("0").rstrip(".,")


def tricks(n: int) -> str:
    return count("{n} trick", "{n} tricks", n)


def system_error(error: Exception) -> str:
    common = {
        errno.ENOENT: N_("No such file or folder"),
        errno.EACCES: N_("Permission denied"),
        errno.EISDIR: N_("It is a folder"),
        errno.ENOSPC: N_("The disk is full"),
    }
    if isinstance(error, OSError) and error.errno in common:
        return tr(common[error.errno])
    return str(getattr(error, "strerror", None) or error)


def cannot_open(path: object, error: Exception) -> CannotOpen:
    return CannotOpen(tr("Cannot open {path}: {cause}.", path=path, cause=system_error(error)))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_a_stop(text: str) -> str:
    """Add a full stop, unless what someone typed already ends the sentence."""
    return text if text.endswith((".", "?", "!", "…")) else text + "."


def signed(score: int) -> str:
    return f"{score:+d}" if score else "0"


def listed(values: Iterable[object], form: str = "") -> str:
    *first, last = [term(value) for value in values] or [""]
    if not first:
        return last
    joined = N_("{first} or {last}") if form == "or" else N_("{first} and {last}")
    return tr(joined, first=", ".join(first), last=last)


def term(value: object, form: str = "") -> str:
    """Return the players' name for a value, such as "South" or "♥K"."""
    if form == "typed":
        return _as_typed(value)
    if names := _NAMES.get(type(value)):
        return tr(names[value])
    notation = NOTATIONS[spoken.get()]
    match value:
        case Card():
            return SYMBOLS[value.suit] + notation.rank(value)
        case Call() if value.is_a_bid:
            return f"{value.level}{notation.strain(value.strain)}"
        case Call() if value == PASS:
            return tr("Pass")
        case Contract():
            return f"{value.level or ''}{notation.strain(value.strain)}{value.doubling}"
        case Clause() if value is Clause.CLUB:
            return tr("club rule")
        case Clause():
            return tr("Law {number}", number=value.value)
        case Fraction():
            return number(value)
        case Figure(unit=Unit.PERCENT):
            return tr("{figure}%", figure=number(value.amount))
        case Figure():
            return tr("{figure} IMPs", figure=number(value.amount, sign=True))
        case datetime():
            return value.astimezone().strftime("%Y-%m-%d %H:%M:%S")
        case int() if form == "tricks":
            return tricks(value)
        case list() | tuple():
            return listed(value, form)
        case None:
            return "?"
    if value == WITHHELD:
        return tr("[left out]")
    return tr("[erased]") if value is ERASED else str(value)


def _as_typed(value: object) -> str:
    notation = NOTATIONS[typed.get()]
    match value:
        case Seat():
            return notation.seat(value)
        case Role():
            return value.value
        case Card():
            return notation.suit(value.suit) + notation.rank(value)
    return term(value)


class _TermFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return term(value, format_spec)


_TERMS = _TermFormatter()


def short_id(id: str) -> str:
    return id[-SHORT_ID:]
