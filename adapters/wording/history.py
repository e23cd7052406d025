"""A sentence for each event in the audit trail."""

from collections.abc import Iterator
from itertools import cycle

from renonce.adapters.wording import decisions, questions, reasoning, rectifications
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notes import REPAIRS, offender
from renonce.adapters.wording.terms import labelled, sentence, short_id, signed, term, tr
from renonce.domain import events as e
from renonce.domain.clauses import RuleSet
from renonce.domain.contract import Call
from renonce.domain.deal.revokes import Revoke, Status
from renonce.domain.deal.state import Deal
from renonce.domain.events import AccountAdopted, AccountGiven
from renonce.domain.rulings import DivergenceSettled, EditAction, RecordFixed
from renonce.domain.seats import Seat
from renonce.projections.trail import Envelope, TrailEntry

DETAILS = {
    "event": N_("Event"),
    "site": N_("Site"),
    "date": N_("Date"),
    "stage": N_("Stage"),
    "session": N_("Session"),
    "section": N_("Section"),
    "round": N_("Round"),
    "room": N_("Room"),
    "table": N_("Table"),
    "scoring": N_("Scoring"),
    "pair_ns": N_("North-South pair"),
    "pair_ew": N_("East-West pair"),
    "home_team": N_("Home team"),
    "visiting_team": N_("Visiting team"),
    "north": N_("North"),
    "east": N_("East"),
    "south": N_("South"),
    "west": N_("West"),
}

RULE_SETS = {RuleSet.LAWS_2017: N_("the 2017 Laws"), RuleSet.CLUB: N_("the club rule")}

FINDINGS = {
    e.Finding.AGREED: N_("The facts are agreed."),
    e.Finding.FOUND: N_("The director finds the facts on the balance of probabilities (Law 85A)."),
    e.Finding.NOT_PROVEN: N_("The director finds what was alleged not proven (Law 85A)."),
    e.Finding.UNDETERMINED: N_("The director cannot determine the facts (Law 85B)."),
}

_EDITS = {
    EditAction.REPLACE: N_("Version {version}, “{old}”, becomes “{new}”"),
    EditAction.STRIKE: N_("Version {version}, “{old}”, is struck out."),
    EditAction.INSERT: N_("Before version {version} is added “{new}”"),
}

_PLAIN: dict[type[e.Event], str] = {
    RecordFixed: N_("The record is fixed: “{reason}”."),
    DivergenceSettled: N_("The competing versions are settled: “{reason}”."),
    e.HandsDealt: N_("The hands are recorded."),
    e.EndingReached: N_("Declarer had won {tricks:tricks} before the ending."),
    e.PassedOut: N_("The board is passed out."),
    e.CardNamed: N_("{seat} names {card} for the next trick."),
    e.NoCardPlayed: N_("{seat} played no card to trick {trick}."),
    e.DummyLooked: N_("Dummy has lost his rights (Law 43A2)."),
    e.PlayTakenUp: N_("The cards are recorded from trick {trick}."),
    e.CardRestored: N_(
        "{seat} is found to be short of {card}, which goes back to his hand (Law 14B)."
    ),
    e.CardMisplaced: N_("Declarer had named {named}, not the card that dummy placed (Law 45D)."),
    e.MisplacedCardReplaced: N_("Dummy takes that card back, and plays {card} (Law 45D1)."),
    e.ActsCoincided: N_("The last two acts happened at the same moment."),
    e.LeadMadeEarly: N_("{seat} leads {card} too soon."),
    e.CardWithdrawn: N_("{seat} takes back his card to the next trick."),
    e.CardPenalised: N_("{card} becomes a penalty card for {seat}."),
    e.ExtraCardFound: N_("{seat} had also put {card} with his card to trick {trick}."),
    e.CardAccepted: N_("Declarer accepts the card played in place of a penalty card."),
    e.CardRefused: N_("Declarer refuses the card played in place of a penalty card."),
    e.ClaimMade: N_("{seat} claims or concedes: {tricks:tricks} to declarer in all."),
    e.ClaimAgreed: N_("The claim is agreed."),
    e.ResultAgreed: N_("The table result is {tricks:tricks} to declarer."),
    e.ResultFiled: N_("The file gives declarer {tricks:tricks}."),
    e.HandsReturned: N_("The hands are back in the board."),
    e.NextDealCalled: N_("{side} call on the next deal."),
    e.RoundEnded: N_("The round ends."),
    e.DirectorCalled: N_("The director is called about a revoke."),
    e.RevokeMarked: N_("The file marks that card as a revoke."),
    e.StatementGiven: N_("Statement by {by}: “{text}”"),
    e.CardsMixed: N_("{side} mixed their cards (Law 66D)."),
}


