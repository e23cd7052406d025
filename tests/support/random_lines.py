"""Makes up the next line of a table record, likely but not sure to fit the deal so far."""

import random

from renonce.domain.deal.revokes import revokes

from support.deals import SEATS, SUITS, turned


def random_line(seed, deal, played, *, vague=False):
    chance = random.Random(seed)
    pick = chance.choice
    gone = {play.card for play in deal.played_cards()}

    def card(seat, suit=None):
        left = [each for each in played.hands[seat] if each not in gone] or played.hands[seat]
        chosen = pick([each for each in left if each[0] == suit] or left)
        return (
            chosen[0] + "x" if vague and chosen[1].isdigit() and chance.random() < 0.3 else chosen
        )

    anyone, turn = pick(SEATS), deal.turn or pick(SEATS)
    last = next(reversed(revokes(deal)), None)
    offender = (last and last.seat) or anyone
    trick = (last and last.trick) or min(deal.next_trick, 13)
    led = deal.cards.current and deal.cards.current.led
    by_order = pick(["", "", "", "director "])
    if chance.random() < 0.55:
        return f"play {turn}:{card(turn, led if chance.random() < 0.88 else None)}"
    common = [
        f"{by_order}correct {offender} {card(offender, last and last.suit)}",
        f"{by_order}change {anyone} {card(anyone, last and last.suit)}",
        f"{by_order}withdraw {anyone}",
        pick([f"lead demand {pick(SUITS)}", f"lead forbid {pick(SUITS)}", "lead free", "refuse"]),
    ]
    rare = [
        f"play {anyone}:{card(anyone)}",
        "play ?" if vague else f"play {card(anyone)}",
        f"ask {anyone} {offender} {pick(['', 'has', 'void'])}",
        f"attention {anyone} {pick(['', trick])}",
        f"name {anyone} {card(anyone)}",
        f"penalty {anyone} {card(anyone)} {pick(['', 'minor'])}",
        f"no-card {turn} {min(deal.next_trick, 13)}",
        f"director {pick(['established', 'not-established'])} {trick}",
        f"deal {played.deal()}",
        f"misplaced {card(turned(played.declarer, 2))}",
        "correct dummy ?",
        pick(["dummy-looked", "mixed NS", "finding not-proven", "finding agreed", "won 4"]),
        pick([f"claim {anyone} {chance.randint(3, 10)}", "agree", f"object {anyone}"]),
        pick([f"result {chance.randint(3, 10)}", "hands-returned", "next-call NS", "round-over"]),
        " ".join(
            [f"revoke {pick([offender, anyone, 'defender'])}"]
            + [f"trick {pick([trick, chance.randint(1, 13)])}"] * (chance.random() < 0.9)
            + chance.sample([f"suit {pick(SUITS)}", f"won-by {anyone}", "later 1", "open"], 2)
        ),
    ]
    return pick(common * 5 + rare)
