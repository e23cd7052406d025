"""Finding a name in free text, whatever its case, accents or word order."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from renonce.adapters.wording.notation import plain

_LETTER = r"[^\W_\u02bc]"
"""U+02BC is an apostrophe, though Unicode counts it as a letter."""
_WORD = re.compile(f"{_LETTER}+")
_GAP = r"[\W_\u02bc]*"
_NOT_A_NAME = {
    *("and", "the", "van", "von", "der", "den", "de", "du", "des", "la", "le", "les", "et"),
    *("north", "south", "east", "west", "nord", "sud", "est", "ouest", "mr", "mrs", "mme"),
    *("team", "pair", "equipe", "paire", "club", "bridge"),
}


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def parts(name: str) -> list[str]:
    """The words by which someone might be known alone."""
    return [
        each for each in words(name) if each.isalpha() and len(each) > 1 and each not in _NOT_A_NAME
    ]


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Its parts, and those that may be typed as one word, as O'Neil is in ONeil."""
    letters = re.sub(r"\d", " ", name)
    joined = ["".join(words(each)) for each in letters.split()]
    return frozenset(parts(" ".join([letters, *joined])))


def pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    """For text made `plain`. It matches whole words, so that Ann is not found in Anne."""
    longest_first = sorted(set(spellings), key=len, reverse=True)
    choices = "|".join(_GAP.join(map(re.escape, each.split())) for each in longest_first)
    return re.compile(rf"(?<!{_LETTER})(?:{choices or '(?!)'})(?!{_LETTER})")


def pattern_for(people: Iterable[str]) -> re.Pattern[str]:
    """Finds each of them by his whole name, in any order, or by any part of it."""
    found: list[str] = []
    for name in people:
        found += orders(name)
        for part in spellings(name):
            found.append(part)
            if part[0] in "odl" and len(part) > 4:  # OBrien may be typed as O'Brien.
                found.append(f"{part[0]} {part[1:]}")
    return pattern(found)


def replaced(found: re.Pattern[str], text: str, mark: str) -> str:
    text = unicodedata.normalize("NFC", text)
    letters = [plain(each) for each in text]
    # A letter may be several when made plain, or none.
    origins = [at for at, each in enumerate(letters) for _ in each]
    for match in reversed(list(found.finditer("".join(letters)))):
        text = text[: origins[match.start()]] + mark + text[origins[match.end() - 1] + 1 :]
    return text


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
