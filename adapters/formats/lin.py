"""Reads and writes BBO's LIN. The format has no specification, so this follows real files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qsl

from renonce.adapters.formats.hands import hand_of, hands_dealt, read_holding
from renonce.adapters.formats.record import (
    LONGEST_GAME,
    DealRecord,
    Repairs,
    Unreadable,
    Unwritable,
    bad_value,
    one_line,
    too_long,
)
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.cards import SUITS, TRICKS, Hand
from renonce.domain.commands import PlayCard
from renonce.domain.contract import (
    MOST_CALLS,
    PASS,
    SKIPPED,
    Contract,
    Vulnerability,
    contract_reached,
    is_passed_out,
    shortest_auction,
)
from renonce.domain.deal.assessment import Assessment
from renonce.domain.deal.state import Deal
from renonce.domain.events import Repair
from renonce.domain.laws import law02
from renonce.domain.seats import Seat
from renonce.projections.auction import in_rotation

CUT, REMOTE, STRAY, PROSE, END = "cut", "remote", "stray", "prose", "end"
"""These tags are the reader's own. No tag of a file is so long."""
ADDRESS = re.compile(r"\s*(https?://|www\.)\S*\?")
_COMMENT = re.compile(r"\{[^{}]*\}")
_REMARK = re.compile(r"\([^()]*\)|\{[^{}]*\}")
ORDER = Seat.SOUTH.clockwise
VULNERABLE = {
    "o": Vulnerability.NONE,
    "n": Vulnerability.NS,
    "e": Vulnerability.EW,
    "b": Vulnerability.ALL,
}
_VULNERABLE = VULNERABLE | dict.fromkeys("0-", Vulnerability.NONE)
_CALL = re.compile(r"[1-7](?:NT|[CDHSN])|PASS|XX|[PDRX]|\S")
_CALLS_READ = {"P": PASS, "PASS": PASS, "D": "X", "X": "X", "R": "XX", "XX": "XX"}
LISTED_RESULT = re.compile(r"([1-7](?:NT|[CDHSN]))(X{0,2})([NESW])(X{0,2})(=|[+-][0-9]+)?")
HEADER = ("event", "stage", "scoring", "first", "last", "home_team", "home_imps", "visiting_team")
"""These are the fields of `vg`, the header of a match."""
_OF_THE_BOARD = ("qx", "pn", "md", "ah", "sv", "contract")
_OF_THE_PLAY = ("mb", "an", "pc", "mc")
_OF_THE_SCREEN = ("st", "rh", "pg", "nt", "pf", "bn", "bt", "at", "sk", "up", END)
_BEGIN_A_BOARD = (*_OF_THE_BOARD, "mb", "pc", "mc", CUT, REMOTE)
_CALLS_WRITTEN = {PASS: "p", "X": "d", "XX": "r"}


class Pair(NamedTuple):
    """One `xx|value|` of a file."""

    line: int
    tag: str
    value: str


def pairs(lines: Iterable[str]) -> Iterator[Pair]:
    """Yield each tag with its value. A line break means nothing, and may fall inside a value."""
    tag, text, number = None, "", 0
    for number, line in enumerate(lines, 1):
        if tag is None and ADDRESS.match(line):
            yield from (each._replace(line=number) for each in _of_an_address(line.strip()))
            yield Pair(number, END, "")
            continue
        *closed, rest = line.rstrip("\n").split("|")
        for part in closed:
            part, text = text + part, ""
            if tag is not None:
                yield Pair(number, tag, part.strip())
                tag = None
            elif match := re.search(r"(?:^|\s)([a-z]{2})$", part.strip().lower()[-3:]):
                tag = match[1]
                if len(part.strip()) > len(tag):
                    yield Pair(number, PROSE, "")
            elif part.strip():
                yield Pair(number, STRAY, part.strip())
        # Where a tag is due, a longer line is someone's heading.
        if tag or len(rest.strip()) <= 2:
            text = (text + rest)[:LONGEST_GAME]
        else:
            text = ""
            yield Pair(number, PROSE, "")
    if tag not in (None, "pg") or (tag is None and text.strip().lower() in ("p", "pc", "m", "mc")):
        yield Pair(number, CUT, "")
    elif text.strip():
        yield Pair(number, PROSE, "")


