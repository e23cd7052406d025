"""Finding a name in free text, whatever its case, accents or word order."""

import re
from collections.abc import Iterable
from itertools import permutations

from renonce.adapters.wording.notation import plain

_WORD = re.compile(r"[^\W_]+")
_NOT_A_NAME = {
    *("and", "the", "van", "von", "der", "den", "de", "du", "des", "la", "le", "les", "et"),
    *("north", "south", "east", "west", "nord", "sud", "est", "ouest", "mr", "mrs", "mme"),
}


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def parts(name: str) -> list[str]:
    """The words by which someone might be known alone."""
    return [
        each for each in words(name) if each.isalpha() and len(each) > 1 and each not in _NOT_A_NAME
    ]


def pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    """For text made `plain`. It matches whole words, so that Ann is not found in Anne."""
    longest_first = sorted(set(spellings), key=len, reverse=True)
    choices = "|".join(r"[\W_]*".join(map(re.escape, each.split())) for each in longest_first)
    return re.compile(rf"(?<![^\W_])(?:{choices or '(?!)'})(?![^\W_])")


def orders(name: str) -> list[str]:
    found = words(name)
    turned = [found[at:] + found[:at] for at in range(len(found))]
    return [" ".join(each) for each in (permutations(found) if len(found) < 4 else turned) if each]


def are_one_person(one: str, other: str) -> bool:
    """Likely so: the shorter name is all in the longer, where an initial stands for a word."""
    shorter, longer = sorted((words(one), words(other)), key=lambda each: len("".join(each)))
    shared = set(parts(one)) & set(parts(other))
    initials = {word[0] for word in longer}
    return bool(shared) and all(
        word in longer or word in initials | _NOT_A_NAME for word in shorter
    )
