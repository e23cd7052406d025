import pytest

from renonce.domain.rulings import Share
from renonce.projections.recap import RuledLine, to_key

from support.travellers import average, line, score, weights

NINE_TRICKS = (Share(weight=100, tricks=9),)


@pytest.mark.parametrize(
    ("keyed", "ns", "ew", "differs"),
    [
        (420, score(420), score(420), False),
        (0, score(0), score(0), False),
        (420, weights((60, 420), (40, 420)), score(420), False),
        ((60, 40), average(60), average(40), False),
        (420, score(450), score(450), True),
        (None, score(0), score(0), True),
        (420, score(420), score(450), True),
        (420, weights((60, 420), (40, -50)), weights((60, 420), (40, -50)), True),
        ((60, 40), average(40), average(60), True),
        ((60, 40), score(420), average(40), True),
        (420, average(60), average(40), True),
        (420, NINE_TRICKS, NINE_TRICKS, True),
    ],
)
def test_a_ruling_is_to_be_keyed_until_the_line_says_the_same(keyed, ns, ew, differs):
    ruled = RuledLine("deal", line(1, keyed), ns, ew)
    assert to_key([ruled]) == ([ruled] if differs else [])
