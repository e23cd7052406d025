"""Three logs work, erase, are restored and write to each other, all at random."""

import random
from collections import defaultdict
from contextlib import suppress
from itertools import count, permutations

import pytest

from renonce.adapters.application import appeals, backups, recording, verification
from renonce.adapters.application.context import Context
from renonce.adapters.application.erasure import Forget
from renonce.adapters.application.exporting import Export
from renonce.adapters.application.parcels import Changes, Pack, Receive, Settle
from renonce.adapters.application.recording import Undo
from renonce.adapters.application.rights import Person
from renonce.adapters.application.rulings import Amend, Decide
from renonce.adapters.application.summary import events, summary
from renonce.adapters.errors import Refused
from renonce.adapters.formats.files import memory_file
from renonce.domain.events import CardPlayed

from support import EAST_RUFFS, FOUR_SPADES
from support.effort import rounds

SEEDS = rounds(6, quick=1, long=400)
STEPS = 90
OPENINGS = [
    (*EAST_RUFFS, "result 9"),
    EAST_RUFFS,
    (*FOUR_SPADES, "play H8 H4"),
    ("board 1", "contract 4S S"),
    ("board 1", "contract 4S S", "revoke E trick 3 suit H won-by E later 2", "result 8"),
]
LINES = [
    *FOUR_SPADES[1:],
    *("contract 4H S", "vulnerable all", "auction 1S P 4S P P P", "alert 1"),
    *("play H8 H4", "play H6", "play S4 H2", "play H9 HK", "play CQ CA", "play SA", "correct E H9"),
    *("result 8", "result 9", "result +1", "claim S 10", "agree", "attention N", "round-over"),
    *("revoke E trick 1 suit H", "revoke W trick 7 suit C won-by S later 1", "revoke E same"),
    *("revoke E another", "same-revoke", "another-revoke", "finding not-proven"),
    *("account NS result 10", "account NS play SA", "account EW result 7", "adopt NS", "adopt EW"),
]


