"""Work out what an incident gains from another telling of it: a second call, or a duplicate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from renonce.domain import events as e
from renonce.domain import rulings as r
from renonce.domain.cards import Card
from renonce.domain.deal import accounts, fixes, reports
from renonce.domain.deal.assessment import assess
from renonce.domain.deal.decider import decide, replay
from renonce.domain.deal.state import Deal
from renonce.domain.events import PLAY_IS_OVER, DealJoined, Event
from renonce.domain.irregularities import Occasion
from renonce.domain.laws.law77 import BOOK
from renonce.domain.points import UNKNOWN, Point
from renonce.domain.refusal import Refusal, Why
from renonce.domain.values import Reference

_OF_ONE_DEAL_ONLY = (
    e.DealOpened,
    e.DirectorCalled,
    e.QuestionAnswered,
    e.RevokesCompared,
    e.SessionChosen,
    e.SessionFactsCopied,
    DealJoined,
)
_WHICH_REVOKE = ("seat", "trick")
_ALREADY_TOLD = ("offender", "seat", "trick", "suit")
"""The topics that a director may have answered before a revoke is reported."""


@dataclass
class Gains:
    """The facts that only the other telling has."""

    deal: Deal
    """The deal with the `facts` added."""
    facts: list[Event] = field(default_factory=list)
    left_out: list[tuple[Event, Refusal | None]] = field(default_factory=list)
    """Each fact that the deal rules out, with the reason. Another line of play has none."""

    def add(self, fact: Event) -> bool:
        """Add a fact or leave it out, and return whether it was added."""
        try:
            decision = decide(self.deal, [fact])
        except Refusal as refusal:
            self.left_out.append((fact, refusal))
            return False
        self.deal = decision.deal
        self.facts += decision.events
        return True


def gains(
    deal: Deal, other: Deal, *, is_another: bool | None = None, known: Sequence[Event] = ()
) -> Gains:
    """Return what the deal lacks of the other's facts, leaving aside those that are `known`.

    `is_another` is the director's word on whether the other's revoke is a further one. Without it,
    a revoke that is told twice counts once, and one that is told otherwise is asked about.
    """
    found = Gains(deal)
    theirs = [each for each in _with_whole_reports(other) if not _was_lifted(other, each)]
    own_calls, own = _calls_apart(_with_whole_reports(deal))
    calls, theirs = _calls_apart(theirs)
    ours = (e for e in own if not (is_another and _is_a_report(e)))
    unmatched, is_one_call = [] if is_another else own_calls, is_another is False
    held = [*map(_as_first_told, [*ours, *known])]
    may_repeat = not is_another and _has_a_revoke_untold_in(deal, theirs)
    plays = zip(_cards(_facts(deal)), _cards(theirs), strict=False)
    is_the_same_play = all(one == another for one, another in plays)
    matched: set[int] = set()
    for fact in theirs:
        if isinstance(fact, e.IrregularityReported):
            _add_call(found, calls.pop(0), unmatched, known, is_one_call=is_one_call)
        elif _as_first_told(fact) in held:
            held.remove(_as_first_told(fact))
            if isinstance(fact, e.RevokeReported):
                _as_a_further_report(found.deal, fact, matched, None)
        elif isinstance(fact, e.RevokeReported):
            is_said_to_differ = fact.repeat or fact.both_sides or (fact.another and not matched)
            if not (is_another or is_said_to_differ) and _was_found_untrue(deal, fact):
                found.left_out.append((fact, Refusal(Why.FOUND_UNTRUE)))
            elif report := _as_a_further_report(found.deal, fact, matched, is_another):
                if may_repeat and not is_said_to_differ and _fits_none(found.deal, report):
                    report = report.model_copy(update={"maybe_same": True})
                found.add(report)
            is_another = None
        elif _cards([fact]) and not is_the_same_play:
            found.left_out.append((fact, None))
        elif (news := _without_what_is_known(found.deal, fact)) and not found.add(news):
            is_the_same_play &= not _cards([fact])
    for note in _notes(found.deal, other, is_another=bool(is_another)):
        found.add(note)
    return found


# The other irregularities. Each is a call: a report, with its findings and choices.

Call = list[Event]


def _calls_apart(facts: Sequence[Event]) -> tuple[list[Call], list[Event]]:
    """Return the calls, and the facts with each call's report standing for the whole of it."""
    places = accounts.reports_in(facts)
    inside = {at for _, *rest in places for at in rest}
    rest = [each for at, each in enumerate(facts) if at not in inside]
    return [[facts[at] for at in each] for each in places], rest


