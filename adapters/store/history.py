"""Decoding stored rows into events, with their names and free text put back."""

import gc
import json
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import Any

from renonce.adapters.errors import Damaged
from renonce.adapters.store import codec, seals
from renonce.adapters.store.database import EventRow
from renonce.adapters.store.seals import HEAD_LENGTH, KeptText, Link, damage, digest, line
from renonce.adapters.store.upcasting import upcast
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import short_id, tr
from renonce.domain.events import CardPlayed, ContractReached, Event, ResultFiled
from renonce.domain.values import ERASED, WITHHELD
from renonce.projections.trail import Envelope, Recorded

Absent = Callable[[str], bool]
"""A function that says whether the text with a given digest is missing on purpose."""
_LARGE = 100_000
_DECODED: dict[str, dict[bytes, Event]] = {
    codec.NAMES[kind]: {} for kind in (CardPlayed, ContractReached, ResultFiled)
}
"""A cache of the commonest events. They hold no text, and take few different values."""


class History:
    def __init__(
        self,
        deal: str,
        texts: Iterable[KeptText],
        absent: Absent,
        origin: Callable[[], str | None] = lambda: None,
    ) -> None:
        """`origin` is called only for a deal of format 1, which does not name its log."""
        self.deal, self.absent, self.origin = deal, absent, origin
        self.texts = {text.digest: text for text in texts}
        self.withheld: Collection[str] = ()
        """The missing texts with these digests are read as `WITHHELD`, in place of `ERASED`."""
        self.links: list[Link] = []
        self.log: list[Recorded] = []
        self._versions: dict[bytes, int] = {}

    def extend(self, links: Iterable[Link]) -> None:
        """Decode these links, given in the order of replay.

        Each text is checked against its digest.
        """
        log, previous = self.log, self.links[-1] if self.links else None
        envelope = log[-1].envelope if log else None
        for version, link in enumerate(links, len(log) + 1):
            self.links.append(link)
            _, _, name, state = link.row
            event = _DECODED[name].get(state[HEAD_LENGTH:]) if name in _DECODED else None
            if event and envelope and link.parent is previous:
                log.append(Recorded(version, name, event, envelope, link.seal))
            else:
                log.append(self._recorded(link, previous, envelope))
                envelope = log[-1].envelope
            previous = link

    def add(self, rows: Iterable[EventRow], texts: Iterable[KeptText]) -> None:
        """Read back rows that were just sealed, so that nothing is stored that would not load."""
        self.texts |= {text.digest: text for text in texts}
        self.extend(line(self.deal, self.links[-1] if self.links else None, rows))

    def _recorded(self, link: Link, previous: Link | None, envelope: Envelope | None) -> Recorded:
        name, body = link.row.name, link.row.state[HEAD_LENGTH:]
        event, envelope = self._decoded(link, envelope)
        is_next = link.parent is previous and b'"saw"' not in body
        follows = () if is_next else self._followed(link)
        origin = None if self.log else envelope.log or self.origin()
        return Recorded(len(self.links), name, event, envelope, link.seal, follows, origin)

    def _followed(self, link: Link) -> tuple[int, ...]:
        try:
            return tuple(self._locate(seal.hex()) for seal in seals.follows(link))
        except (ValueError, KeyError, TypeError):
            raise self._damage(N_("it is missing")) from None

    def _decoded(self, link: Link, envelope: Envelope | None) -> tuple[Event, Envelope]:
        # A large event is very many objects and no garbage, so collecting would only waste time.
        if is_paused := len(link.row.state) > _LARGE and gc.isenabled():
            gc.disable()
        try:
            content = json.loads(link.row.state.decode())
            if envelope is None or "envelope" in content:
                envelope = self._envelope(**content["envelope"])
            return self._event(link, content["data"]), envelope
        except codec.UnknownEvent as error:
            message = N_("Deal {deal} was written by a newer release ({name}). Upgrade Renonce.")
            told = tr(message, deal=short_id(self.deal), name=error)
            raise Damaged(told, code="newer-release") from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise self._damage(N_("it cannot be read")) from None
        finally:
            if is_paused:
                gc.enable()

    def _event(self, link: Link, data: dict[str, Any]) -> Event:
        _, _, name, state = link.row
        if name not in _DECODED:
            return codec.decode(*upcast(link, data), self._reveal, self._locate)
        # The key is the row's body less its envelope, if it has one.
        known, key = _DECODED[name], state[state.rfind(b',"data":') + 1 :]
        if key not in known:
            event = codec.decode(name, data, self._reveal, self._locate)
            if key != b'"data":%s}' % codec.to_json(data).encode() or b"$" in key:
                return event  # Renonce did not write it so, and it must not stand for others.
            known[key] = event
        return known[key]

    def _envelope(
        self,
        at: str,
        by: dict[str, str],
        signed_in: bool,
        request: str,
        office: str | None = None,
        log: str | None = None,
        **_: object,
    ) -> Envelope:
        author = self._reveal(by["$text"])
        return Envelope(datetime.fromisoformat(at), author, signed_in, request, office, log)

    def _reveal(self, wanted: str) -> str:
        text = self.texts.get(wanted)
        if text is None and self.absent(wanted):
            return WITHHELD if wanted in self.withheld else ERASED
        if text is None:
            raise self._damage(N_("a name or text of it is missing"))
        if not isinstance(text.salt, bytes) or digest(text.salt, str(text.value)) != wanted:
            raise self._damage(N_("a name or text of it was changed"))
        return text.value

    def _locate(self, written: str) -> int:
        unlisted = self.log[len(self._versions) :]
        self._versions |= {each.seal: each.version for each in unlisted}
        return self._versions[bytes.fromhex(written)]

    def _damage(self, cause: str) -> Damaged:
        return damage(self.deal, len(self.links), cause)
