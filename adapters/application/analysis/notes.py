"""The caveats that go with a report."""

from renonce.adapters.application.analysis.reports import Answer
from renonce.adapters.wording import remedies
from renonce.adapters.wording.terms import tr


def on(answer: Answer) -> list[str]:
    found = [tr(answer.report.note)] if answer.report.note else []
    if answer.name == "clubs" and any(club.startswith("#") for club in answer.behind):
        note = tr("# marks a log whose club is not known.")
        found.append(remedies.with_remedy(note, remedies.NAME_THE_CLUB.fill()))
    return found
