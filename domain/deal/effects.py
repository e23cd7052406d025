"""What each event does to a deal under construction.

Each has a *check*, which runs only when the event is first recorded, and an *effect*, which runs
on every replay. A later release can therefore add checks and still open everything stored.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

from renonce.domain import events as e
from renonce.domain import proceedings
from renonce.domain.commands import (
    AskDecision,
    DealCommand,
    GiveAccount,
    MakeCall,
    PlayCard,
    PlayTrick,
    RecallPlay,
)
from renonce.domain.contract import PASS
from renonce.domain.deal import (
    accounts,
    allegations,
    attention,
    calling,
    claims,
    contradictions,
    corrections,
    deferred,
    judgements,
    meeting,
    misplaced_cards,
    missing_cards,
    out_of_turn,
    penalty_cards,
    play,
    rectifying,
    reports,
    setting,
)
from renonce.domain.deal.accounts import Tag, is_of_the_play
from renonce.domain.deal.revokes import revokes
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountAdopted, AccountGiven, Event, PlayRecalled
from renonce.domain.laws import law66
from renonce.domain.refusal import Refusal, Why
from renonce.domain.seats import Seat, Side, Witness

Handler = Callable[[Deal, Any], None]
_READ_BY_THE_TABLE = (
    MakeCall,
    PlayCard,
    PlayTrick,
    e.CardPlayed,
    e.RevokeCorrected,
    e.CardRefused,
    e.LeadOptionChosen,
    e.OptionChosen,
)
"""What these mean depends on how the table stands."""
_IN_EVERY_FILE = (e.SetupEvent, e.DetailsNoted, e.DealOpened)
"""These need no reading, and a large file has too many of them to put through every test."""
_NEXT_CARD = e.CardPlayed(seat=Seat.NORTH)
"""This unknown card marks the place where the next card told would go."""
_NEXT_CALL = e.CallMade(seat=Seat.NORTH, call=PASS)


# Accounts and recalled play, which rebuild the table from the record in another order


def as_told_by(record: Sequence[tuple[Tag, Event]], by: Witness) -> list[tuple[Tag, Event]]:
    """Return the record as it would read if one witness's account were true."""
    return allegations.overruled(accounts.heard_by(record, by), by, sketch=sketch, build=build)


def as_found(record: Sequence[tuple[Tag, Event]]) -> list[tuple[Tag, Event]]:
    """Return the record in the order of play, with the account adopted last, if there is one."""
    for at, (_, event) in reversed(list(enumerate(record))):
        if isinstance(event, AccountAdopted):
            adopted = as_told_by if event.overrules else accounts.added_to
            record = [*adopted(record[:at], event.by), *record[at + 1 :]]
            break
    if not any(isinstance(event, PlayRecalled) for _, event in record):
        return list(record)
    return accounts.in_order_of_play([each for each in record if type(each[1]) is not AccountGiven])


def build(events: Iterable[Event]) -> Deal:
    """Return the table that these events make, or raise `Refusal` if they are impossible."""
    deal = Deal()
    for event in events:
        if event.is_at_the_table:
            record(deal, event)
    return deal


def sketch(events: Iterable[Event]) -> Deal:
    """Return the table that these events make without their checks, passing over any that fail."""
    deal = Deal()
    for event in events:
        deal = _with(deal, event)
    deal.history = list(deal.record)
    return deal


def _with(deal: Deal, event: Event) -> Deal:
    """Apply an event. If it fails it may be half applied, so return the table as it was before."""
    try:
        reapply(deal, event)
    except Refusal:
        return sketch(deal.record)
    return deal


def by_account(record_so_far: Sequence[Event], by: Witness) -> Deal:
    """Return the deal as one account tells it, or raise `Refusal` if that is impossible."""
    deal = build(event for _, event in as_told_by(list(enumerate(record_so_far)), by))
    told = (each for each in record_so_far if isinstance(each, AccountGiven) and each.by is by)
    denied = {x.trick for line in told for x in line.events if isinstance(x, e.RevokeDenied)}
    side = by.side if isinstance(by, Seat) else by
    for revoke in revokes(deal):
        if revoke.suspect.play and (
            revoke.trick in denied or (None in denied and revoke.side is side)
        ):
            raise Refusal(Why.DENIES_THE_CARDS, seat=revoke.seat, trick=revoke.trick)
    return deal


