"""The standings are the club's, and after a ruling those that its scoring program would give."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest

from renonce.adapters import api

from support import ROOT
from support.scoring_files import element, traveller_line, usebio_of
from support.scoring_program import Award, Line, Program, as_published, away

CASES = ROOT / "tests" / "cases" / "scoring"
MATCHPOINTS, BUTLER, CROSS = Program(), Program("butler"), Program("cross-imps")
ONE_NO_TRUMP = 150
"""North-South's points after the usual ruling, at any vulnerability."""


class Club:
    def __init__(self, log, folder):
        self.log, self.path, self.session = log, folder / "evening.xml", "new"

    def load(self, path):
        self.session = self.log.load_session(self.session, path, confirm=True)["id"]

    def publish(self, *evening, **options):
        self.path.write_bytes(written(*evening, **options))
        self.load(self.path)

    def call(self, line, *more):
        where = f"board {line.board}", f"pair NS {line.ns}"
        return self.log.record("new", *where, *more, session=self.session)["id"]

    def rule(self, line, ns="1NTN+2", ew=None):
        deal = self.call(
            line, "contract 1NT N", "revoke E trick 3 won-by opponents later 5", "result 7"
        )
        self.log.decide(deal, ns=ns, ew=ew or ns, law="82C", reason="Director's error")
        return deal

    @property
    def rows(self):
        return self.log.standings(self.session)

    @property
    def ranking(self):
        units = ("percent", "victory_points", "imps")
        return {
            row["entry"]: (
                row["field"],
                row["rank"],
                next(row[e] for e in units if row[e] is not None),
            )
            for row in self.rows
        }

    @property
    def estimates(self):
        return {e["entry"]: " ".join(e["why_estimated"]) for e in self.rows if e["estimated"]}


@pytest.fixture
def club(tmp_path):
    with api.Log(tmp_path / "log.db", user="Claire") as log:
        yield Club(log, tmp_path)


def corrected(lines, line, ns=ONE_NO_TRUMP, ew=None):
    return [e._replace(for_ns=ns, for_ew=ew or ns) if e is line else e for e in lines]


# Files that scoring programs wrote, or could have


def gives_its_ranking(club, path):
    club.load(path)
    ranking, _ = as_published(path)
    assert len(ranking) >= 4
    assert (club.ranking, club.estimates) == (ranking, {})


def is_rescored(club, path, program):
    ranking, lines = as_published(path)
    program = program.scoring(fields={pair: each[0] for pair, each in ranking.items()})
    assert program.ranking(lines) == ranking
    club.load(path)
    line = next(e for e in lines[4:] if program.ranking(corrected(lines, e)) != ranking)
    club.rule(line)
    assert club.ranking == program.ranking(corrected(lines, line)) != ranking
    assert not club.estimates


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda each: each.name)
def test_every_case_gives_its_own_ranking(club, path):
    gives_its_ranking(club, path)


REAL = {
    "ffb-national-final.pbn": Program(decimals=1, loses_ties="1"),
    "usebio-butler.xml": BUTLER,
    "usebio-cross-imps.xml": CROSS,
    "usebio-howell.xml": Program(short="own", total="factored"),
    "usebio-mitchell.xml": MATCHPOINTS,
    "usebio-no-hands.xml": MATCHPOINTS,
}


def test_every_real_file_with_a_ranking_gives_it(club, corpus):
    ranked = [each for each in (corpus / "sessions").glob("*.*") if as_published(each)[0]]
    assert {each.name for each in ranked} >= REAL.keys()
    for path in ranked:
        club.session = "new"
        gives_its_ranking(club, path)


@pytest.mark.parametrize("name", REAL)
def test_a_real_file_is_rescored(club, corpus, name):
    is_rescored(club, corpus / "sessions" / name, REAL[name])


