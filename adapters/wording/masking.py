"""Mask the names in a label, by keeping only the everyday words that name nobody."""

import re
import unicodedata
from functools import lru_cache

from renonce.adapters.wording.notation import plain

LEFT_OUT = "…"
CLUB_WORDS = frozenset({"club", "bridgeclub", "bc", "cercle", "association", "amicale"})
"""A name that holds one of these words is a club's, not a person's."""
# Winter, May, Butler and the like are left out, because they are also people's names.
EVERYDAY = CLUB_WORDS.union(
    """
    monday tuesday wednesday thursday friday saturday sunday morning afternoon evening night
    january february july september october november december spring autumn
    open closed room table board boards round session section segment stage set match matches
    final finals semi quarter qualifying swiss pairs pair teams team individual mixed seniors
    juniors women cup trophy league championship tournament congress bridge lesson practice
    imp imps mp matchpoints for of the and at v vs st nd rd th ii iii iv qf sf rr
    lundi mardi mercredi jeudi vendredi samedi dimanche matin apres midi soir printemps ete automne
    hiver septembre octobre novembre decembre ouverte fermee salle
    tour seance manche finale demi quart paires paire equipes equipe quatre mixte dames coupe
    trophee championnat tournoi regularite cours de du des d l la le les et par pour contre er
    """.split()  # noqa: SIM905
)
_WORD = re.compile(r"[^\W\d_]+")
_RUN = re.compile(rf"{LEFT_OUT}(?:\W*{LEFT_OUT})+")


def plain_words(label: str) -> list[str]:
    return _WORD.findall(plain(label))


def names_a_club(label: str) -> bool:
    return not CLUB_WORDS.isdisjoint(plain_words(label))


@lru_cache(maxsize=256)
def masked(label: str, names: frozenset[str] = frozenset()) -> str:
    """Keep only the numbers, and the everyday words that are not among `names`.

    Single letters stay too, unless a word is left out: they might then be initials.
    """
    allowed = EVERYDAY - names
    if all(word in allowed or (len(word) == 1 and word.isascii()) for word in plain_words(label)):
        return str(label)

    def kept(match: re.Match[str]) -> str:
        return match[0] if plain(match[0]) in allowed else LEFT_OUT

    return _RUN.sub(LEFT_OUT, _WORD.sub(kept, unicodedata.normalize("NFC", label)))
