"""The analysts' questions: ready-made reports, and free SQL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Annotated, Literal

from pydantic import Field

from renonce.adapters.application import rebuilding, repository
from renonce.adapters.application.commands import Blank, Command, Time
from renonce.adapters.application.context import Context
from renonce.adapters.application.inputs import Help, Input
from renonce.adapters.application.rights import Right
from renonce.adapters.application.summary import Totals
from renonce.adapters.errors import Damaged, Invalid
from renonce.adapters.store import journal, reports, streams, tables
from renonce.adapters.store.database import Database, Row, Transaction, dashed
from renonce.adapters.store.history import History
from renonce.adapters.store.reports import (
    REPORTS,
    QueryFilters,
    ReportResult,
    ResultSet,
    deals_behind,
    run,
)
from renonce.adapters.wording import decisions, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain.rulings import AppealOutcome, Cause
from renonce.projections import rows
from renonce.projections.joins import JoinedLogs, joined_logs
from renonce.projections.rows import Rows
from renonce.projections.trail import Recorded

__all__ = ["REPORTS", "ReportResult", "ResultSet", "Row"]
"""The doors may not import the store, so they take these names from here."""


@contextmanager
def as_of(database: Database, when: datetime | None) -> Iterator[Transaction]:
    """Open the tables as they stood. Only the deals and sessions changed since are replayed."""
    from renonce.adapters.store.sqlite import scratch

    with database.reading() as live:
        if when is None:
            live.plan_for_whole_tables()
            yield live
            return
        with scratch() as past:
            for stream in tables.copy_unchanged(live, past, when):
                with suppress(Damaged):
                    whole = streams.opened(live, stream)
                    if not (log := _held_then(live, whole, when)):
                        continue
                    if log[0].name == streams.SESSION:
                        _insert_session(past, live, dashed(stream), log, when)
                    else:
                        tables.insert(past, live, [_rows(whole, log)])
            yield past


def _held_then(transaction: Transaction, whole: History, when: datetime) -> list[Recorded]:
    """Return the events held then.

    Those of a parcel count from its arrival, so that a figure once given can be had again.
    """
    log = journal.with_arrivals(transaction, whole)
    links = [
        link
        for link, each in zip(whole.links, log, strict=True)
        if (each.arrival or each.envelope).at <= when
    ]
    then = History(whole.deal, whole.texts.values(), lambda _: True, lambda: log[0].origin or "")
    then.extend(links)
    return then.log


def _rows(whole: History, log: list[Recorded]) -> Rows:
    """Return the rows for the start of a history. People named later stay out of the labels too."""
    named_since = repository.case_of(whole.deal, whole.log).people
    return repository.case_of(whole.deal, log).rows(also=named_since)


def _insert_session(
    past: Transaction, live: Transaction, id: str, log: list[Recorded], when: datetime
) -> None:
    """Write a session's rows as they were then, with the sessions that were joined to it."""

    def read(other: str) -> list[Recorded]:
        found = streams.with_id_ending(live, other, sessions=True)
        return _held_then(live, streams.opened(live, found[0]), when) if found else []

    whole = JoinedLogs(joined_logs(id, log, read))
    tables.remove(past, list(whole.logs), sessions=True)
    tables.insert(past, live, [rows.rows_of_session(whole, whole.replay())])


def notes_on(answer: ReportResult) -> list[str]:
    found = [tr(answer.report.note)] if answer.report.note else []
    if answer.name == "clubs" and any(club.startswith("#") for club in answer.behind):
        note = tr("# marks a log whose club is not known: this one, or one in the list of keys.")
        found.append(remedies.with_remedy(note, remedies.NAME_THE_CLUB.fill()))
    return found


class Sql(Command):
    """Run one read-only query."""

    right = Right.KEEP_LOG
    query: Annotated[str, Help(N_("One SELECT statement."), positional=True)]
    timeout: Annotated[
        float, Field(ge=0.01, le=86_400), Help(N_("The time limit."), metavar="SECONDS")
    ] = 10

    def run(self, context: Context) -> ResultSet:
        rebuilding.upgrade(context.database, wait=True)
        return ResultSet(*context.database.query(self.query, self.timeout))


class ReportFilters(Input):
    """These fields narrow a report to some of the deals."""

    club: Annotated[
        str | None, Blank, Help(N_("Club"), N_("Only this club. Part of its name will do."))
    ] = None
    event: Annotated[
        str | None, Blank, Help(N_("Event"), N_("Only this event. Part of its name will do."))
    ] = None
    since: Annotated[
        date | None, Blank, Help(N_("From"), N_("Only deals played on or after this day."))
    ] = None
    until: Annotated[
        date | None, Blank, Help(N_("To"), N_("Only deals played on or before this day."))
    ] = None
    clause: Annotated[
        str | None,
        Blank,
        Help(N_("Clause"), N_("For precedents: the clause cited."), metavar="CLAUSE"),
    ] = None
    cause: Annotated[
        Cause | None,
        Blank,
        Help(
            N_("Amended for"),
            N_("Only deals whose ruling was amended for this cause."),
            choices=decisions.CAUSES,
        ),
    ] = None
    appeal: Annotated[
        AppealOutcome | Literal["pending"] | None,
        Blank,
        Help(
            N_("Appeal"),
            N_("Only deals with an appeal that has this outcome."),
            choices={**decisions.OUTCOMES, "pending": N_("Pending")},
        ),
    ] = None
    as_of: Annotated[
        Time | None, Blank, Help(N_("As the log stood at"), N_("As the log stood at this time."))
    ] = None


def _require_known(names: list[str]) -> None:
    if not REPORTS.keys() >= set(names):
        message = tr("The reports are {names}.", names=list(REPORTS))
        raise Invalid(message, code="unknown-report")


def _filters(transaction: Transaction, given: ReportFilters) -> QueryFilters:
    return QueryFilters(
        events=_meant(given.event, reports.events(transaction)) if given.event else None,
        clubs=_meant(given.club, reports.clubs(transaction)) if given.club else None,
        **given.model_dump(include={"since", "until", "clause", "cause", "appeal"}),
    )


def _meant(typed: str, labels: Sequence[str]) -> list[str]:
    """Return the label that was typed in full, or else every label that holds all its words."""
    if typed in labels:
        return [typed]
    words = plain(typed).split()
    in_full = [each for each in labels if plain(each).split() == words]
    return in_full or [each for each in labels if all(word in plain(each) for word in words)]


class Report(ReportFilters, Command):
    """Make a table for each name, all from one view of the log."""

    right = Right.READ
    names: list[str]

    def run(self, context: Context) -> list[ReportResult]:
        _require_known(self.names)
        rebuilding.upgrade(context.database, wait=True)
        with as_of(context.database, self.as_of) as transaction:
            filters = _filters(transaction, self)
            return [run(transaction, name, filters) for name in self.names]


class DealsBehind(ReportFilters, Command):
    """List the deals counted in one row of a report, under the same filters."""

    right = Right.READ
    name: str
    row: str
    """This is one of `ReportResult.behind`."""

    def run(self, context: Context) -> ResultSet:
        _require_known([self.name])
        with as_of(context.database, self.as_of) as transaction:
            return deals_behind(transaction, self.name, self.row, _filters(transaction, self))


class Rebuild(Command):
    """Make the analysts' tables again from the log."""

    right = Right.KEEP_LOG

    def run(self, context: Context) -> Totals:
        damaged = rebuilding.rebuild(context.database, context.on_progress)
        return Totals(repository.size(context.database), damaged)
