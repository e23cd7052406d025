import importlib
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from renonce.adapters.application import checking, exporting
from renonce.adapters.application.exporting import ExportFormat
from renonce.adapters.application.summary import summary
from renonce.adapters.formats.files import memory_file
from renonce.adapters.wording import history

from support import CASES, EAST_RUFFS, FOUR_SPADES, case_of, notes, read, ruling_only, transfers
from support.databases import event_count
from support.deals import any_deals, play_a_deal
from support.solver import needs_the_solver


def without_notes(ruled):
    return ruling_only(ruled) | {"notes": None}


@pytest.mark.parametrize("form", [ExportFormat.PBN, ExportFormat.LIN, ExportFormat.TABLE])
@given(played=any_deals, tricks=st.integers(0, 13))
def test_a_random_deal_reads_back_with_the_same_summary(form, played, tricks):
    case = case_of(*played.lines()[: 3 + tricks], f"result {played.result}")
    (text,) = exporting.written(case, form)
    assert [without_notes(each) for each in read(text)] == [without_notes(summary(case))]


@pytest.mark.parametrize("form", [ExportFormat.PBN, ExportFormat.TABLE])
def test_every_case_reads_back_with_the_same_summary(form):
    for path in sorted(CASES.glob("*/*.txt")):
        case = case_of(path.read_text(encoding="utf-8"))
        (text,) = exporting.written(case, form)
        assert [without_notes(each) for each in read(text)] == [without_notes(summary(case))], path


@pytest.mark.parametrize(
    ("lines", "mark", "needs_the_record"),
    [
        (["play E:HQ H2 H3 HA"], "H3 HA ^L HQ H2", False),
        (["play E:HQ", "accept", "play H2 H3 HA"], "H3 HA ^L HQ H2", True),
        (["play E:HQ", "spread", "play H2 H3 HA"], '[Declarer "^N"]', True),
        (["play H8 E:H9 N:HA H2"], "H8 HA H9 H2", True),
        (["irregularity opening-lead none", "refuse", "found card HQ"], '[Declarer "S"]', True),
    ],
)
def test_pbn_marks_what_it_can_of_an_irregularity_and_keeps_the_rest(lines, mark, needs_the_record):
    case = case_of(*FOUR_SPADES, *lines)
    (text,) = exporting.written(case, ExportFormat.PBN)
    assert (mark in text, "RenonceRecordTable" in text) == (True, needs_the_record)
    assert [without_notes(each) for each in read(text)] == [without_notes(summary(case))]


REFUSED = ["call 1D 1C", "refuse", "call P", "comparable no", "call 1S P 4S P P P"]


@pytest.mark.parametrize(
    ("lines", "section", "needs_the_record"),
    [
        (["call 1D 1C 4S P P P"], "1D ^I 1C 4S Pass|Pass Pass", False),
        (["auction 1D 1C 4S P P P", "contract 4S S"], "1D ^I 1C 4S Pass|Pass Pass", False),
        (["call 1D S:1C P 4S P P P"], "1D ^S ^I 1C Pass|4S Pass Pass Pass", False),
        (REFUSED, "1D Pass 1S Pass|4S Pass Pass Pass|{Call 2, 1C by E, was withdrawn}", True),
        (["contract 4S S", "result 10", *REFUSED], "1D Pass 1S Pass", True),
        (["call 1S P X", "found after-the-lead", "call P P P"], "1S Pass X Pass|Pass Pass", False),
        (["call 1S P X"], "1S Pass|{Call 3, X by S, was withdrawn}|*", True),
    ],
)
def test_pbn_marks_the_irregular_calls_that_stood(lines, section, needs_the_record):
    case = case_of(*FOUR_SPADES[:2], *lines)
    (text,) = exporting.written(case, ExportFormat.PBN)
    assert f'[Auction "N"]|{section}|' in text.replace("\r\n", "|")
    assert ("RenonceRecordTable" in text) == needs_the_record
    (again,), ruled = read(text), without_notes(summary(case))
    assert without_notes(again) == ruled | ({} if needs_the_record else {"state": None})


