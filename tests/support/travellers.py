"""Sessions made from bare results: pair `1NS` meets `1EW` at the first table, and so on."""

from renonce.domain.rulings import Share
from renonce.domain.session.events import FileLoaded
from renonce.domain.session.score_sheet import HOME, VISITORS, Room, Scoring, TravellerLine
from renonce.domain.session.state import replay
from renonce.projections.recap import RuledLine


def line(board, result, **where):
    """A result is North-South's score, a pair of percentages, or `None` if still to be played."""
    if isinstance(result, tuple):
        return TravellerLine(board=board, percent_ns=result[0], percent_ew=result[1], **where)
    return TravellerLine(board=board, score_ns=result, **where)


def loaded(lines, scoring=Scoring.MATCHPOINTS, entries=()):
    file = FileLoaded(file="f", digest="d", scoring=scoring, lines=tuple(lines), entries=entries)
    return replay([file])


def pairs(*boards, scoring=Scoring.MATCHPOINTS, entries=()):
    lines = [
        line(board, result, ns=f"{table}NS", ew=f"{table}EW")
        for board, results in enumerate(boards, start=1)
        for table, result in enumerate(results, start=1)
    ]
    return loaded(lines, scoring, entries)


def teams(*boards):
    lines = []
    for board, (in_open, in_closed) in enumerate(boards, start=1):
        lines.append(line(board, in_open, room=Room.OPEN, ns=HOME, ew=VISITORS))
        lines.append(line(board, in_closed, room=Room.CLOSED, ns=VISITORS, ew=HOME))
    return loaded(lines, Scoring.TEAMS)


def score(points):
    return weights((100, points))


def weights(*outcomes):
    return tuple(Share(weight=weight, score_ns=points) for weight, points in outcomes)


def average(percent):
    return (Share(weight=100, percent=percent),)


def ruling(session, ns, ew=None, *, board=1, table=1, if_appealed=()):
    at = session.lines(board)[table - 1]
    return RuledLine(f"deal {board}/{table}", at, ns, ew or ns, if_appealed)
