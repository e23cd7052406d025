"""Generated PBN games, in the shapes that archives have. About one in a hundred has a revoke."""

import random
from collections.abc import Callable

from support.deals import play_a_deal

Shape = Callable[[int], str]
_REVOKE_RATE = 0.0004


def full(seed: int) -> str:
    """Four names, an auction and all 52 cards."""
    played = play_a_deal(seed, _REVOKE_RATE)
    names = {seat: f"Player {seed % 97}{seat[0]}" for seat in ("North", "East", "South", "West")}
    game: str = played.pbn(
        **names, Date="2026.03.14", Dealer=played.declarer, Vulnerable="None", Room="Open"
    )
    auction = f'[Auction "{played.declarer}"]\n{played.level}{played.strain} Pass Pass Pass\n'
    return game.replace("[Play", auction + "[Play")


def bare(seed: int) -> str:
    """No names and no auction. Two in five end in a claim, at any card from the fifth trick on."""
    played = play_a_deal(seed, _REVOKE_RATE)
    game: str = played.pbn()
    if seed % 5 >= 2:
        return game
    cards = [card for trick in played.tricks for _, card in trick]
    unplayed = set(cards[random.Random(seed).randrange(16, 48) :])
    lines = game.strip().splitlines()
    tags, rows = lines[:-13], [row.split() for row in lines[-13:]]
    begun = [row for row in rows if not unplayed.issuperset(row)]
    play = [" ".join("-" if card in unplayed else card for card in row) for row in begun]
    return "\n".join([*tags, *play, "*", "", ""])
