"""The director's answers as a deal stores them: reading them, giving one, and taking one back.

A key names a topic of the deal (`board`), or of one revoke in the order reported (`1.won-by`).
An answer is stored as the fact that it states, so a fact typed in a table record counts as an
answer too. An answer that states no fact, such as "don't know", is stored as `QuestionAnswered`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from renonce.adapters.errors import Refused
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.table import reader
from renonce.adapters.formats.table.words import LineWords
from renonce.adapters.wording import questions
from renonce.adapters.wording.language import typed
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.questions import DUMMYS_DOING
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.commands import DealCommand, FixRecord, ProposedEdit
from renonce.domain.contract import Vulnerability
from renonce.domain.deal import fixes
from renonce.domain.deal.assessment import Assessment, Verdict
from renonce.domain.deal.decider import replay
from renonce.domain.deal.evidence import Correction, SuspectedRevoke
from renonce.domain.deal.reports import told_before
from renonce.domain.deal.revokes import Revoke, awaits_trick_twelve, both_must_correct
from renonce.domain.deal.state import Deal
from renonce.domain.events import CLAIM_DISPUTED, OPPONENTS_CLAIMED, PLAY_IS_OVER
from renonce.domain.laws.law62 import TWELFTH
from renonce.domain.points import UNKNOWN
from renonce.domain.rulings import DealVoided, EditAction
from renonce.domain.seats import Role, Seat
from renonce.domain.session.deals import own_facts
from renonce.domain.session.oddities import possible_scores
from renonce.projections.next_steps import told_afterwards

PLACES = ("table", "pair_ns", "room")
"""The answer to `table` is a table's label, or names another of these, as in `pair_ns:3`."""
LONGEST = 2000
"""An answer in the director's own words may have this many characters."""
PAIRS = ("pair_ns", "pair_ew")
_LONGEST_LABEL = 60
_FACTS = ("trick", "seat", "suit", "won-by", "later")
_OTHER_REVOKES = ("repeat", "both-sides")
_STILL_OPEN = ("open", OPPONENTS_CLAIMED)
"""The stages at which a revoke is not established."""
_KNOWN_AT_ONCE = ("offender", "seat", "trick", "suit", "dummy")
_KNOWN_AFTER_PLAY = ("twelfth", "special", "other", "won-by", "later")
_STATED_BY: dict[str, tuple[tuple[type[e.Event], ...], Sequence[str]]] = {
    "board": ((e.BoardMarked,), ["number"]),
    "vulnerable": ((e.BoardMarked,), ["vulnerable"]),
    "table": ((e.DetailsNoted,), PLACES),
    "round": ((e.DetailsNoted,), ["round"]),
    "traveller": ((e.TravellerNoted,), ["scores"]),
    "pair_ns": ((e.DetailsNoted,), ["pair_ns"]),
    "pair_ew": ((e.DetailsNoted,), ["pair_ew"]),
    "contract": ((e.ContractReached,), ["contract", "declarer"]),
    "result": ((e.ResultAgreed, e.ResultScored, e.ResultFiled), ["tricks", "over", "adjusted"]),
}
"""For each topic of the deal, the events that state it and their fields that do."""


# A question and its answer


class AnswerKind(StrEnum):
    """How the answer to a question is entered."""

    CHOICE = "choice"
    CARD = "card"
    """One of the choices, which are cards."""
    CALL = "call"
    """One of the choices, which are calls of the auction."""
    HANDS = "hands"
    """Some of the cards that were dealt, written as a deal is."""
    TEXT = "text"
    """The director's own words."""
    NUMBER = "number"
    """One of the choices, or any other number."""
    LABEL = "label"
    """One of the choices, or any other short text."""
    CONTRACT = "contract"
    """A contract followed by one of the choices, which are the seats, as in `4SX W`."""
    RESULT = "result"
    """One of the choices, or a result counted from the contract, as in `+1`."""

    @property
    def is_a_choice(self) -> bool:
        return self in (AnswerKind.CHOICE, AnswerKind.CARD, AnswerKind.CALL)


