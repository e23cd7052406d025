"""Writes a deal in PBN's export format."""

from collections.abc import Iterator

from renonce.adapters.formats import scores
from renonce.adapters.formats.hands import write_hands
from renonce.adapters.formats.pbn.games import (
    DATE_AS_WRITTEN,
    DETAILS,
    FULL_RECORD,
    TABLE_RESULT,
    blocks,
)
from renonce.adapters.formats.pbn.sections import UNEXPLAINED, Tag, escaped
from renonce.adapters.formats.record import one_line
from renonce.adapters.formats.table import writer as table
from renonce.domain.contract import PASS, SKIPPED, Call, Vulnerability
from renonce.domain.deal import auction
from renonce.domain.deal.assessment import Assessment, DealResult
from renonce.domain.deal.judgements import is_stale
from renonce.domain.deal.revokes import Status
from renonce.domain.deal.state import Deal
from renonce.domain.events import Repair
from renonce.domain.irregularities import Declares
from renonce.domain.rulings import Share
from renonce.domain.seats import Seat
from renonce.projections.auction import in_rotation
from renonce.projections.dates import iso_date

HEADER = "% PBN 2.1\r\n% EXPORT\r\n%Content-type: text/x-pbn; charset=UTF-8\r\n"
_MANDATORY = (
    "Event", "Site", "Date", "Board", "West", "North", "East", "South",
    "Dealer", "Vulnerable", "Deal", "Scoring", "Declarer", "Contract", "Result",
)  # fmt: skip
_VULNERABLE = dict(zip(Vulnerability, ("None", "NS", "EW", "All"), strict=True))
_LONGEST_VALUE = 220
"""This keeps a line within the format's 255 characters."""


def write(assessment: Assessment, *, full_record: bool = False) -> str:
    """Return one game. With `full_record`, a private table holds what PBN has no tag for."""
    deal = assessment.deal
    kept = next(blocks(deal.setting.details.get("other_tags", "").splitlines(keepends=True)), None)
    others = (
        {name: tag for name, tag in kept.tags.items() if not name.startswith("Renonce")}
        if kept
        else {}
    )
    tags = {name: tag.value for name, tag in others.items() if not tag.section}
    tags |= {name: one_line(deal.setting.details.get(field)) for name, field in DETAILS.items()}
    tags |= {name: value for name, value in (*_board(deal), *_result(assessment)) if value}
    tags |= _date(tags["Date"])
    not_applicable = ("Declarer", "Result") if deal.setting.passed_out else ()
    lines = [
        _tag(name, tags.get(name) or "?" * (name not in not_applicable)) for name in _MANDATORY
    ]
    lines += [_tag(name, tags[name]) for name in sorted(tags.keys() - _MANDATORY) if tags[name]]
    lines += [*_auction(deal), *_play(assessment)]
    tables = {name: tag for name, tag in others.items() if tag.section and name.endswith("Table")}
    if full_record:
        rows = [
            (0, f'"{line}"')
            for line in table.lines(deal, words=False)
            if len(line) < _LONGEST_VALUE
        ]
        if deal.auction.calls:  # The Auction section leaves some out, and so counts them otherwise.
            rows += [(0, f'"alert {at} ={note}="') for at, (note, _) in _notes(deal).items()]
        tables[FULL_RECORD] = Tag(FULL_RECORD, "Line", 0, rows)
    for name, tag in sorted(tables.items()):
        lines += [f'[{name} "{tag.value}"]', *(text.strip() for _, text in tag.section)]
    return "\r\n".join([*lines, "", ""])


def _tag(name: str, value: str) -> str:
    # A leading # would inherit from the game before.
    while len(written := escaped(value)) > _LONGEST_VALUE:
        value = value[: min(len(value) - 1, _LONGEST_VALUE)]
    return f'[{name} "{" " * written.startswith("#")}{written}"]'


def _date(written: str) -> dict[str, str]:
    """Return the date's tags. PBN allows only `2026.03.14`, with `?` for what is unknown."""
    if not written:
        return {}
    if not (iso := iso_date(written)):
        return {"Date": "????.??.??", DATE_AS_WRITTEN: "" if written == "????.??.??" else written}
    return {"Date": ".".join([*iso.split("-"), "??", "??"][:3])}


def _board(deal: Deal) -> Iterator[tuple[str, str | None]]:
    yield "Board", str(deal.setting.board or "")
    yield "Dealer", deal.setting.dealer
    yield "Vulnerable", _VULNERABLE[deal.setting.vulnerable] if deal.setting.vulnerable else None
    yield (
        "Deal",
        write_hands(deal.setting.dealt, deal.setting.dealer or Seat.NORTH)
        if deal.setting.dealt
        else None,
    )
    yield (
        "Declarer",
        f"^{deal.setting.declarer}" if _dummy_declared(deal) else deal.setting.declarer,
    )
    yield "Contract", "Pass" if deal.setting.passed_out else str(deal.setting.contract or "")


