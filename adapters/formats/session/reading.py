"""Reads a session's boards, entries and results from a scoring file."""

import hashlib
import io
from itertools import islice

from renonce.adapters.errors import CannotOpen
from renonce.adapters.formats import files, reading
from renonce.adapters.formats.reading import LARGEST_SCORING_FILE, Format
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.session import lin, pbn, refusals, usebio
from renonce.adapters.formats.session.builder import SheetBuilder
from renonce.adapters.formats.session.refusals import MOST_TEXT_LINES, Rejected
from renonce.adapters.wording.terms import tr
from renonce.domain.session.score_sheet import ScoreSheet

_TEXT_READERS = {Format.PBN: pbn.read, Format.LIN: lin.read}
_FIRST_DEALS = 3


def read_sheet(name: str, content: bytes) -> ScoreSheet:
    """Raise `CannotOpen` for a file of another kind, and `Refused` for one that cannot be used."""
    if len(content) > LARGEST_SCORING_FILE:
        message = tr("It is larger than {n} MB.", n=LARGEST_SCORING_FILE // 1_000_000)
        raise refusals.refused(name, Rejected(message, code=refusals.TOO_LARGE))
    builder = SheetBuilder(ScoreSheet(name, hashlib.sha256(content).hexdigest()))
    try:
        _read(name, content, builder)
        sheet = builder.finish()
    except Unreadable as error:
        raise refusals.refused(name, error) from None
    if not (sheet.boards or sheet.entries):
        raise CannotOpen(tr("{path} holds no boards, pairs or results.", path=name))
    return sheet


def holds_deals(name: str, content: bytes) -> bool:
    """Tell whether a file that `read_sheet` takes is PBN or LIN, and so may record the play."""
    return _format(name, content) in _TEXT_READERS


def _read(name: str, content: bytes, builder: SheetBuilder) -> None:
    found = _format(name, content)
    if found is Format.BRIDGEMATE:
        from renonce.adapters.formats.session import bridgemate  # Its library is slow to load.

        bridgemate.read(content, builder)
    elif max(content.count(b"\n"), content.count(b"\r")) > MOST_TEXT_LINES:
        message = tr("It has more than {n} lines.", n=MOST_TEXT_LINES)
        raise Rejected(message, code=refusals.TOO_LARGE)
    elif found is Format.USEBIO:
        usebio.read(content, builder)
    elif found in _TEXT_READERS:
        _refuse_junk(name, content)
        _TEXT_READERS[found](_lines(content), builder)
    else:
        raise CannotOpen(tr("{path} is not USEBIO, PBN, LIN or a Bridgemate file.", path=name))


def _format(name: str, content: bytes) -> Format | None:
    try:
        return reading.format_of(files.memory_file(name, content), content[: files.HEAD])
    except reading.UnknownFormat:
        return None


def _refuse_junk(name: str, content: bytes) -> None:
    """Look at the first deals, since a large file that has none would be slow to read whole."""
    if len(content) <= reading.LONGEST_STRETCH:
        return
    for each in islice(reading.read(files.memory_file(name, content)), _FIRST_DEALS):
        error = each.record().error if isinstance(each, reading.PendingRecord) else None
        if isinstance(error, reading.Abandoned):
            raise Rejected(str(error), code=refusals.TOO_LARGE)


def _lines(content: bytes) -> list[str]:
    try:
        return list(files.lines(files.PeekedStream(io.BytesIO(content), lambda _: None)))
    except files.LineTooLong:
        message = tr("A line runs past {n} characters.", n=files.LONGEST_LINE)
        raise Rejected(message, code=refusals.TOO_LARGE) from None
