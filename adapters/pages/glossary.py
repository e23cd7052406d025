"""Make each citation on a page a button, which opens what the clause provides.

The browser's own popover shows the gloss, so a page needs no script for it and keeps its place.
"""

import re

from markupsafe import Markup

from renonce.adapters.wording import citations, glosses
from renonce.adapters.wording.citations import CLUB_RULE, MARK, NUMBER, unmarked
from renonce.adapters.wording.terms import labelled, tr

PLACE = "<!--glosses-->"
"""A template says with this where the glosses go."""
_CITATION = re.compile(
    rf"(?P<before>\(?)(?P<words>(?:(?:Laws?|[Ll]ois?)\s)?\b(?P<number>{NUMBER})|{CLUB_RULE})"
    rf"{MARK}(?P<after>[).,]*)"
)
# A user's text is escaped, so every angle bracket is from one of our own tags.
_NO_PLACE_FOR_A_BUTTON = re.compile(
    r"(<(a|button|label|summary|select|textarea|title|script|style|svg)\b.*?</\2>|<[^>]*>)", re.S
)
# The span keeps a bracket on the button's line.
_BUTTON = Markup(
    '<span class="cited">{before}'
    '<button type="button" popovertarget="law-{clause}">{words}</button>{after}</span>'
)
_GLOSS = Markup(
    '<div class="gloss" id="law-{clause}" popover role="dialog" aria-label="{heading}" '
    'aria-describedby="law-{clause}-says"><b>{heading}</b><p id="law-{clause}-says">{gloss}</p>'
    '<small>{caveat}</small><button type="button" popovertarget="law-{clause}" '
    'popovertargetaction="hide" autofocus>{close}</button></div>'
)


def glossed(page: str) -> str:
    """Return a finished page with its citations as buttons, and the glosses that they open."""
    if MARK not in page:
        return page.replace(PLACE, "")
    glossary = Glossary()
    return glossary.with_buttons(page).replace(PLACE, glossary.also_cited() + glossary.new())


class Glossary:
    """The clauses that one page has cited so far."""

    def __init__(self) -> None:
        self.cited: dict[str, bool] = {}
        """Whether each has a button yet."""
        self.given: set[str] = set()

    def with_buttons(self, html: str) -> str:
        parts = _NO_PLACE_FOR_A_BUTTON.split(html)
        del parts[2::3]  # These are the tags' names.
        for at, part in enumerate(parts):
            if MARK in part and at % 2:
                for clause in filter(None, map(_clause, _CITATION.finditer(part))):
                    self.cited.setdefault(clause, False)
            elif MARK in part:
                parts[at] = _CITATION.sub(self._button, part)
        return unmarked("".join(parts))

    def _button(self, found: re.Match[str]) -> str:
        if not (clause := _clause(found)):
            return found[0]
        self.cited[clause] = True
        return _BUTTON.format(clause=clause, **found.groupdict())

    def also_cited(self) -> str:
        """Return buttons for the clauses that were cited only inside a link, a label or such."""
        with citations.marking(False):
            buttons = ", ".join(
                _BUTTON.format(clause=clause, words=glosses.heading(clause), before="", after="")
                for clause, has_a_button in self.cited.items()
                if not has_a_button
            )
        legend = labelled(tr("Also cited here"), buttons)
        return buttons and f'<p class="legend">{legend}</p>'

    def new(self) -> str:
        """Return the glosses that the page does not hold yet."""
        wanted = [clause for clause in self.cited if clause not in self.given]
        self.given.update(wanted)
        with citations.marking(False):
            return "".join(
                _GLOSS.format(
                    clause=clause,
                    heading=glosses.heading(clause),
                    gloss=glosses.gloss(clause),
                    caveat=tr(glosses.CAVEAT),
                    close=tr("Close"),
                )
                for clause in wanted
            )


def _clause(citation: re.Match[str]) -> str | None:
    return glosses.nearest(citation["number"] or glosses.CLUB)
