"""Deals that were ruled on in format 2, when a correction made a claim void.

On board 1 play went on after the correction. On board 2 the director gave a result at once.
"""

from promises import GOLDEN
from renonce.adapters import api

from support import notes


def test_their_rulings_stand_and_a_note_marks_the_play_that_went_on(receiving):
    log = receiving("claims")
    deals = sorted((log.show(each["id"]) for each in log.deals()), key=lambda d: d["board"])
    assert [(each["state"], each["after_transfer"]["tricks"]) for each in deals] == [
        ("ruled", 10),
        ("ruled", 11),
    ]
    assert ["Law 68D" in notes(each, "assumed") for each in deals] == [True, False]


def test_a_weighted_score_on_a_claim_stands_with_a_note_until_it_is_amended(tmp_path):
    with api.Log(tmp_path / "log.db", user="Reader") as log:
        log.import_cases(GOLDEN / "format-2" / "weighted-claim.renonce")
        (deal,) = (log.show(each["id"]) for each in log.deals())
        amended = log.amend(deal["id"], ns="10", law="70", cause="director-error", reason="Law 70")
    assert [each["weight"] for each in deal["ruling"]["ns"]] == [60, 40]
    assert "one number of tricks" in notes(deal, "departs")
    assert not notes(amended, "departs")
