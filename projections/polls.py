"""The polls' answers, summed up beside the weights of the ruling in force."""

from collections import Counter
from typing import NamedTuple

from renonce.domain.proceedings.state import Proceedings


class Support(NamedTuple):
    tricks: int
    players: int
    polled: int
    """The number of players who answered with any number of tricks."""
    weight: int | None
    """The weight that the ruling gives this result for North-South, if there is a ruling."""


def support(proceedings: Proceedings) -> list[Support]:
    players = Counter[int]()
    for poll in proceedings.polls:
        for answer in poll.answers:
            if answer.tricks is not None:
                players[answer.tricks] += answer.players
    if not players:
        return []
    weights = Counter[int]()
    for share in proceedings.ruling.ns if proceedings.ruling else ():
        if share.tricks is not None:
            weights[share.tricks] += share.weight
    return [
        Support(tricks, players[tricks], players.total(), weights[tricks] if weights else None)
        for tricks in sorted(players.keys() | weights.keys(), reverse=True)
    ]
