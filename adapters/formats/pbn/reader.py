"""What a PBN game says, as commands."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from renonce.adapters.formats.hands import hands_dealt, read_hands
from renonce.adapters.formats.pbn import sections
from renonce.adapters.formats.pbn.games import Game, Tag, games
from renonce.adapters.formats.record import Record, Unreadable
from renonce.adapters.formats.table.reader import read_line
from renonce.adapters.formats.table.words import Words
from renonce.adapters.wording.notation import ENGLISH
from renonce.adapters.wording.terms import tr
from renonce.domain import events as e
from renonce.domain.cards import TRICKS, Hand
from renonce.domain.contract import Contract, Vulnerability, contract_reached, is_passed_out
from renonce.domain.laws import law77
from renonce.domain.repairs import Repair
from renonce.domain.seats import SEATS, Seat, Side

DETAILS = {
    "Event": "event",
    "Site": "site",
    "Date": "date",
    "West": "west",
    "North": "north",
    "East": "east",
    "South": "south",
    "Scoring": "scoring",
    "HomeTeam": "home_team",
    "PairEW": "pair_ew",
    "PairNS": "pair_ns",
    "Room": "room",
    "Round": "round",
    "Section": "section",
    "Session": "session",
    "Stage": "stage",
    "Table": "table",
    "VisitTeam": "visiting_team",
}
TABLE_RESULT = "RenonceTableResult"
FULL_RECORD = "RenonceRecordTable"
_OF_THE_BOARD = ("Board", "Dealer", "Vulnerable", "Deal")
_OF_THE_MATCH = ("Event", "Site", "Date", "Stage", "Round", "Scoring", "HomeTeam", "VisitTeam")
_NEVER_INHERITED = {"Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Auction", "Play"}
_READ = {*DETAILS, *_NEVER_INHERITED, "Board", "Result", TABLE_RESULT, FULL_RECORD}
_SPELLINGS = {name.lower(): name for name in (*_READ, "ScoreTable")}
_VULNERABLE = {"love": Vulnerability.NONE, "-": Vulnerability.NONE, "both": Vulnerability.ALL}
_VULNERABLE |= {each: each for each in Vulnerability}
_SEATS = ENGLISH.seats | {seat.name.lower(): seat for seat in SEATS}
_COUNTS = {str(n) for n in range(TRICKS + 1)}
_BOARD = re.compile("0{,19}[1-9][0-9]{,8}")
_RESULT = re.compile(r"(\^?)\s*(?:(\d{1,2})|(NS|EW)\s*(\d{1,2})(?:\s+(?:NS|EW)\s*(\d{1,2}))?)")


def read(lines: Iterable[str]) -> Iterator[Callable[[], Record]]:
    earlier = _Earlier()
    for game in games(lines):
        earlier.pass_on(game)
        yield partial(_record, game)


def _record(game: Game) -> Record:
    record = Record(game.line, error=game.error)
    try:
        if not record.error:
            _Reading(game, record).read()
    except Unreadable as error:
        record.error = error
    return record


class _Earlier:
    """What a game may take from those before it: `#`, and `##text` for all that follow."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.standing: dict[str, str] = {}
        self.previous: dict[str, Tag] = {}

    def pass_on(self, game: Game) -> None:
        tags = game.tags
        for name in tags.keys() - _READ:
            if (known := _SPELLINGS.get(name.lower(), name)) not in tags:
                tags[known] = tags.pop(name)
        for name, tag in tags.items():
            if tag.value[:1] == "#" and name not in _NEVER_INHERITED:
                if tag.value.startswith("##"):
                    tag.value = self.standing[name] = tag.value[2:]
                elif tag.value == "#":
                    tag.value = self.values.get(name, "")
            self.values[name] = tag.value
        for name, value in self.standing.items():
            tags.setdefault(name, Tag(name, value, game.line))
        self._lend_board(game)
        self.previous = tags

    def _lend_board(self, game: Game) -> None:
        """Some writers give the board once, for the first of its two tables."""
        tags, previous = game.tags, self.previous
        if game.error or "Deal" in tags or "Deal" not in previous or "Contract" not in tags:
            return
        if tags.keys().isdisjoint((*_OF_THE_BOARD, "Event", FULL_RECORD)):
            shared = (name for name in (*_OF_THE_BOARD, *_OF_THE_MATCH) if name in previous)
            tags |= {name: previous[name] for name in shared if name not in tags}
            game.repairs.append(Repair.BOARD_FROM_PREVIOUS_GAME)


