"""Giving a side a warning or a procedural penalty, and taking one back."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

from renonce.adapters.application import deciding, incidents, placing, repository
from renonce.adapters.application.case import Case
from renonce.adapters.application.commands import Confirm, DealChange, Reason, Remark, WhichSide
from renonce.adapters.application.context import Context
from renonce.adapters.application.deciding import decided
from renonce.adapters.application.inputs import Help
from renonce.adapters.application.repository import StoredSession
from renonce.adapters.errors import Invalid, NeedsConfirming, Refused
from renonce.adapters.wording import penalties as wording
from renonce.adapters.wording import remedies, sessions
from renonce.adapters.wording.language import N_, Language, speaking, spoken
from renonce.adapters.wording.terms import tr
from renonce.domain.commands import FixRecord
from renonce.domain.deal import fixes
from renonce.domain.deal.decider import Decision
from renonce.domain.deal.state import Deal
from renonce.domain.events import LineMatch
from renonce.domain.laws.law90 import LARGEST, Amount, PenaltyUnit
from renonce.domain.rulings import WHOLE, SidePenalised
from renonce.domain.session.deals import updates_for
from renonce.projections.penalties import units

_OF = r"(?:(?:of(?:\sa|\sthe)?|d['’]un|du|de)\s)"
_AMOUNT = re.compile(
    rf"""(?<![\w.,/])
    (?P<figure> (?:\d{{1,9}}\s?[x×]\s?)? [.,]?[\d¼½¾] (?:[\d.,/¼½¾-]|\s(?=[¼½¾]|\d/)){{0,20}}? )
    (?:-|\s{{0,3}}) (?:
        (?P<percent> (?:%|(?:per|pour)\s?cent\b) (?:\s{_OF}top\b)? )
        | (?P<tops> (?:(?<=[¼½¾][\s-])|(?<=/\d[\s-])) {_OF}?top\b )
        | (?P<imps> imps?\b )
        | (?P<vp> (?:vps?|pvs?|victory\spoints?|points?\sde\svictoire)\b )
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_FIGURE = re.compile(r"[0-9]+|[0-9]*[.,][0-9]{1,2}|[1-9]/[1-9]0?")
_QUARTERS = {"¼": "1/4", "½": "1/2", "¾": "3/4"}


def read(written: str) -> tuple[Amount | None, str | None]:
    """Return the amount in a penalty such as `25% for slow play`, and the words, if any."""
    found = list(_AMOUNT.finditer(written))
    if not found:
        return None, written
    figure, unit = _QUARTERS.get(found[0]["figure"], found[0]["figure"]), found[0].lastgroup or ""
    hundredths = 100 * Fraction(figure.replace(",", ".") if _FIGURE.fullmatch(figure) else 0)
    if unit == "tops":
        hundredths, unit = WHOLE * hundredths, PenaltyUnit.PERCENT
    if len(found) > 1 or hundredths.denominator > 1 or not 0 < hundredths <= 100 * LARGEST:
        message = tr(
            "A penalty has one amount, above 0 and up to 1,000, with two decimals at most. Write "
            "it as 25%, 3imps or 0.5vp."
        )
        raise Invalid(message, code="not-an-amount", fields=["penalty"])
    has_words = written.strip(" .-") != found[0][0].strip(".")
    return Amount(
        hundredths=int(hundredths), unit=PenaltyUnit(unit)
    ), written if has_words else None


class Penalize(DealChange):
    """Give a side a warning, or a procedural penalty."""

    side: WhichSide
    reason: Reason
    penalty: Annotated[
        Remark,
        Help(
            N_("Penalty"),
            N_("An amount to deduct (25% of a top, 3imps, 0.5vp) or words. Without it, a warning."),
        ),
    ] = None
    undo: Annotated[bool, Help(N_("Take back that side's last warning or penalty."))] = False
    confirm: Confirm = False

    def run(self, context: Context) -> Case:
        if self.undo and self.penalty:
            message = tr("Take the penalty back first, and then give the new one.")
            raise Invalid(message, fields=["penalty"])

        def decide(deal: Deal) -> Decision:
            command = self._taken_back(deal) if self.undo else self._given(context, deal)
            return decided(deal, [command])

        request = context.request(self.version)
        case = repository.add_to_deal(context.database, self.deal, decide, request)
        return incidents.placed(context, case)

    def _given(self, context: Context, deal: Deal, *doubts: str) -> SidePenalised:
        amount, words = read(self.penalty) if self.penalty else (None, None)
        given = SidePenalised(side=self.side, reason=self.reason, penalty=words, amount=amount)
        if amount:
            same = (
                e for e in deal.proceedings.sanctions if (e.side, e.amount) == (self.side, amount)
            )
            given = given.model_copy(update={"nth": max((e.nth for e in same), default=0) + 1})
            doubts += tuple(self._doubts(context, deal, amount, is_repeated=given.nth > 1))
        if doubts and not self.confirm:
            raise NeedsConfirming(
                " ".join(doubts),
                question=tr("Record this penalty?"),
                code="doubtful-penalty",
                remedy=remedies.CONFIRM.fill(),
            )
        return given

    def _doubts(
        self, context: Context, deal: Deal, amount: Amount, *, is_repeated: bool
    ) -> Iterator[str]:
        if is_repeated:
            message = N_(
                "{side} already have a penalty of {amount} on this deal. Both would count."
            )
            yield tr(message, side=self.side, amount=wording.amount(**dict(amount)))
        if copied := deal.proceedings.session_facts:
            with context.database.reading() as transaction:
                held = StoredSession.load_if_held(transaction, copied.session)
            scoring = held.session.stated_scoring if held else None
            if held and scoring and amount.unit not in units(held.session):
                yield sessions.wrong_unit(amount, scoring)

    def _taken_back(self, deal: Deal) -> FixRecord:
        theirs = [each for each in deal.proceedings.sanctions if each.side is self.side]
        if not theirs:
            message = tr("{side} have no warning or penalty on this deal.", side=self.side)
            raise Refused(message, code="no-penalty")
        return FixRecord(fixes.without_penalty(deal.history, theirs[-1]), self.reason)


class PenalizeAtATable(Penalize):
    """Penalise at a table of a session. A deal is opened for it only once all is in order."""

    deal: str = "new"
    session: str
    where: list[str]
    """The lines of a table record that name the board and the table."""

    def run(self, context: Context) -> Case:
        with speaking(spoken.get(), Language.ENGLISH):
            told, unopened = deciding.Lines(self.where).record.commands, deciding.unopened(None)
        with context.database.reading() as transaction:
            stored = StoredSession.load(transaction, self.session)
            filed = updates_for(stored.id, stored.session, unopened, told)
            deal = decided(unopened, [*filed, *told]).deal
            earlier = placing.earlier_incident(transaction, deal, context.request().at)
        if earlier:
            return Penalize.run(self.model_copy(update={"deal": earlier.id}), context)
        copied, doubts = deal.proceedings.session_facts, []
        if copied and copied.placing is LineMatch.UNMATCHED:
            doubts.append(tr("The session's files do not have this board at this table."))
        if copied and copied.placing is LineMatch.IN_SEVERAL_ROUNDS:
            doubts.append(tr("It is not deducted until the round is given."))
        decide = partial(decided, commands=[*told, self._given(context, deal, *doubts)])
        return incidents.open_call(context, None, decide, told, self.session)
