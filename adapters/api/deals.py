"""Recording deals, and finding them again."""

from pathlib import Path
from typing import Literal, Unpack

from renonce.adapters.api.arguments import (
    Facts,
)
from renonce.adapters.api.opened import At, Opened, worded
from renonce.adapters.application import results as r
from renonce.adapters.application.deals import facts as told
from renonce.adapters.application.deals.calls import OpenCall
from renonce.adapters.application.deals.commands import Fix, Record, Void
from renonce.adapters.application.deals.files import Export, Import
from renonce.adapters.application.deals.questions import ListDeals, ListIncidents, Show
from renonce.adapters.application.deals.scoring_files import ScoringFileSummary
from renonce.adapters.application.output import writing
from renonce.adapters.application.rulings.accounts import AccountSummary, CompareAccounts
from renonce.adapters.application.summary import (
    EventSummary,
    Summary,
    TrickSummary,
    events,
    summary,
    tricks,
)
from renonce.adapters.errors import RenonceError
from renonce.adapters.formats.files import files


class Deals(Opened):
    def record(
        self,
        deal: str,
        *lines: str,
        laws: str = "2017",
        like: str | None = None,
        session: str | None = None,
        version: int | None = None,
    ) -> Summary:
        """Add lines of a table record, all or none. `"new"` opens a deal under `laws`."""
        return self._change(
            Record, deal, version, lines=lines, laws=laws, like=like, session=session
        )

    @worded
    def record_facts(
        self, *, laws: str = "2017", session: str | None = None, **facts: Unpack[Facts]
    ) -> Summary:
        """Store an incident told in a few facts, as `renonce rule --save` does."""
        given = told.Facts.of(laws=laws, **facts)
        return summary(self._desk.ask(OpenCall.of(facts=given, can_ask=False, session=session)))

    def fix(
        self,
        deal: str,
        *edits: tuple[Literal["replace", "strike", "insert"], int, str],
        reason: str,
        version: int | None = None,
    ) -> Summary:
        """Each edit is an action, a version from `history`, and a line (empty for a strike)."""
        named = [{"action": action, "version": at, "line": line} for action, at, line in edits]
        return self._change(Fix, deal, version, edits=named, reason=reason)

    def void(
        self,
        deal: str,
        *,
        reason: str | None = None,
        duplicate_of: str | None = None,
        undo: bool = False,
        version: int | None = None,
    ) -> Summary:
        """Set aside a deal entered by mistake or twice, or with `undo` bring it back."""
        return self._change(
            Void, deal, version, reason=reason, duplicate_of=duplicate_of, undo=undo
        )

    @worded
    def accounts(self, deal: str) -> list[AccountSummary]:
        """The summary that each account of the play would give."""
        return self._desk.ask(CompareAccounts.of(deal=deal)).summaries()

    @worded
    def import_files(
        self, *paths: str | Path, laws: str = "2017", accept: bool = False
    ) -> list[Summary | ScoringFileSummary]:
        """Store what these files hold. No deal or scoring file is stored twice."""
        command = Import.of(
            files=files(paths), laws=laws, accept=accept, shared=True, summarised=True
        )
        return command.summaries(self._desk.ask(command))

    @worded
    def export(
        self, path: str | Path, *deals: str, format: Literal["pbn", "lin", "table", "log"]
    ) -> list[RenonceError]:
        """Gives an error for each deal that was left out, or that the format holds only in part."""
        faults: list[RenonceError] = []
        with writing(Path(path), private=format == "log") as file:
            for each in self._desk.ask(Export.of(format=format, deals=deals)):
                if isinstance(each, str):
                    file.write(each.encode())
                else:
                    faults.append(each)
        return faults

    @worded
    def show(self, deal: str, *, at: At = None) -> Summary:
        """The deal as it stands, or as it stood at a version or a time."""
        return summary(self._desk.ask(Show.of(deal=deal, at=at)))

    @worded
    def history(self, deal: str) -> list[EventSummary]:
        return events(self._desk.ask(Show.of(deal=deal)))

    @worded
    def replay(self, deal: str, *, at: At = None) -> list[TrickSummary]:
        return tricks(self._desk.ask(Show.of(deal=deal, at=at)))

    @worded
    def incidents(
        self, *, state: str | None = None, limit: int = 50, after: str | None = None
    ) -> list[r.ListedSummary]:
        """The latest first. For the next page, give the last row's `cursor` as `after`."""
        page = self._desk.ask(ListIncidents.of(state=state, limit=limit, after=after))
        return [each.summary() for each in page.rows]

    @worded
    def deals(
        self,
        *,
        board: int | None = None,
        event: str | None = None,
        limit: int = 50,
        after: str | None = None,
    ) -> list[r.ListedSummary]:
        """With or without an incident, and paged in the same way."""
        page = self._desk.ask(ListDeals.of(board=board, event=event, limit=limit, after=after))
        return [each.summary() for each in page.rows]