def _dummy_declared(deal: Deal) -> bool:
    """Return whether declarer and dummy changed places, as after an opening lead out of turn."""
    named = (each.rectification.every(Declares) for each in deal.irregularities.each)
    return Repair.DECLARER_SWAPPED in deal.setting.repairs or any(len(e) > 1 for e in named)


def _result(assessment: Assessment) -> Iterator[tuple[str, str | None]]:
    """Yield the result's tags. A caret marks a result that is not the tricks won."""
    deal, table, final = assessment.deal, assessment.table, _final(assessment)
    if table is None:
        yield "Result", f"^{deal.ending.filed_result.tricks}" if deal.ending.filed_result else None
        return
    tricks = final.tricks if final else table.tricks
    yield "Result", "^" * (tricks != table.tricks) + str(tricks)
    if final and final.score_ns is not None and (assessment.verdicts or deal.proceedings.ruling):
        yield "Score", f"NS {final.score_ns}"
    if assessment.verdicts or deal.proceedings.ruling:
        yield TABLE_RESULT, str(table.tricks)
        yield (
            "RenonceLaws",
            " ".join(
                dict.fromkeys([deal.laws, *(c for v in assessment.verdicts for c in v.grounds)])
            ),
        )
    if ruling := deal.proceedings.ruling:
        ns, ew = (",".join(map(_share, shares)) for shares in (ruling.ns, ruling.ew))
        stale = " stale" * is_stale(assessment)
        yield "RenonceRuling", f"{ruling.equity} {ruling.law or '64C'} NS {ns} EW {ew}{stale}"


def _share(share: Share) -> str:
    """Write an outcome. A percentage with no weight is an average."""
    return f"{share.percent}%" if share.percent is not None else scores.write(share)


def _final(assessment: Assessment) -> DealResult | None:
    """Return the ruling if it gives both sides one result, or else the transfer.

    Tricks in another contract would misread beside the Contract tag, so only their score is given.
    """
    ruling, after = assessment.deal.proceedings.ruling, assessment.after_transfer
    if ruling and ruling.ns[0].figure and after:
        return DealResult(after.tricks, None)
    if not ruling or ruling.ns != ruling.ew or len(ruling.ns) > 1 or not ruling.ns[0].is_a_result:
        return after
    if (tricks := ruling.basis.tricks_of(ruling.ns[0])) is not None:
        return DealResult(tricks, ruling.ns[0].score_ns)
    return DealResult(after.tricks, ruling.ns[0].score_ns) if after else None


def _notes(deal: Deal) -> dict[int, tuple[int, str]]:
    """Return the number and the text of each alert's note, by the place of its call."""
    numbers: dict[str, int] = {}
    texts = (
        (at, one_line(text) or UNEXPLAINED) for at, text in sorted(deal.setting.alerts.items())
    )
    return {at: (numbers.setdefault(text, len(numbers) + 1), text) for at, text in texts}


def _auction(deal: Deal) -> Iterator[str]:
    """Yield the calls that stand. PBN has only a comment for one that was withdrawn."""
    if not (every := auction.calls(deal)):
        return
    yield _tag("Auction", deal.setting.dealer or "")
    notes, cells, last_bid = _notes(deal), [], None
    for place, written in (calls := in_rotation(deal)):
        cell = {PASS: "Pass", SKIPPED: "^S"}.get(written, written)
        if (call := Call(written)).is_a_bid:
            cell = "^I " * bool(last_bid and not call.outranks(last_bid)) + cell
            last_bid = call
        cells.append(f"{cell} ={notes[place][0]}=" if place in notes else cell)
    yield from (" ".join(cells[at : at + 4]) for at in range(0, len(cells), 4))
    for place, made in enumerate(every, 1):
        if made.is_withdrawn:
            yield f"{{Call {place}, {made.call} by {made.seat}, was withdrawn}}"
    if [call for _, call in calls[1:][-3:]] != [PASS] * 3:
        yield "*"
    yield from (_tag("Note", f"{number}:{text}") for number, text in dict(notes.values()).items())


def _play(assessment: Assessment) -> Iterator[str]:
    deal = assessment.deal
    if not deal.cards.tricks or not deal.setting.declarer:
        return
    if any(
        map(deal.setting.unrecorded_cards, Seat)
    ):  # PBN would take these cards for the first tricks.
        return
    standing = (each.revoke for each in assessment.verdicts)
    marked = [each.suspect.play for each in standing if each.status is Status.ESTABLISHED]
    first = (
        deal.setting.declarer.lho if deal.setting.first_trick == 1 else deal.cards.tricks[0].leader
    )
    yield _tag("Play", first)
    due: Seat | None = first
    for trick in deal.cards.tricks:
        cells = []
        for seat in first.clockwise:
            play = trick.plays.get(seat)
            card = play.card if play and play.card and play.card.rank else "-"
            out_of_turn = seat is trick.leader and seat is not due
            revoke = play is not None and play in marked and card != "-"
            cells.append("^L " * out_of_turn + "^R " * revoke + card)
        yield " ".join(cells)
        due = trick.winner
    if not deal.all_played:
        yield "*"
