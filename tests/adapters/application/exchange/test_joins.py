"""One evening is one session, however many logs opened it and however many files describe it."""

from contextlib import closing
from datetime import UTC, datetime

import pytest

from renonce.adapters.application.repository import Request, StoredSession, UnitOfWork
from renonce.adapters.store.connect import connect
from renonce.domain.session.events import SessionJoined

from support.scoring_files import element, traveller_line, usebio, usebio_of

REVOKE = ("revoke E trick 3 won-by E later 1", "result 9")


def results(*first, date="03/02/2026", boards=4):
    """Three tables play 4S by South. `first` replaces the tricks on board 1."""

    def board(n):
        tricks = [8 + (n + table) % 4 for table in range(3)]
        if n == 1:
            tricks[: len(first)] = first
        lines = [
            traveller_line(table, table + 3, "4S", "S", made, TABLE_NUMBER=table)
            for table, made in enumerate(tricks, 1)
        ]
        return element("BOARD", *lines, BOARD_NUMBER=n)

    return usebio_of(*map(board, range(1, boards + 1)), date=date)


def load(owner, content, into="new", *options):
    (path := owner.folder / "scores.xml").write_bytes(content)
    return owner.one("session", "load", into, path, *options)


def ruling(owner, session, board=1, table=1):
    where = f"board {board}", f"table {table}"
    deal = owner.one("record", "new", "--session", session, *where, *REVOKE)["id"]
    owner("decide", deal, "--no-damage")
    return deal


def show(owner, session):
    return owner.one("session", "show", session)


def boards_played(owner):
    return owner.one("sql", "SELECT sum(boards) AS n FROM occasions")["n"]


@pytest.fixture
def phone(office):
    return office("Paul")


@pytest.fixture
def handed_over(club, phone):
    """Each loads the same file, and the phone hands over a ruling."""
    ours, theirs = load(club, results())["id"], load(phone, results())["id"]
    deal = ruling(phone, theirs)
    phone.send(club)
    return ours, theirs, deal


def test_the_phone_hands_over_to_a_computer_that_has_the_same_file(club, phone, handed_over):
    ours, theirs, deal = handed_over
    (session,) = club("sessions")
    assert session == show(club, ours) == show(club, theirs) == show(club, "Club pairs")
    assert (session["incidents"], session["results"], session["joined"]) == ([deal], 12, [ours])
    assert club("session", "standings", ours) == phone("session", "standings", theirs)
    assert boards_played(club) == 12
    assert club("sql", "SELECT DISTINCT counted_in FROM occasions") == [{"counted_in": theirs}]


def test_posting_and_closing_take_in_the_deals_of_both(club, handed_over):
    ours, _, deal = handed_over
    unruled = club.one("record", "new", "--session", ours, "board 2", "table 1", *REVOKE)["id"]
    assert "cannot be closed" in club.refused("session", "close", ours)
    club("decide", unruled, "--no-damage")
    club("session", "posted", ours)
    posted = club("sql", "SELECT id FROM deals WHERE appeal_deadline IS NOT NULL ORDER BY id")
    assert posted == [{"id": deal}, {"id": unruled}]
    assert club.one("session", "close", ours)["closed"]
    assert not club.one("session", "close", ours, "--undo")["closed"]


def test_a_ruling_handed_over_late_opens_a_closed_session_again(club, phone):
    ours, theirs = load(phone, results())["id"], load(club, results())["id"]
    deal = ruling(phone, ours)
    club("session", "close", theirs)
    phone.send(club)
    assert (show(club, theirs)["closed"], show(club, theirs)["incidents"]) == (False, [deal])


def test_two_logs_that_each_write_the_join_agree(club, phone):
    ours, theirs = load(club, results())["id"], load(phone, results())["id"]
    ruling(club, ours, board=2), ruling(phone, theirs)
    one, other = club.parcel(), phone.parcel()
    club("import", other, "--accept"), phone("import", one, "--accept")
    assert club("session", "standings", ours) == phone("session", "standings", ours)
    club.exchange(phone)
    assert club("sessions") == phone("sessions")
    assert len(show(club, ours)["to_key"]) == 2


