"""Reading a director's answer on equity, as typed in a command or a form."""

import re

from renonce.adapters.errors import Invalid
from renonce.adapters.wording.terms import tr
from renonce.domain.laws.law12 import Average
from renonce.domain.proceedings.commands import Award
from renonce.domain.rulings import WHOLE

_AVERAGES = {str(each): each for each in Average}
_AVERAGES |= {name.replace("average", "moyenne"): each for name, each in _AVERAGES.items()}


def award(written: str) -> Award:
    """`10`, `60:10 40:9` or `average+`."""
    words = written.lower().replace(",", " ").split()
    if len(words) == 1 and words[0] in _AVERAGES:
        return _AVERAGES[words[0]]
    shares = [re.fullmatch(r"(?:([0-9]{1,3})%?:)?([0-9]{1,2})", word) for word in words]
    if not shares or None in shares:
        message = tr(
            "“{word}” is not a score. Write declarer's tricks, weights such as 60:10 40:9, "
            "or average, average+ or average-.",
            word=written[:40],
        )
        raise Invalid(message, code="not-a-score")
    return [(int(each[1] or WHOLE), int(each[2])) for each in shares if each]