def author(envelope: Envelope) -> str:
    return tr("{name} (signed in)", name=envelope.by) if envelope.signed_in else term(envelope.by)


def entry(step: TrailEntry) -> str:
    text = event(step.recorded.event)
    if isinstance(step.recorded.event, e.CardPlayed) and step.trick:
        text = tr("Trick {trick}: {text}", trick=step.trick, text=text)
    if step.aside:
        competes = step.aside.for_now or step.aside.is_a_posting
        mark = N_("[It competes with another version.]") if competes else N_("[Not kept.]")
        return f"{text} {tr(mark)}"
    return " ".join([text, *_changes(step), *map(_consequence, step.changed)])


def _changes(step: TrailEntry) -> Iterator[str]:
    """Say what a fix or a new ruling replaced."""
    if isinstance(happened := step.recorded.event, RecordFixed):
        for edit, was in zip(happened.edits, step.edited, strict=True):
            old, new = (" ".join(map(event, each)) for each in (was, edit.events))
            yield tr(_EDITS[edit.action], version=edit.version, old=old, new=new)
    if step.replaced:
        yield tr("[It replaces: {result}.]", result=decisions.ruled_score(step.replaced))
    elif step.makes_stale:
        yield tr("[The ruling is now stale.]")


def _consequence(revoke: Revoke) -> str:
    which = {"seat": offender(revoke), "trick": revoke.trick}
    if revoke.trick is None:
        status = tr(reasoning.STATUSES[revoke.status])
        return tr("[Revoke by {seat}: {status}.]", seat=which["seat"], status=status)
    if revoke.status is Status.CORRECTED:
        return tr("[The revoke by {seat} on trick {trick} is corrected.]", **which)
    if act := revoke.established_by:
        message = N_("[The revoke by {seat} on trick {trick} is established: {clause}.]")
        return tr(message, **which, clause=act.clause)
    return tr("[A revoke by {seat} on trick {trick}, not yet established.]", **which)


def event(happened: e.Event) -> str:
    message = _PLAIN.get(type(happened))
    if message:
        text = tr(message, **dict(happened))
    else:
        text = (
            decisions.event(happened)
            or _before_play(happened)
            or _mending(happened)
            or _scoring(happened)
            or _play(happened)
        )
    if getattr(happened, "ordered", False):
        text += " " + tr("The director ordered it.")
    return sentence(text)


def testimony(deal: Deal) -> list[str]:
    proceedings = deal.proceedings
    mixed = [e.CardsMixed(side=side) for side in sorted(deal.evidence.mixed)]
    told = [event(each) for each in (*proceedings.statements, *mixed, *proceedings.findings)]
    if proceedings.adopted and proceedings.adopted_by_law:
        told.append(tr("The account given by {by} prevails (Law 66D).", by=proceedings.adopted.by))
    elif proceedings.adopted:
        told.append(event(proceedings.adopted))
    return told


def call(made: str) -> str:
    return term(Call(made))


def alerts(deal: Deal) -> list[str]:
    """List each call that was alerted or explained, and who made it."""
    setting, lines = deal.setting, []
    seats: Iterator[Seat | None] = cycle(setting.dealer.clockwise if setting.dealer else [None])
    one_by_one = [(each.call, each.seat) for each in deal.auction.calls]
    whole = list(zip(setting.auction, seats, strict=False))
    for place, explanation in sorted(setting.alerts.items()):
        for made, seat in (one_by_one or whole)[place - 1 : place]:
            label = f"{call(made)} ({term(seat)})" if seat else call(made)
            lines.append(labelled(label, explanation or tr("alerted")))
    return lines


def details(noted: dict[str, str]) -> list[tuple[str, str]]:
    return [(tr(label), term(noted[name])) for name, label in DETAILS.items() if noted.get(name)]


