"""Messages are shared with the command line. A page leaves out what they say to type there."""

import re

_COMMAND = re.compile(r"`[^`]+`|(?<!\S)--[a-z]")
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-ZÀ-Ý`])")
_LAST_CLAUSE = re.compile(r"\s*[,:;][^,:;]*$")


def without_commands(message: str) -> str:
    """The first sentence says what is wrong, so it loses only its last clause."""
    if not _COMMAND.search(message):
        return message
    first, *rest = _SENTENCE_END.split(message)
    if command := _COMMAND.search(first):
        lead, cuts = _LAST_CLAUSE.subn("", first[: command.start()])
        first = f"{lead}." if cuts else first.replace("`", "")
    return " ".join([first, *(each for each in rest if not _COMMAND.search(each))])
