"""A session on paper: its report, and its standings in a deal's dossier."""

import pytest

from support.usebio_session import PLAYER, REVOKE, club_file


@pytest.fixture
def deal(log, tmp_path):
    (path := tmp_path / "club.xml").write_bytes(club_file())
    deal = log.record("new", *REVOKE, session=log.load_session("new", path)["id"])
    log.decide(deal["id"], equity="no-damage")
    return log.lodge_appeal(deal["id"], side="ew", grounds="Dupont was not damaged")


def test_the_report_holds_the_evening_and_names_stay_text(log, deal, tmp_path, open_page):
    log.session_report(deal["session"], path := tmp_path / "report.html")
    page = open_page()
    page.goto(path.as_uri())
    shown = page.inner_text("main")
    for wanted in (PLAYER, "Dupont was not damaged", "Key in", "75.00%", "waiting to be heard"):
        assert wanted in shown


def test_an_anonymous_report_has_figures_and_no_names(log, deal, tmp_path):
    log.session_report(deal["session"], path := tmp_path / "report.html", anonymous=True)
    written = path.read_text(encoding="utf-8")
    assert "75.00%" in written
    for name in ("Dupont", "Riverside", "Club pairs", "Test Director"):
        assert name not in written


@pytest.mark.parametrize("standings", [True, False])
def test_a_dossier_has_the_standings_unless_they_are_kept_out(log, deal, tmp_path, standings):
    log.dossier(deal["id"], path := tmp_path / "case.html", standings=standings, anonymous=True)
    written = path.read_text(encoding="utf-8")
    assert (
        '75.00%</td><td data-heading="Before this ruling: ">place 6 (25.00%)<' in written
    ) is standings
    assert "Dupont" not in written


def test_an_anonymous_dossier_of_a_match_names_no_team(log, tmp_path):
    tags = '[Board "1"]\n[HomeTeam "Dupont"]\n[VisitTeam "Martin"]\n[Declarer "S"]\n[Contract "4S"]'
    games = [f'{tags}\n[Room "{room}"]\n[Result "9"]\n' for room in ("Open", "Closed")]
    (match := tmp_path / "match.pbn").write_text("\n".join(games))
    session = log.load_session("new", match)["id"]
    facts = {"seat": "E", "trick": 3, "won_by": "offender", "later": 2, "tricks": 9}
    deal = log.record_facts(session=session, board=1, room="open", **facts)["id"]
    log.decide(deal, equity="no-damage")
    log.dossier(deal, path := tmp_path / "case.html", anonymous=True)
    written = path.read_text(encoding="utf-8")
    assert ("<td>Home team</td><td>1</td><td>11 IMPs" in written, "Dupont" in written) == (
        True,
        False,
    )