def _before_play(happened: e.Event) -> str | None:
    match happened:
        case e.DealOpened(laws=laws, file=None):
            return tr("The deal is opened under {laws}.", laws=tr(RULE_SETS[laws]))
        case e.DealOpened(laws=laws, file=file, line=line):
            message = N_("The deal is imported from {file}, line {line}, under {laws}.")
            return tr(message, file=file, line=line, laws=tr(RULE_SETS[laws]))
        case e.BoardMarked(number=number, dealer=dealer, vulnerable=vulnerable):
            parts = [
                number and tr("board {number}", number=number),
                dealer and tr("dealer {seat}", seat=dealer),
                vulnerable and term(vulnerable),
            ]
            return ", ".join(str(part) for part in parts if part) + "."
        case e.DetailsNoted():
            given = [labelled(k, v) for k, v in details(dict(happened))]
            return " · ".join(given) or tr("Other details are noted.")
        case e.AuctionRecorded(calls=calls):
            return tr("Auction: {calls}.", calls=" ".join(map(call, calls)))
        case e.CallMade(seat=seat, call=made):
            return labelled(term(seat), call(made)) + "."
        case e.CallAlerted(place=place, explanation=None):
            return tr("Call {place} was alerted.", place=place)
        case e.CallAlerted(place=place, explanation=text):
            return tr("Call {place} was explained: “{text}”", place=place, text=text)
        case e.ContractReached(contract=None, declarer=None):
            return tr("Other details are noted.")
        case e.ContractReached(contract=None, declarer=declarer):
            return tr("Declarer is {seat}.", seat=declarer)
        case e.ContractReached(contract=contract, declarer=None):
            return tr("The contract is {contract}.", contract=contract)
        case e.ContractReached(contract=contract, declarer=declarer):
            return tr("The contract is {contract} by {seat}.", contract=contract, seat=declarer)
        case e.TravellerNoted(scores=scores):
            shown = ", ".join(map(signed, scores))
            return tr("North-South's scores at the other tables: {scores}.", scores=shown)
        case e.SessionFactsCopied(session=session, facts=facts):
            return " ".join(
                [tr("From session {session}:", session=short_id(session)), *map(event, facts)]
            )
        case e.SessionChosen(session=session, belongs=True):
            return tr("The deal is of session {session}.", session=short_id(session))
        case e.SessionChosen(session=session):
            return tr("The deal is not of session {session}.", session=short_id(session))
        case e.DealJoined(other=other, facts=facts):
            joined = tr("Deal {deal} is joined to this one.", deal=short_id(other))
            return " ".join([joined, *map(event, facts), *not_joined(happened)])
        case e.RecordRepaired(repair=repair, line=line):
            return tr(REPAIRS[repair], line=line)
    return None


def not_joined(joined: e.DealJoined) -> list[str]:
    """Say where a duplicate differed from the deal that was kept."""
    found, other = [], short_id(joined.other)
    if joined.left_out:
        message = N_("Deal {deal} also had this, which does not fit and was left out: {facts}")
        found.append(tr(message, deal=other, facts=" ".join(map(event, joined.left_out))))
    if joined.ruled_otherwise:
        found.append(tr("Deal {deal} had a different ruling, which does not count.", deal=other))
    return found


def _mending(happened: e.Event) -> str | None:
    match happened:
        case e.RevokeCorrected(seat=seat, role=role, card=card):
            who = seat or role or tr("a player")
            if card is None:
                return tr("{seat} corrects his revoke with a card that nobody noted.", seat=who)
            return tr("{seat} corrects his revoke with {card}.", seat=who, card=card)
        case e.CardChanged(seat=seat, card=None):
            return tr("{seat} changes his card to one that nobody noted.", seat=seat)
        case e.CardChanged(seat=seat, card=card):
            return tr("{seat} changes his card to {card}.", seat=seat, card=card)
        case e.CardSupplied(seat=seat, card=None):
            return tr("{seat} supplies the card that he had left out.", seat=seat)
        case e.CardSupplied(seat=seat, card=card):
            return tr("{seat} supplies {card} to the trick that lacked it.", seat=seat, card=card)
        case e.RevokesCompared(same=True):
            return tr("The report in doubt is of the same revoke.")
        case e.RevokesCompared():
            return tr("The report in doubt is of another revoke.")
    return None


