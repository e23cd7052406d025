"""What LIN says, as commands: single deals and broadcast matches."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from renonce.adapters.formats.hands import hand_of, hands_dealt, read_holding
from renonce.adapters.formats.lin.pairs import CUT, END, REMOTE, STRAY, Pair, pairs
from renonce.adapters.formats.record import LONGEST_GAME, Record, Repairs, Unreadable, too_long
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.cards import TRICKS, Hand
from renonce.domain.commands import PlayCard
from renonce.domain.contract import (
    MOST_CALLS,
    PASS,
    Contract,
    Vulnerability,
    contract_reached,
    is_passed_out,
)
from renonce.domain.laws import law02
from renonce.domain.repairs import Repair
from renonce.domain.seats import Seat

ORDER = Seat.SOUTH.clockwise
VULNERABLE = {
    "o": Vulnerability.NONE,
    "n": Vulnerability.NS,
    "e": Vulnerability.EW,
    "b": Vulnerability.ALL,
}
_VULNERABLE = VULNERABLE | dict.fromkeys("0-", Vulnerability.NONE)
_CALL = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|XX|[PDRX]|\S")
_CALLS = {"P": PASS, "PASS": PASS, "D": "X", "X": "X", "R": "XX", "XX": "XX"}
_RESULT = re.compile(r"([1-7](?:NT|[CDHSN]))(X{0,2})([NESW])(X{0,2})(?:=|[+-]\d+)?")
_OF_THE_BOARD = ("qx", "pn", "md", "ah", "sv", "contract")
_OF_THE_PLAY = ("mb", "an", "pc", "mc")
_OF_THE_SCREEN = ("st", "rh", "pg", "nt", "pf", "bn", "bt", "at", "sk", "up", END)
_BEGIN_A_BOARD = (*_OF_THE_BOARD, "mb", "pc", "mc", CUT, REMOTE)


@dataclass
class _Board:
    line: int
    tags: dict[str, Pair] = field(default_factory=dict)
    play: list[Pair] = field(default_factory=list)
    """Calls, explanations, cards and claims, in order."""
    size: int = 0
    error: Unreadable | None = None
    repairs: Repairs = field(default_factory=Repairs)
    match: dict[str, list[str]] = field(default_factory=dict)
    """The header of the match that it is part of."""

    @property
    def holds_a_deal(self) -> bool:
        return bool("md" in self.tags or self.play or self.error)

    def value(self, tag: str) -> str:
        return self.tags[tag].value if tag in self.tags else ""


def read(lines: Iterable[str]) -> Iterator[Record]:
    held = None
    for board in _boards(lines):
        if board.holds_a_deal:
            if held:
                yield _record(held)
            held = board
        elif held:
            _take_leftovers(held, board)
    if held:
        yield _record(held)


def _boards(lines: Iterable[str]) -> Iterator[_Board]:
    match: dict[str, list[str]] = {}
    board, before_any = None, Repairs()
    for pair in pairs(lines):
        if board and _begins_another(board, pair):
            yield board
            board = None
        if pair.tag in ("vg", "rs") or (pair.tag == "pn" and "vg" in match and not board):
            match = ({} if pair.tag == "vg" else match) | {pair.tag: pair.value.split(",")}
        elif board:
            _add(board, pair)
        elif pair.tag in _BEGIN_A_BOARD:
            board, before_any = _Board(pair.line, repairs=before_any), Repairs()
            _add(board, pair)
        elif not _is_for_the_screen(pair):
            before_any.note(Repair.TEXT_NOT_READ, pair.line)
        if board:
            board.match = match
    if board:
        yield board


def _begins_another(board: _Board, pair: Pair) -> bool:
    if pair.tag in ("vg", END) or (pair.tag in board.tags and pair.value):
        return pair.tag in ("vg", END) or "md" in board.tags
    if pair.tag in ("sv", "ah") and "md" in board.tags and board.play:
        return board.play[-1].tag in ("pc", "mc") and board.play[-1].line < pair.line
    return (pair.tag == "qx" and "md" in board.tags) or (
        pair.tag in ("pn", "md") and bool(board.play)
    )


def _take_leftovers(board: _Board, after: _Board) -> None:
    """Tags that no deal follows are the last deal's, unless they name a board never played."""
    board.repairs.include(after.repairs)
    if after.tags.keys().isdisjoint(("qx", "pn")):
        for tag, pair in after.tags.items():
            if board.tags.setdefault(tag, pair).value != pair.value:
                board.repairs.note(Repair.TAG_REPEATED, pair.line)