def as_law_66d_has_it(deal: Deal) -> Deal:
    """Return the deal as one side tells it, if the other's mixed cards leave nothing else to go by.

    This is worked out last, and changes no event, so that it follows any fix or later finding.
    """
    if not (deal.evidence.mixed and deal.proceedings.accounts) or deal.inconsistency:
        return deal
    favoured = favoured_by_the_finding(deal)
    witnesses = law66.speaking_for(favoured, deal.proceedings.accounts) if favoured else []
    if len(witnesses) != 1:  # Between two partners' accounts, the director must choose.
        return deal
    (by,) = witnesses
    try:
        table = by_account(deal.record, by)
    except Refusal:
        return deal
    for revoke in revokes(table):
        if revoke.side is not favoured and not (
            revoke.suspect.finding or revoke.suspect.correction
        ):
            revoke.suspect.find(e.Finding.UNDETERMINED)
    adopted = AccountAdopted(by=by, overrules=True)
    found = replace(
        deal, proceedings=replace(deal.proceedings, adopted=adopted, adopted_by_law=True)
    )
    found.take_table_of(table)
    return found


def favoured_by_the_finding(deal: Deal) -> Side | None:
    """Return the side that Law 66D favours, by the director's last word on the whole dispute."""
    for event in reversed(deal.record):
        if isinstance(event, AccountAdopted):
            break
        if isinstance(event, e.FactsFound) and event.trick is None:
            return law66.favoured_side(event.finding, deal.evidence.mixed)
    return None


def before_the_end(record_so_far: Sequence[Event], by: Witness | None = None) -> Deal:
    """Return the table as it stood at the last card told, in an account or in the agreed record."""
    tagged = list(enumerate(record_so_far))
    if by:
        line = AccountGiven(by=by, events=(_NEXT_CARD,))
        heard = [x for x in accounts.heard_by(tagged, by) if type(x[1]) is not e.RevokeReported]
        found = accounts.in_order_of_play([*heard, (len(tagged), line)])
    else:
        found = as_found([*tagged, (len(tagged), PlayRecalled(events=(_NEXT_CARD,)))])
    return sketch(takewhile(lambda each: each is not _NEXT_CARD, (each for _, each in found)))


def before_the_play(record_so_far: Sequence[Event]) -> Deal:
    """Return the table as it stood at the last call told."""
    tagged = [*enumerate(record_so_far), (len(record_so_far), PlayRecalled(events=(_NEXT_CALL,)))]
    return sketch(takewhile(lambda each: each is not _NEXT_CALL, (x for _, x in as_found(tagged))))


def _told(deal: Deal, commands: Sequence[DealCommand], by: Witness | None) -> tuple[Event, ...]:
    """Return the events of one line of an account, or of recalled play."""
    events: list[Event] = []
    is_of_the_auction = not by and accounts.goes_on_calling(deal.record, commands)
    table = before_the_play(deal.record) if is_of_the_auction else before_the_end(deal.record, by)
    for command in commands:
        if isinstance(command, _READ_BY_THE_TABLE):
            new = _events_for(table, command)
        elif isinstance(command, Event):
            new = [command]
        else:
            raise Refusal(Why.NOT_PART_OF_AN_ACCOUNT if by else Why.NOT_PART_OF_THE_PLAY)
        for event in new:
            if by and not event.can_be_in_an_account:
                raise Refusal(Why.NOT_PART_OF_AN_ACCOUNT)
            is_an_act = event.can_be_in_an_account or isinstance(event, e.CallMade)
            if not by and not (is_of_the_play(event) and is_an_act):
                raise Refusal(Why.NOT_PART_OF_THE_PLAY)
            if isinstance(event, e.CardPlayed):
                out_of_turn.check_card(table, event)
            table = _with(table, event)  # The whole line is checked afterwards, in its place.
        events += new
    return tuple(events)


