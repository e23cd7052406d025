"""A Mitchell of three tables and two boards, as a scoring program would write it in PBN."""

from support import HANDS

OTHER_HANDS = "E:K83.A74.KQ62.853 64.QJT9.JT9.QJT9 AQJT9.K52.A43.A2 752.863.875.K764"
COLUMNS = "Table;Round;PairId_NS;PairId_EW;Contract;Declarer;Result"
BOARD_ONE = ("1 1 1 11 4S S 10", "2 2 2 13 4S S 11", "3 3 3 12 4S S 9")
BOARD_TWO = ("1 1 1 11 3NT W 9", "2 2 2 13 3NT W 10", "3 3 3 12 3NT W 9")
PLAYERS = {1: "Ada Ames - Bo Birch", 2: "Cy Cole - Di Dent", 3: "Ed Eames - Flo Ferry"}


def pbn(one=BOARD_ONE, two=BOARD_TWO, *, hands=(HANDS, OTHER_HANDS), date="2026.03.17"):
    games = []
    for number, (dealt, rows) in enumerate(zip(hands, (one, two), strict=True), 1):
        tags = ['[Event "Tuesday pairs"]', f'[Date "{date}"]', f'[Board "{number}"]']
        if dealt:
            tags.append(f'[Deal "{dealt}"]')
        if rows:
            tags += [f'[ScoreTable "{COLUMNS}"]', *rows]
        if rows and number == 1:
            tags += ['[TotalScoreTable "PairId;Names"]']
            tags += [f'{pair} "{names}"' for pair, names in PLAYERS.items()]
        games.append("\n".join(tags))
    return ("\n\n".join(games) + "\n").encode()