class _Reading:
    def __init__(self, game: Game, record: Record) -> None:
        self.game, self.tags, self.record = game, game.tags, record
        self.repairs = list(game.repairs)
        self.kept = game.tags.keys() - _READ
        """Tags stored as they were written, since nothing else keeps what they say."""
        self.vulnerable: Vulnerability | None = None

    def value(self, name: str) -> str:
        value = self.tags[name].value.strip() if name in self.tags else ""
        return "" if value == "?" else value

    def line(self, name: str) -> int:
        return self.tags[name].line if name in self.tags else self.game.line

    def bad(self, name: str) -> Unreadable:
        message = tr("{tag} cannot be “{value}”.", tag=name, value=self.value(name)[:40])
        return Unreadable(message, self.line(name))

    def read(self) -> None:
        play = sections.read_play(self.tags["Play"]) if "Play" in self.tags else None
        if FULL_RECORD in self.tags:
            self._full_record(self.tags[FULL_RECORD])
            return
        hands = self._hands()
        auction = self._auction()
        self._board(auction[0] if auction else None)
        if auction:
            self.record.add(self.line("Auction"), e.AuctionRecorded(calls=auction[1]))
        if hands:
            self.record.add(self.line("Deal"), hands_dealt(hands))
        whole = all(len(hand) == TRICKS for hand in hands.values())
        contract, declarer = self._contract(auction, play, whole=whole)
        if play:
            self._play(play, hands, declarer if whole else None)
        if contract and declarer and not (play and play.continues):
            self._result(declarer)
        self._traveller(contract, declarer)
        self.record.commands.insert(0, self._details())
        self.record.lines.insert(0, self.game.line)
        for repair in self.repairs:
            self.record.add(self.game.line, e.RecordMended(repair=repair))

    def _full_record(self, tag: Tag) -> None:
        """Our own export of a deal whose ruling rests on more than its cards."""
        self.record.add(self.game.line, self._details())
        for line, text in tag.section:
            try:
                self.record.add(line, *read_line(Words(text.strip().strip('"'), ENGLISH)))
            except Unreadable as error:
                raise Unreadable(str(error), line) from None

    def _details(self) -> e.DetailsNoted:
        details = {DETAILS[name]: self.value(name) or None for name in self.tags if name in DETAILS}
        if self.kept or self.game.notes:
            kept = [tag for name, tag in self.tags.items() if name in self.kept] + self.game.notes
            details["other_tags"] = "".join(_as_written(tag) for tag in kept if tag.value) or None
        return e.DetailsNoted.model_validate(details)

    def _hands(self) -> dict[Seat, Hand]:
        try:
            return read_hands(self.value("Deal")) if self.value("Deal") else {}
        except Unreadable as error:
            raise Unreadable(str(error), self.line("Deal")) from None

    def _auction(self) -> tuple[Seat, tuple[str, ...]] | None:
        if not (tag := self.tags.get("Auction")) or not tag.section:
            return None
        if (auction := sections.read_auction(tag)) is None:
            self.repairs.append(Repair.AUCTION_DROPPED)
            self.kept.add("Auction")
        return auction if auction and auction[1] else None

    def _seat(self, name: str) -> Seat | None:
        written = self.value(name).lstrip("^").lower()
        if written and written not in _SEATS:
            raise self.bad(name)
        return _SEATS.get(written)

    def _board(self, first_caller: Seat | None) -> None:
        written = self.value("Board")
        number = int(written) if _BOARD.fullmatch(written) else None
        if written and not number:
            self.kept.add("Board")
        if written := self.value("Vulnerable").lower():
            if written not in _VULNERABLE:
                raise self.bad("Vulnerable")
            self.vulnerable = _VULNERABLE[written]
        dealer = first_caller or self._seat("Dealer")
        if number or dealer or self.vulnerable:
            marks = e.BoardMarked(number=number, dealer=dealer, vulnerable=self.vulnerable)
            self.record.add(self.line("Board"), marks)

    def _contract(
        self,
        auction: tuple[Seat, tuple[str, ...]] | None,
        play: sections.PlaySection | None,
        *,
        whole: bool,
    ) -> tuple[Contract | None, Seat | None]:
        written = self.value("Contract").replace(" ", "")
        if written.lower() in ("pass", "p", "ap") or (
            not written and auction and is_passed_out(auction[1])
        ):
            self.record.add(self.line("Contract"), e.PassedOut())
            return None, None
        contract, declarer = ENGLISH.read_contract(written), self._seat("Declarer")
        if written and not contract:
            raise self.bad("Contract")
        incomplete = not (contract and declarer)
        if incomplete and auction and (reached := contract_reached(auction[1], auction[0])):
            contract, declarer = contract or reached[0], declarer or reached[1]
            self.repairs.append(Repair.CONTRACT_FROM_AUCTION)
        if contract and not declarer and play and whole:
            declarer = play.first.rho
            self.repairs.append(Repair.DECLARER_FROM_LEAD)
        if play and not (contract and declarer):
            message = tr("The game has play, but no contract and declarer to read it by.")
            raise Unreadable(message, self.line("Play"))
        if contract:
            reached_event = e.ContractReached(contract=contract, declarer=declarer)
            self.record.add(self.line("Contract"), reached_event)
        return contract, declarer

    def _play(
        self, play: sections.PlaySection, hands: dict[Seat, Hand], declarer: Seat | None
    ) -> None:
        """`declarer` is left out for an ending, where the first column leads."""
        moved, opening = sections.move_to_holders(play, hands), play.rows[0]
        if opening.leader is None and declarer is None:
            opening.leader = play.first
        elif opening.leader is None and declarer and play.first is not declarer.lho:
            self.repairs.append(Repair.LEAD_FROM_DECLARERS_LEFT)
        self.record.commands += play.rows
        self.record.lines += play.lines
        if moved:
            self.repairs.append(Repair.CARDS_TO_HOLDERS)
        if not all(all(row.cards) for row in play.rows[:-1]):
            self.kept.add("Play")

    def _result(self, declarer: Seat) -> None:
        if own := self.value(TABLE_RESULT):
            if own not in _COUNTS:
                raise self.bad(TABLE_RESULT)
            self.record.add(self.line(TABLE_RESULT), e.ResultAgreed(tricks=int(own)))
        elif written := self.value("Result").upper():
            if not (match := _RESULT.fullmatch(written)) or int(match[2] or match[4]) > TRICKS:
                raise self.bad("Result")
            tricks = int(match[2] or match[4])
            if match[3] and Side(match[3].lower()) is not declarer.side:
                tricks = min(int(match[5]), TRICKS) if match[5] else TRICKS - tricks
            filed = e.ResultFiled(tricks=tricks, adjusted=bool(match[1]))
            self.record.add(self.line("Result"), filed)

    def _traveller(self, contract: Contract | None, declarer: Seat | None) -> None:
        """The other tables: the ScoreTable, less one row that is this table's own."""
        if "ScoreTable" not in self.tags:
            return
        scores = []
        for row in sections.read_table(self.tags["ScoreTable"]):
            times = row.get("Multiplicity", "")
            if (score := self._score(row)) is not None:
                scores += [score] * (int(times) if re.fullmatch("[0-9]{1,3}", times) else 1)
        for filed in self.record.commands:
            if isinstance(filed, e.ResultFiled):
                own = law77.score_ns(contract, declarer, self.vulnerable, filed.tricks)
                if own in scores:
                    scores.remove(own)
        if scores:
            self.record.add(self.line("ScoreTable"), e.TravellerNoted(scores=tuple(scores)))

    def _score(self, row: dict[str, str]) -> int | None:
        for column, sign in (("Score_NS", 1), ("Score_EW", -1)):
            if re.fullmatch(r"[+-]?[0-9]{1,4}", row.get(column, "")):
                return sign * int(row[column])
        if row.get("Contract", "").lower() == "pass":
            return 0
        if row.get("Result") not in _COUNTS:
            return None
        declarer = ENGLISH.seats.get(row.get("Declarer", "").lower())
        contract = ENGLISH.read_contract(row.get("Contract", ""))
        return law77.score_ns(contract, declarer, self.vulnerable, int(row["Result"]))


def escaped(value: str) -> str:
    return re.sub(r'(["\\])', r"\\\1", " ".join(value.split()))


def _as_written(tag: Tag) -> str:
    value = tag.value if tag.name.endswith("Table") else escaped(tag.value)
    return f'[{tag.name} "{value}"]\n' + "".join(text.strip() + "\n" for _, text in tag.section)
