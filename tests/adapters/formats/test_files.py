"""Folders, archives, limits, and whatever bytes may come."""

import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from renonce.adapters import api
from renonce.adapters.formats import files, reading, record
from renonce.adapters.formats.session.reading import read_sheet

from support import EAST_RUFFS, read, transfers
from support.damaged_files import mangled, with_bytes_changed
from support.deals import play_a_deal

TABLE = "\n".join([*EAST_RUFFS, "result 9"])


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", method) as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return content.getvalue()


def test_a_folder_is_read_in_order_by_content_and_other_files_are_passed_over(renonce, tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "a.pbn").write_text(TABLE)
    (tmp_path / "in" / "deep" / "b.dat").write_bytes(
        zipped({"x/c.txt": play_a_deal(1).pbn(), "logo": b"\0" * 99})
    )
    (tmp_path / "in" / "README").write_text("Play these on Tuesday.\nThanks.")
    ran = renonce("check", tmp_path / "in", "--json")
    assert [Path(each["source"]["file"]).as_posix().split("/in/")[1] for each in ran.lines] == [
        "a.pbn",
        "deep/b.dat/x/c.txt",
    ]
    assert (ran.code, ran.err.count("Passed over")) == (0, 2)


@pytest.mark.parametrize("content", [TABLE.encode(), zipped({"a": TABLE})], ids=["text", "zip"])
def test_standard_input(renonce, monkeypatch, content):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert transfers(renonce("check", "-", "--json").json) == [2]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (zipped({"bomb": b"board 1\n" * 2_000_000}), "too large"),
        (zipped({"inner": zipped({"a": TABLE})}), "inside an archive"),
        (zipped({"a": TABLE})[:-30], "not a zip"),
    ],
    ids=["bomb", "nested", "cut"],
)
def test_a_bad_archive_is_refused(content, cause):
    with pytest.raises(api.CannotOpen, match=cause):
        read(content)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_archive_gives_its_deal_or_is_refused(method):
    whole, refused = zipped({"a": TABLE}, method), 0
    assert transfers(read(whole)[0]) == [2]
    for seed in range(300):
        try:
            found = read(with_bytes_changed(whole, seed))
        except api.CannotOpen:
            refused += 1
        else:
            assert [transfers(each) for each in found] in ([[2]], []), seed
    assert refused


def test_bzip2_is_not_unpacked_past_the_size_that_it_declares():
    content = bytearray(zipped({"a": TABLE * 99}, zipfile.ZIP_BZIP2))
    size = content.rindex(b"PK\1\2") + 24
    content[size : size + 4] = len(TABLE).to_bytes(4, "little")
    with pytest.raises(api.CannotOpen, match="more than it declares"):
        read(bytes(content))


def test_an_archive_holds_only_so_many_files(monkeypatch):
    monkeypatch.setattr(files, "MOST_MEMBERS", 2)
    assert len(read(zipped(dict.fromkeys("ab", TABLE)))) == 2
    with pytest.raises(api.CannotOpen, match="more than 2 files"):
        read(zipped(dict.fromkeys("abc", TABLE)))


