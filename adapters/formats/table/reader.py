"""Reads the table record, which has one line for each thing that happened."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from renonce.adapters.formats.hands import hands_dealt, read_hands
from renonce.adapters.formats.record import LONGEST_GAME, DealRecord, Unreadable, too_long
from renonce.adapters.formats.table import irregularities
from renonce.adapters.formats.table.words import FRENCH, LineWords, keyword
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import NOTATIONS, Notation, plain
from renonce.adapters.wording.refusals import REASONS
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.commands import DealCommand, GiveAccount, MakeCall, PlayCard, RecallPlay
from renonce.domain.contract import MOST_CALLS, SKIPPED, Call, Vulnerability
from renonce.domain.events import AccountAdopted, Repair
from renonce.domain.irregularities import Option
from renonce.domain.points import Circumstance, Point
from renonce.domain.refusal import Why
from renonce.domain.seats import Role, Seat, Witness

_WANTED = N_("a result, such as 9 for declarer's tricks, or +1, = or -2 from the contract")
_MINUS = str.maketrans(dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}", "-"))
_TRICKS = re.compile(r"([0-9]{1,9})(?: (?:tricks?|levees?|plis?))?")
_CONTRACT = re.compile(r"([1-7][^\s\d+=-]+) ?(?:(?:by |par )?([a-z])\b ?)?(.+)")
# "Made 5" is left out: it means five tricks to some players, and eleven to others.
_MADE = re.compile(r"=|made|making|just made|fait|juste fait|juste|egal")
_OVER = re.compile(r"(?:\+|plus|up) ?([0-6])|([1-6]) (?:up|over|overtricks?|de mieux)")
_UNDER = re.compile(
    r"(?:-|minus|moins|down|off|chute(?: de)?) ?(1[0-3]|[1-9])"
    r"|(1[0-3]|[1-9]) (?:down|off|undertricks?|de chute)"
)


def result(words: LineWords) -> list[DealCommand]:
    if words.left.startswith("^"):
        words.left = words.left[1:].strip()
        return [e.ResultFiled(tricks=words.total(), adjusted=True)]
    written = words.left or words.take(_WANTED)
    text = " ".join(plain(written.translate(_MINUS)).split())
    words.left = ""
    if counted := _TRICKS.fullmatch(text):
        return [e.ResultAgreed(tricks=LineWords(counted[1], words.notation).count())]
    if (over := _over(text)) is not None:
        return [e.ResultScored(over=over)]
    whole = _CONTRACT.fullmatch(text)
    if whole is None or (over := _over(whole[3])) is None:
        raise words.unexpected(written, _WANTED)
    contract = LineWords(whole[1], words.notation).contract()
    declarer = LineWords(whole[2], words.notation).seat() if whole[2] else None
    return [e.ContractReached(contract=contract, declarer=declarer), e.ResultScored(over=over)]


def _over(text: str) -> int | None:
    if _MADE.fullmatch(text):
        return 0
    if made := _OVER.fullmatch(text):
        return int(made[1] or made[2])
    if failed := _UNDER.fullmatch(text):
        return -int(failed[1] or failed[2])
    return None


Line = Callable[[LineWords], DealCommand | list[DealCommand]]


def read(
    lines: Iterable[str], notation: Notation, *, one_deal: bool = False
) -> Iterator[DealRecord]:
    """Yield a record for each deal. After a bad line, the rest of that deal is passed over."""
    record, has_board, size = None, False, 0
    for number, line in enumerate(lines, 1):
        if not (words := LineWords(line, notation)):
            continue
        first = keyword(words.peek())
        if first == "board" and has_board and record and not one_deal:
            yield record
            record, size = None, 0
        record = record or DealRecord(number)
        has_board |= first == "board"
        try:
            if (size := size + len(line)) > LONGEST_GAME:
                raise too_long(number)
            if words.accept("notation"):
                notation = words.choice({str(name): each for name, each in NOTATIONS.items()})
                words.end()
            elif not record.error:
                record.add(number, *read_line(words))
        except Unreadable as error:
            error.line = number
            record.error = record.error or error
    if record:
        yield record


def read_line(words: LineWords) -> list[DealCommand]:
    word = words.take(N_("a keyword"))
    if not (reader := LINES.get(keyword(word))):
        known = [*LINES, *(FRENCH[each].split()[0] for each in LINES if each in FRENCH)]
        message = tr("“{word}” is not a keyword of the table record.", word=word[:40])
        if close := get_close_matches(word[:40].lower(), known, 1):
            message += " " + tr("Did you mean “{word}”?", word=close[0])
        raise Unreadable(message)
    commands = reader(words)
    words.end()
    return commands if isinstance(commands, list) else [commands]


def vulnerable(words: LineWords) -> DealCommand:
    sides = {name: Vulnerability(side) for name, side in words.notation.sides.items()}
    both = {"none": Vulnerability.NONE, "all": Vulnerability.ALL}
    return e.BoardMarked(vulnerable=words.choice(both | sides))


def _detail(name: str) -> Line:
    return lambda words: e.DetailsNoted.model_validate({name: words.text()})


def _said_alone(which: Circumstance) -> Line:
    return lambda _: irregularities.circumstance(which)


def _auction(words: LineWords) -> DealCommand:
    calls: list[str] = []
    while words or not calls:
        word = words.take(N_("a call"))
        if (call := Call(word) if word == SKIPPED else words.call(word)).is_above_seven:
            raise words.unexpected(word, N_("a call"))
        calls.append(str(call))
    return e.AuctionRecorded(calls=tuple(calls))


def _call(words: LineWords) -> list[DealCommand]:
    commands: list[DealCommand] = []
    while words or not commands:
        named, _, written = words.take(N_("a call")).rpartition(":")
        call = words.call(written)
        seat = LineWords(named, words.notation).seat() if named else None
        commands.append(
            e.CallMade(seat=seat, call=call) if seat else MakeCall(call, bool(commands))
        )
    return commands


def _alert(words: LineWords) -> DealCommand:
    return e.CallAlerted(
        place=words.number(1, MOST_CALLS), explanation=words.text() if words else None
    )


def _contract(words: LineWords) -> DealCommand:
    if words.accept("pass") or words.accept("passe"):
        return e.PassedOut()
    contract = None if words.accept("?") else words.contract()
    return e.ContractReached(
        contract=contract, declarer=None if words.accept("?") else words.seat()
    )


def _play(words: LineWords) -> list[DealCommand]:
    commands: list[DealCommand] = []
    while words or not commands:
        named, _, written = words.take(N_("a card")).rpartition(":")
        card = None if written == "?" else words.card(written)
        seat = LineWords(named, words.notation).seat() if named else None
        if seat and words.accept("as-before"):
            commands.append(e.CardPlayed(seat=seat, card=card, by_commentary=False))
        else:
            commands.append(e.card_played(seat, card) if seat else PlayCard(card))
    return commands


def _ask(words: LineWords) -> DealCommand:
    by, to = words.seat(), words.seat()
    return e.QueryMade(
        by=by, to=to, answer=words.choice(_by_name(e.QueryAnswer)) if words else None
    )


def _lead(words: LineWords) -> DealCommand:
    choice = words.choice({each: each for each in ("demand", "forbid", "free")})
    if choice != "forbid":
        return e.LeadOptionChosen(demanded=words.suit() if choice == "demand" else None)
    suits = [words.suit()]
    while words:
        suits.append(words.suit())
    return e.LeadOptionChosen(forbidden=tuple(dict.fromkeys(suits)))


def _offender(words: LineWords) -> dict[str, object]:
    who = words.choice({**words.notation.seats, **_by_name(Role), "?": None})
    return {"seat" if isinstance(who, Seat) else "role": who}


def _attention(words: LineWords) -> DealCommand:
    by = None if words.accept("spectator") else words.seat()
    return e.AttentionDrawn(by=by, trick=words.trick() if words else None)


def _is_new(words: LineWords) -> bool:
    """Return whether a line has its present meaning, and not the one that an export asks for."""
    return not words.accept("as-before")


def _correct(words: LineWords, *, ordered: bool = False) -> DealCommand:
    told = _offender(words) | {"card": words.card_if_noted(), "ordered": ordered}
    return e.RevokeCorrected.model_validate(told | {"by_commentary": _is_new(words)})


def _object(words: LineWords) -> DealCommand:
    by = words.seat() if words and keyword(words.peek()) != "as-before" else None
    return e.ClaimDisputed(by=by, by_commentary=_is_new(words))


_ORDERS: dict[str, Line] = {
    "established": lambda w: e.EstablishmentRuled(trick=w.trick(), established=True),
    "not-established": lambda w: e.EstablishmentRuled(trick=w.trick(), established=False),
    "correct": lambda w: _correct(w, ordered=True),
    "change": lambda w: e.CardChanged(seat=w.seat(), card=w.card_if_noted(), ordered=True),
    "withdraw": lambda w: e.CardWithdrawn(seat=w.seat(), ordered=True),
}


def _by_name(kind: Iterable[Any]) -> dict[str, Any]:
    return {str(each): each for each in kind}


REPORT_FLAGS = (
    "another",
    "same",
    "maybe-same",
    "repeat",
    "both-sides",
    "penalty-card",
    "restricted",
    "dummy-first",
    "misplaced",
    "open",
    "unnoticed",
)


def _revoke(words: LineWords) -> DealCommand:
    seats = words.notation.seats
    told = _offender(words)
    parts: dict[str, Callable[[], object]] = {
        "trick": words.trick,
        "suit": words.suit,
        "card": words.card,
        "won-by": lambda: words.choice({**seats, **_by_name(e.WonBy)}),
        "later": words.count,
        "noticed": lambda: words.choice(_by_name(e.Noticed)),
        **dict.fromkeys(REPORT_FLAGS, lambda: True),
    }
    while words:
        part = "open" if words.accept("not-established") else words.choice(_by_name(parts))
        told[part.replace("-", "_")] = parts[part]()
        parts = {name: reader for name, reader in parts.items() if name != part or name == "open"}
    if told.get("same") and told.get("another"):
        raise Unreadable(tr("A report cannot be both “same” and “another”."))
    return e.RevokeReported.model_validate(told)


def _witness(words: LineWords) -> Witness:
    witnesses: dict[str, Witness] = {**words.notation.seats, **words.notation.sides}
    return words.choice(witnesses)


def _account(words: LineWords) -> DealCommand:
    by = _witness(words)
    if words.accept("account") or words.accept("earlier"):
        raise Unreadable(tr(REASONS[Why.NOT_PART_OF_AN_ACCOUNT]))
    if words.accept("no-revoke"):
        return GiveAccount(by, [e.RevokeDenied(trick=words.trick() if words else None)])
    return GiveAccount(by, read_line(words))


def _earlier(words: LineWords) -> DealCommand:
    if words.accept("account") or words.accept("earlier"):
        raise Unreadable(tr(REASONS[Why.NOT_PART_OF_THE_PLAY]))
    return RecallPlay(read_line(words))


def _statement(words: LineWords) -> DealCommand:
    by = _witness(words)
    return e.StatementGiven.model_validate({"by": by, "text": words.text()})


def _finding(words: LineWords) -> DealCommand:
    finding = words.choice(_by_name(e.Finding))
    trick = words.trick() if words.accept("trick") else None
    return e.FactsFound(finding=finding, trick=trick, text=words.text() if words else None)


def _from_trick(words: LineWords) -> list[DealCommand]:
    commands: list[DealCommand] = [e.PlayTakenUp(trick=words.trick())]
    if words.accept("won"):
        commands.append(e.EndingReached(tricks=words.count()))
    return commands


def _settled(words: LineWords) -> DealCommand:
    """Read a transfer. The line must say if the result counts it, or tricks could move twice."""
    to, tricks = words.side(), words.trick()
    in_result = words.choice({"in-result": True, "not-in-result": False})
    return e.TransferSettled(to=to, tricks=tricks, in_result=in_result)


def _traveller(words: LineWords) -> DealCommand:
    scores: list[int] = []
    while words or not scores:
        scores.append(words.number(-7600, 7600))
    return e.TravellerNoted(scores=tuple(scores))


PLAIN_DETAILS = (
    "event", "site", "date", "stage", "session", "section", "round", "room", "table", "scoring",
)  # fmt: skip

LINES: dict[str, Line] = {
    "board": lambda w: [] if w.accept("?") else e.BoardMarked(number=w.number(1, 999_999_999)),
    "vulnerable": vulnerable,
    "dealer": lambda w: e.BoardMarked(dealer=w.seat()),
    **{name: _detail(name) for name in PLAIN_DETAILS},
    "pair": lambda w: _detail(f"pair_{w.side()}")(w),
    "player": lambda w: _detail(w.seat().name.lower())(w),
    "auction": _auction,
    "call": _call,
    "comparable": lambda w: irregularities.finding(Point.COMPARABLE, w),
    "specified": lambda w: irregularities.finding(Point.SPECIFIED, w),
    "alert": _alert,
    "deal": lambda w: hands_dealt(read_hands(w.text(), w.notation)),
    "from-trick": _from_trick,
    "won": lambda w: e.EndingReached(tricks=w.count()),
    "contract": _contract,
    "passed-out": lambda _: e.PassedOut(),
    "traveller": _traveller,
    "play": _play,
    "ask": _ask,
    "attention": _attention,
    "correct": _correct,
    "change": lambda w: e.CardChanged(seat=w.seat(), card=w.card_if_noted()),
    "withdraw": lambda w: e.CardWithdrawn(seat=w.seat()),
    "name": lambda w: e.CardNamed(seat=w.seat(), card=w.card()),
    "lead": _lead,
    "penalty": lambda w: e.CardPenalised(
        seat=w.seat(), card=w.card(), minor=w.accept("minor"), by_commentary=_is_new(w)
    ),
    "irregularity": irregularities.report,
    "incident": irregularities.incident,
    "found": irregularities.findings,
    **{str(each): _said_alone(each) for each in irregularities.SAID_ALONE},
    "accept": irregularities.accept,
    "spread": lambda _: e.OptionChosen(option=Option.SPREAD),
    "refuse": irregularities.refuse,
    "require": irregularities.require,
    "no-card": lambda w: e.NoCardPlayed(seat=w.seat(), trick=w.trick()),
    "extra-card": irregularities.extra_card,
    "supply": lambda w: e.CardSupplied(seat=w.seat(), card=w.card_if_noted()),
    "missing-card": lambda w: e.CardRestored(seat=w.seat(), card=w.card()),
    "misplaced": lambda w: e.CardMisplaced(named=w.card()),
    "same-moment": lambda _: e.ActsCoincided(),
    "early-lead": lambda w: e.LeadMadeEarly(seat=w.seat(), card=w.card(), by_commentary=_is_new(w)),
    "director": lambda w: w.choice(_ORDERS)(w),
    "director-called": lambda _: e.DirectorCalled(),
    "dummy-looked": lambda _: e.DummyLooked(),
    "claim": lambda w: e.ClaimMade(seat=w.seat(), tricks=w.total()),
    "agree": lambda _: e.ClaimAgreed(),
    "object": _object,
    "result": result,
    "settled": _settled,
    "hands-returned": lambda _: e.HandsReturned(),
    "next-call": lambda w: e.NextDealCalled(side=w.side()),
    "round-over": lambda _: e.RoundEnded(),
    "revoke": _revoke,
    "account": _account,
    "adopt": lambda w: AccountAdopted(by=_witness(w), text=w.text() if w else None, overrules=True),
    "earlier": _earlier,
    "same-revoke": lambda _: e.RevokesCompared(same=True),
    "another-revoke": lambda _: e.RevokesCompared(),
    "statement": _statement,
    "mixed": lambda w: e.CardsMixed(side=w.side()),
    "finding": _finding,
    "mended": lambda w: e.RecordRepaired(
        repair=w.choice(_by_name(Repair)), line=w.number(1, 10**9) if w else None
    ),
}
