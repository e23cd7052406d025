from renonce.projections.trail import Envelope, Recorded, trail

from support.proceedings import TEN_PM, after


def test_a_revoke_is_listed_at_the_card_that_makes_it_and_the_card_that_establishes_it():
    envelope = Envelope(TEN_PM, "Director", signed_in=False, request="1")
    log = [Recorded(n, "event", event, envelope, b"") for n, event in enumerate(after().history, 1)]
    changes = [
        (entry.recorded.event.card, each.status) for entry in trail(log) for each in entry.changed
    ]
    assert changes == [("S4", "open"), ("CQ", "established")]