@pytest.mark.parametrize("form", [ExportFormat.PBN, ExportFormat.TABLE])
def test_an_alert_stays_with_its_call_although_another_was_withdrawn(form):
    case = case_of(*FOUR_SPADES[:2], *REFUSED, 'alert 2 "strong" {16+}', "alert 6 to play")
    (text,) = exporting.written(case, form)
    (again,) = checking.check([memory_file("export", text.encode())], case.assessment.deal.laws)
    assert history.alerts(again.assessment.deal) == [
        '1♣ (East): "strong" {16+}',
        "4♠ (North): to play",
    ]


def test_lin_holds_an_accepted_insufficient_bid_and_warns_of_a_withdrawn_one():
    accepted = case_of(*FOUR_SPADES[:2], "call 1D 1C 4S P P P")
    (text,) = exporting.written(accepted, ExportFormat.LIN)
    assert [each["kind"] for each in read(text)[0]["irregularities"]] == ["insufficient-bid"]
    text, lost = exporting.written(case_of(*FOUR_SPADES[:2], *REFUSED), ExportFormat.LIN)
    assert ("mb|1D|mb|p|mb|1S|" in text, type(lost)) == (True, exporting.FactsLost)


def test_lin_warns_that_it_cannot_hold_a_lead_that_was_refused():
    case = case_of(*FOUR_SPADES, "play E:HQ", "refuse", "lead demand H", "play H8 H4 H9 HK")
    assert type(list(exporting.written(case, ExportFormat.LIN))[-1]) is exporting.FactsLost


@pytest.fixture
def export(renonce, tmp_path):
    def exported(form, *more):
        ran = renonce("export", "--format", form, "-o", tmp_path / "out", *more)
        return ran, (tmp_path / "out").read_bytes().decode()

    return exported


def test_pbn_marks_the_revoke_and_the_ruling_and_does_not_transfer_twice(renonce, export):
    deal = renonce("record", "new", *EAST_RUFFS, 'player N A "B" \\', "result 9", "--json").json[
        "id"
    ]
    renonce("decide", deal, "--tricks", 12, "--reason", "Equity")
    _, text = export("pbn")
    assert re.findall(r"^\[(\w+)", text, re.M)[:4] == ["Event", "Site", "Date", "Board"]
    for wanted in (
        '[Result "^12"]\r\n',
        '[Score "NS 480"]',
        "H8 H4 ^R S4 H2",
        r'[North "A \"B\" \\"]',
    ):
        assert wanted in text
    assert (read(text)[0]["table"]["tricks"], transfers(read(text)[0])) == (9, [2])


@pytest.mark.parametrize("form", ["pbn", "table"])
def test_a_doubtful_ruling_keeps_its_warning(renonce, export, form):
    renonce("record", "new", *EAST_RUFFS, "mended lead-from-declarers-left", "result 9")
    assert "check the declarer" in notes(read(export(form)[1])[0], "repaired")


def test_lin_says_what_it_leaves_out_or_loses(renonce, export):
    renonce("record", "new", *EAST_RUFFS, "result 9", "round-over")
    renonce("record", "new", "contract 4S S", "revoke E")
    ran, text = export("lin")
    assert (ran.code, len(read(text))) == (1, 1)
    assert "cannot hold all" in ran.err
    assert "needs all four hands" in ran.err


@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_an_export_says_that_the_ruling_will_not_be_read_back(renonce, export, form):
    deal = renonce("record", "new", *EAST_RUFFS, "result 9", "--json").json["id"]
    assert export(form)[0].err == ""
    renonce("decide", deal, "--no-damage")
    ran, _ = export(form)
    assert (ran.code, "ruling will not be read back" in ran.err) == (0, True)


@pytest.mark.parametrize(
    ("written", "allowed"),
    [("14 mars 2026", "2026.03.14"), ("2026-03", "2026.03.??"), ("03/04/2026", "????.??.??")],
)
def test_pbn_writes_only_the_dates_that_it_allows(written, allowed):
    case = case_of(*EAST_RUFFS, f"date {written}")
    (text,) = exporting.written(case, ExportFormat.PBN)
    assert f'[Date "{allowed}"]' in text
    assert ruling_only(read(text)[0]) == ruling_only(summary(case))