def _is_for_the_screen(pair: Pair) -> bool:
    """After a lost bar, tags stand where values should."""
    return pair.tag in _OF_THE_SCREEN and pair.value.lower() not in (*_BEGIN_A_BOARD, "pg")


def _add(board: _Board, pair: Pair) -> None:
    board.size += len(pair.value) + len("xx||")
    if board.size > LONGEST_GAME:
        error = too_long(pair.line)
    elif pair.tag == CUT:
        error = Unreadable(tr("The file is cut off in the middle of a tag."), pair.line)
    elif pair.tag == REMOTE:
        message = tr("The address holds no hands, and Renonce fetches nothing. Download the file.")
        error = Unreadable(message, pair.line)
    elif pair.tag == STRAY:
        error = Unreadable(tr("“{word}” is not a LIN tag.", word=pair.value[:40]), pair.line)
    else:
        _keep(board, pair)
        return
    board.error = board.error or error


def _keep(board: _Board, pair: Pair) -> None:
    if pair.tag in _OF_THE_PLAY:
        if pair.value:
            board.play.append(pair)
    elif pair.tag not in _OF_THE_BOARD:
        if not _is_for_the_screen(pair):
            board.repairs.note(Repair.TEXT_NOT_READ, pair.line)
    elif pair.value:
        if pair.tag == "sv" and board.value("sv") not in ("", pair.value):
            board.repairs.note(Repair.TAG_REPEATED, board.tags["sv"].line)
        board.tags[pair.tag] = pair


def _record(board: _Board) -> Record:
    record = Record(board.line, error=board.error)
    try:
        if not record.error:
            _read(board, board.match, record)
            record.add(board.line, *board.repairs.events())
    except Unreadable as error:
        record.error = error
    return record


def _bad(pair: Pair) -> Unreadable:
    return Unreadable(
        tr("{tag} cannot be “{value}”.", tag=pair.tag, value=pair.value[:40]), pair.line
    )


def _read(board: _Board, match: dict[str, list[str]], record: Record) -> None:
    written = re.search(r"\d{1,9}", board.value("ah")) or re.search(r"\d{1,9}", board.value("qx"))
    number = (int(written[0]) or None) if written else None
    digit = board.value("md")[:1]
    dealer = ORDER[int(digit) - 1] if digit in ("1", "2", "3", "4") else None
    if (vulnerable := board.value("sv").lower()) and vulnerable not in _VULNERABLE:
        raise _bad(board.tags["sv"])
    closed = board.value("qx").lower().startswith("c")
    marks = e.BoardMarked(number=number, dealer=dealer, vulnerable=_VULNERABLE.get(vulnerable))
    record.add(board.line, _details(board, match, closed=closed), marks)
    calls, alerts = _auction(board)
    if calls:
        record.add(board.line, e.AuctionRecorded(calls=calls))
    for place, explanation in alerts.items():
        if place <= MOST_CALLS:
            record.add(board.line, e.CallAlerted(place=place, explanation=explanation))
    if "md" in board.tags and (hands := _hands(board.tags["md"])):
        record.add(board.tags["md"].line, hands_dealt(hands))
    dealer = dealer or (law02.dealer(number) if number else None)
    reached = contract_reached(calls, dealer) if dealer else None
    reached = reached or _stated(board.value("contract") or _listed(match, number, closed=closed))
    play = [pair for pair in board.play if pair.tag in ("pc", "mc")]
    if is_passed_out(calls) and not any(pair.tag == "pc" for pair in play):
        record.add(board.line, e.PassedOut())
    elif reached:
        record.add(board.line, e.ContractReached(contract=reached[0], declarer=reached[1]))
        _play(play, record, board.repairs)
    elif play:
        message = tr("The game has play, but no contract and declarer to read it by.")
        raise Unreadable(message, play[0].line)


