"""Finding a name in free text, whatever its case, accents, ligatures or word order."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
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
_SPELT = {
    "ä": ("a", "ae"),
    "ö": ("o", "oe"),
    "ü": ("u", "ue"),
    "å": ("a", "aa"),
    "ø": ("o", "oe"),
    "đ": ("d", "dj"),
    "ð": ("d", "dh"),
    "æ": ("ae",),
    "œ": ("oe",),
    "ß": ("ss",),
    "þ": ("th",),
    "ħ": ("h",),
    "ŧ": ("t",),
    "ŋ": ("n", "ng"),
    "ς": ("\N{GREEK SMALL LETTER SIGMA}",),
}
"""How these letters are typed without their keys. Transliteration gives only one way for each."""
_TABLES = [str.maketrans({letter: ways[at] for letter, ways in _SPELT.items()}) for at in (0, -1)]
_PAIRS = sorted({way for ways in _SPELT.values() for way in ways if len(way) == 2})
_SOUND = re.compile("|".join([*_PAIRS, "."]))


def folded(text: str) -> str:
    """Return the text as `pattern` searches it.

    It keeps ü, so Mueller finds Müller but not Muller.
    """
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFC", text).lower()
    return "".join(each if each in _SPELT else plain(each) for each in letters)


def words(text: str) -> list[str]:
    return _WORD.findall(plain(text))


def parts(name: str) -> list[str]:
    """Return the words by which someone might be known alone, however they may be typed."""
    found = dict.fromkeys(words(" ".join(_typings(name))))
    return [each for each in found if each.isalpha() and len(each) > 1 and each not in _NOT_A_NAME]


def _typings(name: str) -> list[str]:
    return [name, *(folded(name).translate(table) for table in _TABLES)]


@lru_cache(maxsize=4096)
def spellings(name: str) -> frozenset[str]:
    """Return a name's parts, and those that may be typed as one word, as O'Neil is in ONeil."""
    letters = re.sub(r"\d", " ", name)
    joined = ["".join(words(each)) for each in " ".join(_typings(letters)).split()]
    return frozenset(parts(" ".join([letters, *joined])))


def pattern(spellings: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for `folded` text. It matches whole words, so Ann is not found in Anne."""
    longest_first = sorted(set(spellings), key=len, reverse=True)
    choices = "|".join(_GAP.join(map(_however_spelt, each.split())) for each in longest_first)
    return re.compile(rf"(?<!{_LETTER})(?:{choices or '(?!)'})(?!{_LETTER})")


def _however_spelt(word: str) -> str:
    return "".join(map(_alike, _SOUND.findall(word)))


@cache
def _alike(sound: str) -> str:
    """Return the pattern for a letter, or for two letters that may stand for one."""
    ways = {sound, *_SPELT.get(sound, ())}
    ways |= {letter for letter, spelt in _SPELT.items() if ways & set(spelt)}
    choices = ["".join(map(_alike, way)) if len(way) > 1 else re.escape(way) for way in ways]
    return f"(?:{'|'.join(sorted(choices))})" if len(choices) > 1 else choices[0]


def pattern_for(people: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern that finds each person's whole name, in any order, or any part of it."""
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
    letters = [folded(each) for each in text]
    # A letter may be several when folded, or none.
    origins = [at for at, each in enumerate(letters) for _ in each]
    for match in reversed(list(found.finditer("".join(letters)))):
        text = text[: origins[match.start()]] + mark + text[origins[match.end() - 1] + 1 :]
    return text


def orders(name: str) -> list[str]:
    found = _WORD.findall(folded(name))
    turned = [found[at:] + found[:at] for at in range(len(found))]
    return [" ".join(each) for each in (permutations(found) if len(found) < 4 else turned) if each]


def are_one_person(one: str, other: str) -> bool:
    """Return whether the shorter name is all in the longer, where an initial stands for a word."""
    shorter, longer = sorted((words(one), words(other)), key=lambda each: len("".join(each)))
    shared = set(parts(one)) & set(parts(other))
    initials = {word[0] for word in longer}
    return bool(shared) and all(
        word in longer or word in initials | _NOT_A_NAME for word in shorter
    )