@pytest.mark.parametrize("name", ["Roux, Anaïs", "A|B"])
def test_lin_says_when_it_changes_a_name(name):
    text, warning = exporting.written(case_of(*EAST_RUFFS, f"player N {name}"), ExportFormat.LIN)
    assert (name in text, "comma in a name" in str(warning)) == (False, True)


@pytest.mark.parametrize("form", ["pbn", "lin", "table", "log"])
def test_no_control_character_is_exported(renonce, export, form):
    renonce("record", "new", *EAST_RUFFS, "event A\x1b[2J", "player N B\x07\x9b\u202e")
    assert not set("\x1b\x07\x9b\u202e") & set(export(form)[1])


def test_no_control_character_is_printed_as_csv(renonce):
    renonce("record", "new", "event A\x1b[2J")
    assert '"A [2J"' in renonce("sql", "SELECT event FROM deals", "--csv").out


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such path")
def test_standard_output_by_its_path_adds_to_a_redirected_file(renonce, tmp_path):
    log = ("--db", tmp_path / "other.db")
    renonce("record", "new", "board 7", *log)
    (tmp_path / "all").write_text("# kept\n")
    command = ["export", "--format", "table", "-o", "/dev/stdout", *log]
    with (tmp_path / "all").open("a") as file:
        subprocess.run(
            [sys.executable, "-m", "renonce.adapters.cli", *command], stdout=file, check=True
        )
    text = (tmp_path / "all").read_text()
    assert (text.startswith("# kept\nnotation en\nboard 7\n"), "Wrote" in text) == (True, False)


def test_deals_come_out_in_the_order_stored(renonce, export):
    ids = [renonce("record", "new", f"board {n}", "--json").json["id"] for n in (3, 1, 2)]
    assert [each["board"] for each in read(export("table", ids[2], ids[0])[1])] == [3, 2]


@pytest.mark.slow
@needs_the_solver
@pytest.mark.parametrize("form", ["pbn", "lin"])
def test_endplay_reads_our_exports(renonce, export, form):
    parser = importlib.import_module(f"endplay.parsers.{form}")

    deals = [play_a_deal(seed) for seed in range(20)]
    for number, played in enumerate(deals):
        renonce("record", "new", *played.lines()[: 16 - number % 3], f"result {played.result}")
    boards = parser.loads(export(form)[1].replace("\r\n", "\n"))
    for played, board in zip(deals, boards, strict=True):
        ours = [card for trick in played.tricks for _, card in trick]
        theirs = ["SHDC"[card.suit] + card.rank.abbr for card in board.play]
        assert (board.deal.to_pbn(), theirs[:44]) == (played.deal(), ours[:44])
        if form == "pbn" or len(theirs) < 52:  # With no claim, its LIN reader counts for itself.
            assert board.contract.level + 6 + board.contract.result == played.result


def test_a_log_moves_whole_with_its_checkpoints_and_its_import_keys(
    renonce, export, location, tmp_path
):
    example = CASES / "equity" / "long-suit-cut-off.txt"
    deal = renonce("import", example, "--as", "Ann Other", "--json").json["id"]
    renonce("decide", deal, "--tricks", 11, "--reason", "Ça\ncoupe")
    renonce("forget", "Ann Other")
    renonce("checkpoint", "-o", tmp_path / "checkpoint")
    _, text = export("log")
    into = ("--db", location)

    for broken in (text[:-200], text.replace("CQ", "CJ"), text.replace("coupe", "passe")):
        (tmp_path / "broken").write_text(broken)
        assert (renonce("import", tmp_path / "broken", *into).code, event_count(location)) == (1, 0)

    assert (
        renonce("import", tmp_path / "out", *into, "--json").json
        == renonce("show", deal, "--json").json
    )
    assert (
        renonce("verify", "--checkpoint", tmp_path / "checkpoint", *into, "--json").json["newer"]
        == 0
    )
    assert renonce("import", example, *into, "--json").json["id"] == deal
    assert "0 stored, 1 already in the log" in renonce("import", tmp_path / "out", *into).out
