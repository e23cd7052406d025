"""What each event does to a deal under construction.

Each has a *check*, which runs only when the event is first recorded, and an *effect*, which runs
on every replay. A later release can therefore add checks and still open everything stored.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from renonce.domain import events as e
from renonce.domain import proceedings
from renonce.domain.commands import AskDecision, DealCommand, GiveAccount, PlayCard, PlayTrick
from renonce.domain.deal import (
    accounts,
    attention,
    claims,
    contradictions,
    corrections,
    judgements,
    missing_cards,
    penalty_cards,
    play,
    reports,
    setting,
)
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountAdopted, AccountGiven, Event
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Witness

Handler = Callable[[Deal, Any], None]


def by_account(record_so_far: Sequence[Event], by: Witness) -> Deal:
    """Return the deal as one account tells it, or raise `Refusal` if that is impossible."""
    deal = Deal()
    for _, event in accounts.as_told_by(list(enumerate(record_so_far)), by):
        if event.is_at_the_table:
            record(deal, event)
    return deal


def _account(deal: Deal, command: GiveAccount) -> AccountGiven:
    if sum(isinstance(each, AccountGiven) for each in deal.record) >= accounts.MOST_LINES:
        raise Refusal(Why.TOO_MANY_ACCOUNTS, most=accounts.MOST_LINES)
    events: list[Event] = []
    for each in command.commands:
        if not is_at_the_table(each) or isinstance(each, GiveAccount):
            raise Refusal(Why.NOT_PART_OF_AN_ACCOUNT)
        if isinstance(each, Event):
            events.append(each)
        else:
            events += _events_for(_before_the_next_card(deal, command.by, events), each)
    if not all(each.can_be_in_an_account for each in events):
        raise Refusal(Why.NOT_PART_OF_AN_ACCOUNT)
    given = AccountGiven(by=command.by, events=tuple(events))
    by_account([*deal.record, given], command.by)
    return given


def _before_the_next_card(deal: Deal, by: Witness, events: Sequence[Event]) -> Deal:
    """Return the deal as it stands just before the next card of an account.

    An unknown card marks that point, so that an agreed result is not yet applied.
    """
    place = e.CardPlayed(seat=Seat.NORTH)
    line = AccountGiven(by=by, events=(*events, place))
    told = [event for _, event in accounts.as_told_by(list(enumerate([*deal.record, line])), by)]
    return by_account(list(takewhile(lambda event: event is not place, told)), by)


def _check_adoption(deal: Deal, event: AccountAdopted) -> None:
    if not any(isinstance(each, AccountGiven) and each.by is event.by for each in deal.record):
        raise Refusal(Why.NO_ACCOUNT, by=event.by)
    try:
        by_account(deal.record, event.by)
    except Refusal as cause:
        raise Refusal(Why.ACCOUNT_IS_IMPOSSIBLE, by=event.by, cause=cause) from None


def _adopt(deal: Deal, event: AccountAdopted) -> None:
    found = Deal()
    for _, each in accounts.as_told_by(list(enumerate(deal.record)), event.by):
        reapply(found, each)
    deal.take_table_of(found)


EFFECTS: dict[type[Event], tuple[Handler | None, Handler]] = {
    e.DealOpened: (None, setting.open_deal),
    e.BoardMarked: (setting.check_board, setting.mark_board),
    e.DetailsNoted: (None, setting.note_details),
    e.AuctionRecorded: (None, setting.record_auction),
    e.CallAlerted: (setting.check_alert, setting.note_alert),
    e.HandsDealt: (setting.check_hands, setting.deal_hands),
    e.PlayTakenUp: (setting.check_taking_up, setting.take_up_play),
    e.EndingReached: (setting.check_ending, setting.reach_ending),
    e.ContractReached: (setting.check_contract, setting.reach_contract),
    e.PassedOut: (setting.check_contract, setting.pass_out),
    e.TravellerNoted: (None, setting.note_traveller),
    e.RecordRepaired: (None, setting.note_repair),
    e.CardPlayed: (play.check_card, play.play_card),
    e.CardNamed: (play.check_named, play.name_card),
    e.NoCardPlayed: (missing_cards.check_no_card, missing_cards.omit_card),
    e.CardSupplied: (missing_cards.check_supply, missing_cards.supply_card),
    e.CardRestored: (missing_cards.check_restoration, missing_cards.restore_card),
    e.ActsCoincided: (play.check_coincidence, play.note_coincidence),
    e.QueryMade: (attention.check_query, attention.make_query),
    e.AttentionDrawn: (None, attention.draw_attention),
    e.DummyLooked: (None, attention.lose_rights),
    e.RevokeCorrected: (corrections.check_correction, corrections.correct_revoke),
    e.CardChanged: (corrections.check_change, corrections.take_card_back),
    e.CardWithdrawn: (corrections.check_withdrawal, corrections.take_card_back),
    e.EstablishmentRuled: (None, corrections.rule_on_establishment),
    e.CardPenalised: (penalty_cards.check_penalty, penalty_cards.penalise_card),
    e.LeadOptionChosen: (penalty_cards.check_lead_option, penalty_cards.choose_lead_option),
    e.LeadMadeEarly: (penalty_cards.check_early_lead, penalty_cards.lead_early),
    e.CardRefused: (penalty_cards.check_refusal, penalty_cards.refuse_card),
    e.ClaimMade: (claims.check_claim, claims.make_claim),
    e.ClaimAgreed: (claims.check_agreement, claims.agree_claim),
    e.ClaimDisputed: (claims.check_dispute, claims.dispute_claim),
    e.ResultAgreed: (claims.check_result, claims.agree_result),
    e.ResultScored: (claims.check_score, claims.score_result),
    e.TransferSettled: (claims.check_settlement, claims.settle_transfer),
    e.ResultFiled: (None, claims.file_result),
    e.HandsReturned: (None, claims.return_hands),
    e.NextDealCalled: (None, claims.call_on_next_deal),
    e.RoundEnded: (None, claims.end_round),
    e.DirectorCalled: (reports.check_call, reports.call_director),
    e.RevokeReported: (reports.check_report, reports.report_revoke),
    e.RevokesCompared: (reports.check_comparison, reports.compare_revokes),
    e.RevokeMarked: (None, reports.mark_revoke),
    e.CardsMixed: (None, reports.mix_cards),
    AccountAdopted: (_check_adoption, _adopt),
    e.FactsFound: (reports.check_finding, reports.find_facts),
}
"""Every event at the table has its check, if it needs one, and its effect here."""


def is_at_the_table(command: DealCommand) -> bool:
    """Return whether a command concerns the cards, and not the proceedings alone."""
    if isinstance(command, Event):
        return command.is_at_the_table
    return not isinstance(command, AskDecision)


def record(deal: Deal, command: DealCommand, following: DealCommand | None = None) -> list[Event]:
    """Check a command, apply it to the deal, and return its events.

    Consecutive reports are checked against each other only once, after the last of them.
    """
    in_a_run = type(command) is e.RevokeReported and type(following) is e.RevokeReported
    events = _events_for(deal, command)
    for event in events:
        if handlers := EFFECTS.get(type(event)):
            check, effect = handlers
            if check:
                check(deal, event)
            effect(deal, event)
            if deal.evidence.has_reports or deal.cards.reconstructing:
                _reconcile(deal)
                if in_a_run:
                    contradictions.require_none_in_last_report(deal)
                else:
                    contradictions.require_none(deal)
        deal.moment += 1
        deal.history.append(event)
        deal.record.append(event)
        if event.is_in_the_proceedings:
            deal.proceedings.evolve(len(deal.history), event)
    return events


def reapply(deal: Deal, event: Event) -> None:
    """Apply a stored event to the table, without its check."""
    if handlers := EFFECTS.get(type(event)):
        handlers[1](deal, event)
        if deal.evidence.has_reports:
            _reconcile(deal)
    deal.moment += 1
    deal.record.append(event)


def _reconcile(deal: Deal) -> None:
    """Match reports to cards and finish corrections. Any event may supply what they lacked."""
    reports.reconcile(deal)
    corrections.complete(deal)


def _events_for(deal: Deal, command: DealCommand) -> list[Event]:
    if isinstance(command, PlayTrick):
        return play.in_rotation(deal, command)
    if type(command) is e.RevokeCorrected:
        return [missing_cards.as_supplied(deal, command) or command]
    if isinstance(command, Event):
        if command.is_derived:
            raise TypeError(f"{type(command).__name__} is asked for by a command, never given")
        return [command]
    if isinstance(command, AskDecision):
        return [proceedings.decide(deal.proceedings, command, partial(judgements.draft, deal))]
    if isinstance(command, GiveAccount):
        return [_account(deal, command)]
    assert isinstance(command, PlayCard)
    refused = deal.cards.has_begun and isinstance(deal.history[-1], e.CardRefused)
    if refused and deal.cards.plays[-1].penalty and deal.cards.plays[-1].card is command.card:
        return []  # The refusal has played the penalty card; saying so again changes nothing.
    return [play.in_turn(deal, command)]