def _scoring(happened: e.Event) -> str | None:
    match happened:
        case e.ResultScored(over=over):
            made = signed(over) if over else "="
            return tr("The table result is {result}, counted from the contract.", result=made)
        case e.TransferSettled(to=side, tricks=n, in_result=True):
            message = N_("The players moved {n:tricks} to {side}, as their result shows.")
            return tr(message, n=n, side=side)
        case e.TransferSettled(to=side, tricks=n):
            message = N_("The players moved {n:tricks} to {side}, which the result leaves out.")
            return tr(message, n=n, side=side)
    return None


def _play(happened: e.Event) -> str:
    match happened:
        case e.CardPlayed(seat=seat, card=None):
            return tr("{seat} plays a card that was not recorded.", seat=seat)
        case e.CardPlayed(seat=seat, card=card):
            return tr("{seat} plays {card}.", seat=seat, card=card)
        case e.QueryMade(by=by, to=to, answer=answer):
            return reasoning.question(by, to, answer)
        case e.AttentionDrawn(by=by, trick=None):
            return tr("{seat} draws attention to a revoke.", seat=by or tr("a spectator"))
        case e.AttentionDrawn(by=by, trick=trick):
            who = by or tr("a spectator")
            return tr("{seat} draws attention to a revoke on trick {trick}.", seat=who, trick=trick)
        case e.EstablishmentRuled(trick=trick, established=True):
            return tr("The director rules the revoke on trick {trick} established.", trick=trick)
        case e.EstablishmentRuled(trick=trick):
            return tr(
                "The director rules the revoke on trick {trick} not established.", trick=trick
            )
        case e.LeadOptionChosen(demanded=None, forbidden=()):
            return tr("Declarer leaves the lead free.")
        case e.LeadOptionChosen(demanded=None, forbidden=suits):
            return tr("Declarer forbids a lead of {suits}.", suits=suits)
        case e.LeadOptionChosen(demanded=suit):
            return tr("Declarer demands a lead of {suit}.", suit=suit)
        case e.IrregularityReported() | e.PointFound() | e.OptionChosen():
            return rectifications.event(happened)
        case e.ClaimDisputed(by=None):
            return tr("The claim is disputed.")
        case e.ClaimDisputed(by=by):
            return tr("{seat} objects to the claim.", seat=by)
        case e.QuestionAnswered(key=key, answer=answer):
            return questions.answered(key, answer)
        case e.RevokeReported():
            return _report(happened)
        case AccountGiven(by=by, events=events):
            return tr("By the account of {by}: {text}", by=by, text=" ".join(map(event, events)))
        case e.PlayRecalled(events=[e.CallMade(), *_] as events):
            return tr("In the auction: {text}", text=" ".join(map(event, events)))
        case e.PlayRecalled(events=events):
            return tr("Before the end of play: {text}", text=" ".join(map(event, events)))
        case e.RevokeDenied(trick=None):
            return tr("The reported revoke did not happen.")
        case e.RevokeDenied(trick=trick):
            return tr("The revoke reported on trick {trick} did not happen.", trick=trick)
        case AccountAdopted(by=by, text=text):
            found = tr("The account given by {by} is found to be true (Law 85A).", by=by)
            return found + " " + tr("“{text}”", text=text) if text else found
        case e.FactsFound(finding=finding, text=text):
            return tr(FINDINGS[finding]) + (" " + tr("“{text}”", text=text) if text else "")
    raise NotImplementedError(type(happened))


def _report(report: e.RevokeReported) -> str:
    facts = [
        report.trick and tr("trick {trick}", trick=report.trick),
        report.suit and tr("{suit} owed", suit=report.suit),
        report.card and tr("{card} played", card=report.card),
        report.won_by and tr("trick won by {winner}", winner=report.won_by),
        report.later is not None and tr("{n:tricks} won later", n=report.later),
        report.noticed and term(report.noticed),
        report.repeat and tr("a repeat in the suit"),
        report.both_sides and tr("both sides revoked"),
        report.penalty_card and tr("a penalty card not played"),
        report.restricted and tr("a restriction broken"),
        report.dummy_first and tr("first raised by a dummy who had lost his rights"),
        report.misplaced and tr("after a card that dummy misplaced"),
        report.maybe_same and tr("perhaps one already reported"),
        report.unnoticed and tr("no attention drawn"),
        tr(reasoning.STATUSES[Status.OPEN if report.open else Status.ESTABLISHED]),
    ]
    told = ", ".join(str(fact) for fact in facts if fact)
    who = report.seat or report.role or tr("a player")
    return tr("A revoke by {seat} is reported: {facts}.", seat=who, facts=told)
