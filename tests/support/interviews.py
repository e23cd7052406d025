"""Answering the interview in memory."""

from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.interview import Interview
from renonce.adapters.application.summary import summary


def new_call(laws="2017", **facts):
    return Interview(KnownFacts.of(laws=laws, **facts).case(can_ask=True))


def give(interview, key, answer):
    return interview.after(interview.giving(key, answer, "Misheard"))


def answer(interview, *answers):
    for each in answers:
        interview = give(interview, interview.next_key, each)
    return interview


def take_back(interview, key):
    return interview.after(interview.taking_back(key))


def standing(interview):
    """Return all that follows from the answers, and nothing of how they were recorded."""
    ruled = summary(interview.case)
    return ruled, interview.given, interview.step, interview.next_key, interview.words()