@pytest.mark.parametrize("first", [0, 1])
def test_a_log_may_go_on_in_its_own_session_after_the_other_has_joined_it(club, phone, first):
    ids = {each: load(each, results())["id"] for each in (club, phone)[:: 1 - 2 * first]}
    phone.send(club)
    load(phone, results(12), ids[phone])
    phone.send(club)
    assert (show(club, ids[club])["disputes"], keyed(club)) == ([], 12)
    load(club, results(11), ids[club])
    load(phone, results(13), ids[phone])
    phone.send(club)
    assert show(club, ids[club])["disputes"]
    load(club, results(11), ids[club])
    club.send(phone)
    assert [(show(e, ids[e])["disputes"], keyed(e)) for e in ids] == [([], 11)] * 2


def keyed(owner):
    return owner.one("sql", "SELECT tricks FROM results WHERE board = 1 AND pair_ns = '1'")[
        "tricks"
    ]


def test_files_that_differ_on_a_score_are_joined_and_neither_score_counts(club, phone):
    ours = load(club, results(12))["id"]
    load(phone, results())
    phone.send(club)
    (session,) = club("sessions")
    assert (session["results"], len(session["disputes"])) == (11, 1)
    assert load(club, results(12), ours)["disputes"] == []


@pytest.mark.parametrize("later", [results(12), results(boards=8)], ids=["corrected", "longer"])
def test_a_later_export_goes_into_its_session(club, later):
    first = load(club, results())["id"]
    assert load(club, later)["id"] == first


@pytest.mark.parametrize(
    "other",
    [usebio(3, 4, seed=2), usebio(3, 4, seed=1).replace(b"03/02", b"10/02")],
    ids=["same-day", "next-week"],
)
def test_another_evening_is_neither_joined_nor_asked_about(club, phone, other):
    load(club, usebio(3, 4, seed=1)), load(phone, other)
    phone.send(club)
    assert [each["may_be_the_same"] for each in club("sessions")] == [[], []]


def test_a_session_with_no_file_is_asked_about_and_keeps_its_name(club, phone):
    ours, theirs = load(club, results())["id"], phone.one("session", "open", "Mardi")["id"]
    lines = "board 1", "table 1", "contract 4S S", *REVOKE
    deal = phone.one("record", "new", "--session", theirs, *lines)["id"]
    phone("decide", deal, "--no-damage")
    phone.send(club)
    assert show(club, ours)["may_be_the_same"] == [theirs]
    assert f"session join {ours[-8:]} {theirs[-8:]}" in " ".join(
        club.refused("session", "close", ours).split()
    )
    assert theirs[-8:] in club.run("session", "standings", ours)[1]
    club("session", "report", ours, "--anonymous", "-o", report := club.folder / "report.html")
    assert "Mardi" not in report.read_text()
    joined = club.one("session", "join", ours, "Mardi")
    assert ([each["deal"] for each in joined["to_key"]], joined["may_be_the_same"]) == ([deal], [])
    assert show(club, "Mardi") == show(club, "Club pairs") == joined


def test_no_is_an_answer_for_good(club, phone):
    ours, theirs = load(club, results())["id"], phone.one("session", "open", "Mardi")["id"]
    phone.send(club)
    assert club.one("session", "join", ours, theirs, "--undo")["may_be_the_same"] == []
    load(phone, results(), theirs)
    club.exchange(phone)
    assert [each["may_be_the_same"] for each in (*club("sessions"), *phone("sessions"))] == [[]] * 4


def test_last_weeks_file_does_not_join_tonight_to_last_week(club):
    last_week = load(club, results())["id"]
    club("session", "close", last_week)
    tonight = club.one("session", "open", "Tonight")["id"]
    assert load(club, results(), tonight)["may_be_the_same"] == [last_week]
    assert (show(club, last_week)["closed"], boards_played(club)) == (True, 12)


def test_a_session_opened_by_name_beside_another_is_not_joined_to_it_by_a_file(club):
    afternoon = load(club, results())["id"]
    evening = club.one("session", "open", "Evening")["id"]
    assert load(club, results(), evening)["may_be_the_same"] == [afternoon]


def test_a_file_that_was_the_wrong_one_opens_its_own_session(club):
    wrong = usebio(3, 4, seed=1)
    tonight = load(club, wrong)["id"]
    load(club, usebio(3, 4, seed=2), tonight, "--yes")
    own = load(club, wrong)["id"]
    assert own == load(club, wrong)["id"] != tonight