class Country:
    def __init__(self, seed, folder):
        self.chance, self.folder, self.serial = random.Random(seed), folder, count()
        self.logs = [self.opened(name) for name in ("Claire", "Marc", "Fede")]
        self.origins, self.acknowledged, self.parcels, self.names = {}, set(), [], []
        self.checkpoints, self.erased = defaultdict(list), defaultdict(list)
        self.erased_at_the_origin = []
        for at in range(2):
            case = self.logs[at].execute(recording.Record.of(deal="new", lines=self.pick(OPENINGS)))
            self.origins[case.id] = at
        self.exchange_all()

    def opened(self, name):
        return Context.open(self.folder / f"{next(self.serial)}.db", Person(name))

    def pick(self, among):
        return self.chance.choice(list(among))

    def pack(self, at, **options):
        return b"".join(self.logs[at].execute(Pack.of(**options)).content)

    def receive(self, at, parcel):
        self.logs[at].execute(Receive.of(file=memory_file("parcel", parcel)))

    def step(self):
        acts = {self.add: 55, self.send: 22, self.settle: 10, self.send_again: 4}
        acts |= {self.name: 3, self.erase: 3, self.sign: 2, self.restore: 1}
        (act,) = self.chance.choices(list(acts), list(acts.values()))
        act(self.pick(range(3)), self.pick(self.origins))

    def execute(self, at, asked):
        with suppress(Refused):
            self.acknowledged |= {each.seal for each in self.logs[at].execute(asked).log}

    def add(self, at, deal):
        log, tricks = self.logs[at].load(deal).log, self.pick(range(9, 14))
        fixed = self.pick(log)
        line = self.pick(
            ["play H6", "play H3", "play C5"] if type(fixed.event) is CardPlayed else LINES
        )
        edit = {"action": self.pick(["replace", "strike", "insert"]), "version": fixed.version}
        kind, fields = self.pick(
            [
                *((recording.Record, {"lines": [self.pick(LINES)]}) for _ in range(5)),
                *[(recording.Fix, {"edits": [edit | {"line": line}], "reason": "Misheard"})] * 3,
                *[(Decide, {"equity": "no-damage"})] * 2,
                *[(Amend, {"cause": "slip", "ns": tricks, "reason": "Again"})] * 2,
                (appeals.Lodge, {"side": self.pick(["ns", "ew"]), "grounds": "Unfair"}),
                (appeals.HearAppeal, {"outcome": "varied", "ns": tricks, "reason": "Entry"}),
                (appeals.HearAppeal, {"outcome": "stands", "reason": "Right"}),
                (appeals.Withdraw, {}),
                (Undo, {}),
                (recording.Void, {"reason": "Twice", "undo": self.chance.random() < 0.6}),
                (recording.Void, {"undo": True}),
            ]
        )
        self.execute(at, kind.of(deal=deal, **fields))

    def settle(self, at, deal):
        keep = self.pick(["ours", "theirs", "both", 1, 2, 3])
        self.execute(at, Settle.of(deal=deal, keep=keep, reason="Agreed"))

    def send(self, at, deal):
        options = {"deals": self.pick([[], [deal]]), "anonymous": self.chance.random() < 0.25}
        self.parcels.append(self.pack(at, **options))
        self.receive((at + self.pick([1, 2])) % 3, self.parcels[-1])

    def send_again(self, at, _):
        if self.parcels:
            self.receive(at, self.pick(self.parcels))

    def name(self, at, deal):
        self.names.append((deal, name := f"Dupont{next(self.serial)}x"))
        self.execute(at, appeals.Statement.of(deal=deal, by="N", text=f"{name} saw it"))

    def erase(self, at, _):
        for deal, name in self.chance.sample(self.names, min(len(self.names), 2)):
            if self.logs[at].execute(Forget.of(name=name)).texts:
                self.erased[at].append(name)
                if self.origins[deal] == at:
                    self.erased_at_the_origin.append(name)

    def sign(self, at, _):
        self.checkpoints[at].append(self.logs[at].execute(verification.Checkpoint()).content)

    def restore(self, at, _):
        old, path = self.logs[at], self.folder / f"{next(self.serial)}.backup"
        old.execute(backups.BackUp.of(path=path))
        self.logs[at] = self.opened(old.person.name)
        self.logs[at].execute(backups.Restore.of(path=path))
        old.close()

    def exchange_all(self):
        for sender, receiver in permutations(range(3), 2):
            self.receive(receiver, self.pack(sender))

    def agreed(self, deal):
        cases = [log.load(deal) for log in self.logs]
        first, *others = ((figures(case), [each.seal for each in case.log]) for case in cases)
        assert others == [first, first]
        return cases[0]


def figures(case):
    """Less the words, since a name erased in one log may rightly stay in another."""
    told = summary(case)
    return told | {"notes": [note["kind"] for note in told["notes"]]}


@pytest.fixture(params=range(SEEDS))
def country(request, tmp_path):
    made = Country(request.param, tmp_path)
    yield made
    for log in made.logs:
        log.close()


def test_logs_that_have_exchanged_everything_agree_and_can_settle(country):
    for _ in range(STEPS):
        country.step()
    country.exchange_all()
    seen = [log.execute(Changes()) for log in country.logs]
    country.exchange_all()
    for at, parcel in enumerate(country.parcels[:9]):
        country.receive(at % 3, parcel)
    assert [log.execute(Changes()) for log in country.logs] == seen

    cases = [country.agreed(deal) for deal in country.origins]
    assert country.acknowledged <= {each.seal for case in cases for each in case.log}
    for at, log in enumerate(country.logs):
        for checkpoint in (None, *country.checkpoints[at]):
            assert log.execute(verification.Verify.of(checkpoint=checkpoint)).faults == []
        whole = "".join(log.execute(Export.of(format="log")))
        gone = (*country.erased[at], *country.erased_at_the_origin)
        assert [name for name in gone if name in whole] == []

    judge = country.pick(country.logs)
    for case in cases:
        for _ in case.log:
            assert case.error is None
            if case.versions:
                assert summary(case)["ruling"] is None
                keep = country.pick(range(len(case.versions))) + 1
                case = judge.execute(Settle.of(deal=case.id, keep=keep, reason="At last"))
    country.exchange_all()
    for case in map(country.agreed, country.origins):
        assert (summary(case)["diverged"], case.error) == (False, None)
        assert len(events(case)) == case.version
        for each in country.chance.sample(case.log, 3):
            assert summary(judge.load(case.id, each.version))["version"] == each.version
            assert judge.load(case.id, each.envelope.at).version >= each.version