@dataclass(frozen=True)
class Question:
    key: str
    text: str
    choices: dict[str, str]
    """The words for each answer."""
    entry: AnswerKind = AnswerKind.CHOICE
    waits: bool = False
    """The players must act before it can be answered, so the director may leave the table."""
    hint: str = ""
    suggested: str | None = None
    """An answer that the scoring program has. It is offered, and never assumed."""
    caution: str = ""
    """What the director must know before he asks it."""
    words: Sequence[str] = ()
    """These are read out first, since every option is explained before anyone chooses (10C1)."""


class Answered(NamedTuple):
    """One line in the list of answers. Its text is empty if the answer has not been given."""

    key: str
    label: str
    text: str


# Reading the answers


def numbered(assessment: Assessment) -> dict[int, Verdict]:
    """Return the verdicts by the numbers that their revokes have in a key."""
    return dict(enumerate(sorted(assessment.verdicts, key=lambda v: v.revoke.suspect.moment), 1))


def half_told(assessment: Assessment) -> int | None:
    """Return the number of the revoke that the director is in the middle of reporting."""
    return len(assessment.verdicts) + 1 if assessment.awaits_report else None


def were_renumbered(deal: Deal, since: int) -> bool:
    """Return whether one of several calls has been taken off since that version."""
    versions = range(since, len(deal.history) + 1)
    then = [replay(deal.history[:each]) for each in versions]
    revokes = [len(each.evidence.suspects) for each in then]
    others = [len(each.irregularities.each) for each in then]
    return any(
        max(counts, default=0) > 1 and counts != sorted(counts) for counts in (revokes, others)
    )


def split(key: str) -> tuple[int, str]:
    """Return a key's revoke, which is 0 for the deal as a whole, and its topic."""
    number, _, topic = key.rpartition(".")
    return int(number or 0), topic


def given(assessment: Assessment) -> dict[str, str]:
    """Return the answers that stand, by key."""
    deal, setting, newest = assessment.deal, assessment.deal.setting, half_told(assessment)
    is_declared, own = setting.contract and setting.declarer, _own_labels(deal)
    comparisons = [each for each in deal.record if isinstance(each, e.RevokesCompared)]
    stated: dict[str, object] = {
        "board": setting.board,
        "table": next((f"{n}:{own[n]}".removeprefix("table:") for n in PLACES if n in own), None),
        **{name: own.get(name) for name in (*PAIRS, "round")},
        "traveller": _other_room(deal),
        "same": str(comparisons[-1].same).lower() if comparisons and not assessment.doubt else None,
        "contract": f"{setting.contract} {declarer_as_told(deal)}" if is_declared else None,
        "vulnerable": setting.vulnerable,
        "result": assessment.table.tricks if assessment.table else None,
    }
    for number, verdict in numbered(assessment).items():
        told = _of_a_revoke(deal, number, verdict.revoke)
        stated |= {f"{number}.{topic}": answer for topic, answer in told}
    if newest:
        stated[f"{newest}.irregularity"] = "revoke"
    # Once a revoke is reported, its report alone says what the facts are.
    noted = {
        key: answer
        for key, answer in deal.proceedings.answers.items()
        if answer in (UNKNOWN, "none", PLAY_IS_OVER, CLAIM_DISPUTED) or split(key)[0] == newest
    }
    return noted | {key: str(answer) for key, answer in stated.items() if answer is not None}


def declarer_as_told(deal: Deal) -> Seat | None:
    """Return the declarer who was given with the contract. He may since have spread his hand."""
    told = (each.declarer for each in reversed(deal.record) if isinstance(each, e.ContractReached))
    return next(filter(None, told), deal.setting.declarer)


def _own_labels(deal: Deal) -> dict[str, str]:
    """Return the labels that were given for this deal, leaving out those from its session."""
    noted = (fact for fact in own_facts(deal) if isinstance(fact, e.DetailsNoted))
    return {name: label for fact in noted for name, label in fact if label}