HANDICAPS = dict(zip("12345678", (2, 6, -5, 8, 3, -4, 1, 7), strict=True))
EARLIER = {str(n): (each, 4) for n, each in enumerate((20, 15, 4, 9, 18, 6, 11, 13), 1)}
INVENTED = {
    "00-control.pbn": MATCHPOINTS,
    "00-control-a6040.xml": MATCHPOINTS,
    "00-control-cross-imps.xml": CROSS,
    "00-control-sections-scored-across.xml": MATCHPOINTS,
    "01-two-winner-mitchell.xml": MATCHPOINTS,
    "02-sections-scored-apart.xml": Program(is_by_section=True),
    "03-butler.pbn": BUTLER,
    "03-butler.xml": BUTLER,
    "05-handicaps.xml": Program(added=HANDICAPS),
    "06-carry-over.pbn": Program(carried=EARLIER),
    "07-sit-out-at-imps.xml": CROSS,
    "08-fouled-board.pbn": MATCHPOINTS,
    "11-award-a6040-flat.xml": MATCHPOINTS,
    "14-bye.pbn": MATCHPOINTS,
    "15-bracketed-pair-numbers.xml": MATCHPOINTS,
    "16-split-score.pbn": MATCHPOINTS,
    "19-sections-with-own-hands.xml": Program(is_by_section=True),
    "24-cross-imps-undivided.pbn": CROSS.scoring(divisor="none"),
    "25-cross-imps-per-board.pbn": CROSS.scoring(divisor="none", total="mean"),
}


@pytest.mark.parametrize("name", INVENTED)
def test_a_case_is_rescored(club, name):
    is_rescored(club, CASES / name, INVENTED[name])


def test_a_ruling_replaces_points_that_were_set_by_hand(club):
    _, lines = as_published(path := CASES / "10-a5050-hand-set.xml")
    club.load(path)
    club.rule(lines[3])
    assert (club.ranking, club.estimates) == (MATCHPOINTS.ranking(corrected(lines, lines[3])), {})


def test_a_ruling_with_no_score_to_compare_moves_nobody_and_says_so(club):
    club.load(path := CASES / "12-percentages-only.pbn")
    club.rule(Line(1, "4", "8", None, None))
    assert club.ranking == as_published(path)[0]
    assert {k for k, why in club.estimates.items() if "no scores on board 1" in why} == {"4", "8"}


# Evenings made up here, and scored in each way

SCORES = (-420, -400, -140, -110, -50, 50, 90, 110, 120, 140, 400, 420, 430, 450)
BOARDS = (1, 8, 11, 14, 17, 24, 27)
"""Nobody is vulnerable on these."""


def evening(tables=9, *, section="", is_odd=True):
    """A Mitchell. An odd one has an award, a sit-out, and a board that few tables played."""
    chance, lines = random.Random(section), []
    for turn, board in enumerate(BOARDS):
        for table in range(tables):
            pairs = f"{section}{table + 1}", f"{section}{(table + turn) % tables + 21}"
            lines.append(Line(board, *pairs, *[chance.choice(SCORES)] * 2))
    for ruled in (0, 10, 20):  # A ruling on a bottom is sure to change the board.
        lines[ruled] = lines[ruled]._replace(for_ns=-460, for_ew=-460)
    if not is_odd:
        return lines
    lines[1] = lines[1]._replace(for_ns=Award(60), for_ew=Award(40))
    return lines[: tables + 2] + lines[tables + 3 : 3 - tables]


def written(program, lines, *, points=True, ranks=True, label=None, edit=None, handicaps=None):
    """Return an evening as USEBIO. `edit` changes the points or figures of some pairs."""
    earned, totals, edit = program.points(lines), program.totals(lines), edit or {}
    unit = "PERCENTAGE" if program.kind == "matchpoints" else "TOTAL_SCORE"
    pairs, boards = [], {}
    for pair, (_, place, figure) in program.ranking(lines).items() if ranks else ():
        cells = {"PLACE": place, "TOTAL_SCORE": float(away(totals[pair][1], 2)), unit: figure}
        cells |= {"HANDICAP": handicaps[pair]} if handicaps else {}
        pairs.append(element("PAIR", PAIR_NUMBER=pair, **cells | edit.get(pair, {})))
    for board, ns, ew, result, other, _ in lines:
        score = f"A{result.percent}{other.percent}" if isinstance(result, Award) else result
        cells = {
            f"{side}_MATCH_POINTS": edit.get((board, pair), float(away(earned[pair][board][0], 2)))
            for side, pair in (("NS", ns), ("EW", ew))
            if points
        }
        boards.setdefault(board, []).append(traveller_line(ns, ew, score=score, **cells))
    travellers = (element("BOARD", *each, BOARD_NUMBER=n) for n, each in boards.items())
    labels = {"matchpoints": "MP_PAIRS", "butler": "BUTLER_PAIRS", "cross-imps": "CROSS_IMP"}
    return usebio_of(
        element("PARTICIPANTS", *pairs), *travellers, kind=label or labels[program.kind]
    )


