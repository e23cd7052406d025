SCORES_ALONE = """[Event "Bare"]
[Board "1"]
[ScoreTable "Table;PairId_NS;PairId_EW;Score_NS"]
1 1 3 420
2 2 4 -50
"""


def test_a_ruling_with_no_score_stays_on_the_list_until_it_counts(log, tmp_path):
    def left():
        return [each["todo"] for each in log.show_session("Bare")["to_do"]]

    (tmp_path / "bare.pbn").write_text(SCORES_ALONE)
    log.load_session("new", tmp_path / "bare.pbn")
    lines = "board 1", "table 2", "revoke defender trick 3 won-by offender later 2", "result 9"
    deal = log.record("new", *lines, session="Bare")["id"]
    log.decide(deal, equity="no-damage")
    assert left() == ["score"]
    log.record(deal, "contract 4S S")
    assert left() == ["rule-again"]
    log.amend(deal, cause="new-fact", reason="The contract", equity="no-damage")
    assert left() == ["key"]
    assert log.standings("Bare")[0]["entry"] == "2"