def _of_an_address(address: str) -> Iterator[Pair]:
    asked = {name.lower(): value for name, value in parse_qsl(address.partition("?")[2])}
    if "lin" in asked:
        yield from pairs(["st||" + asked["lin"]])  # The prefix keeps it from being an address.
        return
    if not asked.keys() & set("nesw"):
        yield Pair(0, REMOTE, "")
        return
    dealer = "swne".find(asked.get("d", "?").lower()[:1]) + 1
    play = _REMARK.sub("", asked.get("p", "")).replace(" ", "")
    given = [
        ("pn", ",".join(asked.get(f"{seat}n", "") for seat in "swne")),
        ("md", f"{dealer or ''}" + ",".join(asked.get(seat, "") for seat in "swne")),
        ("ah", asked.get("b")),
        ("sv", asked.get("v")),
        *_address_auction(asked.get("a", "")),
        *(("pc", card) for card in re.findall(r".(?:10|.)?", play)),
        ("mc", asked.get("c")),
    ]
    yield from (Pair(0, tag, value) for tag, value in given if value)


def _address_auction(written: str) -> Iterator[tuple[str, str]]:
    """Yield the tags of an auction in which each explanation follows its call in brackets."""
    for place, part in enumerate(re.split(r"\(([^()]*)\)", _COMMENT.sub("", written))):
        calls = part.replace(" ", "")
        if place % 2:
            yield "an", part.strip()
        elif re.fullmatch(r"-[1-7]\w{2,5}", calls):
            yield "contract", calls[1:]
        else:
            yield "mb", calls


@dataclass
class _Board:
    line: int
    tags: dict[str, Pair] = field(default_factory=dict)
    play: list[Pair] = field(default_factory=list)
    """This holds the calls, explanations, cards and claims in order."""
    size: int = 0
    error: Unreadable | None = None
    repairs: Repairs = field(default_factory=Repairs)
    match: dict[str, list[str]] = field(default_factory=dict)
    """This holds the header of the board's match."""

    @property
    def holds_a_deal(self) -> bool:
        return bool("md" in self.tags or self.play or self.error)

    def value(self, tag: str) -> str:
        return self.tags[tag].value if tag in self.tags else ""


def read(lines: Iterable[str]) -> Iterator[DealRecord]:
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
    """Give a deal the tags that follow it, unless they name a board that was never played."""
    board.repairs.include(after.repairs)
    if after.tags.keys().isdisjoint(("qx", "pn")):
        for tag, pair in after.tags.items():
            if board.tags.setdefault(tag, pair).value != pair.value:
                board.repairs.note(Repair.TAG_REPEATED, pair.line)


def _is_for_the_screen(pair: Pair) -> bool:
    """Tell whether a tag only affects the display. After a lost bar, its value is a tag."""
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


def _record(board: _Board) -> DealRecord:
    record = DealRecord(board.line, error=board.error)
    try:
        if not record.error:
            _read(board, board.match, record)
            record.add(board.line, *board.repairs.events())
    except Unreadable as error:
        record.error = error
    return record


def _bad(pair: Pair) -> Unreadable:
    return Unreadable(bad_value(pair.tag, pair.value), pair.line)


