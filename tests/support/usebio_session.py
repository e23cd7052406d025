"""A session of three tables in USEBIO, with a flat second board and a revoke on the first."""

from support.scoring_files import element, traveller_line, usebio_of

PLAYER = "Ann <b>Dupont</b>"
TWO_TRICKS = ("--seat", "E", "--trick", 3, "--won-by", "offender", "--later", 2)
REVOKE = ("board 1", "table 1", "revoke E trick 3 won-by E later 2", "result 9")


def club_file(tricks=9, score=-50, kind="MP_PAIRS"):
    """Return the evening as USEBIO. The arguments give the result of board 1 at table 1."""

    def board(number, *results):
        lines = [
            traveller_line(table, table + 3, "4S", "S", *result, TABLE_NUMBER=table)
            for table, result in enumerate(results, 1)
        ]
        return element("BOARD", *lines, BOARD_NUMBER=number)

    player = element("PLAYER", PLAYER_NAME=f"<![CDATA[{PLAYER}]]>")
    pairs = [element("PAIR", player, PAIR_NUMBER=1, PERCENTAGE=26)]
    pairs += [element("PAIR", PAIR_NUMBER=number) for number in range(2, 7)]
    first = board(1, (tricks, score), (10, 420), (10, 420))
    return usebio_of(element("PARTICIPANTS", *pairs), first, board(2, *[(10, 620)] * 3), kind=kind)