def _other_room(deal: Deal) -> int | None:
    noted = [fact.scores for fact in own_facts(deal) if isinstance(fact, e.TravellerNoted)]
    return noted[-1][0] if noted and len(noted[-1]) == 1 else None


def _of_a_revoke(deal: Deal, number: int, revoke: Revoke) -> Iterator[tuple[str, object]]:
    """Yield what was said of a revoke. What its cards show is nobody's answer."""
    if not (report := revoke.suspect.report):
        return
    if not revoke.suspect.play:
        yield from (("irregularity", "revoke"), ("offender", revoke.role))
        yield from _progress(deal, number, revoke)
    yield from ((topic, getattr(report, _field(topic))) for topic in _FACTS)
    special = [str(report.noticed)] if report.noticed not in (None, e.Noticed.IN_TIME) else []
    if report.penalty_card:
        special.append("penalty-card")
    yield "dummy", " ".join(f for f in DUMMYS_DOING if getattr(report, _field(f))) or None
    others = [flag for flag in _OTHER_REVOKES if getattr(report, _field(flag))]
    # `other` is asked only where `special` was used up by an exception, or was not asked.
    if special or revoke.role is Role.DUMMY:
        yield "other", " ".join(others) or None
    else:
        special = others
    yield "special", " ".join(special) or ("none" if report.noticed else None)


def _progress(deal: Deal, number: int, revoke: Revoke) -> Iterator[tuple[str, object]]:
    """Yield how far play had gone when a revoke was reported, and whether it was corrected."""
    suspect, noted = revoke.suspect, deal.proceedings.answers
    if suspect.report and suspect.report.open:
        was_claimed = noted.get(f"{number}.stage") == OPPONENTS_CLAIMED
        yield "stage", OPPONENTS_CLAIMED if was_claimed else "open"
        if not suspect.declared_established:
            yield "corrected", None if revoke.is_open else revoke.status.value
            return
        yield "corrected", "established"
    else:
        came_back = PLAY_IS_OVER in noted.values() and noted.get(f"{number}.stage") != PLAY_IS_OVER
        yield "stage", PLAY_IS_OVER if told_afterwards(deal) and not came_back else "playing"
    if suspect.trick == TWELFTH and suspect.correction:
        yield "twelfth", "corrected"
    elif suspect.trick == TWELFTH and not awaits_trick_twelve(deal, revoke):
        yield "twelfth", "too-late" if deal.ending.hands_returned_at is not None else None


# From answers to events


def _field(topic: str) -> str:
    return topic.replace("-", "_")


def names_a_seat(answer: str) -> bool:
    """Return whether an answer to `offender` names a defender by his seat."""
    return answer in tuple(Seat)


def _fields(topic: str, answer: str) -> dict[str, object]:
    """Return the fields of a report that an answer sets. "Don't know" clears them."""
    known = None if answer == UNKNOWN else answer
    if topic in _FACTS:
        return {_field(topic): known}
    if topic == "offender":
        return {"role": Role.DEFENDER, "seat": known} if names_a_seat(answer) else {"role": known}
    said = answer.split()
    if topic == "dummy":
        return {_field(flag): flag in said for flag in DUMMYS_DOING}
    others: dict[str, object] = {_field(flag): flag in said for flag in _OTHER_REVOKES}
    if topic == "other":
        return others
    in_time = e.Noticed.IN_TIME if "none" in said else None
    noticed = next((each for each in e.Noticed if each in said), in_time)
    return others | {"noticed": noticed, "penalty_card": "penalty-card" in said}


def report(told: Mapping[str, str], *, another: bool = False) -> e.RevokeReported:
    """Return the first report of a revoke, from its answers by topic."""
    fields: dict[str, object] = {"open": told["stage"] in _STILL_OPEN, "another": another}
    for topic in told.keys() & {"offender", "special", "dummy", *_FACTS}:
        fields |= _fields(topic, told[topic])
    return e.RevokeReported.model_validate(fields)


