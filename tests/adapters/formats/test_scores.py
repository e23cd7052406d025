"""An adjusted score, as it is typed."""

from fractions import Fraction

import pytest

from renonce.adapters.errors import Invalid
from renonce.adapters.formats import scores
from renonce.adapters.wording.language import Language, speaking
from renonce.domain.rulings import Share

THIRD = Fraction(100, 3)


def rewritten(written):
    award = scores.read(written)
    if not isinstance(award, list):
        return str(award)
    shares = (Share(**e._asdict(), score_ns=0 if e.tricks is None else None) for e in award)
    return " ".join(map(scores.write, shares))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("11", "100:11"),
        ("60%:12,40%:11", "60:12 40:11"),
        ("3nts=", "100:3NTS="),
        ("3NN+1", "100:3NTN+1"),
        ("2♠N+1", "100:2SN+1"),
        ("1/3:4HXW-2, 2/3:Pass", "1/3:4HXW-2 2/3:pass"),
        ("7CXXE\N{MINUS SIGN}13", "100:7CXXE-13"),
        ("3nt s =", "100:3NTS="),
        ("1 / 3 : 4H x W - 2  2/3: 3 NT S +1", "1/3:4HXW-2 2/3:3NTS+1"),
        ("62,5 % 3NT S=, 37,5% pass", "5/8:3NTS= 3/8:pass"),
        ("Average +", "average+"),
        ("moyenne+", "average+"),
        ("60%", "60%"),
        ("100:62,5 %", "62.5%"),
        ("4 IMPs", "+4imps"),
        ("-1,5imp", "-1.5imps"),
    ],
)
def test_a_score_is_read_however_it_is_written(written, read):
    assert rewritten(written) == read


def test_french_letters_are_read_only_when_they_are_chosen():
    with speaking(Language.FRENCH, Language.FRENCH):
        assert rewritten("50:3SAS= 25:4CXO-2 25:passe") == "50:3NTS= 25:4HXW-2 25:pass"
    with pytest.raises(Invalid) as refused:
        scores.read("3SAS=")
    assert refused.value.remedy.field == "notation"


@pytest.mark.parametrize(
    ("weights", "read"),
    [
        ("33.3 33.3 33.3", [THIRD] * 3),
        ("33,33 33,33 33,33", [THIRD] * 3),
        ("33 33 33", [THIRD] * 3),
        ("66.6 33.3", [2 * THIRD, THIRD]),
        ("1/6 50 33.3", [THIRD / 2, 50, THIRD]),
        ("0.6 0.4", [60, 40]),
        ("34 33 33", [34, 33, 33]),
        ("12.5 87.5", [12.5, 87.5]),
        ("23.1 30.8 46.2", [Fraction(each, 10) for each in (231, 308, 461)]),
        ("0.5% 0.5%", [0.5, 0.5]),
        ("50 49", [50, 49]),
        ("1/3 1/3", [THIRD, THIRD]),
    ],
)
def test_only_rounding_is_taken_out_of_the_weights(weights, read):
    written = ",".join(f"{each}:10" for each in weights.split())
    assert [each.weight for each in scores.read(written)] == read


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *((each, "not a score") for each in ("", "3NT", "3NT=", "8SN=", "4SS10", "1/0:9", "+1")),
        ("7NTS+1", "14 tricks"),
        ("1CS-8", "-1 tricks"),
        ("101%", "0 to 100%"),
        ("-25imps", "24 IMPs"),
        ("50:65% 50:11", "Only results"),
        ("65% 35%", "Only results"),
        ("50:average", "Only results"),
        ("1:9 " * 21, "at most 20"),
    ],
)
def test_what_is_not_a_score_is_refused_with_the_cause(written, cause):
    with pytest.raises(Invalid, match=cause):
        scores.read(written)
