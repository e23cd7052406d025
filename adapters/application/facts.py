"""What a director already knows when he opens a call. It needs no log."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field, PositiveInt

from renonce.adapters.application import (
    answers,
    deciding,
)
from renonce.adapters.application.case import Case
from renonce.adapters.application.inputs import Help, Input
from renonce.adapters.errors import Invalid
from renonce.adapters.formats.record import Unreadable
from renonce.adapters.formats.table import irregularities
from renonce.adapters.formats.table import reader as table
from renonce.adapters.formats.table.reader import result
from renonce.adapters.formats.table.words import LineWords
from renonce.adapters.wording import questions
from renonce.adapters.wording.language import N_, typed
from renonce.adapters.wording.notation import NOTATIONS
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.clauses import RuleSet
from renonce.domain.commands import DealCommand
from renonce.domain.events import PLAY_IS_OVER, Noticed, WonBy
from renonce.domain.irregularities import Occasion
from renonce.domain.points import Point
from renonce.domain.seats import Role, Seat
from renonce.domain.session.score_sheet import Room
from renonce.domain.values import Label, TrickCount, TrickNumber

T = TypeVar("T")
_PAIR = re.compile(r"(NS|EW|EO)? ?([A-Z]?[0-9]{1,6}) ?(NS|EW|EO)?")
_ONLY_OF_A_REVOKE = (
    *("offender", "won_by", "later", "not_established", "noticed", "repeat", "both_sides"),
    *("penalty_card", "dummy_first", "misplaced", "hands_returned"),
)


class KnownFacts(Input):
    """What is known before any question. Seats and the like are as typed."""

    occasion: Annotated[
        Literal["revoke"] | Occasion | None, Help(N_("What happened, if not a revoke."))
    ] = None
    found: Annotated[str | None, Help(N_("Its facts, as in “seat E misled”."), metavar="FACTS")] = (
        None
    )
    choices: Annotated[
        tuple[str, ...],
        Field(max_length=10),
        Help(N_("An option taken, such as refuse."), flag="--choice", metavar="OPTION"),
    ] = ()
    offender: Annotated[Role | None, Help(N_("Who revoked."))] = None
    seat: Annotated[str | None, Help(N_("The offender's seat."), metavar="SEAT")] = None
    trick: Annotated[TrickNumber | None, Help(N_("The revoke trick."))] = None
    won_by: Annotated[WonBy | None, Help(N_("Who won the revoke trick."))] = None
    later: Annotated[TrickCount | None, Help(N_("Tricks the offending side won after it."))] = None
    not_established: Annotated[bool, Help(N_("The offending side has not played on."))] = False
    noticed: Annotated[Noticed | None, Help(N_("When attention was first drawn."))] = None
    repeat: Annotated[bool, Help(N_("He had already revoked in this suit."))] = False
    both_sides: Annotated[bool, Help(N_("Both sides revoked."))] = False
    penalty_card: Annotated[bool, Help(N_("The card not played was a penalty card."))] = False
    dummy_first: Annotated[bool, Help(N_("Dummy had lost his rights, and spoke first."))] = False
    misplaced: Annotated[bool, Help(N_("It came of a card that dummy misplaced."))] = False
    hands_returned: Annotated[bool, Help(N_("The hands were back when it was found."))] = False
    board: Annotated[int | None, Field(ge=1, le=9999), Help(N_("The board number."))] = None
    table: Annotated[Label | PositiveInt | None, Help(N_("The table's number."), metavar="N")] = (
        None
    )
    pair: Annotated[
        str | None, Help(N_("One of the pairs, as in NS 3 or 3NS."), metavar="PAIR")
    ] = None
    room: Annotated[Room | None, Help(N_("The room, in a match."))] = None
    round: Annotated[
        int | None,
        Field(ge=1, le=9999),
        Help(N_("The round, if the board's number is used again.")),
    ] = None
    contract: Annotated[str | None, Help(N_("The contract, such as 3NT."))] = None
    declarer: Annotated[str | None, Help(N_("Declarer's seat."), metavar="SEAT")] = None
    vulnerable: Annotated[str | None, Help(N_("Who is vulnerable."), metavar="none|ns|ew|all")] = (
        None
    )
    tricks: Annotated[
        str | TrickCount | None,
        Help(N_("Declarer's tricks at the table, or =, +1, -2."), metavar="N"),
    ] = None
    """As text it may count from the contract, so `+1` is never one trick."""
    laws: RuleSet | None = None

    def case(self, *, can_ask: bool = False) -> Case:
        """Return the deal that these facts make, in memory."""
        return deciding.rule(self.commands(can_ask=can_ask), self.laws)

    def commands(self, *, can_ask: bool, filed: Sequence[DealCommand] = ()) -> list[DealCommand]:
        """Return what records these facts. `filed` is what the deal's session gives it.

        With nobody to ask, the revoke is taken to be established unless the facts say otherwise.
        """
        if isinstance(self.occasion, Occasion):
            return self._of_another_irregularity(self.occasion)
        self._require_none_of("found", "choices")
        seat, declarer = self._read("seat", LineWords.seat), self._declarer()
        declarer = declarer or self._declarer_in(filed)
        stage = self._stage(can_ask=can_ask)
        dummy = {"dummy-first": self.dummy_first, "misplaced": self.misplaced}
        given = {
            "offender": self.offender or (seat.role(declarer) if seat and declarer else None),
            "seat": seat,
            "stage": stage,
            "special": self._special(can_ask=can_ask),
            "dummy": " ".join(flag for flag, is_set in dummy.items() if is_set) or None,
            "trick": self.trick,
            "won-by": self.won_by,
            "later": self.later,
        }
        told = {topic: str(answer) for topic, answer in given.items() if answer is not None}
        noted = {t: e.QuestionAnswered(key=f"1.{t}", answer=answer) for t, answer in told.items()}
        if not stage:
            return [e.DirectorCalled(), *self.setting(), *noted.values()]
        is_over = can_ask and stage == PLAY_IS_OVER
        returned = [e.HandsReturned()] * self.hands_returned
        return [*self.setting(), *returned, answers.report(told), *[noted["stage"]] * is_over]

    def _of_another_irregularity(self, occasion: Occasion) -> list[DealCommand]:
        flags = {Point.SEAT: self._read("seat", LineWords.seat), Point.TRICK: self.trick}
        self._require_none_of(*_ONLY_OF_A_REVOKE)
        setting = list(self.setting())
        declared = [each for each in setting if isinstance(each, e.ContractReached)]
        return [
            *declared,
            e.IrregularityReported(occasion=occasion),
            *(e.PointFound(point=point, answer=str(x)) for point, x in flags.items() if x),
            *(self._read("found", irregularities.findings) or ()),
            *self._options_taken(),
            *(each for each in setting if each not in declared),
        ]

    def _options_taken(self) -> Sequence[DealCommand]:
        taken = deciding.Lines(self.choices).record.commands if self.choices else []
        if not all(
            isinstance(x, e.OptionChosen | e.CardRefused | e.LeadOptionChosen) for x in taken
        ):
            raise Invalid(str(answers.not_offered()), code="unreadable-fact", fields=["choices"])
        return taken

    @property
    def is_open_to_any_occasion(self) -> bool:
        return not self._given("occasion", *_ONLY_OF_A_REVOKE)

    def _given(self, *names: str) -> list[str]:
        unset = KnownFacts()
        return [name for name in names if getattr(self, name) != getattr(unset, name)]

    def _require_none_of(self, *names: str) -> None:
        if given := self._given(*names):
            what = questions.occasions()[self.occasion or questions.REVOKE]
            message = tr("That fact does not go with this call: {what}.", what=what)
            raise Invalid(message, code="unreadable-fact", fields=given)

    def _declarer(self) -> Seat | None:
        seat, declarer = self._read("seat", LineWords.seat), self._read("declarer", LineWords.seat)
        if seat and not declarer and self.offender in (Role.DECLARER, Role.DUMMY):
            return seat if self.offender is Role.DECLARER else seat.partner
        return declarer

    def _declarer_in(self, filed: Sequence[DealCommand]) -> Seat | None:
        return deciding.rule(filed, self.laws).assessment.deal.setting.declarer if filed else None

    def _stage(self, *, can_ask: bool) -> str | None:
        if self.not_established:
            return "open"
        known_at_the_end = (self.won_by, self.later, self.tricks, self.noticed)
        if can_ask and not self.hands_returned and all(each is None for each in known_at_the_end):
            return None
        return PLAY_IS_OVER

    def _special(self, *, can_ask: bool) -> str | None:
        flags = {
            "repeat": self.repeat,
            "both-sides": self.both_sides,
            "penalty-card": self.penalty_card,
        }
        said = [flag for flag, is_set in flags.items() if is_set]
        # Alone, "in time" would settle the question that also asks about other revokes.
        if self.noticed and not (can_ask and not said and self.noticed is Noticed.IN_TIME):
            said.insert(0, self.noticed)
        return " ".join(said) or None

    def setting(self) -> Iterator[DealCommand]:
        """Yield the facts about the board, the table, the contract and the result."""
        declarer = self._declarer()
        if self.board:
            yield e.BoardMarked(number=self.board)
        if where := self._where():
            yield e.DetailsNoted.model_validate(where)
        if marked := self._read("vulnerable", table.vulnerable):
            yield marked
        if self.contract or declarer:
            contract = self._read("contract", LineWords.contract)
            yield e.ContractReached(contract=contract, declarer=declarer)
        yield from self._read("tricks", result) or ()

    def _where(self) -> dict[str, str]:
        where = {"table": self.table, "room": self.room, "round": self.round}
        found = {name: str(each) for name, each in where.items() if each}
        return found if self.pair is None else found | _pair(self.pair)

    def _read(self, name: str, reader: Callable[[LineWords], T]) -> T | None:
        if (written := getattr(self, name)) is None:
            return None
        try:
            words = LineWords(str(written), NOTATIONS[typed.get()])
            value = reader(words)
            words.end()
        except Unreadable as error:
            raise Invalid(
                str(error), code="unreadable-fact", remedy=error.remedy, fields=[name]
            ) from None
        return value


def _pair(written: str) -> dict[str, str]:
    """Read a pair. After an arrow switch, `NS 3EW` is pair 3EW sitting North-South."""
    match = _PAIR.fullmatch(" ".join(written.upper().split()))
    if not match or not (match[1] or match[3]):
        message = tr("Give the pair's number and the way it sat, as in “NS 3” or “3NS”.")
        raise Invalid(message, code="unreadable-fact", fields=["pair"])
    sat, number, known_as = match.groups("")
    return {"pair_ns" if (sat or known_as) == "NS" else "pair_ew": number + known_as}
