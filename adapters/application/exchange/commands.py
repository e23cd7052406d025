"""Sending cases, taking them in, and settling what two logs did apart."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, InstanceOf

from renonce.adapters.application.asking import (
    Accept,
    Anonymous,
    Asked,
    Change,
    DryRun,
    Reason,
    Remark,
    SignedBy,
    SomeDeals,
    StartTime,
)
from renonce.adapters.application.case import Case
from renonce.adapters.application.deals.deciding import refused
from renonce.adapters.application.desk import Desk
from renonce.adapters.application.exchange import packing, receiving, trust
from renonce.adapters.application.exchange.receiving import Receipt, Terms
from renonce.adapters.application.exchange.sources import Source
from renonce.adapters.application.given import Help
from renonce.adapters.application.people.rights import May
from renonce.adapters.errors import CannotOpen, Invalid, Refused
from renonce.adapters.formats import reading
from renonce.adapters.formats.files import File
from renonce.adapters.store import bundles, journal, parcel, signing, streams
from renonce.adapters.store.bundles import Bundle
from renonce.adapters.store.database import Transaction
from renonce.adapters.store.journal_events import KeyNamed
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import tr
from renonce.domain.refusal import Refusal, Why
from renonce.domain.values import Words
from renonce.projections.trail import forked

Keep = Annotated[
    Literal["ours", "theirs", "both"] | Annotated[int, Field(ge=1)],
    BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given),
    Help(N_("Which to keep, or a version's number."), metavar="ours|theirs|both"),
]


@dataclass
class Parcel:
    """The counts are complete once all the content has been taken."""

    content: Iterator[bytes]
    key: str
    deals: int = 0
    sessions: int = 0


class Pack(Asked):
    """Make a signed parcel of whole histories. With no deal or session named, it holds them all."""

    right = May.READ_NAMES
    deals: SomeDeals = ()
    session: Annotated[Remark, Help(N_("This session and its deals."), metavar="SESSION")] = None
    since: Annotated[StartTime | None, Help(N_("Only what has changed since then."))] = None
    anonymous: Anonymous = False

    def run(self, desk: Desk) -> Parcel:
        key = signing.own_key()
        desk.database.claim()

        def content() -> Iterator[bytes]:
            with desk.database.reading() as transaction:
                yield from parcel.written(journal.lineage(transaction), packed(transaction), key)

        def packed(transaction: Transaction) -> Iterator[Bundle]:
            for history in packing.chosen(transaction, self.deals, self.session, self.since):
                is_a_session = history.log[0].name == streams.SESSION
                made.sessions += is_a_session
                made.deals += not is_a_session
                yield bundles.of(transaction, history, anonymous=self.anonymous)
                desk.on_progress(1)

        made = Parcel(content(), signing.fingerprint(signing.public(key)))
        return made


class Receive(Asked):
    """Take in a parcel or a dossier. Unlike `Import`, a committee may ask it."""

    right = May.TESTIFY
    file: InstanceOf[File]
    key: SignedBy = None
    dry_run: DryRun = False
    accept: Accept = False
    whole_logs: bool = True
    """Whether a backup or an exported log is welcome too, from whoever keeps the log."""

    def run(self, desk: Desk) -> Receipt:
        whole_logs = self.whole_logs and desk.person.may(May.KEEP_LOG)
        terms = Terms(self.key, self.dry_run, whole_logs, self.accept, trust.of_person(desk.person))
        envelope = desk.request().envelope(desk.database)
        for found in reading.read(self.file):
            if isinstance(found, reading.Sealed):
                with closing(Source.of(found)) as source:
                    return receiving.receive(desk.database, source, envelope, terms)
        raise CannotOpen(tr("{path} is not a parcel or a dossier.", path=self.file.name))


class Settle(Change):
    """Choose between a deal's competing versions. All stay in its history."""

    right = May.FIND_FACTS
    keep: Keep
    reason: Reason

    def run(self, desk: Desk) -> Case:
        case = desk.load(self.deal)
        if any(each.envelope.request == desk.request_id for each in case.log):
            return case
        try:
            if not (fork := forked(case.log)) or not fork.versions:
                raise Refusal(Why.NOTHING_TO_SETTLE)
            chosen = [fork.versions[number - 1] for number in self._numbers(case)]
            settled = fork.settle(chosen, self.reason)
        except Refusal as refusal:
            raise refused(refusal) from None
        seen = self.model_copy(update={"version": self.version or case.version})
        return seen.add(desk, settled)

    def _numbers(self, case: Case) -> list[int]:
        every = list(range(1, len(case.versions) + 1))
        if self.keep == "both":
            return every
        if isinstance(self.keep, int):
            meant = [number for number in every if number == self.keep]
        else:
            meant = [number for number in every if (number == case.ours) == (self.keep == "ours")]
        if len(meant) != 1:
            message = tr("Say which version to keep by its number: {numbers:or}.", numbers=every)
            raise Refused(message, code="which-version")
        return meant


class NameKey(Asked):
    """Say whose a key is, once its fingerprint has been checked with them. That accepts it."""

    right = May.TESTIFY
    key: Annotated[str, Help(N_("Fingerprint"))]
    name: Annotated[Words, Field(max_length=200), Help(N_("Whose it is"))]

    def run(self, desk: Desk) -> str:
        typed, envelope = "".join(self.key.lower().split()), desk.request().envelope(desk.database)
        with desk.database.writing() as transaction:
            known = journal.signers(transaction)
            seen = [each for each in known if len(typed) >= 8 and each.startswith(typed)]
            key = seen[0] if len(seen) == 1 else typed
            if not re.fullmatch("[0-9a-f]{32}", key):
                message = tr("“{word}” is not a key's fingerprint.", word=self.key[:40])
                raise Invalid(message, code="not-a-fingerprint", fields=["key"])
            so_far = trust.of_keys(transaction).get(key, trust.Trust.STRANGER)
            if known.get(key) != self.name or so_far < trust.of_person(desk.person):
                journal.add(transaction, KeyNamed(key=key, name=self.name), envelope)
        return key
