"""Reads each game of a PBN file as the commands of one deal."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial

from renonce.adapters.formats.hands import SEAT_WORDS, SPARE_DOT, hands_dealt, read_hands
from renonce.adapters.formats.pbn import score_table, sections
from renonce.adapters.formats.pbn.games import (
    DATE_AS_WRITTEN,
    DETAILS,
    FULL_RECORD,
    READ,
    TABLE_RESULT,
    Block,
    games,
    resembled,
)
from renonce.adapters.formats.pbn.sections import (
    UNEXPLAINED,
    AuctionSection,
    Tag,
    explanations,
    read_auction,
)
from renonce.adapters.formats.record import DealRecord, Repairs, Unreadable, bad_value
from renonce.adapters.formats.table.reader import read_line
from renonce.adapters.formats.table.words import LineWords
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.cards import TRICKS, Hand
from renonce.domain.contract import (
    MOST_CALLS,
    Contract,
    Vulnerability,
    contract_reached,
    is_passed_out,
)
from renonce.domain.events import Repair
from renonce.domain.laws import law02
from renonce.domain.seats import Seat

VULNERABLE = {"love": Vulnerability.NONE, "-": Vulnerability.NONE, "both": Vulnerability.ALL}
VULNERABLE |= {each: each for each in Vulnerability}
VULNERABLE |= dict.fromkeys(("n-s", "n/s"), Vulnerability.NS)
VULNERABLE |= dict.fromkeys(("e-w", "e/w"), Vulnerability.EW)
_COUNTS = {str(n) for n in range(TRICKS + 1)}
_BOARD = re.compile("0{,19}[1-9][0-9]{,8}")
_ALERT = re.compile("alert ([1-9][0-9]{,2}) =([0-9]{1,3})=")
# An archive repeats a few of these events many times, so each is built once.
_board_marked, _result_filed = lru_cache(1024)(e.BoardMarked), lru_cache(e.ResultFiled)


def read(lines: Iterable[str]) -> Iterator[Callable[[], DealRecord]]:
    return (partial(_record, game) for game in games(lines))


def _record(game: Block) -> DealRecord:
    record = DealRecord(game.line, error=game.error)
    try:
        if not record.error:
            _GameReader(game, record).read()
    except Unreadable as error:
        record.error = error
    return record


class _GameReader:
    def __init__(self, game: Block, record: DealRecord) -> None:
        self.game, self.tags, self.record = game, game.tags, record
        self.value = game.value
        self.repairs = Repairs()
        self.repairs.include(game.repairs)
        self.notes = list(game.notes)
        self.kept = game.tags.keys() - READ
        """These tags are stored as they were written, since nothing else keeps what they say."""
        self.vulnerable: Vulnerability | None = None

    def line(self, name: str) -> int:
        return self.tags[name].line if name in self.tags else self.game.line

    def bad(self, name: str) -> Unreadable:
        return Unreadable(bad_value(name, self.value(name)), self.line(name))

    def read(self) -> None:
        if score_table.is_of_matches(self.game) and not self.value("Deal"):
            message = tr("This is a table of matches, not a deal. Load it as a session.")
            raise Unreadable(message, self.line("ScoreTable"))
        play = self._play_section()
        if FULL_RECORD in self.tags:
            self._full_record(self.tags[FULL_RECORD])
        else:
            self._game(play)
        self._score_table()
        self._note_unread()
        self.record.commands.insert(0, self._details())
        self.record.lines.insert(0, self.game.line)
        self.record.add(self.game.line, *self.repairs.events())

    def _game(self, play: sections.PlaySection | None) -> None:
        hands = self._hands()
        auction = self._auction()
        self._board(auction.first if auction else None)
        if auction:
            self.record.add(self.line("Auction"), e.AuctionRecorded(calls=tuple(auction.calls)))
            self._alerts(auction.marks)
        if hands:
            self.record.add(self.line("Deal"), hands_dealt(hands))
        whole = all(len(hand) == TRICKS for hand in hands.values())
        contract, declarer = self._contract(auction, play, whole=whole)
        if play:
            self._play(play, hands, declarer if whole else None)
        if contract and declarer and not (play and play.continues):
            self._result(contract, declarer)
        elif self.value("Result"):
            self.kept.add("Result")

    def _full_record(self, tag: Tag) -> None:
        """Read the table record that Renonce exports if a ruling rests on more than the cards."""
        marks = []
        for line, row in tag.section:
            if alert := _ALERT.fullmatch(text := row.strip().strip('"')):
                marks.append((int(alert[1]), alert[2]))
                continue
            try:
                self.record.add(line, *read_line(LineWords(text, ENGLISH)))
            except Unreadable as error:
                raise Unreadable(str(error), line) from None
        auction = self._auction()
        self._alerts(marks or (auction.marks if auction else []))

    def _note_unread(self) -> None:
        """Note any lines under a tag that takes none, and any tag that may be misspelt."""
        for tag in (*self.tags.values(), *self.game.notes):
            if tag.section and not tag.takes_rows:
                self.repairs.note(Repair.TEXT_NOT_READ, tag.section[0][0])
        for name in self.kept - READ:
            if (meant := resembled(name)) and meant not in self.tags:
                self.repairs.note(Repair.TAG_UNKNOWN, self.line(name))

    def _details(self) -> e.DetailsNoted:
        details = {DETAILS[name]: self.value(name) or None for name in self.tags if name in DETAILS}
        if DATE_AS_WRITTEN in self.tags:
            details["date"] = self.value(DATE_AS_WRITTEN) or None
        if self.kept or self.notes:
            kept = [tag for name, tag in self.tags.items() if name in self.kept] + self.notes
            details["other_tags"] = "".join(tag.as_written() for tag in kept if tag.value) or None
        lent = [name for name, tag in self.tags.items() if tag.from_header]
        self.record.from_header = tuple(DETAILS[name] for name in lent)
        return e.DetailsNoted.model_validate(details)

    def _play_section(self) -> sections.PlaySection | None:
        if "Play" not in self.tags:
            return None
        play = sections.read_play(self.tags["Play"])
        if play.unread:
            self.repairs.note(Repair.TEXT_NOT_READ, play.unread)
        return play if play.rows else None

    def _hands(self) -> dict[Seat, Hand]:
        """Return the hands. There are none if the board was not dealt."""
        written = self.value("Deal")
        try:
            hands = read_hands(written) if written else {}
        except Unreadable as error:
            raise Unreadable(str(error), self.line("Deal")) from None
        if written.count(".") > 3 * len(hands) and SPARE_DOT.search(written):
            self.repairs.note(Repair.SPARE_DOT, self.line("Deal"))
        return hands if any(hands.values()) else {}

    def _auction(self) -> AuctionSection | None:
        if not (tag := self.tags.get("Auction")) or not tag.section:
            return None
        if (auction := read_auction(tag)) is None:
            self.repairs.note(Repair.AUCTION_DROPPED)
            self.kept.add("Auction")
        elif auction.unread:
            self.repairs.note(Repair.TEXT_NOT_READ, auction.unread)
        return auction if auction and auction.calls else None

    def _alerts(self, marks: list[tuple[int, str]]) -> None:
        if not marks or "Auction" not in self.tags:
            return
        notes = explanations(self.game.notes, self.tags["Auction"], self.tags.get("Play"))
        told: dict[int, list[str]] = {place: [] for place, _ in marks}
        for place, number in marks:
            if number in notes:
                told[place].append(notes[number].value.partition(":")[2].strip())
        used = {id(notes.get(number)) for _, number in marks}
        self.notes = [note for note in self.notes if id(note) not in used]
        for place, texts in told.items():
            text = "; ".join(each for each in texts if each not in ("", UNEXPLAINED))
            if place <= MOST_CALLS:
                alerted = e.CallAlerted(place=place, explanation=text or None)
                self.record.add(self.line("Auction"), alerted)

    def _seat(self, name: str) -> Seat | None:
        written = self.value(name).lstrip("^").lower()
        if written and written not in SEAT_WORDS:
            raise self.bad(name)
        return SEAT_WORDS.get(written)

    def _board(self, first_caller: Seat | None) -> None:
        written = self.value("Board")
        number = int(written) if _BOARD.fullmatch(written) else None
        if written and not number:
            self.kept.add("Board")
        if written := self.value("Vulnerable").lower():
            if written not in VULNERABLE:
                raise self.bad("Vulnerable")
            self.vulnerable = VULNERABLE[written]
        dealer = first_caller or self._seat("Dealer")
        if number or dealer or self.vulnerable:
            marks = _board_marked(number=number, dealer=dealer, vulnerable=self.vulnerable)
            self.record.add(self.line("Board"), marks)

    def _contract(
        self,
        auction: AuctionSection | None,
        play: sections.PlaySection | None,
        *,
        whole: bool,
    ) -> tuple[Contract | None, Seat | None]:
        written = self.value("Contract").replace(" ", "")
        if written.lower() in sections.PASSED_OUT or (
            not written and auction and is_passed_out(auction.calls)
        ):
            self.record.add(self.line("Contract"), e.PassedOut())
            return None, None
        contract, declarer = sections.read_contract(written), self._seat("Declarer")
        if written and not contract:
            raise self.bad("Contract")
        if auction and contract and declarer:
            declarer = self._declarer(declarer, contract, auction, play if whole else None)
        elif auction and (reached := contract_reached(auction.calls, auction.first)):
            contract, declarer = contract or reached[0], declarer or reached[1]
            self.repairs.note(Repair.CONTRACT_FROM_AUCTION)
        if contract and not declarer and play and whole:
            declarer = play.first.rho
            self.repairs.note(Repair.DECLARER_FROM_LEAD)
        if play and not (contract and declarer):
            message = tr("The game has play, but no contract and declarer to read it by.")
            raise Unreadable(message, self.line("Play"))
        if contract:
            reached_event = e.ContractReached(contract=contract, declarer=declarer)
            self.record.add(self.line("Contract"), reached_event)
        return contract, declarer

    def _declarer(
        self,
        tagged: Seat,
        contract: Contract,
        auction: AuctionSection,
        play: sections.PlaySection | None,
    ) -> Seat:
        """Return the tag's declarer, unless the auction and the lead agree on another."""
        if self.value("Declarer").startswith("^"):
            if contract_reached(auction.calls, auction.first) == (contract, tagged.partner):
                self.repairs.note(Repair.DECLARER_SWAPPED)
            return tagged
        if not play or play.first is tagged.lho or play.rows[0].leader:
            return tagged
        if contract_reached(auction.calls, auction.first) != (contract, play.first.rho):
            return tagged
        self.repairs.note(Repair.DECLARER_FROM_AUCTION)
        return play.first.rho

    def _play(
        self, play: sections.PlaySection, hands: dict[Seat, Hand], declarer: Seat | None
    ) -> None:
        """Add the tricks. An ending comes without `declarer`, and its first column leads."""
        moved, opening = sections.move_to_holders(play, hands), play.rows[0]
        if opening.leader is None and declarer is None:
            opening.leader = play.first
        elif opening.leader is None and declarer and play.first is not declarer.lho:
            self.repairs.note(Repair.LEAD_FROM_DECLARERS_LEFT)
        self.record.commands += play.rows
        self.record.lines += play.lines
        if moved:
            self.repairs.note(Repair.CARDS_TO_HOLDERS)
        if not all(all(row.cards) for row in play.rows[:-1]):
            self.kept.add("Play")

    def _result(self, contract: Contract, declarer: Seat) -> None:
        if own := self.value(TABLE_RESULT):
            if own not in _COUNTS:
                raise self.bad(TABLE_RESULT)
            self.record.add(self.line(TABLE_RESULT), e.ResultAgreed(tricks=int(own)))
        elif written := self.value("Result"):
            if (tricks := sections.read_result_tag(written, declarer, contract)) is None:
                raise self.bad("Result")
            filed = _result_filed(tricks=tricks, adjusted=written.startswith("^"))
            self.record.add(self.line("Result"), filed)

    def _score_table(self) -> None:
        if "ScoreTable" not in self.tags or FULL_RECORD in self.tags:
            return
        board = self.value("Board")
        by_number = law02.vulnerability(int(board)) if _BOARD.fullmatch(board) else None
        table = score_table.read(self.tags["ScoreTable"], self.vulnerable or by_number)
        self.record.other_tables = table.others
        for row in table.rows:
            if row.score is None:
                self.repairs.note(Repair.ROW_NOT_SCORED, row.line)
