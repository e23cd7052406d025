"""A deal on the screen, for a director."""

from collections.abc import Iterator, Sequence

from renonce.adapters.cli.app import Session
from renonce.adapters.cli.screen import Screen
from renonce.adapters.errors import Damaged
from renonce.adapters.ledger.case import Case
from renonce.adapters.ledger.summary import summary
from renonce.adapters.wording import decisions, history, notes, reasoning
from renonce.adapters.wording.language import spoken
from renonce.adapters.wording.notation import NOTATIONS, SYMBOLS
from renonce.adapters.wording.terms import say, term
from renonce.domain.cards import SUITS, in_order
from renonce.domain.deal.state import Deal, Play
from renonce.domain.seats import Seat
from renonce.projections.next_steps import next_steps, told_afterwards
from renonce.projections.ruling import is_stale

_COLUMN = 22


def answer(session: Session, case: Case) -> None:
    """After a change. The hands stay hidden: the director may not have played the board."""
    if session.json:
        session.emit(summary(case))
    else:
        deal(session.out, case, hands=False)


def totals(session: Session, deals: int, damaged: Sequence[Damaged], told: str) -> int:
    """After work on a whole log. Gives the exit code."""
    for damage in damaged:
        session.err.line(str(damage), "red")
    if session.json:
        session.emit({"deals": deals, "damaged": len(damaged)})
    else:
        session.out.line(told)
    return bool(damaged)


def deal(screen: Screen, case: Case, *, hands: bool) -> None:
    title(screen, case)
    if hands and case.assessment.deal.dealt:
        screen.line()
        for row in diagram(case.assessment.deal):
            screen.line(row)
    if case.error:
        screen.line(case.error, "red")
        return
    # In mid-play, a number of tricks or a withheld card would tell the players too much.
    if hands or told_afterwards(case.assessment.deal) or case.assessment.deal.rulings:
        revokes(screen, case, withheld=hands)
        scores(screen, case)
    else:
        _briefly(screen, case)
    _testimony(screen, case.assessment.deal)
    _decisions(screen, case.assessment.deal)
    remarks(screen, case)
    what_next(screen, case)


def title(screen: Screen, case: Case) -> None:
    screen.line(reasoning.title(case.assessment.deal), "bold")
    about = [f"{label} {value}" for label, value in history.details(case.assessment.deal.details)]
    if case.id:
        about.insert(0, say("Deal {deal}, version {n}", deal=case.short_id, n=case.version))
        if case.state:
            about.insert(1, say(decisions.STATES[case.state]))
    if about:
        screen.line(" · ".join(about), "dim")


def diagram(deal: Deal) -> Iterator[str]:
    def hand(seat: Seat) -> list[str]:
        notation, cards = NOTATIONS[spoken.get()], in_order(deal.dealt.get(seat, ()))
        held = {s: " ".join(notation.rank(c) for c in cards if c.suit is s) for s in SUITS}
        void = "—" if cards else "?"
        return [term(seat), *(f"{SYMBOLS[suit]} {held[suit] or void}" for suit in SUITS)]

    yield from (" " * _COLUMN + row for row in hand(Seat.NORTH))
    for west, east in zip(hand(Seat.WEST), hand(Seat.EAST), strict=True):
        yield f"  {west:{2 * _COLUMN - 4}}{east}"
    yield from (" " * _COLUMN + row for row in hand(Seat.SOUTH))


def revokes(screen: Screen, case: Case, *, withheld: bool) -> None:
    verdicts = case.assessment.verdicts
    if not verdicts and case.assessment.deal.tricks:
        screen.heading(say("The cards recorded show no revoke."))
    for number, verdict in enumerate(verdicts, 1):
        name = say("Revoke {number}", number=number) if len(verdicts) > 1 else say("Revoke")
        screen.heading(f"{name} ({say(reasoning.STATUSES[verdict.revoke.status])})")
        screen.pairs(
            reasoning.cited(each) for each in reasoning.reasons(verdict, withheld=withheld)
        )


def _briefly(screen: Screen, case: Case) -> None:
    for verdict in case.assessment.verdicts:
        status = say(reasoning.STATUSES[verdict.revoke.status])
        screen.heading(f"{say('Revoke')} ({status})")
        screen.pairs([reasoning.cited(reasoning.reasons(verdict, withheld=False)[0])])


def _testimony(screen: Screen, deal: Deal) -> None:
    if deal.queries:
        screen.heading(say("Queries"))
        screen.pairs(reasoning.cited(reasoning.query(each)) for each in deal.queries)
    if told := history.testimony(deal):
        screen.heading(say("Testimony"))
        for text in told:
            screen.line(text, lead="  ")


def scores(screen: Screen, case: Case) -> None:
    assessment, deal = case.assessment, case.assessment.deal
    rows = []
    if assessment.table:
        rows.append((say("At the table"), reasoning.result(deal, assessment.table)))
    if assessment.table and any(each.revoke.falls_under_law_64 for each in assessment.verdicts):
        after = assessment.after_transfer
        shown = reasoning.result(deal, after) if after else say("not yet known")
        rows.append((say("After transfer"), shown))
        if not deal.rulings:
            equity = say(
                "If the revoke cost the other side more than that, adjust the score instead."
            )
            rows.append((say("Law {number}", number="64C"), equity))
    rows += [(decisions.kind(e), decisions.ruled_score(ruling)) for e, ruling in deal.rulings_given]
    if rows:
        screen.heading(say("Score"))
        screen.pairs(rows)
    if is_stale(assessment):
        screen.line(say(decisions.STALE), "red", lead="  ")


def _decisions(screen: Screen, deal: Deal) -> None:
    if told := decisions.so_far(deal):
        screen.heading(say("Decisions"))
        for text in told:
            screen.line(text, lead="  • ")


def remarks(screen: Screen, case: Case) -> None:
    if case.notes:
        screen.heading(say("Notes"))
        note_lines(screen, case)


def note_lines(screen: Screen, case: Case) -> None:
    screen.pairs((say(notes.KINDS[kind]), text) for kind, text in case.notes)


def what_next(screen: Screen, case: Case) -> None:
    if steps := next_steps(case.assessment):
        screen.heading(say("What happens next"))
        for step in steps:
            screen.line(notes.step(step), lead="  • ")


def tricks(screen: Screen, case: Case) -> None:
    deal = case.assessment.deal
    by_play = {each.revoke.lapse.play: each.revoke for each in case.assessment.verdicts}
    rows, won = [], deal.won_before or 0
    for trick in deal.tricks:
        won += bool(trick.winner and deal.declarer and trick.winner.side is deal.declarer.side)
        cards = [_played(play, revoke=play in by_play) for play in trick.plays.values()]
        winner = term(trick.winner) if trick.is_complete else ""
        rows.append([str(trick.number), *cards, *[""] * (4 - len(cards)), winner, str(won)])
    if not rows:
        screen.heading(say("No card is recorded."))
        return
    screen.line()
    header = [say("Trick"), say("Lead"), "2", "3", "4", say("Won by"), say("Declarer's total")]
    screen.table(header, rows)
    standing = deal.standing()
    if taken_back := [play for play in deal.plays if play not in standing]:
        screen.heading(say("Cards taken back"))
        for play in taken_back:
            text = say(
                "Trick {trick}: {text}",
                trick=play.trick,
                text=_played(play, revoke=play in by_play),
            )
            screen.line(text, lead="  ")


def _played(play: Play, *, revoke: bool) -> str:
    card = "—" if play.omitted else term(play.card)
    return f"{NOTATIONS[spoken.get()].seat(play.seat)} {card}" + " *" * revoke
