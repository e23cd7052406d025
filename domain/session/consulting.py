"""What a session gives one of its deals. The deal's own record always comes before the files'."""

from collections.abc import Iterator, Sequence
from itertools import product

from renonce.domain import events as e
from renonce.domain.commands import Command, FixRecord
from renonce.domain.deal import fixes
from renonce.domain.deal.state import Deal
from renonce.domain.events import Event, Placing, SessionConsulted
from renonce.domain.proceedings.commands import AskDecision
from renonce.domain.refusal import Refusal
from renonce.domain.rulings import ScoresPosted
from renonce.domain.session.placing import Whereabouts, place
from renonce.domain.session.sheet import HOME, VISITORS, Line
from renonce.domain.session.state import Session
from renonce.domain.values import ERASED

_OVERRULING = (e.HandsDealt, e.ContractReached, e.PassedOut)
"""A director may give these facts himself, in place of those in the files."""


def calls_for_the_session(command: Command) -> bool:
    """Return whether a deal must catch up with its session before this command is decided.

    Such a command either changes what the session gives the deal, or relies on it being current.
    """
    return isinstance(
        command, (*_OVERRULING, e.BoardMarked, e.DetailsNoted, FixRecord, AskDecision)
    )


def knows_less_now(session: Session, deal: Deal, told: Sequence[Command] = ()) -> bool:
    """Return whether the session can tell a deal less than it did last time.

    That happens when this log has older files, or when the label that located the deal has been
    erased. The facts copied last time are then kept, unless `told` gives the deal a new location.
    """
    if not (last := deal.proceedings.consulted) or any(Whereabouts.told_by(_flattened(told))):
        return False
    return last.seen > len(session.history) or Whereabouts.told_by(own_facts(deal)).is_erased


def own_facts(deal: Deal) -> list[Event]:
    supplied = deal.proceedings.consulted.facts if deal.proceedings.consulted else ()
    standing = fixes.resolved(deal.history)
    return [event for event in standing if not any(event is each for each in supplied)]


def line_of(session: Session, deal: Deal) -> Line | None:
    return place(session, Whereabouts.told_by(own_facts(deal)))[1]


def consult(id: str, session: Session, deal: Deal, told: Sequence[Command] = ()) -> list[Event]:
    """Return the events that bring a deal up to date with its session, before these commands."""
    last, answer = deal.proceedings.consulted, _copy_facts(id, session, deal, _flattened(told))
    news: list[Event] = []
    if not last or not _adds_nothing(answer, last):
        news.append(answer)
    if session.posted and not (deal.proceedings.posted or deal.proceedings.has_rival_postings):
        news.append(ScoresPosted(**dict(session.posted)))
    return news


def _adds_nothing(answer: SessionConsulted, last: SessionConsulted) -> bool:
    facts = tuple(fixes.without_session_names(last.facts))
    return answer == last.model_copy(update={"seen": answer.seen, "facts": facts})


def objection(deal: Deal, disputed: Event) -> Refusal | None:
    """Return the refusal that shows why the deal's record rules out a fact in the files."""
    last = deal.proceedings.consulted
    assert last is not None
    return _refusal_with(deal, last, [disputed, *last.facts])


def _flattened(told: Sequence[Command]) -> list[Command]:
    """Return the commands, with each fix replaced by the commands that it contains."""
    spread: list[Command] = []
    for command in told:
        if isinstance(command, FixRecord):
            spread += [each for change in command.changes for each in change.commands]
        else:
            spread.append(command)
    return spread


def _copy_facts(id: str, session: Session, deal: Deal, told: Sequence[Command]) -> SessionConsulted:
    own = [*own_facts(deal), *told]
    where = Whereabouts.told_by(own)
    placing, line = place(session, where)
    answer = SessionConsulted(
        session=id, seen=len(session.history), placing=placing, keyed=line.tricks if line else None
    )
    offered = [
        _details(id, session, deal, line),
        *_of_the_board(session, where.board, placing, line),
    ]
    plain = [each for each in offered if any(dict(each).values())]
    board = session.boards.get(where.board or 0)
    hands, contract = board.hands if board else None, _contract(line and session.as_played(line))
    filed = [each for each in (hands, contract) if each and each not in own]
    overruling = [each for each in told if isinstance(each, _OVERRULING)]
    for facts in _choices(deal, filed):
        if not _refusal_with(deal, answer, [*plain, *facts, *overruling]):
            disputed = tuple(each for each in filed if each not in facts)
            return answer.model_copy(update={"facts": (*plain, *facts), "disputed": disputed})
    return answer.model_copy(update={"facts": (*plain, *filed)})  # The files are not at fault.


def _choices(deal: Deal, filed: Sequence[Event]) -> Iterator[list[Event]]:
    """Yield the sets of filed facts to try, largest first. Cards already played need a contract."""
    before = deal.proceedings.consulted.facts if deal.proceedings.consulted else ()
    hands = [each for each in filed if isinstance(each, e.HandsDealt)]
    contract = [each for each in filed if isinstance(each, e.ContractReached)]
    relied_on = [each for each in before if isinstance(each, e.ContractReached)]
    for chosen_contract, chosen_hands in product((contract, [], relied_on), (hands, [])):
        yield [*chosen_hands, *chosen_contract]


def _refusal_with(deal: Deal, answer: SessionConsulted, facts: Sequence[Event]) -> Refusal | None:
    return fixes.contradiction([*deal.history, answer.model_copy(update={"facts": tuple(facts)})])


def _contract(line: Line | None) -> e.ContractReached | None:
    if not line or not line.contract:
        return None
    return e.ContractReached(contract=line.contract, declarer=line.declarer)


def _details(id: str, session: Session, deal: Deal, line: Line | None) -> e.DetailsNoted:
    teams = {key: each.team for key, each in session.entries.items() if each.team}
    details = {
        "event": session.name,
        "site": session.club,
        "date": session.date,
        "home_team": teams.get(HOME),
        "visiting_team": teams.get(VISITORS),
    }
    if line:
        details |= {"table": line.table, "round": str(line.round) if line.round else None}
    if line and not line.room:
        details |= {"pair_ns": line.ns, "pair_ew": line.ew}
    for given in fixes.session_names(deal.history, id):
        details |= {name: None for name, value in given if value}
    return e.DetailsNoted(**{name: each for name, each in details.items() if each is not ERASED})


def _of_the_board(
    session: Session, number: int | None, placing: Placing, line: Line | None
) -> Iterator[Event]:
    if board := session.boards.get(number or 0):
        yield e.BoardMarked(dealer=board.dealer, vulnerable=board.vulnerable)
    if number and (line or placing is Placing.AWAITED):
        others = (each.score_ns for each in session.lines(number) if each is not line)
        yield e.TravellerNoted(scores=tuple(sorted(each for each in others if each is not None)))
