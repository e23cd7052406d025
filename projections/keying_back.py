"""The scores to put back, where a ruling was keyed and then voided, moved or taken back."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from renonce.domain.deal.assessment import DealResult, assess
from renonce.domain.deal.decider import replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import DetailsNoted
from renonce.domain.rulings import WHOLE, Basis, RecordFixed, Ruling, Share, Unit
from renonce.domain.session.deals import is_void_with_its_file, line_of
from renonce.domain.session.score_sheet import TravellerLine, seating
from renonce.domain.session.state import Session
from renonce.projections.recap import RuledLine, to_key
from renonce.projections.valuation import as_shares


class _Lapsed(NamedTuple):
    """A ruling that no longer stands at the table for which it was given."""

    deal: str
    ruling: Ruling
    table_result: DealResult | None
    was_filed_already: bool
    """The scoring program had its result before it was given."""


def to_key_back(
    session: Session, deals: Mapping[str, Deal], ruled: Collection[TravellerLine | None]
) -> list[RuledLine]:
    """Return each line that holds a lapsed ruling, with the score that it should have.

    `ruled` holds the lines that have another ruling now. A score that is not known has no shares.
    """
    lapsed: dict[TravellerLine, list[_Lapsed]] = {}
    for id, deal in deals.items():
        for line, each in _lapsed(session, id, deal):
            if line not in ruled:
                lapsed.setdefault(line, []).append(each)
    found = (_put_back(session, line, rulings) for line, rulings in lapsed.items())
    return [each for each in found if each]


def _lapsed(session: Session, id: str, deal: Deal) -> Iterator[tuple[TravellerLine, _Lapsed]]:
    if is_void_with_its_file(deal):  # It was never of this evening.
        return
    in_force = deal.proceedings.ruling
    is_undone = deal.proceedings.voided or (in_force and in_force.leaves_the_score)
    for event, ruling in deal.proceedings.rulings_given:
        version = next((n for n, each in enumerate(deal.history, 1) if each is event), 0)
        may_have_moved = any(
            isinstance(each, RecordFixed | DetailsNoted) for each in deal.history[version:]
        )
        if not version or ruling.leaves_the_score or not (is_undone or may_have_moved):
            continue
        then = replay(deal.history[:version])
        line = line_of(session, then) or line_of(session, deal)
        if line and (is_undone or line is not line_of(session, deal)):
            facts = then.proceedings.session_facts
            filed = facts.keyed if facts else None
            was_filed = filed is not None and all(
                ruling.basis.tricks_of(e) == filed for e in ruling.ns
            )
            yield line, _Lapsed(id, ruling, assess(then).table, was_filed)


def _put_back(session: Session, line: TravellerLine, rulings: list[_Lapsed]) -> RuledLine | None:
    shown = [each for each in reversed(rulings) if _is_keyed(each, line)]
    if not shown:
        return None
    keyed = min(shown, key=lambda each: each.was_filed_already)
    for old in (each for file in reversed(session.files) for each in file.lines):
        is_its_own = seating(old) == seating(line) and old.is_scored
        if is_its_own and not any(_is_keyed(each, old) for each in rulings):
            back = RuledLine(keyed.deal, line, *_shares(old))
            return next(iter(to_key([back])), None)
    if keyed.was_filed_already:  # Nothing shows that it was keyed for this ruling.
        return None
    result = keyed.table_result
    shares = as_shares(result) if result and result.score_ns is not None else ()
    shares = tuple(_in_the_contract_of(keyed.ruling.basis, each) for each in shares)
    return RuledLine(keyed.deal, line, shares, shares)


def _in_the_contract_of(source: TravellerLine | Basis, share: Share) -> Share:
    """Name the contract, since the line now holds the ruling's, which may be another."""
    return share.model_copy(update={"contract": source.contract, "declarer": source.declarer})


def _is_keyed(lapsed: _Lapsed, line: TravellerLine) -> bool:
    """Return whether a line shows the ruling, and not just the result at the table."""
    ns, ew, result = lapsed.ruling.ns, lapsed.ruling.ew, lapsed.table_result
    is_plain = line.score_ns is not None and line.split is None
    if not line.is_scored or (result and is_plain and _is_at(result, line)):
        return False
    is_in_imps = not lapsed.ruling.is_in(Unit.PERCENT)
    if line.split is not None:
        return not to_key([RuledLine(lapsed.deal, line, ns, ew)])
    if len(ns) > 1 or (ns != ew and ns[0].is_a_result) or is_in_imps:
        # A weighted or split score, or IMPs, can only have been keyed as an assigned score.
        return not line.contract
    return not to_key([RuledLine(lapsed.deal, line, ns, ew)])


def _is_at(result: DealResult, line: TravellerLine) -> bool:
    if result.score_ns is None:
        return result.tricks == line.tricks
    return result.score_ns == line.score_ns


def _shares(line: TravellerLine) -> tuple[tuple[Share, ...], tuple[Share, ...]]:
    """Return a line's score for North-South and for East-West."""
    played = Share(weight=WHOLE, tricks=line.tricks, score_ns=line.score_ns)
    played = _in_the_contract_of(line, played)
    ns, ew = (played.model_copy(update={"percent": e}) for e in (line.percent_ns, line.percent_ew))
    return (ns,), (ew if line.split is None else Share(weight=WHOLE, score_ns=line.split),)
