"""What the director ruled at the table on whether a revoke is established."""

from renonce.domain.deal import attention
from renonce.domain.deal.revokes import Status, is_correctable, is_tied, proof, revokes
from renonce.domain.deal.state import Deal, Lapse, TableRuling
from renonce.domain.events import EstablishmentRuled
from renonce.domain.laws import law61
from renonce.domain.refusal import Refusal, Why


def _ruled_on(deal: Deal, event: EstablishmentRuled) -> list[Lapse]:
    standing = [each for each in deal.evidence.lapses if not each.correction]
    on_trick = [each for each in standing if each.trick == event.trick]
    if proved := [each for each in on_trick if proof(deal, each)]:
        return proved
    # With no hand record, the ruling is itself the word that the one discard was a revoke.
    doubtful = [
        each
        for each in on_trick
        if each.play
        and not deal.setting.hand_is_known(each.play.seat)
        and each.play.card
        and law61.suit_owed(each.duty, each.play.card)
    ]
    meant = doubtful or [each for each in standing if each.trick is None]
    if len(meant) != 1:
        raise Refusal(Why.NO_REVOKE_ON_TRICK, trick=event.trick)
    return meant


def rule_on_establishment(deal: Deal, event: EstablishmentRuled) -> None:
    lapses = _ruled_on(deal, event)
    for lapse in lapses:
        lapse.put_to_director(event.trick)
        attention.own_up(deal, lapse, None)
    ruled = [each for each in revokes(deal) if each.lapse in lapses]
    for revoke, correctable in [(each, is_correctable(deal, each)) for each in ruled]:
        is_open = revoke.status is Status.OPEN
        departs = is_open if event.established else not (correctable or is_tied(deal, revoke))
        revoke.lapse.rule(TableRuling(deal.moment, event.established, departs))
