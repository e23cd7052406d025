"""The solver's process: a position on each line in, the tricks for each card on each line out."""

import json
import sys

from endplay.dds import solve_board
from endplay.types import Deal, Denom, Player


def main() -> None:
    for line in sys.stdin:
        asked = json.loads(line)
        deal = Deal(asked["hands"], Player.find(asked["leader"]), Denom.find(asked["trump"]))
        for card in asked["trick"]:
            deal.play(card, from_hand=False)
        # Only `solve_board`: `analyse_play` is silently wrong across a revoke.
        solved = solve_board(deal)
        tricks = {"SHDC"[card.suit] + card.rank.abbr: score for card, score in solved}
        print(json.dumps(tricks), flush=True)


if __name__ == "__main__":
    main()