def test_only_so_much_of_an_archive_is_taken_from_a_pipe(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_PIPED_ARCHIVE", 10)
    assert len(files.PeekedStream(io.BytesIO(bytes(files.HEAD + 10)), print).readall()) > files.HEAD
    with pytest.raises(api.CannotOpen, match="Give its path"):
        files.PeekedStream(io.BytesIO(bytes(files.HEAD + 11)), print).readall()


def test_a_game_past_the_limit_costs_only_itself():
    game, padding = play_a_deal(1).pbn(), "x" * 999 + "\n"
    filler = padding * (record.LONGEST_GAME // 999)
    assert [bool(each["error"]) for each in read(f'[Event "a"]\n{filler}\n{game}')] == [True, False]
    assert "runs past" in read(f"board 1\nevent {'x' * record.LONGEST_GAME}\n{TABLE}")[0]["error"]


@pytest.mark.parametrize("start", ['[Event "a"]\n', "md|3S2|\n", "board 1\n"])
@pytest.mark.parametrize("junk", ["Some words.\n", "x\n\n", '[Deal "x"]\n\nboard x\nmd|x|\n'])
def test_junk_is_read_only_so_far(monkeypatch, start, junk):
    monkeypatch.setattr(reading, "LONGEST_STRETCH", 1000)
    file, taken = files.memory_file("junk", (start + junk * files.HEAD * 5).encode()), []
    *_, last = reading.read(file, taken.append)
    assert "No deal could be read in 1000 characters" in str(last.record().error)
    assert sum(taken) < file.size / 3


def test_a_session_is_not_loaded_from_junk_and_a_long_file_of_deals_is_read_whole(monkeypatch):
    monkeypatch.setattr(reading, "LONGEST_STRETCH", files.HEAD)
    assert [each["error"] for each in read(play_a_deal(1).pbn() * 600)] == [None] * 600
    with pytest.raises(api.Refused, match="No deal could be read"):
        read_sheet("junk", b'[Event "a"]\n' + b"Some words.\n" * files.HEAD)


def test_a_line_past_the_limit_keeps_the_deals_before_it():
    first, rest = read(play_a_deal(1).pbn() + "x" * files.LONGEST_LINE)
    assert (first["error"], "A line runs past" in rest["error"]) == (None, True)


@pytest.mark.parametrize("start", [play_a_deal(1).pbn(), "qx|o1|\n" * 9, "board 1\n" + "#\n" * 8])
def test_a_line_past_the_limit_is_named_and_the_deal_that_it_cuts_is_not_ruled_on(start):
    nine_lines = "".join(start.splitlines(keepends=True)[:9])
    (cut,) = read(nine_lines + "x" * (files.LONGEST_LINE + files.HEAD))
    assert cut["error"].startswith("file, line 10: A line runs past")


@pytest.mark.parametrize("name", ["minutes.docx", "minutes"])
def test_a_document_in_an_archive_is_passed_over(renonce, tmp_path, name):
    document = zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": TABLE})
    (tmp_path / "a.zip").write_bytes(
        zipped({"a": TABLE, name: document, "z": play_a_deal(1).pbn()})
    )
    ran = renonce("import", tmp_path / "a.zip", "--json")
    assert (ran.code, len(ran.lines), ran.err.count("Passed over")) == (0, 2, 1)


@given(st.integers(0, 2**32))
def test_a_mangled_file_is_read_or_refused_and_never_crashes(seed):
    with suppress(api.CannotOpen):
        assert all(each["error"] or each["source"] for each in read(mangled(seed)))


def lines_of(content):
    return list(files.lines(files.PeekedStream(io.BytesIO(content), lambda _: None)))


ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_record_reads_the_same_in_every_encoding(encoding):
    text = f"étui 1\nplayer N Zoé d’Œuf\n{TABLE.removeprefix('board 1')}"
    assert "".join(lines_of(text.encode(encoding))) == text
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("before", [files.HEAD - 1, files.HEAD, 3 * files.HEAD])
def test_the_first_accent_may_come_after_any_amount_of_ascii(encoding, before):
    text = ("# padding\n" * before)[:before] + "é €\n"
    assert "".join(lines_of(text.encode(encoding))) == text


def test_big_endian_utf_16_is_known_by_its_mark():
    assert lines_of("\ufeffZoé\r\n1♠".encode("utf-16-be")) == ["Zoé\n", "1♠"]


def test_files_pasted_together_keep_their_own_encodings():
    line = "player N Zoé\n"
    assert lines_of(line.encode("cp1252") + line.encode("utf-8-sig")) == [line, line]


def test_a_byte_of_no_encoding_spoils_only_itself():
    assert lines_of(b"Zo\xe9 \x81\n") == ["Zoé \x81\n"]


@given(st.text(st.characters(exclude_categories=["C"]), min_size=1))
@example("play 1♠ Orléans")
@example('[Site "charset=cp1252 é"]')
def test_utf_8_is_never_taken_for_another_encoding(line):
    assert lines_of(line.encode()) == [line]


@given(st.text(st.characters(codec="cp1252", exclude_categories=["C"])))
def test_any_line_of_windows_text_is_read_as_written(name):
    line = f"joueur N Zoé {name}"
    assert lines_of(line.encode("cp1252")) == [line]


def test_a_record_of_calls_alone_is_found_in_a_folder_and_prose_is_not(tmp_path):
    (tmp_path / "calls.txt").write_text("dealer N\ncall 1S 1H P\n")
    (tmp_path / "note.txt").write_text("Dealer wanted\nCall Peter at 1\n")
    (found,) = api.check(tmp_path)
    assert [each["kind"] for each in found["irregularities"]] == ["insufficient-bid"]