def _add_call(
    found: Gains, call: Call, unmatched: list[Call], known: Sequence[Event], *, is_one_call: bool
) -> None:
    """Add a call whole, or else what it adds to the one of the deal's own that it repeats."""
    alike = [each for each in unmatched if each[0] == call[0]]
    same = next((each for each in alike if _repeats(call, each)), None)
    same = same or (alike[-1] if alike and is_one_call else None)
    if not same:
        for fact in () if all(each in known for each in call) else call:
            found.add(fact)
        return
    unmatched.remove(same)
    # A finding is taken to be about the latest call, so only that one can gain any.
    is_the_latest = _calls_apart(list(_facts(found.deal)))[0][-1] == same
    for fact in (each for each in call if each not in (*same, *known)):
        if isinstance(fact, e.PointFound) and fact.answer == UNKNOWN:
            continue
        if is_the_latest and _agree(call, same):
            found.add(fact)
        else:
            found.left_out.append((fact, None))


def _repeats(call: Call, earlier: Call) -> bool:
    """Return whether two calls of one kind agree, or else are plainly about the same card."""
    if len(call) == 1 or len(earlier) == 1:
        return call == earlier
    if _agree(call, earlier):
        return True
    if Point.SEAT in _differences(call, earlier):
        return False
    is_the_opening_lead = call[0] == e.IrregularityReported(occasion=Occasion.OPENING_LEAD)
    cards = _answers(call)[Point.CARD] & _answers(earlier)[Point.CARD]
    return is_the_opening_lead or any(Card(each).rank for each in cards)


def _agree(call: Call, other: Call) -> bool:
    choices = zip(_chosen(call), _chosen(other), strict=False)
    return not _differences(call, other) and all(ours == theirs for ours, theirs in choices)


def _answers(call: Call) -> dict[Point, set[str]]:
    found = defaultdict[Point, set[str]](set)
    for each in call:
        if isinstance(each, e.PointFound) and each.answer != UNKNOWN:
            found[each.point].add(each.answer)
    return found


def _differences(call: Call, other: Call) -> set[Point]:
    ours, theirs = _answers(call), _answers(other)
    return {point for point in ours.keys() & theirs if ours[point].isdisjoint(theirs[point])}


def _chosen(call: Call) -> list[str]:
    return [each.selection.line for each in call if isinstance(each, e.OptionChosen)]


# Revokes, and the other facts


def _facts(deal: Deal) -> Iterator[Event]:
    """Yield what was recorded in the deal itself, as fixed, except its decisions."""
    for slot in fixes.slots(deal.history):
        if not any(isinstance(each, e.SessionFactsCopied) for each in slot.items):
            for event in (each for each in slot.items if isinstance(each, Event)):
                if not (event.is_a_decision or isinstance(event, _OF_ONE_DEAL_ONLY)):
                    yield event


def _with_whole_reports(deal: Deal) -> list[Event]:
    """Return the deal's facts. Each report names its offender and trick, even if they came later.

    Otherwise the first words of a call would fit any revoke.
    """
    whole = {}
    for suspect in () if deal.proceedings.reorders_the_record else deal.evidence.suspects:
        for told in (deal.record[moment] for moment in suspect.told_at):
            if suspect.report and isinstance(told, e.RevokeReported):
                later = {n: getattr(told, n) or getattr(suspect.report, n) for n in _WHICH_REVOKE}
                whole[id(told)] = told.model_copy(update=later)
    return [whole.get(id(fact), fact) for fact in _facts(deal)]


def _was_lifted(deal: Deal, fact: Event) -> bool:
    return isinstance(fact, r.SidePenalised) and fact not in deal.proceedings.sanctions


def _as_first_told(fact: Event) -> Event:
    if isinstance(fact, r.SidePenalised) and fact.amount:
        return fact.model_copy(update={"reason": None, "penalty": None})
    return fact.model_copy(update={"maybe_same": False}) if _is_a_report(fact) else fact