PROGRAMS = {
    "Neuberg": MATCHPOINTS,
    "one for a win": Program(win=1),
    "an award ties": Program(short="ties"),
    "own tops": Program(short="own"),
    "own tops, factored later": Program(short="own", total="factored"),
    "small groups": Program(short="small"),
    "rounded boards": Program(decimals=1),
    "Butler": BUTLER,
    "Butler, all scores": BUTLER.scoring(dropped=0),
    "Butler, not scaled": BUTLER.scoring(total="sum"),
    "cross-IMPs": CROSS,
    "cross-IMPs, not scaled": CROSS.scoring(total="sum"),
    "cross-IMPs, not divided": CROSS.scoring(divisor="none", short="own", total="sum"),
}


TOTALS_ONLY = ("an award ties", "Butler, all scores", "cross-IMPs, not divided")


@pytest.mark.parametrize(
    ("name", "points"), [*product(PROGRAMS, [True]), *product(TOTALS_ONLY, [False])]
)
def test_each_method_is_found_and_a_keyed_ruling_counts_once(club, name, points):
    program, lines = PROGRAMS[name], evening()
    club.publish(program, lines, points=points)
    assert club.ranking == program.ranking(lines)
    for line in (lines[0], lines[-1]):
        club.rule(line)
        lines = corrected(lines, line)
        assert (club.ranking, club.estimates) == (program.ranking(lines), {})
    club.publish(program, lines, points=points)
    assert (club.ranking, club.estimates) == (program.ranking(lines), {})


@pytest.mark.parametrize("program", [MATCHPOINTS, BUTLER, CROSS], ids=lambda each: each.kind)
def test_with_no_ranking_it_is_all_worked_out(club, program):
    club.publish(program, lines := evening(), points=False, ranks=False)
    assert club.ranking == program.scoring(follows_12c2c=True).ranking(lines)


def test_a_label_is_only_a_hint(club):
    club.publish(BUTLER, lines := evening(), label="CROSS_IMP")
    club.rule(lines[0])
    assert (club.ranking, club.estimates) == (BUTLER.ranking(corrected(lines, lines[0])), {})


WEIGHTED = {150: Fraction(3, 5), -50: Fraction(2, 5)}


@pytest.mark.parametrize("program", [MATCHPOINTS, CROSS], ids=lambda each: each.kind)
@pytest.mark.parametrize(
    ("given", "results"),
    [
        (("60:9 40:6",), (WEIGHTED,)),
        (("6", "9"), (-50, 150)),
        (("average",), (Award(50),)),
    ],
    ids=["weighted", "split", "average"],
)
def test_every_kind_of_ruling_is_rescored(club, program, given, results):
    club.publish(program, lines := evening())
    club.rule(lines[19], *given)
    assert club.ranking == program.ranking(corrected(lines, lines[19], *results))


@pytest.mark.parametrize("program", [MATCHPOINTS, BUTLER], ids=lambda each: each.kind)
def test_an_award_follows_law_12c2c_until_the_program_has_left_it_flat(club, program):
    club.publish(program, lines := evening(is_odd=False))
    best = min(club.rows, key=lambda each: (len(each["entry"]), each["rank"]))["entry"]
    line = min((each for each in lines if each.ns == best), key=lambda each: each.for_ns)
    club.rule(line, "average+", "average")
    lines = corrected(lines, line, Award(60), Award(50))
    assert (
        club.ranking == program.scoring(follows_12c2c=True).ranking(lines) != program.ranking(lines)
    )
    assert "12C2c" in club.estimates[best]
    club.publish(program, lines)
    assert (club.ranking, club.estimates) == (program.ranking(lines), {})


def test_an_award_that_the_program_raises_moves_with_the_pairs_other_boards(club):
    program, lines = Program(follows_12c2c=True), evening(is_odd=False)
    lines = [each._replace(for_ns=980, for_ew=980) if each.ns == "1" else each for each in lines]
    club.publish(program, lines := corrected(lines, lines[0], Award(60), Award(40)))
    club.rule(lines[9])
    assert (club.ranking, club.estimates) == (program.ranking(corrected(lines, lines[9])), {})


def test_a_weighted_score_that_was_keyed_as_points_counts_once(club):
    club.publish(MATCHPOINTS, lines := evening())
    club.rule(line := lines[19], "60:9 40:6")
    due = MATCHPOINTS.points(corrected(lines, line, WEIGHTED))
    edit = {(line.board, each): float(due[each][line.board][0]) for each in (line.ns, line.ew)}
    added = {pair: (Fraction(n) - 8) * 100 / 16 / len(due[pair]) for (_, pair), n in edit.items()}
    keyed = corrected(lines, line, Award(50))
    club.publish(program := Program(added=added), keyed, edit=edit)
    assert (club.ranking, club.estimates) == (program.ranking(keyed), {})


