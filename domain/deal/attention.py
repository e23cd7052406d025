"""Questions at the table ("no more?"), and drawing attention to a revoke."""

from dataclasses import replace

from renonce.domain.deal.evidence import Notice, Query, SuspectedRevoke
from renonce.domain.deal.holdings import possibly_held
from renonce.domain.deal.revokes import may_still_supply, proof, to_be_replaced
from renonce.domain.deal.state import Deal
from renonce.domain.events import AttentionDrawn, DummyLooked, QueryAnswer, QueryMade
from renonce.domain.laws import law43, law61
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat


def _notice_now(deal: Deal, by: Seat | None) -> Notice:
    return Notice(deal.moment, by, during_play=not deal.play_is_over)


def draw(deal: Deal, suspect: SuspectedRevoke, by: Seat | None) -> Notice:
    return suspect.draw_attention(_notice_now(deal, by))


def draw_attention(deal: Deal, event: AttentionDrawn) -> None:
    draw_to_all(deal, event.by, event.trick, by_spectator=event.by is None)


def draw_to_all(
    deal: Deal, by: Seat | None, trick: int | None = None, *, by_spectator: bool = False
) -> None:
    notice = replace(_notice_now(deal, by), by_spectator=by_spectator)
    meant = [
        each for each in deal.evidence.suspects if trick is None or each.trick in (None, trick)
    ]
    if (misplaced := to_be_replaced(deal)) and trick in (None, misplaced.play.trick):
        misplaced.draw_attention(deal.moment)
    elif not any(each.no_card or proof(deal, each) for each in meant):
        deal.attention.allege(replace(notice, trick=trick))
    for suspect in meant:
        suspect.draw_attention(notice)
        if suspect.no_card and may_still_supply(deal, suspect):
            suspect.raise_in_time()


def inherit(deal: Deal, suspect: SuspectedRevoke) -> None:
    """Apply the attention already drawn to a revoke that enters the record late."""
    for notice in deal.attention.allegations:
        if None in (notice.trick, suspect.trick) or notice.trick == suspect.trick:
            suspect.draw_attention(notice)


def _last_suspect(deal: Deal, seat: Seat) -> SuspectedRevoke | None:
    """Return what a question to him is about: a report, his last card or his last revoke."""
    his = [each for each in deal.evidence.suspects if each.seat is seat and not each.correction]
    last = deal.played_cards(seat)[-1:]
    reported = [each for each in his if each.play is None]
    just_now = [each for each in his if each.play in last and _showed_out(each)]
    return next(reversed(reported or just_now or [e for e in his if proof(deal, e)]), None)


def _showed_out(suspect: SuspectedRevoke) -> bool:
    return bool(
        suspect.play and suspect.play.card and law61.suit_owed(suspect.duty, suspect.play.card)
    )


def check_query(deal: Deal, event: QueryMade) -> None:
    deal.require_declarer()
    if event.by is event.to:
        raise Refusal(Why.ASKS_HIMSELF, seat=event.by)
    plays = deal.played_cards(event.to)
    revoked = any(each.seat is event.to and proof(deal, each) for each in deal.evidence.suspects)
    if event.answer is QueryAnswer.HAS and plays and not revoked:
        trick = deal.cards.tricks[plays[-1].trick - deal.setting.first_trick]
        suits = {card.suit for card in possibly_held(deal, event.to)}
        if trick.led and trick.led not in suits:
            raise Refusal(Why.WAS_VOID, seat=event.to, suit=trick.led)


def make_query(deal: Deal, event: QueryMade) -> None:
    by, to = deal.role(event.by), deal.role(event.to)
    allowed, clause = law61.may_ask(by, to)
    has_looked = deal.attention.dummy_looked_at is not None
    clauses = (clause, *law43.on_a_question(by, to, dummy_has_looked=has_looked))
    suspect = _last_suspect(deal, event.to)
    plays = deal.played_cards(event.to)
    trick = plays[-1].trick if plays else None
    if suspect and not suspect.play:
        trick = suspect.trick
    deal.attention.log(Query(event.by, event.to, trick, event.answer, allowed, clauses))
    if suspect:
        suspect.ask_about(_notice_now(deal, event.by))
        if event.answer is QueryAnswer.HAS:
            admit_aloud(deal, suspect, event.by)


def admit(deal: Deal, suspect: SuspectedRevoke) -> list[SuspectedRevoke]:
    """Mark a revoke as admitted, and return it with the earlier ones that this proves.

    If he held the suit then, he also held it whenever he showed out of it earlier.
    """
    shown = [suspect]
    for other in deal.evidence.suspects:
        same = other.seat is suspect.seat and other.duty.led and other.duty.led is suspect.duty.led
        if same and other.trick and suspect.trick and other.trick < suspect.trick:
            shown.append(other)
    for each in shown:
        each.admit()
    return shown


def admit_aloud(deal: Deal, suspect: SuspectedRevoke, by: Seat | None) -> Notice:
    """Record a spoken admission, which draws attention to every revoke that it proves."""
    for each in admit(deal, suspect):
        draw(deal, each, by)
    return draw(deal, suspect, by)


def lose_rights(deal: Deal, _: DummyLooked) -> None:
    deal.attention.dummy_looks(deal.moment)
