"""A name is found however its special letters were typed."""

import pytest

from renonce.adapters import api
from renonce.adapters.application import names

SAME = [
    ("Lecœur", "Lecoeur"),
    ("Strauß", "STRAUSS"),
    ("STRAUẞ", "Strauss"),
    ("Kjær", "Kjaer"),
    ("Møller", "Moller"),
    ("Müller", "Muller"),
    ("Wałęsa", "Walesa"),
    ("Đukić", "Dukic"),
    ("Y\N{LATIN SMALL LETTER DOTLESS I}lmaz", "YILMAZ"),
    ("İnan", "Inan"),
    ("Þórður", "Thordur"),
    ("Griﬃn", "Griffin"),
    ("Ĳssel", "IJssel"),
    ("Παππάς", "ΠΑΠΠΑΣ"),
]
SPELT_OUT = [
    ("Müller", "Mueller"),
    ("Mu\N{COMBINING DIAERESIS}ller", "MUELLER"),
    ("Møller", "Moeller"),
    ("Håkon", "Haakon"),
    ("Größe", "Groesse"),
    ("Đukić", "Djukic"),
]


def both_ways(pairs):
    return [*pairs, *(pair[::-1] for pair in pairs)]


@pytest.mark.parametrize(("given", "written"), both_ways(SAME + SPELT_OUT))
def test_a_known_name_is_left_out_of_a_text(given, written):
    found = names.pattern_for([f"Anne {given}"])
    assert names.replaced(found, f"Mme {written} a joué.", "X") == "Mme X a joué."


def test_forget_finds_it(tmp_path):
    with api.Log(tmp_path / "log.db", user="Ann") as log:
        pairs = dict(enumerate(both_ways(SAME + SPELT_OUT)))
        for number, (_, written) in pairs.items():
            log.record("new", f"player N P{number} {written}")
        missed = [pair for n, pair in pairs.items() if log.forget(f"{pair[0]} P{n}")["texts"] != 1]
    assert missed == []


@pytest.mark.parametrize(
    ("given", "other"), both_ways([("Michael", "Michal"), ("Baer", "Bar"), ("Strauss", "Straus")])
)
def test_another_name_is_not_taken_for_it(given, other):
    assert not names.pattern(names.orders(given)).search(names.folded(other))
