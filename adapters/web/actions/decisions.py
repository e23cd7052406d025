"""Forms for the score, rulings, appeals and fixes."""

from renonce.adapters.application.deals.commands import Fix, Record, Void
from renonce.adapters.application.rulings import appeals
from renonce.adapters.application.rulings.accounts import Adopt
from renonce.adapters.application.rulings.commands import Amend, Decide, Penalize
from renonce.adapters.web.actions.fields import (
    NOTATION,
    SCORE,
    SIDE,
    Action,
    Values,
    line,
    score_lines,
    text,
)
from renonce.adapters.web.forms import Field, terms, worded
from renonce.adapters.wording import decisions, history
from renonce.adapters.wording.language import N_
from renonce.domain import rulings as r
from renonce.domain.deal.tricks import table_result
from renonce.domain.seats import Seat, Side

_REASON = text("reason", N_("Reason"), required=True)
_DEPOSIT = Field("deposit", N_("Deposit"), "select", worded(decisions.DEPOSITS))
_ONE_SIDE = Field(
    "side", N_("Where both sides appealed: only this one's appeal."), "select", terms(Side)
)
_WHEN = Field("at", N_("When, if not now"), "datetime-local")
_ANSWERS = {
    r.Equity.NO_DAMAGE: N_("No: the transfer stands"),
    r.Equity.ADJUSTED: N_("Yes: an adjusted score"),
    r.Equity.LATER: N_("Review it later"),
    r.Equity.NOT_PROVEN: N_("The revoke is not proven"),
}
_EQUITY = N_("Did the revoke cost more than the transfer gives back?")
_ADJUSTED = (
    Field(
        "ns",
        N_("Adjusted score"),
        hint=N_("Declarer's tricks (11), weights (60:11 40:10) or average+."),
    ),
    Field("ew", N_("East-West's score, if different")),
    Field("law", N_("Clause, if not 64C")),
)


def _edit(values: Values) -> dict[str, object]:
    edit = {"action": values["action"], "version": values["event"], "line": values.get("line", "")}
    return {"edits": [edit], "reason": values["reason"], "notation": values.get("notation", "en")}