def test_parting_gives_each_its_own_deals_in_every_log(club, phone):
    ours = load(club, results())["id"]
    deals = [ruling(club, ours, board=2)]
    theirs = load(phone, results())["id"]
    deals.append(ruling(phone, theirs))
    club.exchange(phone)
    club("session", "posted", ours)
    assert club.one("session", "join", ours, theirs, "--undo")["id"] == ours
    club.send(phone)
    for each in (club, phone):
        assert [show(each, id)["incidents"] for id in (ours, theirs)] == [[deal] for deal in deals]
        assert (len(each("sessions")), boards_played(each)) == (2, 24)
    doubled = results().replace(b"4S", b"4SX")
    load(club, doubled, ours, "--yes")
    assert [club.one("show", each)["contract"] for each in deals] == ["4SX", "4S"]
    assert len(club.one("session", "join", ours, theirs)["incidents"]) == 2


def test_one_of_three_is_parted_and_the_others_stay_joined(club, phone, committee):
    first, second, third = (load(each, results())["id"] for each in (club, phone, committee))
    phone.send(club), phone.send(committee), committee.send(club)
    assert show(club, first)["joined"] == [first, second]
    club("session", "join", first, second, "--undo")
    assert [(e["id"], e["joined"]) for e in club("sessions")] == [(third, [first]), (second, [])]


def test_what_cannot_be_one_list_is_not_joined(club):
    pairs = load(club, results())["id"]
    mitchell, match = (
        load(club, usebio(3, 4))["id"],
        club.one("session", "open", "M", "--scoring", "teams")["id"],
    )
    for other in (mitchell, match):
        assert "[cannot-join]" in club.refused("session", "join", pairs, other)
    assert "[same-session]" in club.refused("session", "join", pairs, pairs, "--undo")


def test_a_strangers_copy_of_our_evening_changes_nothing_until_it_is_accepted(club, phone):
    ours = load(club, results())["id"]
    ruling(phone, load(phone, results())["id"])
    before = club("sessions")
    told = club.refused("import", phone.parcel())
    assert ("[unknown-signer]" in told, ours[-8:] in told, club("sessions")) == (True, True, before)


def test_strangers_sessions_are_not_joined_but_their_boards_count_once(club, phone, federation):
    for each in (club, phone):
        load(each, results())
        federation("import", each.parcel())
    one, other = federation("sessions")
    assert (one["may_be_the_same"], boards_played(federation)) == ([other["id"]], 12)


def test_two_phones_sessions_are_asked_about_at_the_computer(club, phone, office):
    opened = []
    for each in (phone, office("Rita")):
        opened.append(each.one("session", "open", "Tuesday")["id"])
        each.send(club)
    assert show(club, opened[0])["may_be_the_same"] == [opened[1]]
    assert load(club, results(), opened[0])["may_be_the_same"] == [opened[1]]


def test_a_link_that_our_session_does_not_record_joins_nothing(club, phone):
    ours, theirs = load(club, results())["id"], phone.one("session", "open", "Mardi")["id"]
    with closing(connect(phone.location)) as database, database.writing() as transaction:
        work = UnitOfWork(database, Request("Paul"), lambda: transaction)
        work.save(StoredSession.load(transaction, theirs), [SessionJoined(other=ours)])
    club("import", phone.parcel())
    assert [(e["joined"], e["results"]) for e in club("sessions")] == [([], 0), ([], 12)]


def test_a_parcel_of_one_deal_takes_every_joined_session(club, committee, handed_over):
    ours, _, deal = handed_over
    club.send(committee, deal, "--anonymous")
    assert committee("session", "standings", ours) == club("session", "standings", ours)
    assert len(committee("sessions")) == 1


def test_rebuilding_erasing_and_looking_back_keep_them_one(office, location, phone):
    club = office("Claire", location)
    ours = load(club, usebio(3, 4))["id"]
    load(phone, usebio(3, 4))
    phone.send(club)
    before = club("sessions")
    club("rebuild"), club("forget", "Player 1N"), club("verify")
    assert club("sessions") == before
    assert "Player 1N" not in club.run("session", "standings", ours)[1]
    now = datetime.now(UTC).isoformat()
    assert club("report", "clubs", "--as-of", now) == club("report", "clubs")
    assert boards_played(club) == 12
