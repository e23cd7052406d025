"""A fix of one report of a revoke, carried to everything else that the record says of it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from renonce.domain import events as e
from renonce.domain.commands import Command
from renonce.domain.deal import accounts, effects, identity
from renonce.domain.deal.revokes import role_of
from renonce.domain.deal.state import Deal, Lapse
from renonce.domain.refusal import Refusal


def carried(record: Sequence[e.Event], at: int, fix: Command) -> Iterator[tuple[int, e.Event]]:
    """The other events that must change when `fix` replaces the one at that place in the record."""
    old, new = _as_report(record[at]), _as_report(fix)
    if old is None or new is None or (new.another and not old.another):
        return
    deal, found = Deal(), accounts.as_found(list(enumerate(record)))
    with suppress(Refusal):
        for _, event in found:
            effects.repeat(deal, event)
    fixed_at = {moment for moment, (place, _) in enumerate(found) if place == at}
    lapse = next(
        (each for each in deal.evidence.lapses if fixed_at.intersection(each.told_at)), None
    )
    if lapse is None:
        return
    changed = _changed(deal, lapse, old, new)
    alone = not any(each.trick == lapse.trick for each in deal.evidence.lapses if each is not lapse)
    for moment, (place, event) in enumerate(found):
        if event is not record[place]:
            continue  # It is from an account, which stays as the witness gave it.
        if moment in lapse.told_at:
            update = changed
        elif lapse.correction and moment == lapse.correction.moment:
            update = {name: changed[name] for name in ("seat", "role") if name in changed}
        elif isinstance(event, e.AttentionDrawn | e.EstablishmentRuled | e.FactsFound):
            moves = alone and event.trick == lapse.trick and "trick" in changed
            update = {"trick": changed["trick"]} if moves else {}
        else:
            continue
        moved = _moved(event, update)
        if place != at and moved != event:
            yield place, moved


def _as_report(command: Command) -> e.RevokeReported | None:
    if isinstance(command, e.NoCardPlayed):
        return e.RevokeReported(seat=command.seat, trick=command.trick)
    return command if isinstance(command, e.RevokeReported) else None


def _changed(
    deal: Deal, lapse: Lapse, old: e.RevokeReported, new: e.RevokeReported
) -> dict[str, object]:
    """The facts that the fix states anew. One that it only leaves out stays where else it is."""
    changed = {}
    for name in identity.FACTS:
        if getattr(new, name) not in (None, getattr(old, name)):
            changed[name] = getattr(new, name)
    if new.seat not in (None, lapse.seat) or new.role not in (None, role_of(deal, lapse)):
        return changed | {"seat": new.seat, "role": new.role}
    return {name: value for name, value in changed.items() if name not in ("seat", "role")}


def _moved(event: e.Event, changed: dict[str, object]) -> e.Event:
    """It says no more than it did, but of the revoke as fixed."""
    update = {name: changed[name] for name in changed if getattr(event, name, None) is not None}
    if update.keys() & {"seat", "role"}:
        if isinstance(event, e.NoCardPlayed):
            update["seat"] = changed["seat"] or event.seat
        else:
            update |= {"seat": changed["seat"], "role": changed["role"]}
    return event.model_copy(update=update)
