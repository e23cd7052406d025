"""An evening on three logs, in any order, against one director with one sheet of paper.

The director carries the paper from log to log. He answers what a log asks him from the paper, and
puts nothing else right. A log that has heard everything must then agree with the paper.
"""

from datetime import UTC, datetime, timedelta
from itertools import count, product

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from renonce.adapters import api

from support.effort import rounds
from support.scoring_files import element, traveller_line, usebio_of

BOARDS, TABLES = (1, 2, 3, 4, 5), (1, 2, 3)
SPOTS = list(product(BOARDS, TABLES))
"""Each is a board and a table. Pair t sits North-South there, against pair t + 3."""
REVOKES, OTHERS = SPOTS[:2] + SPOTS[3:4], SPOTS[2:3] + SPOTS[4:6]
"""The remaining scores never change, so any two right files are recognisably of one evening."""
AT_THE_TABLE, TRANSFERRED = 9, 11
CALL = {"seat": "E", "trick": 3, "won_by": "offender", "later": 2, "tricks": AT_THE_TABLE}
LOGS = st.sampled_from(range(3))


def score(board, tricks):
    """South plays every board in four spades, and is vulnerable on boards 2, 4 and 5."""
    made, down = (620, 100) if board in (2, 4, 5) else (420, 50)
    return made + 30 * (tricks - 10) if tricks >= 10 else down * (tricks - 10)


def export(keyed):
    """Return the scoring program's file for these tricks."""

    def line(board, table):
        result = keyed[board, table], score(board, keyed[board, table])
        return traveller_line(table, table + 3, "4S", "S", *result, TABLE_NUMBER=table)

    pairs = [
        element("PAIR", element("PLAYER", PLAYER_NAME=name), PAIR_NUMBER=number)
        for number, name in enumerate(("Abel", "Brun", "Cole", "Dury", "Enos", "Faye"), 1)
    ]
    boards = [element("BOARD", *(line(n, t) for t in TABLES), BOARD_NUMBER=n) for n in BOARDS]
    return usebio_of(element("PARTICIPANTS", *pairs), *boards)


class Paper:
    """The model: the last file's tricks, and each call with its ruling."""

    def __init__(self):
        self.keyed, self.calls, self.posted = None, {}, None

    def tricks(self, spot):
        return self.calls.get(spot) or (AT_THE_TABLE if spot in REVOKES else self.keyed[spot])

    def to_key(self):
        return {spot: self.tricks(spot) for spot in SPOTS if self.tricks(spot) != self.keyed[spot]}

    def percentages(self):
        # A ruling that was keyed and then voided is keyed back, so it no longer counts.
        found = {}
        for table in TABLES:
            rivals = [(board, other) for board, other in SPOTS if other != table]
            leads = [self.tricks((board, table)) - self.tricks((board, t)) for board, t in rivals]
            percent = sum(100 if lead > 0 else 0 if lead else 50 for lead in leads) / len(leads)
            found |= {str(table): percent, str(table + 3): 100 - percent}
        return found