def _has_a_revoke_untold_in(deal: Deal, theirs: Sequence[Event]) -> bool:
    told = (each for each in theirs if isinstance(each, e.RevokeReported))
    fitted = [reports.told_before(deal, e.model_copy(update={"another": False})) for e in told]
    return any(each not in fitted for each in reports.standing(deal))


def _was_found_untrue(deal: Deal, report: e.RevokeReported) -> bool:
    """Return whether a report only repeats one that the adopted account has overruled."""
    if not (deal.proceedings.adopted and deal.evidence.is_denied):
        return False
    alleged = Deal(setting=deal.setting)
    for each in deal.record:
        if isinstance(each, e.RevokeReported):
            reports.add_report(alleged, each)
    return _fits_none(deal, report) and not _fits_none(alleged, report)


def _fits_none(deal: Deal, report: e.RevokeReported) -> bool:
    return not (reports.told_before(deal, report) or reports.clashing(deal, report))


def _is_a_report(fact: Event) -> bool:
    return isinstance(fact, e.RevokeReported)


def _cards(facts: Iterator[Event] | Sequence[Event]) -> list[Event]:
    played = (each.events if isinstance(each, e.PlayRecalled) else [each] for each in facts)
    return [each for events in played for each in events if isinstance(each, e.CardPlayed)]


def _as_a_further_report(
    deal: Deal, report: e.RevokeReported, matched: set[int], is_another: bool | None
) -> e.RevokeReported | None:
    """Return the report as this deal must hear it, or None if it has nothing new.

    "Another" meant another than the other deal's earlier revokes, so it may still be one of this
    deal's. `matched` holds the moments of the revokes that those earlier ones were taken for.
    """
    if is_another:
        return report.model_copy(update={"another": True, "same": False})
    probe = report.model_copy(update={"another": False, "same": report.same or is_another is False})
    besides = matched if report.another else set()
    if not (earlier := reports.told_before(deal, probe, besides)):
        is_in_doubt = report.another and reports.clashing(deal, probe, besides)
        matched.add(deal.moment)
        return report.model_copy(update={"another": False}) if is_in_doubt else report
    matched.add(earlier.moment)
    assert earlier.report is not None
    told = report.model_dump(exclude_defaults=True, exclude={"same", "another", "open"})
    news = [name for name in told if getattr(report, name) != getattr(earlier.report, name)]
    is_now_established = not report.open and not earlier.declared_established
    if not (news or is_now_established):
        return None
    which = {"seat": report.seat or earlier.report.seat, "trick": report.trick or earlier.trick}
    return probe.model_copy(update=which if report.another else {})


def _without_what_is_known(deal: Deal, fact: Event) -> Event | None:
    """Return what a fact adds to the deal, if anything. The deal's own labels stand."""
    setting = deal.setting
    known: dict[str, object]
    match fact:
        case e.DetailsNoted():
            own = [each for each in _facts(deal) if isinstance(each, e.DetailsNoted)]
            known = {name: getattr(fact, name) for each in own for name, label in each if label}
        case e.BoardMarked():
            known = {"number": setting.board, "vulnerable": setting.vulnerable}
        case e.ResultAgreed() | e.ResultScored() if table := assess(deal).table:
            level = setting.contract.level if setting.contract else None
            over = table.tricks - level - BOOK if level else None
            known = {"tricks": table.tricks, "over": over}
        case _:
            return fact
    rest = {name: value for name, value in fact if value is not None and value != known.get(name)}
    return fact.model_validate(rest) if rest else None


def _notes(deal: Deal, other: Deal, *, is_another: bool) -> Iterator[Event]:
    """Yield how play ended, and a revoke that is half told unless the deal may have it."""
    answers, ours, theirs = other.proceedings.answers, assess(deal), assess(other)
    if PLAY_IS_OVER in answers.values() and PLAY_IS_OVER not in deal.proceedings.answers.values():
        yield e.QuestionAnswered(key="play", answer=PLAY_IS_OVER)
    if "claim" in answers and "claim" not in deal.proceedings.answers:
        yield e.QuestionAnswered(key="claim", answer=answers["claim"])
    is_further = is_another or len(theirs.verdicts) >= len(ours.verdicts)
    if theirs.awaits_report and is_further:
        if not ours.awaits_report:
            yield e.DirectorCalled()
        for topic in _ALREADY_TOLD:
            key = f"{len(ours.verdicts) + 1}.{topic}"
            answer = answers.get(f"{len(theirs.verdicts) + 1}.{topic}")
            if answer and key not in deal.proceedings.answers:
                yield e.QuestionAnswered(key=key, answer=answer)