def test_half_a_handicap_may_be_in_the_figure_and_not_in_the_place(club):
    lines = evening()
    handicaps = {pair: int(pair) % 7 * 3.1 for line in lines for pair in (line.ns, line.ew)}
    added = {pair: Fraction(str(round(n, 1))) / 2 for pair, n in handicaps.items()}
    club.publish(
        program := Program(added=added, places_without_it=True), lines, handicaps=handicaps
    )
    club.rule(lines[0])
    assert (club.ranking, club.estimates) == (program.ranking(corrected(lines, lines[0])), {})


def test_a_fine_that_only_the_program_knows_stays_in_the_figure(club):
    club.publish(program := Program(added={"1": -2}), lines := evening())
    club.rule(lines[0])
    assert (club.ranking, club.estimates) == (program.ranking(corrected(lines, lines[0])), {})


def test_a_tie_that_the_club_broke_stays_broken(club):
    path = club.path
    text = (CASES / "00-control.xml").read_text().replace("<PLACE>1<", "<PLACE>2<", 1)
    path.write_text(text)
    club.load(path)
    club.log.penalize(club.call(Line(1, "4", "8", 0, 0)), side="ns", reason="Late", penalty="25%")
    assert [club.ranking[each][1:] for each in "3145"] == [(1, 75), (2, 75), (8, 10.42), (3, 58.33)]


def test_a_pair_with_no_place_takes_none_from_the_others(club):
    text = (CASES / "00-control-a6040.xml").read_text().replace("<PLACE>1</PLACE>", "")
    club.path.write_text(re.sub(r"<PLACE>(.)", lambda each: f"<PLACE>{int(each[1]) - 1}", text))
    club.load(club.path)
    penalize(club, Line(1, "4", "8", 0, 0), "25%")
    assert ([club.ranking[each][1] for each in "1374"], club.estimates) == ([1, 1, 2, 7], {})


def test_a_pair_that_the_ranking_leaves_out_stays_out_and_is_named(office):
    club, path = office("Claire"), CASES / "00-control.pbn"
    (shorter := club.folder / path.name).write_text(re.sub("8 4 4.00.*\n", "", path.read_text()))
    session = club.one("session", "load", "new", shorter)["id"]
    assert len(club("session", "standings", session)) == 7
    assert "Pair 4: the club's ranking leaves" in club.run("session", "standings", session)[1]


def test_sections_in_files_of_their_own_are_scored_and_ranked_apart(club):
    sections = {"A": evening(5, section="1"), "B": evening(6, section="2")}
    for each in sections.values():
        club.publish(MATCHPOINTS, each)
    lines = sections["A"] + sections["B"]
    fields = {k: name for name, each in sections.items() for e in each for k in (e.ns, e.ew)}
    program = Program(is_by_section=True, fields=fields)
    assert club.ranking == program.ranking(lines)
    club.rule(lines[0])
    assert (club.ranking, club.estimates) == (program.ranking(corrected(lines, lines[0])), {})


@pytest.mark.parametrize("program", [MATCHPOINTS, CROSS], ids=lambda each: each.kind)
def test_later_results_with_no_ranking_move_the_figures(club, program):
    lines = evening()[:-6]
    club.publish(program, lines[:35])
    club.publish(program, lines := corrected(lines, lines[0]), points=False, ranks=False)
    assert (club.ranking, club.estimates) == (program.ranking(lines), {})


def test_a_section_that_is_not_ranked_yet_leaves_the_other_as_it_is(club):
    ranked, awaited = evening(5, section="1"), evening(6, section="2")
    club.publish(MATCHPOINTS, ranked + awaited, points=False, ranks=False)
    club.publish(MATCHPOINTS, ranked)
    club.rule(ranked[0])
    due = MATCHPOINTS.ranking(corrected(ranked, ranked[0]))
    assert {k: e for k, e in club.ranking.items() if e[0] != "B"} == due
    assert club.estimates.keys() == MATCHPOINTS.ranking(awaited).keys()


@pytest.mark.parametrize("name", ["03-butler.xml", "02-sections-scored-apart.xml"])
def test_a_rulings_effect_is_what_the_session_gives_for_it(club, name):
    _, lines = as_published(CASES / name)
    club.load(CASES / name)
    ruled = club.log.effect(club.rule(line := lines[0]))[-1]["ns"]
    due, _, _ = INVENTED[name].points(corrected(lines, line))[line.ns][line.board]
    assert ruled["imps" if INVENTED[name] is BUTLER else "matchpoints"] == due


