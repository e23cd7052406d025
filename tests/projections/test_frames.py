from renonce.projections.frames import frames, hands_shown

from support import EAST_RUFFS, case_of


def test_each_frame_shows_the_table_after_one_more_card():
    shown = frames(case_of(*EAST_RUFFS).assessment)
    assert [len(frame.on_table) for frame in shown] == [0, 1, 2, 3, 4, 1, 2, 3, 4]
    assert [place for place, frame in enumerate(shown) if frame.revoking] == [3, 4]
    assert shown[3].withheld == {"HQ", "HJ", "HT", "H9"}
    assert (shown[4].won, shown[4].turn) == ({"ns": 0, "ew": 1}, "E")


def test_an_ending_starts_from_the_tricks_won_before_it():
    ending = case_of("deal N:A.2.. ..AK. .AK.. Q...2", "contract 1NT N", "won 7")
    assert frames(ending.assessment)[0].won == {"ns": 7, "ew": 4}


def test_with_no_hand_record_only_the_cards_seen_are_shown():
    deal = case_of("contract 4S S", "play H8 Hx H9").assessment.deal
    assert hands_shown(deal) == {"N": set(), "E": {"H9"}, "S": set(), "W": {"H8"}}
