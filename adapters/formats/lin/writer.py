"""A deal as one line of LIN."""

from collections.abc import Iterator

from renonce.adapters.formats.lin.reader import ORDER, VULNERABLE
from renonce.adapters.formats.record import Unwritable, one_line
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import SUITS
from renonce.domain.contract import PASS, SKIPPED, contract_reached, shortest_auction
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.seats import Seat

_CALLS = {PASS: "p", "X": "d", "XX": "r"}


def write(assessment: Assessment) -> str:
    deal = assessment.deal
    if len(deal.setting.dealt) < len(ORDER):
        raise Unwritable(tr("LIN needs all four hands."))
    dealer = deal.setting.dealer or Seat.NORTH
    hands = (str(deal.setting.dealt[seat]).split(".") for seat in ORDER)
    vulnerable = {value: letter for letter, value in VULNERABLE.items()}
    pairs = [
        ("pn", ",".join(name.replace("|", " ").replace(",", " ") for name in _names(deal))),
        ("st", ""),
        (
            "md",
            f"{ORDER.index(dealer) + 1}"
            + ",".join("".join(map(str.__add__, SUITS, h)) for h in hands),
        ),
        *([("ah", f"Board {deal.setting.board}")] if deal.setting.board else []),
        *([("sv", vulnerable[deal.setting.vulnerable])] if deal.setting.vulnerable else []),
        *_calls(deal, dealer),
        *(("pc", card) for card in _cards(deal)),
        *(
            [("mc", str(assessment.table.tricks))]
            if assessment.table and not deal.all_played
            else []
        ),
    ]
    return "".join(f"{tag}|{value}|" for tag, value in pairs) + "pg||\n"


def changes_words(deal: Deal) -> bool:
    """LIN has no way to write a bar, nor a comma in a name."""
    names = "".join(_names(deal))
    explanations = "".join(map(one_line, deal.setting.alerts.values()))
    return "," in names or "|" in names + explanations


def _names(deal: Deal) -> list[str]:
    return [one_line(deal.setting.details.get(seat.name.lower())) for seat in ORDER]


def _calls(deal: Deal, dealer: Seat) -> Iterator[tuple[str, str]]:
    calls = _auction(deal, dealer)
    alerts = deal.setting.alerts if tuple(calls) == deal.setting.auction else {}
    for place, call in enumerate(calls, 1):
        written = _CALLS.get(call, call.removesuffix("T"))
        yield "mb", f"{written}!" if place in alerts else written
        if explanation := one_line(alerts.get(place)):
            yield "an", explanation.replace("|", " ")


def _auction(deal: Deal, dealer: Seat) -> list[str]:
    """LIN has no contract but the auction's."""
    if deal.setting.passed_out:
        return [PASS] * 4
    if not (deal.setting.contract and deal.setting.contract.level and deal.setting.declarer):
        if deal.cards.tricks:
            raise Unwritable(tr("LIN needs a whole contract."))
        return []
    known = contract_reached(deal.setting.auction, dealer) == (
        deal.setting.contract,
        deal.setting.declarer,
    )
    if known and SKIPPED not in deal.setting.auction:
        return list(deal.setting.auction)
    return shortest_auction(deal.setting.contract, deal.setting.declarer, dealer)


def _cards(deal: Deal) -> list[str]:
    leader = (
        deal.setting.declarer.lho
        if deal.setting.declarer and deal.setting.first_trick == 1
        else None
    )
    for trick in deal.cards.tricks:
        in_turn = tuple(trick.plays) == (leader or trick.leader).clockwise[: len(trick.plays)]
        if not in_turn or not all(play.card and play.card.rank for play in trick.plays.values()):
            raise Unwritable(tr("LIN cannot hold a card that is unknown or played out of turn."))
        leader = trick.winner
    return [str(play.card) for play in deal.standing()]
