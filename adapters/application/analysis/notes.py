"""What a reader must know before he quotes a report."""

from renonce.adapters.application.analysis.reports import Answer
from renonce.adapters.wording.terms import tr


def on(answer: Answer) -> list[str]:
    found = [tr(answer.report.note)] if answer.report.note else []
    if answer.name == "clubs" and any(club.startswith("#") for club in answer.behind):
        found.append(
            tr(
                "# marks a log whose club is not known. Give its key a name with the word “club” "
                "in it: `renonce keys FINGERPRINT NAME`."
            )
        )
    return found