def join(deal: Deal, other: Deal, other_id: str, *, is_another: bool | None = None) -> list[Event]:
    """Return the events that give a deal all that only its duplicate has.

    Where the two differ, the deal's own facts and ruling stand. Joining the same duplicate again
    brings only what it has gained since.
    """
    ours, theirs = deal.proceedings, other.proceedings
    if ours.diverged or theirs.diverged:
        raise Refusal(Why.DEAL_HAS_DIVERGED)
    if ours.voided:
        raise Refusal(Why.DEAL_IS_VOID)
    earlier = [each for each in ours.joins if each.other == other_id]
    was_undone = bool(earlier) and not theirs.voided
    before = [] if was_undone else earlier
    known = [fact for each in before for fact in each.left_out]
    known += [fact for each in before for fact in each.facts if fact not in deal.record]
    known += _found_to_repeat(deal, other, [fact for each in before for fact in each.facts])
    found = gains(deal, other, is_another=is_another, known=known)
    one, another = ours.ruling, theirs.ruling
    joined = DealJoined(
        other=other_id,
        facts=tuple(found.facts),
        left_out=tuple(fact for fact, _ in found.left_out),
        ruled_otherwise=bool(one and another and (one.ns, one.ew) != (another.ns, another.ew)),
    )
    has_news = joined.facts or joined.left_out or not before
    events: list[Event] = [joined] if has_news else []
    if was_undone:  # Inside the join, the facts would be taken for those that were struck out.
        events = [joined.model_copy(update={"facts": ()}), *found.facts]
    return [*events, *_decisions(replay([*deal.history, *events]), other)]


def _found_to_repeat(deal: Deal, other: Deal, joined: Sequence[Event]) -> list[Event]:
    """Return the other's reports of the revokes that were since found to be the deal's own."""

    def asked_about(facts: Iterable[Event | None]) -> set[object]:
        told = (each for each in facts if isinstance(each, e.RevokeReported))
        return {(each.seat, each.trick) for each in told if each.maybe_same}

    merged = asked_about(joined) - asked_about(each.report for each in deal.evidence.suspects)
    theirs = (each for each in _with_whole_reports(other) if isinstance(each, e.RevokeReported))
    return [each for each in theirs if (each.seat, each.trick) in merged]


def _decisions(deal: Deal, other: Deal) -> Iterator[Event]:
    """Yield the other's rulings and appeals if the deal has none, or else its pending appeals.

    A ruling keeps the figures that it rested on, so it is stale if the joined facts give others.
    """
    ours, theirs = deal.proceedings, other.proceedings
    if ours.in_force is None and (theirs.rulings or not ours.appeals):
        # An appeal against a penalty alone now refers to the join that brought the penalty.
        versions = defaultdict[int, int](lambda: len(deal.history))
        numbers = count(len(deal.history) + 1)
        for version, event in fixes.fixed_record(other.history):
            if isinstance(event, r.RulingGiven | r.RulingAmended | r.AppealLodged | r.AppealEnded):
                versions[version] = next(numbers)
                yield _renumbered(event, versions)
    else:
        if theirs.last_heard and not ours.last_heard:
            raise Refusal(Why.OTHER_WAS_HEARD)
        appealed = {each.lodged.side for each in ours.pending_appeals}
        grounds = [each.lodged.grounds for each in ours.appeals if each.ended]
        for appeal in (each.lodged for each in theirs.pending_appeals):
            if appeal.side not in appealed and appeal.grounds not in grounds:
                against = Reference(ours.in_force or len(deal.history))
                yield appeal.model_copy(update={"against": against, "level": ours.next_level})
    if theirs.posted and not (ours.posted or ours.has_rival_postings):
        yield theirs.posted


def _renumbered(event: Event, versions: dict[int, int]) -> Event:
    moved = {name: Reference(versions[n]) for name, n in event if isinstance(n, Reference)}
    return event.model_copy(update=moved)
