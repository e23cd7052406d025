"""What an analyst sees of a deal's labels.

Nothing tells a name from another word. So a label keeps only its numbers and everyday words,
except an event's title, which reports need. That stays whole unless there is cause to doubt it.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from renonce.adapters.application.evidence import names
from renonce.adapters.application.evidence.texts import LABELS
from renonce.adapters.wording.notation import plain
from renonce.domain.values import ERASED, Text
from renonce.projections.dates import iso_date

LEFT_OUT = "…"
_WORD = re.compile(r"[^\W\d_]+")
_RUN = re.compile(rf"{LEFT_OUT}(?:\W*{LEFT_OUT})+")
# April, May, June and August are left out, being given names too.
_EVERYDAY = frozenset(
    """
    monday tuesday wednesday thursday friday saturday sunday morning afternoon evening night
    january february march july september october november december spring summer autumn winter
    open closed room table board boards round session section segment stage set match matches
    final finals semi quarter qualifying swiss pairs pair teams team individual mixed seniors
    juniors women cup trophy league championship tournament congress club bridge lesson practice
    imp imps mp matchpoints butler for of the and at v vs st nd rd th ii iii iv qf sf rr
    lundi mardi mercredi jeudi vendredi samedi dimanche matin apres midi soir printemps ete automne
    hiver janvier fevrier mars juillet septembre octobre novembre decembre ouverte fermee salle
    tour seance manche finale demi quart paires paire equipes equipe quatre mixte dames coupe
    trophee championnat tournoi regularite cours de du des d l la le les et par pour contre er
    """.split()  # noqa: SIM905
)


def shown(details: Mapping[str, str], people: Sequence[str]) -> dict[str, str]:
    """`people` are all who are known in the deal. An erased label is not shown at all."""
    known = frozenset(word for name in people for word in names.spellings(name))
    # A name that was erased can no longer be looked for.
    complete = all(name is not ERASED for name in people)
    found = {}
    for field in LABELS:
        label = details.get(field)
        if label is None or label is ERASED:
            continue
        if not isinstance(label, Text):
            found[field] = label
        elif field == "date":
            if date := iso_date(label):
                found[field] = date
        elif _holds(label, known):
            found[field] = _everyday(label, known, initials=False)
        elif field == "event" and complete:
            found[field] = str(label)
        else:
            found[field] = _everyday(label, known, initials=True)
    return found


@lru_cache(maxsize=256)
def _holds(label: str, known: frozenset[str]) -> bool:
    """As a word, or run into others where the name is too long for that to be chance."""
    words = _WORD.findall(plain(label))
    run_together = "".join(words)
    return any(
        name in words or (name in run_together and (len(name) > 4 or not name.isascii()))
        for name in known
    )


@lru_cache(maxsize=256)
def _everyday(label: str, known: frozenset[str], *, initials: bool) -> str:
    def kept(match: re.Match[str]) -> str:
        word = plain(match[0])
        is_letter = initials and len(word) == 1 and word.isascii()
        return match[0] if (is_letter or word in _EVERYDAY) and word not in known else LEFT_OUT

    return _RUN.sub(LEFT_OUT, _WORD.sub(kept, unicodedata.normalize("NFC", label)))