class Evening(RuleBasedStateMachine):
    def __init__(self, folder, monkeypatch):
        super().__init__()
        self.folder, self.monkeypatch, self.numbers = folder, monkeypatch, count()
        self.logs = [api.Log(folder / f"{n}.db", user="Ann") for n in range(3)]
        self.paper = Paper()
        self.program = dict.fromkeys(SPOTS, AT_THE_TABLE)
        self.exported = []
        self.acts, self.heard = [], [set(), set(), set()]
        self.worked_apart = False
        keys = [self.at(n).keys()[0]["key"] for n in range(3)]
        for log, other in product(range(3), repeat=2):
            if log != other:
                self.at(log).name_key(keys[other], f"Log {other}")

    def at(self, log):
        self.monkeypatch.setenv("RENONCE_KEY", str(self.folder / f"{log}.pem"))
        return self.logs[log]

    # What each log has heard of

    def did(self, log, kind, spot=None):
        self.worked_apart |= bool(self.unheard(log))
        self.heard[log].add(len(self.acts))
        self.acts.append((kind, spot))

    def unheard(self, log):
        return [act for number, act in enumerate(self.acts) if number not in self.heard[log]]

    def session(self, log):
        return next((each["id"] for each in self.at(log).sessions()), None)

    def deals(self, log, spot):
        sql = f"SELECT id FROM deals WHERE board = {spot[0]} AND table_name = '{spot[1]}'"
        return sorted(row["id"] for row in self.at(log).sql(sql))

    # The scorer

    @rule(spot=st.sampled_from(OTHERS), tricks=st.integers(7, 13))
    def the_scorer_corrects_a_score(self, spot, tricks):
        self.program[spot] = tricks

    @rule(spot=st.sampled_from(REVOKES))
    def the_scorer_keys_what_the_paper_says(self, spot):
        self.program[spot] = self.paper.tricks(spot)

    def load_file(self, log, keyed, session=None):
        path = self.folder / f"results-{next(self.numbers)}.xml"
        path.write_bytes(export(keyed))
        self.at(log).load_session(session or self.session(log) or "new", path, confirm=True)

    @rule(log=LOGS, as_new=st.booleans(), wrong_first=st.sampled_from(["no", "no", "yes"]))
    def load(self, log, as_new, wrong_first):
        # A log cannot know that a score which it still holds was changed elsewhere and put back.
        if ("load", None) in self.unheard(log) and self.has_gone_back():
            return
        self.answer(log)
        if wrong_first == "yes":
            self.load_file(log, dict.fromkeys(SPOTS, 5))
        self.load_file(log, self.program, "new" if as_new and wrong_first == "no" else None)
        self.did(log, "load")
        self.paper.keyed = dict(self.program)
        self.exported.append(self.paper.keyed)
        # A file loaded as new may be of another session, so the log may ask.
        self.worked_apart |= as_new

    def has_gone_back(self):
        past = ([each[spot] == self.program[spot] for each in self.exported] for spot in SPOTS)
        return any(was_so != sorted(was_so) for was_so in past)

    @rule(log=LOGS)
    def load_a_wrong_file_and_take_it_back(self, log):
        self.answer(log)
        if session := self.session(log):
            self.load_file(log, dict.fromkeys(SPOTS, 6))
            self.at(log).unload_session(session)
            self.did(log, "unload")

    # The director

    @rule(log=LOGS)
    def open_the_session_by_name(self, log):
        if not self.session(log):
            self.at(log).open_session("Club pairs")
            self.did(log, "open")

    @rule(log=LOGS, spot=st.sampled_from(REVOKES), names_the_session=st.booleans())
    def call(self, log, spot, names_the_session):
        self.answer(log)
        session, before = self.session(log), self.deals(log, spot)
        if ("void", spot) in self.unheard(log):
            return
        self.at(log).record_facts(
            board=spot[0],
            table=spot[1],
            contract="4S",
            declarer="S",
            session=session if names_the_session else None,
            **CALL,
        )
        self.did(log, "call", spot)
        self.paper.calls.setdefault(spot, None)
        if session and before:
            assert self.deals(log, spot) == before, "A second call adds to the incident."
        self.worked_apart |= bool(before and not session)

    @rule(log=LOGS, spot=st.sampled_from(REVOKES), tricks=st.integers(TRANSFERRED, 12))
    def rule_or_amend(self, log, spot, tricks):
        self.answer(log)
        if (deals := self.deals(log, spot)) and ("void", spot) not in self.unheard(log):
            self.paper.calls[spot] = tricks
            self.give_the_papers_ruling(log, deals[0], spot)

    def give_the_papers_ruling(self, log, deal, spot):
        tricks = self.paper.calls[spot]
        answer = {"equity": "no-damage"} if tricks == TRANSFERRED else {"ns": str(tricks)}
        if self.at(log).show(deal)["state"] == "open":
            self.at(log).decide(deal, reason="Equity", **answer)
        else:
            self.at(log).amend(deal, cause="new-fact", reason="Equity", **answer)
        self.did(log, "rule", spot)

    @rule(log=LOGS, spot=st.sampled_from(REVOKES), is_a_mistake=st.booleans())
    def rule_and_have_it_keyed(self, log, spot, is_a_mistake):
        # Chance alone seldom takes these steps in this order.
        self.call(log, spot, names_the_session=True)
        self.rule_or_amend(log, spot, TRANSFERRED)
        self.the_scorer_keys_what_the_paper_says(spot)
        self.load(log, as_new=False, wrong_first="no")
        if is_a_mistake:
            self.void(log, spot)

    @rule(log=LOGS, spot=st.sampled_from(REVOKES))
    def void(self, log, spot):
        self.answer(log)
        if self.deals(log, spot) and all(where != spot for _, where in self.unheard(log)):
            for deal in self.deals(log, spot):
                self.at(log).void(deal, reason="The wrong table")
            self.did(log, "void", spot)
            del self.paper.calls[spot]

    @rule(log=LOGS)
    def post(self, log):
        self.answer(log)
        if session := self.session(log):
            self.paper.posted = datetime.now(UTC) - timedelta(seconds=1)
            self.at(log).post_session(session, at=self.paper.posted)
            self.did(log, "post")

    @rule(sender=LOGS, receiver=LOGS)
    def hand_over(self, sender, receiver):
        if sender != receiver and self.heard[sender]:
            path = self.folder / f"parcel-{next(self.numbers)}"
            self.at(sender).export_cases(path)
            self.at(receiver).import_cases(path)
            self.heard[receiver] |= self.heard[sender]

    # What a log asks, and the director's answers

    def questions(self, log):
        for each in self.at(log).incidents(state="diverged"):
            yield "settle", each["id"]
        for session in self.at(log).sessions():
            for name in ("may_be_the_same", "may_belong", "same_table", "disputes"):
                yield from ((name, session["id"], each) for each in session[name])

    def answer(self, log):
        for _ in range(20):
            if not (question := next(self.questions(log), None)):
                return
            assert self.worked_apart, f"Nothing was done apart, but the log asks {question}."
            self.reply(log, *question)
        raise AssertionError(f"The log goes on asking {question}.")

    def reply(self, log, kind, subject, about=None):
        at = self.at(log)
        if kind == "may_be_the_same":
            at.join_sessions(subject, about)
        elif kind == "may_belong":
            at.add_to_session(subject, about)
        elif kind == "same_table":
            at.join_deals(*about[:2])
            self.check_the_ruling(log, about[0])
        elif kind == "settle":
            at.settle(subject, keep=1, reason="As on the paper")
            self.check_the_ruling(log, subject)
        elif "posted" in about:
            at.post_session(subject, at=self.paper.posted)
        else:
            self.load_file(log, self.paper.keyed)
            self.did(log, "load")
        self.did(log, "answer")

    def check_the_ruling(self, log, deal):
        shown = self.at(log).show(deal)
        spot = shown["board"], int(shown["details"]["table"])
        if shown["state"] not in ("void", "diverged") and self.paper.calls.get(spot):
            self.give_the_papers_ruling(log, deal, spot)

    # The comparison

    @invariant()
    def a_log_that_has_heard_everything_agrees_with_the_paper(self):
        for log in range(3):
            if self.paper.keyed and not self.unheard(log) and not any(self.questions(log)):
                self.compare(log)

    def compare(self, log):
        at = self.at(log)
        (session,) = at.sessions()
        standings = {row["entry"]: row["percent"] for row in at.standings(session["id"])}
        assert standings == pytest.approx(self.paper.percentages())
        to_key = [
            ((each["board"], int(each["pair_ns"])), each["ruling"]["ns"][0]["tricks"])
            for each in session["to_key"]
        ]
        assert sorted(to_key) == sorted(self.paper.to_key().items())
        assert {spot for spot in SPOTS if self.deals(log, spot)} == set(self.paper.calls)
        assert sum(row["boards_played"] or 0 for row in at.report("months")) == len(SPOTS)
        assert bool(session["appeal_deadline"]) == bool(self.paper.posted)

    @precondition(lambda self: any(map(self.unheard, range(3))))
    @rule()
    def exchange_everything(self):
        for log in (1, 2):
            self.hand_over(log, 0)
        if not self.paper.keyed:
            self.load(0, as_new=False, wrong_first="no")
        self.answer(0)
        for log in (1, 2):
            self.hand_over(0, log)
        for log in range(3):
            assert list(self.questions(log)) == []
            self.compare(log)

    def teardown(self):
        for log in self.logs:
            log.close()


def test_an_evening_comes_out_right_in_any_order(tmp_path_factory, monkeypatch):
    # Shrinking replays hundreds of evenings, and a failure of 30 steps can be read as it is.
    effort = settings(
        max_examples=rounds(15, quick=2, long=500), stateful_step_count=30, phases=[Phase.generate]
    )
    run_state_machine_as_test(
        lambda: Evening(tmp_path_factory.mktemp("evening"), monkeypatch), settings=effort
    )
