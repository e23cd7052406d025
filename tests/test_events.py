"""A new event needs an effect and a sentence. These tests fail if either is forgotten.

`adapters/store/test_stored_bytes.py` makes sure that every event has a name and a golden example.
"""

import json

from renonce.adapters.store import codec, journal_events
from renonce.adapters.wording import history
from renonce.domain.deal.effects import EFFECTS
from renonce.domain.proceedings import Proceedings
from renonce.domain.rulings import RecordFixed
from renonce.domain.session import events as session_events

from support import ROOT

LINES = (ROOT / "tests" / "golden" / "events.txt").read_text().splitlines()
DEAL_EVENTS = [
    codec.decode(name, json.loads(stored), reveal=str)
    for name, stored in (line.split(" ", 1) for line in LINES)
    if name in codec.EVENTS
    and codec.EVENTS[name].__module__ not in (journal_events.__name__, session_events.__name__)
]


def test_only_a_fix_is_neither_at_the_table_nor_in_the_proceedings():
    neither = [e for e in DEAL_EVENTS if not e.is_at_the_table and not e.is_in_the_proceedings]
    assert set(map(type, neither)) == {RecordFixed}


def test_the_events_at_the_table_are_those_that_have_an_effect():
    assert {type(event) for event in DEAL_EVENTS if event.is_at_the_table} == set(EFFECTS)


def test_the_events_of_the_proceedings_are_those_that_the_proceedings_know():
    def is_known(event):
        try:
            Proceedings().evolve(9, event)
        except NotImplementedError:
            return False
        return True

    assert [event for event in DEAL_EVENTS if is_known(event) != event.is_in_the_proceedings] == []


def test_every_event_has_a_sentence():
    assert [event for event in DEAL_EVENTS if not history.event(event)] == []
