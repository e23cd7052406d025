from renonce.adapters import api

from support import EAST_RUFFS, FOUR_SPADES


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


def slip_of(log, *lines):
    return dict(log.slip(log.record("new", *FOUR_SPADES, *lines)["id"]))


def test_the_slip_gives_no_ruling_until_a_claim_is_decided(log):
    corrected = ("play H8 HA C9 H2", "claim S 11", "object W", "correct E H9")
    waiting, decided = slip_of(log, *corrected), slip_of(log, *corrected, "result 11")
    assert waiting["Ruling"] == "None has been given yet."
    assert "against the side that revoked" in decided["Claim"]
    assert "the tricks awarded stand" in decided["Ruling"]


def test_the_slip_of_a_corrected_revoke_lacks_nothing(log):
    assert "Missing" not in slip_of(log, "play H8 H4 S4", "correct E H9")


def test_the_slip_moves_no_trick_while_the_facts_are_disputed(log):
    slip = slip_of(log, "revoke E trick 4 won-by E later 2", "account EW no-revoke", "result 8")
    assert (slip["Alleged"], "Revoke" in slip) == ("On trick 4, East revoked.", False)


def test_a_ruling_on_the_claim_decides_it_with_no_table_result(log):
    deal = log.record("new", *FOUR_SPADES, "claim S 12", "object W")["id"]
    log.decide(deal, ns=11, law="70", reason="A trump was out")
    assert "ruling on the claim" not in dict(log.slip(deal)).get("Missing", "")


def test_the_slip_tells_a_choice_in_a_sentence(log):
    reported = "irregularity insufficient-bid seat W unintended no none"
    deal = log.record("new", reported, "accept")["id"]
    told = dict(log.slip(deal))["Irregularity"]
    assert told.startswith("Insufficient bid (West). North accepts it. ")


def test_the_slip_says_who_gets_an_average(log):
    deal = log.record("new", "contract 4S S", "incident 16B E He paused")["id"]
    log.decide(deal, ns="average+", reason="Both were misled")
    assert dict(log.slip(deal))["Ruling"] == "Average plus, for both sides"
