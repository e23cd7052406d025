"""Reads a result as people write it: `9`, `+1`, `=`, `4S-2`, `down 2`."""

import re

from renonce.adapters.formats.table.words import Words
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.domain import events as e
from renonce.domain.commands import Command

_WANTED = N_("a result, such as 9 for declarer's tricks, or +1, = or -2 from the contract")
_MINUS = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}", "-"))
_TRICKS = re.compile(r"([0-9]{1,9})(?: (?:tricks?|levees?|plis?))?")
_CONTRACT = re.compile(r"([1-7][^\s\d+=-]+) ?(?:(?:by |par )?([a-z])\b ?)?(.+)")
# "Made 5" is left out: it means five tricks to some players, and eleven to others.
_MADE = re.compile(r"=|made|making|just made|fait|juste fait|juste|egal")
_OVER = re.compile(r"(?:\+|plus|up) ?([0-6])|([1-6]) (?:up|over|overtricks?|de mieux)")
_UNDER = re.compile(
    r"(?:-|minus|moins|down|off|chute(?: de)?) ?(1[0-3]|[1-9])"
    r"|(1[0-3]|[1-9]) (?:down|off|undertricks?|de chute)"
)


def result(words: Words) -> list[Command]:
    if words.left.startswith("^"):
        words.left = words.left[1:].strip()
        return [e.ResultFiled(tricks=words.total(), adjusted=True)]
    written = words.left or words.take(_WANTED)
    text = " ".join(plain(written.translate(_MINUS)).split())
    words.left = ""
    if counted := _TRICKS.fullmatch(text):
        return [e.ResultAgreed(tricks=Words(counted[1], words.notation).count())]
    if (over := _over(text)) is not None:
        return [e.ResultScored(over=over)]
    whole = _CONTRACT.fullmatch(text)
    if whole is None or (over := _over(whole[3])) is None:
        raise words.unexpected(written, _WANTED)
    contract = Words(whole[1], words.notation).contract()
    declarer = Words(whole[2], words.notation).seat() if whole[2] else None
    return [e.ContractReached(contract=contract, declarer=declarer), e.ResultScored(over=over)]


def _over(text: str) -> int | None:
    if _MADE.fullmatch(text):
        return 0
    if made := _OVER.fullmatch(text):
        return int(made[1] or made[2])
    if failed := _UNDER.fullmatch(text):
        return -int(failed[1] or failed[2])
    return None
