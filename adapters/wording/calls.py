"""The wording of second calls, of joined deals, and of calls that find their session."""

from collections.abc import Iterable, Iterator

from renonce.adapters.wording import history, points, reasoning, rectifications, refusals, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.remedies import with_remedy
from renonce.adapters.wording.terms import labelled, short_id, term, tr
from renonce.domain.deal import duties, rectifying, restrictions
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.evidence import SuspectedRevoke
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event
from renonce.domain.refusal import Refusal
from renonce.projections.notes import NoteKind

EARLY = N_("These calls were made before the session was opened, and are counted in it.")
UNPLACED = N_(
    "No result in the files fits these rulings. Load the results again, correct the board or the "
    "table, or take them out of the session."
)


def where(deal: Deal) -> str:
    """Name a deal's board, contract and table."""
    details = deal.setting.details
    table = details.get("table") and tr("table {number}", number=details["table"])
    room = details.get("room") and term(details["room"])
    return " · ".join(filter(None, [reasoning.title(deal), table, room]))


def told(deal: Deal) -> str:
    """Say what has been reported on a deal, so that a director can tell it from another."""
    others = (each + "." for each in _other_calls(deal))
    return " ".join([*others, reported(deal.evidence.suspects)]).strip()


def _other_calls(deal: Deal) -> list[str]:
    """Name what has happened on a deal, besides any revoke."""
    occasions = dict.fromkeys(each.occasion for each in deal.irregularities.each)
    return [tr(points.OCCASIONS[each]) for each in occasions]


def every_call(assessment: Assessment) -> list[str]:
    has_a_revoke = assessment.verdicts or assessment.awaits_report
    return [*_other_calls(assessment.deal), *([tr("Revoke")] if has_a_revoke else [])]


def in_force(deal: Deal) -> list[str]:
    """Say which penalty cards are down, and what else binds whom."""
    cards = [
        labelled(
            tr("Minor penalty card") if each.is_minor else tr("Major penalty card"),
            ", ".join(term(fact) for fact in (each.seat, each.card) if fact),
        )
        for each in duties.penalty_cards_on_view(deal)
    ]
    bound = map(rectifications.restriction, duties.restrictions(deal))
    return [*cards, *bound, *([] if deal.play_is_over else _waiting(deal))]


def _waiting(deal: Deal) -> Iterator[str]:
    for faced in restrictions.faced(deal):
        named = ", ".join(term(fact) for fact in (faced.seat, faced.card) if fact)
        yield labelled(tr("Card exposed in the auction"), named)
    for ban in dict.fromkeys(restrictions.waiting_bans(deal).values()):
        text = N_(
            "If {seat} defends, declarer may forbid one suit at his first turn to lead (Law 26B)."
        )
        yield tr(text, seat=ban.leader)


def reported(suspects: Iterable[SuspectedRevoke]) -> str:
    return " ".join(history.event(each.report) for each in suspects if each.report)


def added() -> str:
    message = N_("This table already has an incident on this board, so the call was added to it.")
    return tr(message)


def contradicted(deal: str, fact: Event, refusal: Refusal | None) -> str:
    message = N_(
        "This table already has an incident on this board, deal {deal}, and this does not fit it: "
        "{fact}"
    )
    said = tr(message, deal=short_id(deal), fact=history.event(fact))
    return f"{said} {refusals.reason(refusal)}" if refusal else said


def called_before(deal: str, earlier: str) -> str:
    ids = {"deal": short_id(earlier), "other": short_id(deal)}
    message = N_("Deal {deal} is of the same board and table. This call was stored apart from it.")
    return with_remedy(tr(message, **ids), remedies.JOIN_DEALS.fill(**ids))


def placed(id: str, session: str, deal: Deal) -> str:
    ids = {"deal": short_id(id), "session": short_id(session)}
    name = deal.setting.details.get("event")
    message = N_("Deal {deal} named no session, and was put in {name}.")
    said = tr(message, name=term(name) if name else ids["session"], deal=ids["deal"])
    return with_remedy(said, remedies.TAKE_OUT_OF_SESSION.fill(**ids))


def join_them(deal: str, other: str) -> str:
    ids = {"deal": short_id(deal), "other": short_id(other)}
    return with_remedy(
        tr("{deal} and {other} are of one table.", **ids), remedies.JOIN_DEALS.fill(**ids)
    )


def may_belong(session: str, id: str, deal: Deal) -> str:
    ids = {"deal": short_id(id), "session": short_id(session)}
    text = labelled(f"{ids['deal']} · {where(deal)}", tr("this call may be of this session."))
    return with_remedy(
        with_remedy(text, remedies.ADD_TO_SESSION.fill(**ids)),
        remedies.TAKE_OUT_OF_SESSION.fill(**ids),
    )


def to_take_out(session: str, id: str, deal: Deal) -> str:
    ids = {"deal": short_id(id), "session": short_id(session)}
    return with_remedy(f"{ids['deal']} · {where(deal)}.", remedies.TAKE_OUT_OF_SESSION.fill(**ids))


def notes(deal: Deal) -> Iterator[tuple[NoteKind, str]]:
    """Name the fact that a procedure lacks, and say where a duplicate told things differently."""
    if (issue := rectifying.lacking(deal)) and (pending := rectifying.pending(deal)):
        what = tr(points.OCCASIONS[pending.occasion])
        yield (
            NoteKind.MISSING,
            labelled(what, rectifications.question(pending.occasion, issue.point)),
        )
    for joined in deal.proceedings.joins:
        for text in history.not_joined(joined):
            yield NoteKind.OPEN_POINT, text
