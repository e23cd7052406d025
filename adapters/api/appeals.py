"""From the posting of the scores to the outcome of an appeal."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Unpack

from renonce.adapters.api.arguments import (
    AppealDetails,
    Deposit,
    Hearing,
    PollAnswer,
    Side,
)
from renonce.adapters.api.opened import Opened
from renonce.adapters.application.rulings import appeals
from renonce.adapters.application.summary import (
    Summary,
)
from renonce.domain.laws import law92


class Appeals(Opened):
    def post_scores(
        self,
        deal: str,
        *,
        at: datetime | None = None,
        minutes: int = law92.MINUTES,
        version: int | None = None,
    ) -> Summary:
        """Starts the time to appeal."""
        return self._change(appeals.PostScores, deal, version, at=at, minutes=minutes)

    def lodge_appeal(
        self,
        deal: str,
        *,
        side: Side,
        grounds: str,
        version: int | None = None,
        **details: Unpack[AppealDetails],
    ) -> Summary:
        return self._change(appeals.Lodge, deal, version, side=side, grounds=grounds, **details)

    def statement(self, deal: str, *, by: str, text: str, version: int | None = None) -> Summary:
        """`by` is a side (`"ns"`) or a seat (`"E"`)."""
        return self._change(appeals.Statement, deal, version, by=by, text=text)

    def poll(
        self,
        deal: str,
        *,
        text: str,
        answers: Sequence[PollAnswer] = (),
        standard: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """`text` is the question, and `standard` the class of the players asked."""
        poll = {"text": text, "answers": answers, "standard": standard}
        return self._change(appeals.Poll, deal, version, **poll)

    def decide_appeal(
        self,
        deal: str,
        *,
        outcome: Literal["stands", "varied", "referred-back"],
        reason: str,
        version: int | None = None,
        **hearing: Unpack[Hearing],
    ) -> Summary:
        return self._change(
            appeals.HearAppeal, deal, version, outcome=outcome, reason=reason, **hearing
        )

    def withdraw_appeal(
        self,
        deal: str,
        *,
        reason: str | None = None,
        deposit: Deposit | None = None,
        side: Side | None = None,
        version: int | None = None,
    ) -> Summary:
        return self._change(
            appeals.Withdraw, deal, version, reason=reason, deposit=deposit, side=side
        )
