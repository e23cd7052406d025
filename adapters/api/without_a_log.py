"""The public functions that need no log."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Unpack

from renonce.adapters.api.arguments import Facts, Languages
from renonce.adapters.application import checking, deciding
from renonce.adapters.application import facts as told
from renonce.adapters.application.analysis import REPORTS
from renonce.adapters.application.equity import advice_on, advice_summary, worth_advising
from renonce.adapters.application.output import read_back
from renonce.adapters.application.summary import DossierSummary, EquitySummary, Summary, summary
from renonce.adapters.formats.files import files
from renonce.adapters.solver.client import Solver
from renonce.adapters.wording.terms import tr


def check(
    *paths: str | Path, laws: str = "2017", lang: str = "en", notation: str = "en"
) -> Iterator[Summary]:
    """Rule on every deal in these files or folders. One that is unreadable has `error` set."""
    settings = Languages.of(laws=laws, lang=lang, notation=notation)
    with settings.speaking():
        found = checking.check(files(paths), settings.laws, use_workers=True, summarised=True)
    return _in_language(map(summary, checking.deals_only(found)), settings)


def _in_language(summaries: Iterator[Summary], settings: Languages) -> Iterator[Summary]:
    """Speak the language while each summary is made, but not in the caller's own code."""
    while True:
        with settings.speaking():
            each = next(summaries, None)
        if each is None:
            return
        yield each


def rule(*lines: str, laws: str = "2017", lang: str = "en", notation: str = "en") -> Summary:
    """Rule on one deal, given as lines of a table record. Nothing is stored."""
    settings = Languages.of(laws=laws, lang=lang, notation=notation)
    with settings.speaking():
        return summary(deciding.Lines(lines).rule(settings.laws))


def rule_from_facts(
    *, laws: str = "2017", lang: str = "en", notation: str = "en", **facts: Unpack[Facts]
) -> Summary:
    """Rule from a few facts, with no cards. Nothing is stored."""
    with Languages.of(lang=lang, notation=notation).speaking():
        return summary(told.KnownFacts.of(laws=laws, **facts).case())


def equity(
    path: str | Path, *, laws: str = "2017", lang: str = "en", notation: str = "en"
) -> list[EquitySummary]:
    """Give double-dummy advice on each deal of a file that has a revoke or a disputed claim."""
    settings = Languages.of(laws=laws, lang=lang, notation=notation)
    with settings.speaking(), closing(Solver()) as solver:
        cases = list(checking.deals_only(checking.check(files([path]), settings.laws)))
        return [
            advice_summary(case, advice_on(case, solver), with_source=True)
            for case in worth_advising(cases)
        ]


def verify_dossier(path: str | Path, *, key: str | None = None, lang: str = "en") -> DossierSummary:
    """Check a dossier. Raise `NotVerified` if it was altered, or not signed by `key`."""
    from renonce.adapters.dossier import document

    with Languages.of(lang=lang).speaking():
        return document.verify(read_back(Path(path)), key).summary()


def reports(*, lang: str = "en") -> dict[str, str]:
    """Return the names that `Log.report` takes, each with the question that it answers."""
    with Languages.of(lang=lang).speaking():
        return {name: tr(each.question) for name, each in REPORTS.items()}
