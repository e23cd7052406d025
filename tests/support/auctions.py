"""Rule on an auction in a few words, as the tests of its irregularities compare them."""

from renonce.adapters.application.summary import summary
from renonce.adapters.wording import read_out
from renonce.domain.deal import adjudications

from support import case_of


def case(lines):
    return case_of(*lines.split("; "))


def table(lines):
    """Return each irregularity's last clause of Laws 17 to 34, and what the table is left with."""
    ruled, deal = summary(told := case(lines)), told.assessment.deal
    found = [
        " ".join([each["seat"], *[x for x in each["clauses"] if not x.startswith("26")][-1:]])
        for each in ruled["irregularities"]
    ]
    found += (" ".join(each.values()) for each in ruled["restrictions"])
    found += (f"later {each.clause}" for each in adjudications.undecided(deal))
    if choice := ruled["choice"]:
        found.append(f"{choice['by']} may {choice['options'][0]}")
    if question := ruled["question"]:
        found.append(f"{question['point']}?")
    return " | ".join([*found, *([f"turn {ruled['turn']}"] if ruled["turn"] else [])])


def words(lines):
    return " ".join(read_out.instructions(case(lines).assessment))
