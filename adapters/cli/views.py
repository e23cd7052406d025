"""Show a deal in the terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from renonce.adapters.application.case import Case
from renonce.adapters.application.summary import Totals, summary
from renonce.adapters.cli.app import Cli, command
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.formats.table.words import spelled
from renonce.adapters.wording import (
    damage,
    decisions,
    history,
    notes,
    points,
    read_out,
    reasoning,
    rectifications,
)
from renonce.adapters.wording.language import N_, spoken, typed
from renonce.adapters.wording.notation import NOTATIONS, SYMBOLS
from renonce.adapters.wording.terms import term, tr
from renonce.domain.cards import SUITS, TRICKS, Card, Suit, in_order
from renonce.domain.deal import adjudications, duties, rectifying
from renonce.domain.deal.auction import is_under_way
from renonce.domain.deal.judgements import is_stale
from renonce.domain.deal.made_calls import MadeCall
from renonce.domain.deal.played import PlayedCard
from renonce.domain.deal.state import Deal
from renonce.domain.seats import Seat
from renonce.projections import auction as printed
from renonce.projections.next_steps import is_ruled_after_play, told_afterwards

if TYPE_CHECKING:
    from renonce.adapters.application.commands import DealChange

_COLUMN = 22


def change(cli: Cli, command: "DealChange", *, create: bool = False) -> None:
    """Make the change and show the deal, without hands that the director may not have played."""
    case = cli.execute(command, create=create)
    notices(cli.err, case)
    if cli.json:
        cli.emit(summary(case))
    else:
        deal(cli.out, case, hands=False)


def notices(terminal: Terminal, case: Case) -> None:
    for each in case.notices:
        terminal.line(each, "bold")


def add_change(name: str, kind: "type[DealChange]", *, create: bool = False) -> None:
    """Add a command that makes a change to a deal, and has no option but its fields."""

    @command(name, kind)
    def run(cli: Cli, **fields: Any) -> None:
        change(cli, kind.of(**fields), create=create)


def totals(cli: Cli, found: Totals, told: str) -> int:
    """Report on work done over a whole log, and return the exit code."""
    for each in found.damaged:
        cli.err.line(str(each), "red")
    if cli.json:
        cli.emit(found.summary())
    else:
        cli.out.line(told)
    return bool(found.damaged)


def deal(terminal: Terminal, case: Case, *, hands: bool) -> None:
    title(terminal, case)
    if hands and case.assessment.deal.setting.dealt:
        terminal.line()
        for row in diagram(case.assessment.deal):
            terminal.line(row)
    if hands or is_under_way(case.assessment.deal):
        auction(terminal, case)
    if case.error:
        terminal.line(case.error, "red")
        scores(terminal, case)
        _testimony(terminal, case.assessment.deal)
        _decisions(terminal, case.assessment.deal)
        return
    # In mid-play, a number of tricks or a withheld card would tell the players too much.
    if hands or told_afterwards(case.assessment.deal) or _may_show_figures(case):
        irregularities(terminal, case)
        revokes(terminal, case, withheld=hands)
        scores(terminal, case)
    else:
        _briefly(terminal, case)
    _testimony(terminal, case.assessment.deal)
    _decisions(terminal, case.assessment.deal)
    remarks(terminal, case)
    what_next(terminal, case)


def title(terminal: Terminal, case: Case) -> None:
    terminal.line(reasoning.title(case.assessment.deal), "bold")
    about = [
        f"{label} {value}" for label, value in history.details(case.assessment.deal.setting.details)
    ]
    if case.id:
        about.insert(0, tr("Deal {deal}, version {n}", deal=case.short_id, n=case.version))
        if case.state:
            about.insert(1, tr(decisions.STATES[case.state]))
    if about:
        terminal.line(" · ".join(about), "dim")


def diagram(deal: Deal) -> Iterator[str]:
    def hand(seat: Seat) -> list[str]:
        notation, cards = NOTATIONS[spoken.get()], in_order(deal.setting.dealt.get(seat, ()))
        held = {s: " ".join(notation.rank(c) for c in cards if c.suit is s) for s in SUITS}
        void = "—" if cards else "?"
        return [term(seat), *(f"{SYMBOLS[suit]} {held[suit] or void}" for suit in SUITS)]

    yield from (" " * _COLUMN + row for row in hand(Seat.NORTH))
    for west, east in zip(hand(Seat.WEST), hand(Seat.EAST), strict=True):
        yield f"  {west:{2 * _COLUMN - 4}}{east}"
    yield from (" " * _COLUMN + row for row in hand(Seat.SOUTH))


def _may_show_figures(case: Case) -> bool:
    """Return whether the figures may be shown, since there is a ruling or only one to give."""
    deal = case.assessment.deal
    is_for_judgement = adjudications.matters(deal) and not case.assessment.verdicts
    return is_ruled_after_play(deal) or bool(is_for_judgement)


def irregularities(terminal: Terminal, case: Case) -> None:
    for each in case.assessment.deal.irregularities.counted:
        first, *rest = reasoning.rectified(each)
        terminal.heading(first)
        for text in rest:
            terminal.line(text, lead="  ")


def revokes(terminal: Terminal, case: Case, *, withheld: bool) -> None:
    verdicts = case.assessment.verdicts
    if not verdicts and case.assessment.deal.cards.tricks:
        terminal.heading(tr("The cards recorded show no revoke."))
    for number, verdict in enumerate(verdicts, 1):
        name = tr("Revoke {number}", number=number) if len(verdicts) > 1 else tr("Revoke")
        terminal.heading(f"{name} ({tr(reasoning.STATUSES[verdict.revoke.status])})")
        terminal.pairs(
            reasoning.cited(each) for each in reasoning.reasons(verdict, withheld=withheld)
        )


def _briefly(terminal: Terminal, case: Case) -> None:
    for each in case.assessment.deal.irregularities.counted:
        terminal.heading(reasoning.irregularity(each))
    for verdict in case.assessment.verdicts:
        status = tr(reasoning.STATUSES[verdict.revoke.status])
        terminal.heading(f"{tr('Revoke')} ({status})")
        terminal.pairs([reasoning.cited(reasoning.reasons(verdict, withheld=False)[0])])


def _testimony(terminal: Terminal, deal: Deal) -> None:
    if deal.attention.queries:
        terminal.heading(tr("Queries"))
        terminal.pairs(reasoning.cited(reasoning.query(each)) for each in deal.attention.queries)
    if alerts := history.alerts(deal):
        terminal.heading(tr("Alerts"))
        for text in alerts:
            terminal.line(text, lead="  ")
    if told := history.testimony(deal):
        terminal.heading(tr("Testimony"))
        for text in told:
            terminal.line(text, lead="  ")


def scores(terminal: Terminal, case: Case) -> None:
    assessment, deal = case.assessment, case.assessment.deal
    rows = []
    if assessment.table:
        rows.append((tr("At the table"), reasoning.result(deal, assessment.table)))
    if assessment.table and any(each.revoke.may_have_done_damage for each in assessment.verdicts):
        after = assessment.after_transfer
        shown = reasoning.result(deal, after) if after else tr("not yet known")
        rows.append((reasoning.transfer_heading(assessment), shown))
    if not deal.proceedings.rulings or is_stale(assessment):
        tests = damage.every(assessment, with_the_revokes=bool(assessment.table))
        rows += [(tr("To judge"), each.in_full) for each in tests]
    rows += [
        (decisions.kind(e), decisions.ruled_score(ruling))
        for e, ruling in deal.proceedings.rulings_to_show
    ]
    if rows:
        terminal.heading(tr("Score"))
        terminal.pairs(rows)
    if is_stale(assessment):
        terminal.line(tr(decisions.STALE), "red", lead="  ")


def _decisions(terminal: Terminal, deal: Deal) -> None:
    if told := decisions.so_far(deal):
        terminal.heading(tr("Decisions"))
        for text in told:
            terminal.line(text, lead="  • ")


def remarks(terminal: Terminal, case: Case) -> None:
    if case.notes:
        terminal.heading(tr("Notes"))
        note_lines(terminal, case)


def note_lines(terminal: Terminal, case: Case) -> None:
    terminal.pairs((tr(notes.KINDS[kind]), text) for kind, text in case.notes)


def what_next(terminal: Terminal, case: Case) -> None:
    if case.versions:
        terminal.heading(tr("What happens next"))
        if case.ours:
            terminal.line(tr("Competing version {n} is ours.", n=case.ours), lead="  • ")
        message = N_("Choose with `renonce settle {deal} --keep ours|theirs|both --reason TEXT`.")
        terminal.line(tr(message, deal=case.short_id), lead="  • ")
    elif steps := read_out.steps(case.assessment):
        terminal.heading(tr("What happens next"))
        for step in steps:
            terminal.line(step, lead="  • ")
    awaited(terminal, case)


def awaited(terminal: Terminal, case: Case) -> None:
    """Show the lines that would record the fact or the choice that the table waits for."""
    deal = case.assessment.deal
    if choice := duties.choice(deal):
        rows = [(_typed(e.option, *e.suits), rectifications.option(e)) for e in choice.selections]
    elif issue := rectifying.lacking(deal):
        point, few = issue.point, issue.answers if len(issue.answers) <= TRICKS else ()
        rows = [(_typed("found", point, e), rectifications.answer(point, e)) for e in few]
        rows = rows or [(_typed("found", point, "…"), tr(points.POINTS[point].label))]
    else:
        return
    terminal.heading(tr("To record it"))
    terminal.pairs(rows)


def _typed(*parts: str) -> str:
    def written(part: str) -> str:
        if isinstance(part, Suit):
            return NOTATIONS[typed.get()].suit(part)
        is_lettered = isinstance(part, Seat | Card)
        return term(part, "typed") if is_lettered else " ".join(map(spelled, part.split()))

    return " ".join(map(written, parts))


def auction(terminal: Terminal, case: Case) -> None:
    def told(made: MadeCall) -> str:
        return term(made.call) + f" ({tr('withdrawn')})" * made.is_withdrawn

    if rows := printed.rows(case.assessment.deal):
        terminal.line()
        cells = [[" ".join(map(told, cell)) for cell in row] for row in rows]
        terminal.table([term(seat) for seat in printed.COLUMNS], cells)


def tricks(terminal: Terminal, case: Case) -> None:
    deal = case.assessment.deal
    marked = [each.revoke.suspect.play for each in case.assessment.verdicts]
    marked += (each.played for each in deal.irregularities.counted)
    rows, won = [], deal.setting.won_before or 0
    for trick in deal.cards.tricks:
        won += bool(
            trick.winner
            and deal.setting.declarer
            and trick.winner.side is deal.setting.declarer.side
        )
        cards = [_played(play, is_marked=play in marked) for play in trick.plays.values()]
        winner = term(trick.winner) if trick.is_complete else ""
        rows.append([str(trick.number), *cards, *[""] * (4 - len(cards)), winner, str(won)])
    if not rows:
        terminal.heading(tr("No card is recorded."))
        return
    terminal.line()
    header = [tr("Trick"), tr("Lead"), "2", "3", "4", tr("Won by"), tr("Declarer's total")]
    terminal.table(header, rows)
    standing = deal.played_cards()
    if taken_back := [play for play in deal.cards.plays if play not in standing]:
        terminal.heading(tr("Cards taken back"))
        for play in taken_back:
            text = tr(
                "Trick {trick}: {text}",
                trick=play.trick,
                text=_played(play, is_marked=play in marked),
            )
            terminal.line(text, lead="  ")


def _played(play: PlayedCard, *, is_marked: bool) -> str:
    card = "—" if play.omitted else term(play.card)
    played = f"{NOTATIONS[spoken.get()].seat(play.seat)} {card}"
    return f"{played} *" if is_marked else played