def _account(deal: Deal, command: GiveAccount) -> AccountGiven:
    if sum(isinstance(each, AccountGiven) for each in deal.record) >= accounts.MOST_LINES:
        raise Refusal(Why.TOO_MANY_ACCOUNTS, most=accounts.MOST_LINES)
    given = AccountGiven(by=command.by, events=_told(deal, command.commands, command.by))
    by_account([*deal.record, given], command.by)
    return given


def _check_adoption(deal: Deal, event: AccountAdopted) -> None:
    if not any(isinstance(each, AccountGiven) and each.by is event.by for each in deal.record):
        raise Refusal(Why.NO_ACCOUNT, by=event.by)
    try:
        if event.overrules:
            by_account(deal.record, event.by)
        else:
            _check_reordering(deal, event)
    except Refusal as cause:
        raise Refusal(Why.ACCOUNT_IS_IMPOSSIBLE, by=event.by, cause=cause) from None


def _check_reordering(deal: Deal, event: Event) -> None:
    build(each for _, each in as_found(list(enumerate([*deal.record, event]))))


def _reorder(deal: Deal, event: Event) -> None:
    found = Deal()
    for _, each in as_found(list(enumerate([*deal.record, event]))):
        reapply(found, each)
    deal.take_table_of(found)


def _note_coincidence(deal: Deal, event: e.ActsCoincided) -> None:
    out_of_turn.note_coincidence(deal, event)
    calling.note_coincidence(deal)