DECISIONS = {
    "score": Action(
        N_("Score"),
        Record,
        SCORE,
        lambda values: {"lines": list(score_lines(values))},
        "tricks",
        lambda deal: (
            not (
                deal.setting.contract
                and deal.setting.declarer
                and deal.setting.vulnerable
                and table_result(deal) is not None
            )
        ),
    ),
    "decide": Action(
        N_("Give the ruling"),
        Decide,
        (
            Field("equity", _EQUITY, "radio", worded(_ANSWERS), True),
            *_ADJUSTED,
            text("reason", N_("Reason")),
        ),
        blame="ns",
        offered=lambda deal: not deal.proceedings.rulings,
    ),
    "amend": Action(
        N_("Amend the ruling"),
        Amend,
        (
            Field("equity", _EQUITY, "radio", worded(_ANSWERS), required=True),
            *_ADJUSTED,
            Field("cause", N_("Cause"), "radio", worded(decisions.CAUSES), required=True),
            _REASON,
        ),
        blame="ns",
        offered=lambda deal: deal.proceedings.rulings,
    ),
    "hear": Action(
        N_("Decide the appeal"),
        appeals.HearAppeal,
        (
            Field(
                "outcome",
                N_("Outcome"),
                "radio",
                worded(
                    {k: v for k, v in decisions.OUTCOMES.items() if k is not r.Outcome.WITHDRAWN}
                ),
                True,
            ),
            *_ADJUSTED,
            Field(
                "equity",
                N_("Or, in place of an adjusted score"),
                "select",
                worded({k: decisions.EQUITY[k] for k in (r.Equity.NO_DAMAGE, r.Equity.NOT_PROVEN)}),
            ),
            _REASON,
            Field("members", N_("Members"), hint=N_("Separate the names with commas.")),
            _DEPOSIT,
            Field(
                "point_of_law", N_("It concerns a point of law, and only recommends."), "checkbox"
            ),
            Field("penalties_lifted", N_("Remove the procedural penalties."), "checkbox"),
            Field("heard_by", N_("Heard by"), "select", worded(decisions.BODIES)),
            Field("further_hours", N_("Hours for a further appeal"), "number"),
            _ONE_SIDE,
        ),
        lambda v: {
            **v,
            "members": [e.strip() for e in v.get("members", "").split(",") if e.strip()],
        },
        "ns",
        lambda deal: deal.proceedings.pending_appeal,
    ),
    "posted": Action(
        N_("Scores posted"),
        appeals.PostScores,
        (Field("minutes", N_("Minutes to appeal"), "number", default="30"), _WHEN),
        offered=lambda deal: (
            deal.proceedings.has_rival_postings
            or (deal.proceedings.rulings and not deal.proceedings.appeals)
        ),
    ),
    "appeal": Action(
        N_("Lodge an appeal"),
        appeals.Lodge,
        (
            SIDE,
            text("grounds", N_("Grounds"), required=True),
            text("appellant", N_("Lodged by")),
            text("consent", N_("With the consent of")),
            text("deposit", N_("Deposit")),
            text("body", N_("To be heard by")),
            _WHEN,
            text("why_late", N_("Late because")),
        ),
        offered=lambda deal: deal.proceedings.rulings and len(deal.proceedings.pending_appeals) < 2,
    ),
    "withdraw-appeal": Action(
        N_("Appeal withdrawn"),
        appeals.Withdraw,
        (text("reason", N_("Reason")), _DEPOSIT, _ONE_SIDE),
        offered=lambda d: d.proceedings.pending_appeal,
    ),
    "statement": Action(
        N_("Statement"),
        appeals.Statement,
        (
            Field("by", N_("Given by"), "radio", terms((*Seat, *Side)), True),
            text("text", N_("Statement"), required=True),
        ),
    ),
    "finding": line(
        N_("Finding of fact"),
        "finding {finding} “{text}”",
        Field("finding", N_("Finding of fact"), "radio", worded(history.FINDINGS), required=True),
        text("text", N_("Reason"), required=True),
        offered=lambda deal: deal.proceedings.statements or deal.proceedings.accounts,
    ),
    "poll": Action(
        N_("Poll"),
        appeals.Poll,
        (
            text("text", N_("Poll"), required=True),
            Field(
                "answers",
                N_("Answers, one to a line"),
                "area",
                hint=N_("An answer, such as 4:11:cashes the clubs."),
            ),
            text("standard", N_("Class of player")),
        ),
        lambda v: {**v, "answers": [e for e in v.get("answers", "").splitlines() if e.strip()]},
        "answers",
        offered=lambda d: d.proceedings.rulings,
    ),
    "adopt": Action(
        N_("Adopt an account"),
        Adopt,
        (
            Field("by", N_("Given by"), "radio", terms((*Seat, *Side)), True),
            text("text", N_("Reason")),
        ),
        blame="by",
        offered=lambda deal: deal.proceedings.accounts,
    ),
    "void": Action(
        N_("Set the deal aside"), Void, (_REASON,), offered=lambda d: not d.proceedings.voided
    ),
    "restore": Action(
        N_("Bring the deal back"),
        Void,
        (),
        lambda _: {"undo": True},
        offered=lambda d: d.proceedings.voided,
    ),
    "penalize": Action(
        N_("Warning or penalty"),
        Penalize,
        (
            SIDE,
            _REASON,
            Field(
                "penalty", N_("Penalty"), hint=N_("Such as “10% of a top”. Without it, a warning.")
            ),
        ),
    ),
    "fix": Action(
        N_("Fix the record"),
        Fix,
        (
            Field("event", N_("Version, from the history"), "number", required=True),
            Field(
                "action",
                N_("What to do"),
                "radio",
                worded(
                    {
                        "replace": N_("Replace it"),
                        "strike": N_("Strike it out"),
                        "insert": N_("Insert before it"),
                    }
                ),
                True,
            ),
            Field("line", N_("Line of a table record")),
            NOTATION,
            _REASON,
        ),
        _edit,
        "line",
    ),
}
