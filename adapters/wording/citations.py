"""Tell the clauses that our own sentences cite from anything that a user wrote.

While a page is being made, `tr` puts a mark after each citation in a message, before any fact goes
into it. The mark is a secret of this process, so no text from outside can hold it.
`pages/glossary.py` takes the marks out of the finished page.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MARK = f"~{int.from_bytes(os.urandom(12))}~"
"""Neither escaping, JSON nor a change of case alters these characters."""
NUMBER = r"[0-9]{1,2}(?:[A-G](?:[0-9][a-z]?)?)?\b"
CLUB_RULE = "[Cc]lub rule|[Rr]ègle du club"
_CITATIONS = re.compile(
    rf"\b(?:Laws|[Ll]ois)\s{NUMBER}(?:(?:,| and| or| et| ou| to| à) {NUMBER})*"
    rf"|\b(?:Law|[Ll]oi)\s(?:{NUMBER}|{{\w+}})"
    rf"|\b(?=[1-9][0-9][A-G]){NUMBER}"
    rf"|{CLUB_RULE}"
)
_CITED = re.compile(rf"{NUMBER}|{{\w+}}|{CLUB_RULE}")
_marking = ContextVar("marking", default=False)


@contextmanager
def marking(is_for_a_page: bool = True) -> Iterator[None]:
    was = _marking.set(is_for_a_page)
    try:
        yield
    finally:
        _marking.reset(was)


def marked(message: str) -> str:
    """Mark the citations in one of our own messages, if a page is being made."""
    if not _marking.get():
        return message
    return _CITATIONS.sub(lambda found: _CITED.sub(rf"\g<0>{MARK}", found[0]), message)


def unmarked(text: str) -> str:
    return text.replace(MARK, "") if MARK in text else text