def _stating(topic: str, answer: str) -> Sequence[DealCommand]:
    """Return the events that state an answer about the deal."""
    if topic == "traveller":
        if int(answer) not in possible_scores(Vulnerability.NONE) | possible_scores(
            Vulnerability.ALL
        ):
            raise ValueError(answer)
        return [e.TravellerNoted(scores=(int(answer),))]
    if topic == "round":
        return [e.DetailsNoted(round=str(abs(int(answer))))]
    if topic in ("table", *PAIRS):
        name, _, label = answer.partition(":")
        name, label = (name, label) if topic == "table" and name in PLACES else (topic, answer)
        if not 0 < len(label.strip()) <= _LONGEST_LABEL or not label.isprintable():
            raise ValueError(answer)
        return [e.DetailsNoted.model_validate({name: label.strip()})]
    if topic == "result":
        return reader.result(LineWords(answer, NOTATIONS[typed.get()]))
    if topic == "contract":
        words = LineWords(answer, NOTATIONS[typed.get()])
        reached = e.ContractReached(contract=words.contract(), declarer=words.seat())
        words.end()
        if not (reached.contract and reached.declarer):
            raise ValueError(answer)
        return [reached]
    return [e.BoardMarked.model_validate({_STATED_BY[topic][1][0]: answer})]


def giving(assessment: Assessment, key: str, answer: str, reason: str | None) -> list[DealCommand]:
    """Return the commands that give an answer, in place of any given before."""
    draft = _Draft(assessment)
    try:
        draft.give(key, answer)
    except (ValueError, Unreadable):
        raise not_offered() from None
    return draft.commands(reason or tr("An answer was given or changed"))


def taking_back(assessment: Assessment, key: str, reason: str | None) -> list[DealCommand]:
    """Return the commands that take back an answer, with any that rest on it."""
    draft = _Draft(assessment)
    draft.take_back(key)
    if not (commands := draft.commands(reason or tr("An answer was taken back"))):
        raise _only_in_the_history()
    return commands


def without_revoke(assessment: Assessment, suspect: SuspectedRevoke | None) -> "Edits":
    """Return a working copy of the record, from which this revoke has been taken off."""
    draft = _Draft(assessment)
    for number, revoke in draft.revokes.items():
        if revoke.suspect is suspect:
            draft.remove(number)
    return draft


def _correction(seat: Seat | None = None, role: object = None) -> e.RevokeCorrected:
    return e.RevokeCorrected.model_validate({"seat": seat, "role": role, "by_commentary": True})


def not_offered() -> Refused:
    return Refused(tr("That is not one of the answers offered."), code="not-an-answer")


def _only_in_the_history() -> Refused:
    return Refused(tr("This can be changed only from the history."), code="not-an-answer")


class Edits:
    """A working copy of a deal's record. What is changed in it becomes one fix, and new events."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.before = [
            (None if slot.inserted else slot.version, item)
            for slot in fixes.slots(deal.history)
            for item in slot.items
            if isinstance(item, e.Event)
        ]
        """Each event that stands, with its version. The domain's moments are the indexes."""
        self.record: list[list[DealCommand]] = [[event] for _, event in self.before]
        """What is to take the place of each of those events."""
        self.added: list[DealCommand] = []
        """What is to follow them."""

    def commands(self, reason: str) -> list[DealCommand]:
        changes = []
        for version in dict.fromkeys(self.before[moment][0] for moment in self._changed()):
            if version is None:
                raise _only_in_the_history()
            moments = [at for at, each in enumerate(self.before) if each[0] == version]
            events = [event for moment in moments for event in self.record[moment]]
            changes.append(
                ProposedEdit(EditAction.REPLACE if events else EditAction.STRIKE, version, events)
            )
        return [FixRecord(changes, reason), *self.added] if changes else self.added

    def _changed(self) -> list[int]:
        return [at for at, (_, event) in enumerate(self.before) if self.record[at] != [event]]

    def _moments(self, kind: type[e.Event]) -> list[int]:
        return [at for at, (_, event) in enumerate(self.before) if isinstance(event, kind)]

    def strike(self, *moments: int) -> None:
        for moment in moments:
            self.record[moment] = []

    def void_if_opened_for_the_call(self) -> None:
        """Void the deal of a call that is cancelled, or it would count as a board played."""
        deal, so_far = self.deal, self.deal.proceedings
        told = (each for each in deal.history[1:] if each.is_at_the_table)
        first = next(each for each in told if not isinstance(each, e.ContractReached))
        is_a_call = isinstance(first, e.DirectorCalled | e.IrregularityReported)
        if is_a_call and not (deal.cards.tricks or so_far.rulings or so_far.sanctions):
            self.added.append(DealVoided(reason=tr("The call was cancelled.")))

    def _note(self, key: str, answer: str) -> None:
        """Add a note, which is an answer that states no fact."""
        self.added.append(e.QuestionAnswered(key=key, answer=answer))

    def _notes(self) -> list[tuple[int, e.QuestionAnswered]]:
        return [
            (moment, each)
            for moment, events in enumerate(self.record)
            for each in events
            if isinstance(each, e.QuestionAnswered)
        ]

    def _strike_notes(self, *keys: str) -> None:
        self.strike(*(moment for moment, note in self._notes() if note.key in keys))


