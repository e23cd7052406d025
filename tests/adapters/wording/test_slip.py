from renonce.adapters import api

from support import EAST_RUFFS


def ruled(log):
    deal = log.record("new", *EAST_RUFFS, "result 9")["id"]
    log.decide(deal, equity="no-damage")
    return deal


def test_the_slip_of_a_void_deal_gives_no_ruling_as_in_force(log):
    deal = ruled(log)
    log.void(deal, reason="Entered twice")
    assert dict(log.slip(deal))["Ruling"] == "None is in force: the deal is set aside."


def test_the_slip_of_a_diverged_deal_does_not_deny_its_rulings(log, tmp_path):
    deal, parcel = ruled(log), tmp_path / "case.renonce"
    log.export_cases(parcel)
    with api.Log(tmp_path / "other.db", user="Bo") as other:
        other.import_cases(parcel)
        other.amend(deal, cause="slip", reason="Twelve", ns=12)
        other.export_cases(parcel)
    log.amend(deal, cause="slip", reason="Eleven", ns=11)
    log.import_cases(parcel)
    assert "competing versions" in dict(log.slip(deal))["Ruling"]


def test_the_slip_names_the_table_and_the_pairs_with_no_session(log):
    deal = log.record("new", *EAST_RUFFS, "table 3", "pair NS 5", "pair EW 12", "result 9")["id"]
    seating = [("Table", "3"), ("North-South pair", "5"), ("East-West pair", "12")]
    assert [tuple(row) for row in log.slip(deal)[:3]] == seating