def _read(board: _Board, match: dict[str, list[str]], record: DealRecord) -> None:
    written = re.search(r"\d{1,9}", board.value("ah")) or re.search(r"\d{1,9}", board.value("qx"))
    number = (int(written[0]) or None) if written else None
    digit = board.value("md")[:1]
    dealer = ORDER[int(digit) - 1] if digit in ("1", "2", "3", "4") else None
    if (vulnerable := board.value("sv").lower()) and vulnerable not in _VULNERABLE:
        raise _bad(board.tags["sv"])
    closed = board.value("qx").lower().startswith("c")
    marks = e.BoardMarked(number=number, dealer=dealer, vulnerable=_VULNERABLE.get(vulnerable))
    record.add(board.line, _details(board, match, closed=closed), marks)
    calls, alerts = _read_auction(board)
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
    """Return the details. A match names the open room's players, then the closed room's."""
    names = board.value("pn").split(",") if "pn" in board.tags else match.get("pn", [])
    names = names[4:] if closed and len(names) >= 8 else names
    details = dict(zip((seat.name.lower() for seat in ORDER), names, strict=False))
    if header := match.get("vg"):
        fields = zip(HEADER, header, strict=False)
        details |= {name: value for name, value in fields if name in e.DetailsNoted.model_fields}
        details["room"] = ("Closed" if closed else "Open") if "qx" in board.tags else ""
    given = {name: value.strip() for name, value in details.items() if value.strip()}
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


def _read_auction(board: _Board) -> tuple[tuple[str, ...], dict[int, str | None]]:
    """Return the calls, and the explanation of each that was alerted, by its place."""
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
    if word in _CALLS_READ:
        return _CALLS_READ[word]
    if (bid := ENGLISH.read_contract(word)) and bid.level:
        return str(bid)
    raise _bad(pair)


def _listed(match: dict[str, list[str]], number: int | None, *, closed: bool) -> str:
    """Return the result that the match's header lists for this board and room."""
    first = "".join(match.get("vg", [])[3:4]).strip()
    if not number or not re.fullmatch("[0-9]{1,9}", first) or number < int(first):
        return ""
    place = 2 * (number - int(first)) + closed
    return "".join(match.get("rs", [])[place : place + 1])


def _stated(written: str) -> tuple[Contract, Seat] | None:
    if not (found := LISTED_RESULT.fullmatch(written.strip().upper())):
        return None
    contract = ENGLISH.read_contract(found[1] + found[2] + found[4])
    return (contract, Seat(found[3])) if contract else None


def _play(play: list[Pair], record: DealRecord, repairs: Repairs) -> None:
    """Add the cards and any final claim. A claim followed by more cards was not accepted."""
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
        *_call_tags(deal, dealer),
        *(("pc", card) for card in _cards(deal)),
        *(
            [("mc", str(assessment.table.tricks))]
            if assessment.table and not deal.all_played
            else []
        ),
    ]
    return "".join(f"{tag}|{value}|" for tag, value in pairs) + "pg||\n"


def changes_words(deal: Deal) -> bool:
    """Tell whether the deal has a bar in its text or a comma in a name, which LIN cannot hold."""
    names = "".join(_names(deal))
    explanations = "".join(map(one_line, deal.setting.alerts.values()))
    return "," in names or "|" in names + explanations


def _names(deal: Deal) -> list[str]:
    return [one_line(deal.setting.details.get(seat.name.lower())) for seat in ORDER]


def _call_tags(deal: Deal, dealer: Seat) -> Iterator[tuple[str, str]]:
    standing = in_rotation(deal)
    known = [call for _, call in standing]
    calls, alerts = _auction_to_write(deal, known, dealer), deal.setting.alerts
    for place, call in standing if calls == known else [(0, call) for call in calls]:
        written = _CALLS_WRITTEN.get(call, call.removesuffix("T"))
        yield "mb", f"{written}!" if place in alerts else written
        if explanation := one_line(alerts.get(place)):
            yield "an", explanation.replace("|", " ")


def _auction_to_write(deal: Deal, known: list[str], dealer: Seat) -> list[str]:
    """Return an auction that reaches the contract, since LIN has no other way to give it."""
    if deal.setting.passed_out:
        return [PASS] * 4
    if not (deal.setting.contract and deal.setting.contract.level and deal.setting.declarer):
        if deal.cards.tricks:
            raise Unwritable(tr("LIN needs a whole contract."))
        return []
    reached = contract_reached(known, dealer)
    if reached == (deal.setting.contract, deal.setting.declarer) and SKIPPED not in known:
        return known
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
    return [str(play.card) for play in deal.played_cards()]
