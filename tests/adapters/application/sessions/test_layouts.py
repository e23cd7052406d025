"""Scoring programs lay out the same event in many ways, and some events only give a ranking."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from renonce.adapters import api
from renonce.adapters.errors import Refused

from support.match_files import Event, butler, by_percent, cross_imps, discrete, matchpoints
from support.scoring_files import element, traveller_line, usebio_of

TEAMS, PAIRS = Event(), Event("SWISS_PAIRS", entries=16, method=cross_imps)
TURN, AT_THE_TABLE, RULED = 1, -100, 620
BOARD = 4
"""All are vulnerable, and entry 1 was one down in four spades."""


class Club:
    def __init__(self, log, folder):
        self.log, self.path, self.session = log, folder / "event", "new"

    def load(self, text, confirm=True):
        self.path.write_text(text)
        self.session = self.log.load_session(self.session, self.path, confirm=confirm)["id"]

    def rule(self):
        lines = f"board {BOARD}", "pair NS 1", f"round {TURN}", "contract 4S N", "result 9"
        deal = self.log.record("new", *lines, session=self.session)["id"]
        self.log.decide(deal, ns="10", ew="10", law="16B", reason="A hesitation")

    def table(self, unit="victory_points"):
        return {row["entry"]: (row["rank"], row[unit]) for row in self.log.standings(self.session)}

    def estimated(self):
        return {row["entry"] for row in self.log.standings(self.session) if row["estimated"]}


@pytest.fixture
def club(tmp_path):
    with api.Log(tmp_path / "log.db", user="Claire") as log:
        yield Club(log, tmp_path)


def with_score(event, score):
    return replace(event, scores={(TURN, BOARD, 1): score})


def written(event, *left_out):
    text = with_score(event, AT_THE_TABLE).usebio().decode()
    for tag in left_out:
        text = re.sub(f"<{tag}>.*?</{tag}>", "", text, flags=re.DOTALL)
    return text


def with_travellers_apart(event):
    boards = [
        element("BOARD", traveller_line(ns, ew, score=score), BOARD_NUMBER=board)
        for turn, numbers, ns, ew in event.matches()
        for board in numbers
        if (score := with_score(event, AT_THE_TABLE).score(turn, board, ns))
    ]
    return written(event, "BOARD").replace("</EVENT>", "".join(boards) + "</EVENT>")


LAYOUTS = {
    "cross-IMPs in the event's type": (replace(PAIRS, kind="SWISS_PAIRS_CROSS_IMPS"), written),
    "Butler in it": (replace(PAIRS, kind="SWISS_PAIRS_BUTLER_IMPS", method=butler), written),
    "no method, and no points": (
        PAIRS,
        lambda event: written(event, "BOARD_SCORING_METHOD", "NS_MATCH_POINTS"),
    ),
    "no method, and IMPs on the lines": (
        PAIRS,
        lambda event: written(event, "BOARD_SCORING_METHOD").replace("NS_MATCH_POINTS", "NS_IMPS"),
    ),
    "travellers apart, with numbers used again": (replace(PAIRS, sets=2), with_travellers_apart),
    "no rounds": (replace(TEAMS, kind="TEAMS"), lambda event: written(event, "ROUND_NUMBER")),
}


@pytest.mark.parametrize(("event", "layout"), LAYOUTS.values(), ids=LAYOUTS)
def test_a_ruling_gives_what_the_corrected_file_does(club, event, layout):
    club.load(layout(event))
    before = club.table()
    assert before == with_score(event, AT_THE_TABLE).ranking()
    club.rule()
    assert club.table() == with_score(event, RULED).ranking() != before
    assert club.estimated() == set()


def test_by_an_unknown_method_every_pair_that_played_the_board_is_an_estimate(club):
    club.load(written(replace(PAIRS, scale=discrete), "BOARD_SCORING_METHOD", "NS_MATCH_POINTS"))
    club.rule()
    assert len(club.estimated()) == PAIRS.entries


def ranked_by_percent(event):
    """Return the file and the ranking of Swiss pairs whose matches give only percentages."""
    totals = Counter()

    class InPercent(Event):
        def points(self, *match):
            return (won := self.margin(*match)), 100 - won

    event = InPercent(**vars(event))
    for match in event.matches():
        totals.update(dict(zip(match[2:], event.points(*match), strict=True)))
    means = {str(key): round(total / event.rounds, 2) for key, total in totals.items()}
    text = event.usebio().decode().replace("VPS", "MATCH_POINTS")
    for key, mean in means.items():
        number = f"<PAIR_NUMBER>{key}</PAIR_NUMBER>"
        text = text.replace(number, f"{number}<PERCENTAGE>{mean}</PERCENTAGE>")
    return text, {key: (place, means[key]) for key, (place, _) in event.ranking().items()}


@pytest.mark.parametrize("sets", [4, 2])
def test_swiss_pairs_may_be_ranked_by_their_percentages(club, sets):
    event = replace(PAIRS, method=matchpoints, scale=by_percent, sets=sets)
    text, before = ranked_by_percent(with_score(event, AT_THE_TABLE))
    club.load(text)
    assert club.table("percent") == before
    club.rule()
    if sets == event.rounds:
        after = ranked_by_percent(with_score(event, RULED))[1]
        assert (club.table("percent"), club.estimated()) == (after, set())
    else:
        assert len(club.estimated()) == event.entries


def test_pairs_may_be_ranked_by_their_mean(club):
    listed = (element("PAIR", PAIR_NUMBER=n, PLACE=n, AVERAGE_SCORE=3 - 2 * n) for n in (1, 2))
    board = element("BOARD", traveller_line(1, 2, score=420), BOARD_NUMBER=1)
    club.load(usebio_of(element("PARTICIPANTS", *listed), board, kind="CROSS_IMPS").decode())
    assert club.table("imps") == {"1": (1, 1), "2": (2, -1)}


PLAYERS = {str(n): (n, 60 - n) for n in range(1, 5)}
INDIVIDUAL = usebio_of(
    element(
        "PARTICIPANTS",
        *(element("PLAYER", PLAYER_NUMBER=n, PLACE=n, PERCENTAGE=60 - n) for n in range(1, 5)),
    ),
    element("BOARD", element("TRAVELLER_LINE", N_PLAYER_NUMBER=1, SCORE=-100), BOARD_NUMBER=BOARD),
    kind="INDIVIDUAL",
).decode()
INDIVIDUAL_IN_PBN = "".join(
    [
        f'[Board "{BOARD}"]\n[Competition "Individuals"]\n',
        '[TotalScoreTable "Rank;PlayerId;Direction;TotalScoreMP;TotalPercentage;Name"]\n',
        *(f'{n} {n} "S" {99 - n} {60 - n} "Player {n}"\n' for n in range(1, 5)),
        '[ScoreTable "PlayerId_North;PlayerId_South;PlayerId_East;PlayerId_West;Score_NS"]\n',
        '1 2 3 4 "-100"\n',
    ]
)
BOARD_A_MATCH = written(TEAMS).replace(">IMPS<", ">BAM<").replace("VPS", "BAM")
TOTALS = with_score(TEAMS, AT_THE_TABLE).ranking()
ONLY_RANKINGS = {
    "an individual": (INDIVIDUAL, "percent", PLAYERS),
    "an individual in PBN": (INDIVIDUAL_IN_PBN, "percent", PLAYERS),
    "board-a-match": (BOARD_A_MATCH, "victory_points", TOTALS),
    "teams of eight": (
        re.sub("<TRAVELLER_LINE>.*", r"\g<0>\g<0>", written(TEAMS)),
        "victory_points",
        TOTALS,
    ),
    "Swiss pairs with no boards": (
        written(PAIRS, "BOARD"),
        "victory_points",
        with_score(PAIRS, AT_THE_TABLE).ranking(),
    ),
}


@pytest.mark.parametrize(("text", "unit", "ranking"), ONLY_RANKINGS.values(), ids=ONLY_RANKINGS)
def test_a_ranking_that_cannot_be_rescored_stands_until_a_ruling_puts_it_in_doubt(
    club, text, unit, ranking
):
    club.load(text)
    assert (club.table(unit), club.estimated()) == (ranking, set())
    club.rule()
    assert (club.table(unit), club.estimated()) == (ranking, set(ranking))


def test_results_from_another_file_add_no_imps_to_board_a_match(club):
    club.load(BOARD_A_MATCH)
    club.load(written(TEAMS, "PARTICIPANTS"))
    club.rule()
    assert (club.table(), club.estimated()) == (TOTALS, set(TOTALS))


def test_another_evenings_ranking_does_not_take_over_unasked(club):
    club.load(written(TEAMS))
    with pytest.raises(Refused, match="2026-02-04"):
        club.load(BOARD_A_MATCH.replace("03/02/2026", "04/02/2026"), confirm=False)