EFFECTS: dict[type[Event], tuple[Handler | None, Handler]] = {
    e.DealOpened: (None, setting.open_deal),
    e.BoardMarked: (setting.check_board, setting.mark_board),
    e.DetailsNoted: (None, setting.note_details),
    e.AuctionRecorded: (setting.check_auction, calling.record_auction),
    e.CallMade: (calling.check_call, calling.make_call),
    e.CallAlerted: (setting.check_alert, setting.note_alert),
    e.HandsDealt: (setting.check_hands, setting.deal_hands),
    e.PlayTakenUp: (setting.check_taking_up, setting.take_up_play),
    e.EndingReached: (setting.check_ending, setting.reach_ending),
    e.ContractReached: (setting.check_contract, setting.reach_contract),
    e.PassedOut: (setting.check_contract, setting.pass_out),
    e.TravellerNoted: (None, setting.note_traveller),
    e.RecordRepaired: (None, setting.note_repair),
    e.CardPlayed: (out_of_turn.check_card, out_of_turn.play_card),
    e.CardNamed: (play.check_named, play.name_card),
    e.NoCardPlayed: (missing_cards.check_no_card, missing_cards.omit_card),
    e.CardSupplied: (missing_cards.check_supply, missing_cards.supply_card),
    e.CardRestored: (missing_cards.check_restoration, missing_cards.restore_card),
    e.ExtraCardFound: (missing_cards.check_extra_card, missing_cards.find_extra_card),
    e.CardMisplaced: (misplaced_cards.check_misplacement, misplaced_cards.misplace),
    e.MisplacedCardReplaced: (misplaced_cards.check_replacement, misplaced_cards.replace_misplaced),
    e.ActsCoincided: (play.check_coincidence, _note_coincidence),
    e.QueryMade: (attention.check_query, attention.make_query),
    e.AttentionDrawn: (None, out_of_turn.draw_attention),
    e.DummyLooked: (None, attention.lose_rights),
    e.RevokeCorrected: (corrections.check_correction, corrections.correct_revoke),
    e.CardChanged: (corrections.check_change, corrections.take_card_back),
    e.CardWithdrawn: (corrections.check_withdrawal, corrections.take_card_back),
    e.EstablishmentRuled: (None, corrections.rule_on_establishment),
    e.CardPenalised: (penalty_cards.check_penalty, penalty_cards.penalise_card),
    e.LeadOptionChosen: (penalty_cards.check_lead_option, penalty_cards.choose_lead_option),
    e.LeadMadeEarly: (penalty_cards.check_early_lead, penalty_cards.lead_early),
    e.CardAccepted: (None, penalty_cards.accept_card),
    e.CardRefused: (penalty_cards.check_refusal, penalty_cards.refuse_card),
    e.IrregularityReported: (None, rectifying.report),
    e.PointFound: (rectifying.check_finding, rectifying.find),
    e.WordsTakenDown: (rectifying.check_finding, rectifying.find),
    e.OptionChosen: (rectifying.check_option, penalty_cards.choose_option),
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
    e.RevokeDenied: (None, reports.deny_revoke),
    PlayRecalled: (_check_reordering, _reorder),
    AccountAdopted: (_check_adoption, _reorder),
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

    Consecutive reports are checked against each other only once, after the last of them. The
    same holds for recalled play, since each line of it rebuilds the whole table.
    """
    in_a_run = type(command) is e.RevokeReported and type(following) is e.RevokeReported
    events = _events_for(deal, command)
    can_wait = type(command) is PlayRecalled and type(following) is PlayRecalled
    for event in events:
        if not can_wait and (handlers := EFFECTS.get(type(event))):
            check, effect = handlers
            if check:
                check(deal, event)
            effect(deal, event)
            if deal.irregularities.each:
                _follow_up(deal)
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
        if deal.irregularities.each:
            _follow_up(deal)
        if deal.evidence.has_reports:
            _reconcile(deal)
    deal.moment += 1
    deal.record.append(event)


def _follow_up(deal: Deal) -> None:
    """Match reports to the record, and see whether a stray card can still be put right."""
    meeting.meet(deal)
    if deal.auction.calls:
        calling.follow_up(deal)
    misplaced_cards.note_the_time(deal)
    missing_cards.note_the_time(deal)
    deferred.follow_up(deal)


def _reconcile(deal: Deal) -> None:
    """Match reports to cards and finish corrections. Any event may supply what they lacked."""
    reports.reconcile(deal)
    corrections.complete(deal)


def _events_for(deal: Deal, command: DealCommand) -> list[Event]:
    if isinstance(command, _IN_EVERY_FILE):
        return [command]
    if deal.auction.calls and deferred.has_just_been_faced(deal, command):
        return []
    if isinstance(command, PlayTrick):
        events = play.in_rotation(deal, command)
        if command.leader and events:
            events[0] = out_of_turn.marked(deal, events[0])
        return events
    if isinstance(command, e.CardPlayed):
        return out_of_turn.events_for(deal, command)
    if isinstance(command, MakeCall):
        return [calling.in_turn(deal, command)]
    if type(command) is e.RevokeCorrected:
        replacement = misplaced_cards.as_replacement(deal, command)
        return [replacement or missing_cards.as_supplied(deal, command) or command]
    if meeting.is_restated(deal, command):
        return []
    if isinstance(command, e.CardRefused | e.LeadOptionChosen):
        return [rectifying.as_selection(deal, command) or command]
    if isinstance(command, e.OptionChosen) and not rectifying.offering(deal, command.option):
        return [penalty_cards.as_an_answer(deal, command) or command]
    if isinstance(command, Event):
        if command.is_derived:
            raise TypeError(f"{type(command).__name__} is asked for by a command, never given")
        return [command]
    if isinstance(command, AskDecision):
        draft = partial(judgements.draft, as_law_66d_has_it(deal))
        return [proceedings.decide(deal.proceedings, command, draft)]
    if isinstance(command, GiveAccount):
        return [_account(deal, command)]
    if isinstance(command, RecallPlay):
        return [PlayRecalled(events=_told(deal, command.commands, None))]
    assert isinstance(command, PlayCard)
    refused = deal.cards.has_begun and isinstance(deal.history[-1], e.CardRefused)
    if refused and deal.cards.plays[-1].penalty and deal.cards.plays[-1].card is command.card:
        return []  # The refusal has played the penalty card; saying so again changes nothing.
    return out_of_turn.events_for(deal, command)
