"""Checkpoints, tampering, erasure and backup, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from renonce.adapters.application.context import open_log
from renonce.adapters.store import checkpoints, codec, seals, signing, streams
from renonce.domain.events import ResultAgreed

from support import EAST_RUFFS, ruling_only
from support.databases import drop_guards, is_postgres, sql, stream


def rfc_9162(leaves):
    if len(leaves) < 2:
        return sha256(b"\x00" + leaves[0]).digest() if leaves else sha256(b"").digest()
    split = max(2**power for power in range(8) if 2**power < len(leaves))
    return sha256(b"\x01" + rfc_9162(leaves[:split]) + rfc_9162(leaves[split:])).digest()


def test_the_tree_is_that_of_rfc_9162_at_every_size():
    tree, leaves = checkpoints.Tree(), [b"leaf %d" % number for number in range(131)]
    for size, leaf in enumerate(leaves):
        assert tree.root == rfc_9162(leaves[:size])
        tree.add(checkpoints.leaf_hash(leaf))


class Signed:
    """Three deals of 15 events, and a checkpoint of them."""

    def __init__(self, log, location, renonce, file):
        self.log, self.location, self.renonce, self.file = log, location, renonce, file
        lines = (
            *EAST_RUFFS,
            "player N Hélène Dupont",
            "statement N Says DUPONT, helene.",
            "result 9",
        )
        self.deals = [log.record("new", *lines) for _ in range(3)]
        self.streams = list(map(stream, self.deals))
        self.key = renonce("checkpoint", "-o", file, "--json").json["key"]

    def verify(self, *more):
        return self.renonce("verify", "--checkpoint", self.file, *more)

    def change(self, statement, which, *parameters):
        sql(
            self.location,
            statement.replace("@", "originator_id = ?"),
            *parameters,
            self.streams[which],
        )

    def rows(self, which):
        query = "SELECT originator_id, originator_version, topic, state FROM stored_events"
        return sql(
            self.location, f"{query} WHERE originator_id = ? ORDER BY 2", self.streams[which]
        )

    def insert(self, rows):
        for row in rows:
            sql(self.location, "INSERT INTO stored_events VALUES (?, ?, ?, ?)", *row)


@pytest.fixture
def signed(log, location, renonce, tmp_path, monkeypatch):
    monkeypatch.setenv("RENONCE_DB", location)
    return Signed(log, location, renonce, tmp_path / "checkpoint")


def change_an_event(signed):
    state = signed.rows(1)[6][3].replace(b"S4", b"H9")
    signed.change("UPDATE stored_events SET state = ? WHERE originator_version = 7 AND @", 1, state)
    return 1, 7


def delete_an_event(signed):
    signed.change("DELETE FROM stored_events WHERE originator_version = 7 AND @", 1)
    return 1, 7


def swap_two_events(signed):
    for old, new in ((7, 99), (8, 7), (99, 8)):
        move = "UPDATE stored_events SET originator_version = ? WHERE originator_version = ? AND @"
        signed.change(move, 1, new, old)
    return 1, 7


def cut_a_deal(signed):
    signed.change("DELETE FROM stored_events WHERE originator_version > 13 AND @", 1)
    return 1, 14


def cut_the_log(signed):
    signed.change("DELETE FROM stored_events WHERE originator_version > 14 AND @", 2)
    return 2, 15


def delete_a_deal(signed):
    signed.change("DELETE FROM stored_events WHERE @", 1)
    return 1, 1


def reorder_deals(signed):
    rows = signed.rows(0)
    signed.change("DELETE FROM stored_events WHERE @", 0)
    signed.insert(rows)
    return 0, 1


def rewrite_with_fresh_hashes(signed):
    with closing(open_log(signed.location)) as database, database.reading() as reading:
        history = streams.opened(reading, signed.streams[2])
    texts = seals.Texts(history.deal)
    chain = seals.Chain(texts, history.log[0].envelope, history.links[:-1])
    cut_the_log(signed)
    signed.insert(chain.add(codec.encode_all([ResultAgreed(tricks=8)], texts.hide)))
    sql(signed.location, "INSERT INTO texts VALUES (?, ?, ?, ?)", *texts.kept[0])
    assert signed.log.show(signed.streams[2])["table"]["tricks"] == 8
    return 2, 15


@pytest.mark.parametrize(
    "tamper",
    [
        change_an_event,
        delete_an_event,
        swap_two_events,
        cut_a_deal,
        cut_the_log,
        delete_a_deal,
        reorder_deals,
        rewrite_with_fresh_hashes,
    ],
)
def test_tampering_is_caught_and_located(signed, tamper):
    drop_guards(signed.location)
    which, version = tamper(signed)
    signed.renonce("rebuild")  # A careful forger tidies the analysts' tables too.
    ran = signed.verify()
    assert ran.code == 1
    assert f"deal {signed.streams[which][-8:]}, event {version}" in ran.err


@pytest.mark.parametrize("change", ["UPDATE texts SET value = 'Someone'", "DELETE FROM texts"])
@pytest.mark.parametrize(("text", "version"), [("Hélène Dupont", 13), ("Says DUPONT, helene.", 14)])
def test_a_changed_or_deleted_text_is_damage_to_its_deal_alone(signed, change, text, version):
    sql(signed.location, f"{change} WHERE value = ? AND stream = ?", text, signed.streams[0])
    for ran in (
        signed.renonce("verify"),
        signed.renonce("decide", signed.streams[0], "--no-damage"),
    ):
        assert (ran.code, f"damaged at event {version}" in ran.err) == (1, True)
    assert signed.renonce("decide", signed.streams[1], "--no-damage").code == 0


def test_a_deal_without_its_first_event_is_not_overlooked(signed):
    drop_guards(signed.location)
    signed.change("DELETE FROM stored_events WHERE originator_version = 1 AND @", 1)
    signed.renonce("rebuild")
    assert "damaged at event 1" in signed.renonce("verify").err


def test_an_untouched_or_honestly_extended_log_passes(signed):
    assert signed.verify("--json").json["newer"] == 0
    signed.log.record(signed.streams[0], "attention S", "round-over")
    assert "2 events are newer" in signed.verify().out


def test_a_checkpoint_reads_only_what_is_new(signed, monkeypatch):
    signed.log.record(signed.streams[0], "attention S")
    read, leaf_of = [], checkpoints.leaf_of
    with monkeypatch.context() as patch:
        patch.setattr(checkpoints, "leaf_of", lambda row: read.append(row) or leaf_of(row))
        signed.renonce("checkpoint", "-o", signed.file)
    assert len(read) == 2
    assert signed.verify("--json").json["newer"] == 0


def test_a_log_cut_under_its_checkpoint_is_not_signed_again(signed):
    drop_guards(signed.location)
    cut_the_log(signed)
    assert signed.renonce("checkpoint", "-o", signed.file).code == 1
    assert signed.verify().code == 1


def test_a_cut_altered_or_foreign_checkpoint_fails_clearly(signed, tmp_path):
    note = signed.file.read_bytes()
    assert "as expected" in signed.verify("--key", signed.key).out
    assert "not by the key expected" in signed.verify("--key", "0" * 32).err
    for content, cause in (
        (note[:-20], "not a whole"),
        (note.replace(b"\n45\n", b"\n44\n"), "altered"),
    ):
        signed.file.write_bytes(content)
        assert (signed.verify().code, cause in signed.verify().err) == (1, True)
    elsewhere = ("checkpoint", "-o", signed.file, "--db", tmp_path / "other.db")
    assert "no log at" in signed.renonce(*elsewhere).err
    signed.renonce("record", "new", "board 1", *elsewhere[-2:])
    signed.renonce(*elsewhere)
    assert "another log" in signed.verify().err


def test_a_forgotten_name_is_gone_and_every_seal_holds(signed):
    signed.log.record("new", "event Hélène Dupont Cup", "player S Marie Dupont")
    assert signed.renonce("forget", "Helene Dupont", "--dry-run", "--json").json["texts"] == 7
    erased = signed.renonce("forget", "Helene Dupont", "--as", "Hélène Dupont", "--json").json
    assert erased.items() >= {"texts": 7, "deals": 4, "partial": 1, "copies": []}.items()
    assert signed.verify("--json").json["erasures"] == 1
    assert "North: [erased]" in signed.renonce("history", signed.streams[0]).out
    assert ruling_only(signed.log.show(signed.streams[0])) == ruling_only(signed.deals[0])
    if is_postgres(signed.location):
        left = str(
            [sql(signed.location, f"SELECT * FROM {table}") for table in ("texts", "deals")]
        ).encode()
    else:
        left = b"".join(path.read_bytes() for path in Path(signed.location).parent.glob("log.db*"))
    assert b"Marie" in left
    assert "Hélène".encode() not in left
    assert b"helene" not in left


def test_whoever_erased_a_name_can_be_erased_in_turn(signed):
    signed.renonce("forget", "Dupont", "--as", "First Officer")
    signed.renonce("forget", "First Officer")
    assert signed.verify("--json").json["erasures"] == 2


def test_a_backup_made_while_others_write_restores_with_its_checkpoints(signed, tmp_path, request):
    backup = tmp_path / "backup.db"
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [signed.log.record("new", *EAST_RUFFS) for _ in range(40)])
        assert signed.renonce("backup", "-o", backup).code == 0
        writing.result()
    server = request.getfixturevalue("postgres_server") if is_postgres(signed.location) else None
    target = server.new_database() if server else tmp_path / "restored.db"
    assert signed.renonce("restore", backup, "--db", target).code == 0
    assert signed.verify("--db", target, "--json").json["newer"] % 12 == 0
    assert (
        signed.renonce("show", signed.streams[0], "--db", target, "--json").json == signed.deals[0]
    )
    assert "only into an empty one" in signed.renonce("restore", backup, "--db", target).err
    assert "will not be overwritten" in signed.renonce("backup", "-o", backup).err


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("state = 'text'", "damaged at event 5"),
        ("originator_id = 'zz'", "zz"),
        ("originator_version = 'five'", "five"),
    ],
)
def test_restoring_a_value_of_the_wrong_type_names_it(
    renonce, tmp_path, postgres_server, change, told
):
    backup = str(tmp_path / "backup.db")
    renonce("record", "new", *EAST_RUFFS, "--db", backup)
    drop_guards(backup)
    sql(backup, f"UPDATE stored_events SET {change} WHERE originator_version = 5")
    ran = renonce("restore", backup, "--db", postgres_server.new_database())
    assert (ran.code, told in ran.out + ran.err) == (1, True)


def test_a_deal_cut_short_is_not_written_over(signed):
    drop_guards(signed.location)
    cut_a_deal(signed)
    assert "damaged at event 14" in signed.renonce("record", signed.streams[1], "result 8").err


def test_an_output_file_never_replaces_the_key(signed):
    key = signing.key_path().read_bytes()
    assert signed.renonce("checkpoint", "-o", signing.key_path()).code == 1
    assert signing.key_path().read_bytes() == key


@pytest.mark.parametrize(
    ("stored", "asked"),
    [("Jean-Marie Le Goff", "LE GOFF Jean-Marie"), ("Bjørn O’Brien", "Bjorn O'Brien")],
)
def test_a_name_is_found_however_it_is_spelled(renonce, stored, asked):
    renonce("record", "new", f"player N {stored}")
    assert renonce("forget", asked, "--json").json["texts"] == 1


def test_a_restored_log_never_signs_in_the_originals_name(signed, tmp_path):
    backup, restored, later = (tmp_path / name for name in ("backup.db", "restored.db", "later"))
    signed.renonce("backup", "-o", backup)
    signed.renonce("restore", backup, "--db", restored)
    origins = set()
    for log in (signed.location, backup, restored):
        assert signed.verify("--db", log).code == 0
        signed.renonce("checkpoint", "-o", later, "--db", log)
        origins.add(later.read_text().splitlines()[0])
    assert len(origins) == 3


def test_a_text_deleted_behind_a_forged_index_row_is_found_by_verify(signed):
    ((digest,),) = sql(signed.location, "SELECT min(digest) FROM texts")
    sql(signed.location, "DELETE FROM texts WHERE digest = ?", digest)
    sql(signed.location, "INSERT INTO absent_texts VALUES (?, 'erased')", digest)
    assert "a name or text of it is missing" in signed.renonce("verify").err
