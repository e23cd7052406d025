"""The stored format may grow, but never change. Add lines to the golden files; edit none."""

import json
from datetime import UTC, datetime
from hashlib import sha256

import pytest

from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec, seals, upcasting
from renonce.adapters.store.database import EventRow
from renonce.adapters.store.history import History
from renonce.domain import events, rulings
from renonce.domain.rulings import RecordEdit, RecordFixed
from renonce.projections.trail import Envelope

from support import ROOT

GOLDEN = ROOT / "tests" / "golden"
EVENTS = [line.split(" ", 1) for line in (GOLDEN / "events.txt").read_text().splitlines()]
TODAYS = [(name, stored) for name, stored in EVENTS if name not in upcasting.OLDER]
STREAM = "019b00000000700080000000000000aa"


def kinds_of(base):
    """Return the classes below this one that are stored, or else are not base classes."""
    below = base.__subclasses__()
    stored = {each for each in below if each in codec.NAMES}
    return stored | {kind for each in below for kind in kinds_of(each) or {each}}


def test_every_kind_of_event_has_a_name_and_golden_bytes():
    assert kinds_of(events.Event) - {rulings.SetAside} == set(codec.NAMES)
    assert {name for name, _ in EVENTS} == set(codec.EVENTS) | upcasting.OLDER


@pytest.mark.parametrize(("name", "stored"), TODAYS, ids=[name for name, _ in TODAYS])
def test_golden_bytes_are_read_and_written_back_the_same(name, stored):
    event = codec.decode(name, json.loads(stored), reveal=str)
    assert codec.encode(event, hide=str).decode() == stored


def test_defaults_are_part_of_the_format():
    found = {
        f"{name} {field}={info.default!r}"
        for name, kind in codec.EVENTS.items()
        for field, info in kind.model_fields.items()
        if not info.is_required() and info.default not in (None, False, ())
    }
    assert found == {"deal-opened.1 occurrence=1", "side-penalised.1 nth=1"}


def test_a_sealed_stream_is_as_documented(monkeypatch):
    monkeypatch.setattr("os.urandom", bytes)
    envelope = Envelope(datetime(2026, 3, 14, 20, 31, 7, tzinfo=UTC), "Ann", False, "r1")
    history = [events.DealOpened(laws="2017"), events.CardPlayed(seat="W", card="H8")]
    texts = seals.Texts(STREAM)
    sealed = seals.Chain(texts, envelope).add(codec.encode_all(history, texts.hide))
    golden = (GOLDEN / "sealed.jsonl").read_bytes().splitlines()
    assert [row[3] for row in sealed] == golden

    previous = bytes(32)
    for version, (name, state) in enumerate(
        zip(("deal-opened.1", "card-played.1"), golden, strict=True), 1
    ):
        previous = sha256(previous + f"{STREAM} {version} {name}\n".encode() + state[75:]).digest()
        assert json.loads(state)["seal"] == previous.hex()
    rows = [EventRow(*row[:3], state) for row, state in zip(sealed, golden, strict=True)]
    opened = History(STREAM, texts.kept, absent=lambda _: False)
    opened.extend(seals.checked(STREAM, rows))
    assert [(e.event, e.envelope) for e in opened.log] == [(event, envelope) for event in history]


def chained(*history):
    envelope = Envelope(datetime(2026, 3, 14, tzinfo=UTC), "Ann", False, "r1")
    texts = seals.Texts(STREAM)
    rows = seals.Chain(texts, envelope).add(codec.encode_all(history, texts.hide))
    return [EventRow(*row) for row in rows]


def test_a_row_that_was_changed_or_left_out_is_named():
    first, second, third = chained(*(events.EndingReached(tricks=n) for n in (1, 2, 3)))
    changed = second._replace(state=second.state.replace(b'"tricks":2', b'"tricks":4'))
    with pytest.raises(Damaged, match="event 2: it does not match its seal"):
        seals.checked(STREAM, [first, changed, third])
    with pytest.raises(Damaged, match="event 2: it is missing"):
        seals.checked(STREAM, [first, third])


def test_an_event_names_the_one_that_it_acts_on_by_its_seal():
    fix = RecordFixed(edits=[RecordEdit(action="strike", version=2)], reason="x")
    rows = chained(events.DummyLooked(), events.RoundEnded(), events.DummyLooked(), fix)
    _, struck, _, stored = (json.loads(row.state) for row in rows)
    assert stored["data"]["edits"][0]["version"] == {"$seal": struck["seal"]}