def _details(board: _Board, match: dict[str, list[str]], *, closed: bool) -> e.DetailsNoted:
    """A match gives eight names: the open room's, then the closed room's."""
    names = board.value("pn").split(",") if "pn" in board.tags else match.get("pn", [])
    names = names[4:] if closed and len(names) >= 8 else names
    details = dict(zip((seat.name.lower() for seat in ORDER), names, strict=False))
    if header := match.get("vg"):
        fields = ("event", "stage", "scoring", "", "", "home_team", "", "visiting_team")
        details |= dict(zip(fields, header, strict=False))
        details["room"] = ("Closed" if closed else "Open") if "qx" in board.tags else ""
    given = {name: value.strip() for name, value in details.items() if name and value.strip()}
    return e.DetailsNoted.model_validate(given)


def _hands(pair: Pair) -> dict[Seat, Hand]:
    written = re.sub(r"^\d|\s", "", pair.value.lower()).rstrip(",").split(",")
    if len(written) > len(ORDER) or any(hand and hand[0] not in "shdc" for hand in written):
        raise _bad(pair)
    try:
        held = (
            [
                card
                for s, ranks in re.findall("([shdc])([^shdc]*)", hand)
                for card in read_holding(ENGLISH.suits[s], ranks)
            ]
            for hand in written
        )
        return {seat: hand_of(cards) for seat, cards in zip(ORDER, held, strict=False) if cards}
    except Unreadable as error:
        raise Unreadable(str(error), pair.line) from None


def _auction(board: _Board) -> tuple[tuple[str, ...], dict[int, str | None]]:
    """The calls, and the explanation of each that was alerted, by its place."""
    calls: list[str] = []
    alerts: dict[int, str | None] = {}
    for pair in board.play:
        if pair.tag == "an" and calls:
            alerts[len(calls)] = "; ".join(filter(None, [alerts.get(len(calls)), pair.value]))
        elif pair.tag == "an":
            board.repairs.note(Repair.TEXT_NOT_READ, pair.line)
        elif pair.tag == "mb":
            for word in _CALL.findall(pair.value.upper().replace("-", "")):
                if word != "!":
                    calls.append(_call(word, pair))
                elif calls:
                    alerts.setdefault(len(calls), None)
    return tuple(calls), alerts


def _call(word: str, pair: Pair) -> str:
    if word in _CALLS:
        return _CALLS[word]
    if (bid := ENGLISH.read_contract(word)) and bid.level:
        return str(bid)
    raise _bad(pair)


def _listed(match: dict[str, list[str]], number: int | None, *, closed: bool) -> str:
    """The match's header lists each table's contract, for boards whose auction was missed."""
    first = "".join(match.get("vg", [])[3:4]).strip()
    if not number or not re.fullmatch("[0-9]{1,9}", first) or number < int(first):
        return ""
    place = 2 * (number - int(first)) + closed
    return "".join(match.get("rs", [])[place : place + 1])


def _stated(written: str) -> tuple[Contract, Seat] | None:
    if not (found := _RESULT.fullmatch(written.strip().upper())):
        return None
    contract = ENGLISH.read_contract(found[1] + found[2] + found[4])
    return (contract, Seat(found[3])) if contract else None


def _play(play: list[Pair], record: Record, repairs: Repairs) -> None:
    """A claim followed by more cards was not accepted, so only a last one counts."""
    for pair in play:
        if pair.tag == "pc":
            card = ENGLISH.cards.get(pair.value.lower())
            if not card or card.is_vague:
                raise _bad(pair)
            record.add(pair.line, PlayCard(card))
        elif pair is play[-1]:
            if not re.fullmatch("[0-9]{1,2}", pair.value) or int(pair.value) > TRICKS:
                raise _bad(pair)
            record.add(pair.line, e.ResultFiled(tricks=int(pair.value)))
        else:
            repairs.note(Repair.CLAIM_PLAYED_ON, pair.line)
