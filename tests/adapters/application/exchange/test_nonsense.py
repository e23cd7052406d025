"""Anyone can seal and sign, so a true signature vouches for nothing inside a parcel."""

import copy
import json
import random
from types import SimpleNamespace

import pytest

from renonce.adapters.store import codec, parcel, seals, signing

from support.databases import event_count
from support.effort import rounds
from support.logs import unpacked
from support.pbn_session import pbn

ROUNDS = rounds(60, quick=20, long=1_500)
JUNK = [
    None,
    True,
    -1,
    0,
    1,
    3,
    14,
    10**30,
    1.5,
    "",
    "N",
    "x\0",
    "\ud800",
    [],
    [[]],
    {},
    {"$version": 2},
]
JUNK += [
    "2026-03-14T20:00",
    "0001-01-01T00:00+10:00",
    "9999-12-31T23:59+00:00",
    "2001-01-01T00:00Z",
]


@pytest.fixture
def bundles(club, committee):
    """A session and a much-travelled deal, with each event's state opened."""
    (club.folder / "evening.pbn").write_bytes(pbn())
    club("session", "load", "new", club.folder / "evening.pbn")
    deal = club.incident("ask N E", "statement N Yes", "account NS revoke W trick 5", "table 4")
    club("fix", deal, 5, "play H6", "--reason", "Misheard")
    club("decide", deal, "--no-damage")
    club.send(committee)
    committee("appeal", "lodge", deal, "--side", "ns", "--grounds", "Too little")
    committee("appeal", "decide", deal, "--outcome", "varied", "--tricks", 12, "--reason", "Entry")
    club("amend", deal, "--cause", "slip", "--tricks", 13, "--reason", "Again")
    committee.send(club)
    club("settle", deal, "--keep", "theirs", "--reason", "Agreed")
    found = [json.loads(line) for line in unpacked(club.parcel()).splitlines()[1:-1]]
    for bundle in found:
        for event in bundle["events"]:
            event[1] = json.loads(event[1])
    return found[0], found[-1]


def resealed(bundle):
    made, renamed, events = [], {}, []
    for name, state, *place in bundle["events"]:
        previous, depth = made[place[0] if place else -1] if made else (seals.NO_SEAL, 0)
        body = codec.to_json({key: each for key, each in state.items() if key != "seal"})[1:]
        for old, new in renamed.items():
            body = body.replace(old, new)
        seal = seals.seal(previous, bundle["stream"], depth + 1, name, body.encode())
        made.append((seal, depth + 1))
        renamed[state["seal"]] = seal.hex()
        events.append([name, f'{{"seal":"{seal.hex()}",{body}', *place])
    return bundle | {"events": events}


def signed(office, bundle):
    path, packed = office.folder / "forged.renonce", SimpleNamespace(written=lambda: bundle)
    sender = ["00000000-0000-0000-0000-000000000001"]
    path.write_bytes(b"".join(parcel.written(sender, [packed], signing.own_key())))
    return path


def added(name, **data):
    return [name, {"seal": "f" * 64, "data": data}]


def test_a_history_that_renonce_could_not_have_written_is_refused(bundles, federation):
    session, deal = bundles
    closed = {"$event": "session-closed.1", "data": {}}
    for bundle, events in [
        (deal, [*deal["events"], added("session-closed.1")]),
        (deal, [*deal["events"], added("texts-erased.1", digests=[])]),
        (deal, [*deal["events"], added("deal-opened.1", laws="club")]),
        (deal, [*deal["events"], added("deal-restored.1", undoes=999)]),
        (deal, [*deal["events"], added("account-given.1", by="N", events=[closed])]),
        (deal, [["round-ended.1", deal["events"][0][1] | {"data": {}}]]),
        (session, [*session["events"], added("round-ended.1")]),
    ]:
        path = signed(federation, resealed(bundle | {"events": events}))
        assert "forged.renonce" in federation.refused("import", path)
    assert event_count(federation.location) == 0
    assert federation.one("import", signed(federation, resealed(deal)))["ruling"]


def places(value):
    for key in range(len(value)) if isinstance(value, list) else list(value):
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


def mangled(bundle, chance):
    bundle = copy.deepcopy(bundle) | {"stream": chance.randbytes(16).hex()}
    events = bundle["events"]
    event, other = chance.choice(events), chance.choice(events)
    values = [holder[key] for holder, key in places(other[1])]
    match chance.randrange(8):
        case 0:
            event[0] = chance.choice(list(codec.EVENTS))
        case 1 | 2:
            event[0], event[1]["data"] = other[0], other[1]["data"]
        case 3:
            bundle = resealed(bundle)
            holder, key = chance.choice(list(places(bundle)))
            holder[key] = chance.choice(JUNK)
            return bundle
        case 4:
            holder, key = chance.choice(list(places(event[1]))[1:])
            del holder[key]
        case _:
            holder, key = chance.choice(list(places(event[1]))[1:])
            holder[key] = copy.deepcopy(chance.choice(chance.choice([JUNK, values])))
    return resealed(bundle)


def test_a_mangled_parcel_is_refused_whole_or_can_be_shown(bundles, federation):
    federation.incident()
    outcomes = set()
    for seed in range(ROUNDS):
        bundle = mangled(bundles[seed % 5 > 0], random.Random(seed))
        before = event_count(federation.location)
        _, printed, told = federation.run("import", signed(federation, bundle), "--json")
        outcomes.add(is_stored := event_count(federation.location) > before)
        assert is_stored or "forged.renonce" in told, seed
        for line in printed.splitlines():
            for command in ("show", "history"):
                assert federation.run(command, json.loads(line)["id"])[1], seed
    assert outcomes == {True, False}
    assert federation.one("verify")["ok"]
    assert federation.run("rebuild")[0] == 0