# Estimates


@pytest.mark.parametrize("tables", [4, 5, 7])
def test_a_method_that_fits_by_chance_gives_no_figure_or_place_as_sure(club, tables):
    """With every board played at every table, the file cannot show what is done for an award."""
    program, lines = Program(short="ties"), evening(tables, is_odd=False)
    club.publish(program, lines)
    club.rule(lines[10])
    lines = corrected(lines, lines[10])
    assert (club.ranking, club.estimates) == (program.ranking(lines), {})
    club.rule(lines[0], "average")
    due = program.ranking(corrected(lines, lines[0], Award(50)))
    wrong = {pair for pair, each in club.ranking.items() if each != due[pair]}
    assert set() < wrong <= club.estimates.keys()


def test_an_award_that_the_program_may_raise_makes_an_estimate_once_it_would(club):
    program, lines = Program(follows_12c2c=True), evening(is_odd=False)
    own = [each for each in lines if each.ns == "1"]
    club.publish(program, lines := corrected(lines, own[0], Award(60), Award(50)))
    for line in own[1:]:
        club.rule(line, "7NTN=")
        lines = corrected(lines, line, 1520)
    assert club.ranking["1"] != program.ranking(lines)["1"]
    assert "does not show how" in club.estimates["1"]


def test_only_a_board_that_no_method_gives_makes_an_estimate(club):
    club.publish(MATCHPOINTS, lines := evening(), edit={(1, "5"): 3.3})
    club.rule(lines[19])
    assert (club.ranking, club.estimates) == (MATCHPOINTS.ranking(corrected(lines, lines[19])), {})
    deal = club.rule(lines[0])
    assert "own points on board 1" in club.estimates["1"]
    club.log.dossier(deal, path := club.path.with_suffix(".html"))
    assert "own points on board 1" in path.read_text(encoding="utf-8")


def test_totals_that_do_not_follow_from_the_boards_make_an_estimate(club):
    lines = evening()
    program = Program(added={each.ns: 3 for each in lines} | {each.ew: 1 for each in lines})
    club.publish(program, lines)
    assert (club.ranking, club.estimates) == (program.ranking(lines), {})
    club.rule(lines[0])
    assert club.ranking == program.ranking(corrected(lines, lines[0]))
    assert "totals do not follow" in club.estimates["1"]


def test_places_that_do_not_follow_from_the_figures_make_an_estimate(club):
    lines = evening()
    last = max(MATCHPOINTS.ranking(lines).items(), key=lambda each: each[1][1])[0]
    club.publish(MATCHPOINTS, lines, edit={last: {"PLACE": 1}})
    assert (club.ranking[last][1], club.estimates) == (1, {})
    club.rule(lines[0])
    assert "places do not follow" in club.estimates[last]


def test_a_ruling_that_may_have_been_keyed_into_the_total_makes_an_estimate(club):
    lines = evening()
    before, after = (MATCHPOINTS.totals(e)["1"][0] for e in (lines, corrected(lines, lines[0])))
    club.publish(Program(added={"1": after - before}), lines)
    club.rule(lines[0])
    assert "adjusted by hand" in club.estimates["1"]


# Penalties


def penalize(club, line, amount):
    club.log.penalize(club.call(line), side="ns", reason="Slow play", penalty=amount)


def test_a_penalty_at_imps_is_seen_in_the_files_total(club):
    club.publish(CROSS, lines := evening())
    penalize(club, lines[0], "3imps")
    fined = CROSS.scoring(added={"1": -3})
    assert club.ranking == fined.ranking(lines)
    club.publish(fined, lines)
    assert (club.ranking, club.estimates) == (fined.ranking(lines), {})
    assert not club.log.show_session(club.session)["to_key"]


def test_with_carry_over_a_penalty_is_in_the_total_on_the_directors_word(club):
    club.load(path := CASES / "06-carry-over.pbn")
    penalize(club, Line(1, "1", "5", 0, 0), "50%")
    assert (club.ranking["1"][2], club.estimates) == (72.92, {})
    club.path.write_text(path.read_text().replace("38.00 79.17", "35.00 72.92"))
    club.load(club.path)
    assert "already has the penalty" in club.estimates["1"]
    club.log.penalties_keyed(club.session)
    assert (club.ranking["1"][2], club.estimates) == (72.92, {})