class _Draft(Edits):
    """The edits that give one answer, or take one back."""

    def __init__(self, assessment: Assessment) -> None:
        super().__init__(assessment.deal)
        self.given, self.half_told = given(assessment), half_told(assessment)
        self.revokes = {number: each.revoke for number, each in numbered(assessment).items()}
        self.retold: dict[int, dict[str, object]] = {}
        """The facts of each revoke whose report has been rewritten so far."""
        self.repeated: dict[int, e.RevokeReported] = {}
        """The rewritten reports that must also follow the correction of trick 12."""

    def commands(self, reason: str) -> list[DealCommand]:
        self.added[:0] = self.repeated.values()
        return super().commands(reason)

    # Giving an answer

    def give(self, key: str, answer: str) -> None:
        number, topic = split(key)
        if (number and answer == "another") or topic == "irregularity":
            if not self.half_told:
                self.added.append(e.DirectorCalled())
        elif answer == UNKNOWN:
            if key in self.given:
                self.take_back(key)
            self._note(self._key_of_the_call(topic) if topic == "stage" else key, answer)
        elif answer == CLAIM_DISPUTED and topic in ("stage", "play"):
            if self.given.get(key) != PLAY_IS_OVER:
                self.give(key, PLAY_IS_OVER)
            self._note("claim", answer)
        elif number == self.half_told and topic == "stage":
            self._report(number, answer)
        elif number == self.half_told and topic == "offender":
            self._note_the_offender(number, answer)
        elif number == self.half_told or topic == "play":
            self._note(key, answer)
        elif number:
            self._give_of_a_revoke(number, topic, answer)
        else:
            self._give_of_the_deal(topic, answer)

    def _note_the_offender(self, number: int, answer: str) -> None:
        """Note the role of a half-told revoke's offender, and his seat if the answer gives it."""
        if self.given.get(f"{number}.offender", UNKNOWN) != UNKNOWN:
            self._strike_notes(f"{number}.seat")
        self._note(f"{number}.offender", Role.DEFENDER.value if names_a_seat(answer) else answer)
        if names_a_seat(answer):
            self._note(f"{number}.seat", answer)

    def _key_of_the_call(self, topic: str) -> str:
        """Return a key of the last revoke, which is or has just become the half-told one."""
        return f"{self.half_told or len(self.revokes)}.{topic}"

    def _report(self, number: int, stage: str) -> None:
        """Turn a half-told revoke into a report, now that it is known how far play has gone."""
        told = {split(k)[1]: answer for k, answer in self.given.items() if split(k)[0] == number}
        self.added.append(report(told | {"stage": stage}, another=number > 1))
        if stage in (PLAY_IS_OVER, OPPONENTS_CLAIMED):
            self._note(f"{number}.stage", stage)

    def _give_of_the_deal(self, topic: str, answer: str) -> None:
        """Put an answer in the place of the old one, if any, since later events may rest on it."""
        to_correct = any(each.is_open and each.suspect.notice for each in self.revokes.values())
        if (
            topic == "result" and to_correct
        ):  # A result would make that revoke count as established.
            raise Refused(tr(questions.CORRECTION_UNKNOWN), code="correction-unknown")
        if topic == "same":
            events: Sequence[DealCommand] = [e.RevokesCompared.model_validate({"same": answer})]
        else:
            events = _stating(topic, answer)
        self._clear_of_the_deal(topic)
        changed = self._changed()
        (self.record[changed[0]] if changed else self.added).extend(events)

    def _give_of_a_revoke(self, number: int, topic: str, answer: str) -> None:
        revoke, key = self.revokes[number], f"{number}.{topic}"
        was = self.given.get(key, UNKNOWN)
        if topic == "stage":
            self._change_stage(number, was, answer)
        elif topic != "dummy" and answer in DUMMYS_DOING:
            self._give_of_a_revoke(number, "dummy", answer)  # The question is then asked again.
        elif topic in ("corrected", "twelfth"):
            if was != UNKNOWN:
                self._clear(number, topic)
            self._resolve(number, topic, answer, is_new=was == UNKNOWN)
        elif was != UNKNOWN:
            self._clear(number, topic)
            self._retell(number, _fields(topic, answer))
        elif (topic, answer) != ("other", "none"):
            self._add_facts(number, _fields(topic, answer))
        if (topic, answer) == ("other", "none"):
            self._note(key, answer)
        if topic == "offender" and revoke.suspect.correction:
            corrected = _correction(role=_fields(topic, answer)["role"])
            self.record[self._place_of(revoke.suspect.correction)] = [corrected]

    def _change_stage(self, number: int, was: str, stage: str) -> None:
        """Change how far play had gone, and drop the answers that only a later stage has."""
        if was != PLAY_IS_OVER or stage in _STILL_OPEN:
            self._strike_notes(f"{number}.stage")
        if stage in _STILL_OPEN:
            self._strike_claim(number)
            self._reopen(number)
        elif was in _STILL_OPEN:
            self._clear(number, "corrected")
            self._retell(number, {"open": False, "was_open": False})
        if stage in (PLAY_IS_OVER, OPPONENTS_CLAIMED):
            self._note(f"{number}.stage", stage)
        elif was == PLAY_IS_OVER and stage == "playing":
            self._resume_play()

    def _resolve(self, number: int, topic: str, answer: str, *, is_new: bool) -> None:
        """Record that a revoke was corrected, or that it is now too late for that."""
        revoke = self.revokes[number]
        first = min(revoke.suspect.told_at)
        uncorrected = [each for each in self.deal.evidence.suspects if not each.correction]
        correction, *others = (
            _correction(each.seat_as_told, None if each.seat_as_told else each.role)
            for each in (revoke, *self._corrected_with(revoke))
        )
        if answer == "established":
            (self._add_facts if is_new else self._retell)(number, {"open": False})
        elif answer == "too-late":
            self._retell(number, {})
            self.record[first].insert(0, e.HandsReturned())
        elif topic == "twelfth" or others or (is_new and len(uncorrected) == 1):
            self.added += [*others, correction]
        else:  # At the end of the record, it could be taken for the correction of another revoke.
            self._retell(number, {})
            self.record[first].append(correction)

    def _corrected_with(self, revoke: Revoke) -> list[Revoke]:
        """Return the other side's revoke on the same trick, if one answer corrects both (62C3)."""
        if not (revoke.suspect.both_must_correct or both_must_correct(self.deal, revoke)):
            return []
        return [
            each
            for each in self.revokes.values()
            if each.trick == revoke.trick and each is not revoke and not each.suspect.play
            if bool(each.suspect.correction) == bool(revoke.suspect.correction)
        ]

    def _strike_correction(self, revoke: Revoke) -> None:
        made = (each.suspect.correction for each in (revoke, *self._corrected_with(revoke)))
        self.strike(*(each.moment for each in made if each))
        self.strike(*filter(None, [revoke.suspect.accepted_at]))

    def _add_facts(self, number: int, facts: dict[str, object]) -> None:
        """Add a further report where that is safe, since it reads better than a fix."""
        revoke, suspect = self.revokes[number], self.revokes[number].suspect
        which = {"role": revoke.role, "seat": revoke.seat_as_told, "trick": revoke.trick}
        further = e.RevokeReported.model_validate(
            which | {"open": revoke.is_open, "same": suspect.report is not None} | facts
        )
        is_taken_for_it = told_before(self.deal, further) is suspect and not suspect.correction
        # Among several revokes, it could go to another once an offender is changed.
        may_stray = len(self.deal.evidence.suspects) > 1
        must_come_last = self._replayed_at() or not self._can_retell(revoke)
        if not suspect.report or (is_taken_for_it and (must_come_last or not may_stray)):
            self.added.append(further)
        else:
            self._retell(number, facts)

    def _place_of(self, correction: Correction) -> int:
        """Return a correction's index in the record, unless the record is replayed out of order."""
        if self.deal.proceedings.reorders_the_record:
            raise _only_in_the_history()
        return correction.moment

    def _can_retell(self, revoke: Revoke) -> bool:
        """Return whether each report of a revoke is an event of its own, which a fix can reach."""
        if self.deal.proceedings.reorders_the_record or not revoke.suspect.report:
            return False
        told = (self.before[moment] for moment in revoke.suspect.told_at)
        reports = e.RevokeReported | e.NoCardPlayed
        return all(version and isinstance(event, reports) for version, event in told)

    def _retell(self, number: int, facts: dict[str, object]) -> None:
        """Replace all the reports of a revoke by one that has these facts.

        If it was found in time and then left uncorrected, a bare report goes first to say so.
        """
        suspect = self.revokes[number].suspect
        if not suspect.report or not self._can_retell(self.revokes[number]):
            raise _only_in_the_history()
        first, *further = sorted(suspect.told_at)
        omission = [each for _, each in [self.before[first]] if isinstance(each, e.NoCardPlayed)]
        opening = {n: getattr(self.before[first][1], n, n == "same") for n in ("same", "another")}
        so_far = {"open": not suspect.declared_established, "was_open": suspect.report.open}
        fields = self.retold[number] = (
            self.retold.get(number, dict(suspect.report) | so_far) | facts
        )
        told = {name: value for name, value in fields.items() if name != "was_open"}
        reports = [told | opening]
        if fields["was_open"] and not told["open"]:
            bare = {name: told[name] for name in ("role", "seat", "trick")} | {"open": True}
            reports = [bare | opening, told | {"same": True, "another": False}]
        self.record[first] = [*omission, *map(e.RevokeReported.model_validate, reports)]
        self.strike(*further)
        # Correcting trick 12 wipes out who won which tricks, so that must be said after it.
        self.repeated.pop(number, None)
        if first < self._replayed_at() and (told["won_by"] or told["later"] is not None):
            again = e.RevokeReported.model_validate(told | {"same": True, "another": False})
            self.repeated[number] = again

    def _replayed_at(self) -> int:
        """Return the moment at which trick 12 was corrected. What came before it is history."""
        suspects = self.deal.evidence.suspects
        corrections = (each.correction for each in suspects if each.trick == TWELFTH)
        return max((each.moment for each in corrections if each), default=0)

    # Taking an answer back

    def take_back(self, key: str) -> None:
        number, topic = split(key)
        if topic == "irregularity":
            self.remove(number)
            if len(self.revokes) + bool(self.half_told) == 1 and not self.deal.irregularities.each:
                self.void_if_opened_for_the_call()
        elif topic == "play":
            self._resume_play()
        elif topic == "claim":
            self._strike_notes(key)
        elif not number:
            self._strike_notes(key)
            self._clear_of_the_deal(topic)
        elif number == self.half_told and topic == "offender" and self.given[key] != UNKNOWN:
            self._strike_notes(key, f"{number}.seat")
        elif number == self.half_told or self.given[key] == UNKNOWN:
            self._strike_notes(key)
        elif topic == "stage":
            self._half_tell(number)
        else:
            self._clear(number, topic)

    def _clear_of_the_deal(self, topic: str) -> None:
        """Remove an answer about the deal. What its session gives it is left alone."""
        if topic == "same":
            if topic in self.given:
                self.strike(self._moments(e.RevokesCompared)[-1])
            return
        kinds, names = _STATED_BY[topic]
        own = {id(each) for each in own_facts(self.deal)}
        since = self._replayed_at() if topic == "result" else 0
        for moment, (_, event) in list(enumerate(self.before))[since:]:
            if id(event) in own and isinstance(event, kinds):
                rest = {name: value for name, value in event if name not in names and value}
                self.record[moment] = [event.model_validate(rest)] if rest else []

    def _clear(self, number: int, topic: str) -> None:
        """Remove one answer about a revoke that has been reported."""
        suspect, key = self.revokes[number].suspect, f"{number}.{topic}"
        self._strike_notes(key)
        if topic == "special":
            self._strike_notes(f"{number}.other")
        was = self.given.get(key, UNKNOWN)
        if was == UNKNOWN or (topic, was) == ("other", "none"):
            return
        if topic == "trick":
            self._clear(number, "twelfth")
        if was == "too-late":
            self.strike(self._moments(e.HandsReturned)[0])
        elif topic == "corrected":
            self._reopen(number)
        elif topic == "twelfth" and suspect.correction:
            self.strike(self._place_of(suspect.correction))
            self._clear_of_the_deal("result")
        elif topic == "offender":
            self._retell(number, {"role": None, "seat": None})
            if suspect.correction:
                self.record[suspect.correction.moment] = [_correction()]
        else:
            self._retell(number, _fields(topic, UNKNOWN))

    def _reopen(self, number: int) -> None:
        """Make a revoke open again. A result would establish it, so that goes too."""
        for topic in _KNOWN_AFTER_PLAY:
            self._clear(number, topic)
        self._clear_of_the_deal("result")
        self._retell(number, {"open": True})
        self._strike_correction(self.revokes[number])

    def _strike_claim(self, number: int) -> None:
        """Take back a disputed claim, unless it was told before this revoke was."""
        since = self.revokes[number].suspect.moment
        self.strike(*(at for at, note in self._notes() if note.key == "claim" and at > since))

    def _resume_play(self) -> None:
        """Take back that play is over, with all that only its end could tell."""
        over = (note.key for _, note in self._notes() if note.answer == PLAY_IS_OVER)
        self._strike_notes("result", "claim", *over)
        self._clear_of_the_deal("result")
        for number in self.revokes:
            for topic in _KNOWN_AFTER_PLAY:
                self._clear(number, topic)

    def _half_tell(self, number: int) -> None:
        """Take back a revoke's report, and keep what was known of it as a new call."""
        if self.half_told:
            message = tr("Another revoke is only half told. Finish it or take it off first.")
            raise Refused(message, code="not-an-answer")
        self._strike_claim(number)
        self._clear_of_the_deal("result")
        self.remove(number)
        self.added.append(e.DirectorCalled())
        for topic in _KNOWN_AT_ONCE:
            if answer := self.given.get(f"{number}.{topic}"):
                self._note(self._key_of_the_call(topic), answer)

    def remove(self, number: int) -> None:
        """Remove a revoke with its call and its answers. Those after it move up by one."""
        start = self.revokes[number - 1].suspect.moment if number > 1 else 0
        calls = [at for at in self._moments(e.DirectorCalled) if at > start]
        if number == self.half_told:
            struck = calls[-1:]
        else:
            self._clear(number, "twelfth")
            self._retell(number, {})
            self.repeated.pop(number, None)
            suspect = self.revokes[number].suspect
            struck = [*suspect.told_at, *(at for at in calls if at < suspect.moment)]
            self._strike_correction(self.revokes[number])
        self.strike(*struck)
        for moment, note in self._notes():
            of, topic = split(note.key)
            if of >= number:
                moved = note.model_copy(update={"key": f"{of - 1}.{topic}"})
                self.record[moment] = [moved] if of > number else []
