"""The time to refuse a file that begins as one of the formats does, and goes on as junk."""

from benchmarks.bench import RENONCE, Bench, figure, run

_PBN, _LIN = '[Event "Junk"]\n', "md|x|\n"
_PROSE = "Nothing in this line has to do with bridge.\n"
FILES = [
    ("check", "PBN, short lines", _PBN, "x\n"),
    ("check", "PBN, bad games", "", '[Event "Junk"]\n[Deal "Nothing to do with bridge"]\n\n'),
    ("check", "LIN", _LIN, _PROSE),
    ("import", "a table record", "board 1\n", _PROSE),
    ("import", "a parcel", "renonce-parcel", _PROSE),
    ("import", "a log", '{"renonce-log"', _PROSE),
    ("session load new", "PBN", _PBN, _PROSE),
    ("session load new", "USEBIO", "<USEBIO>", _PROSE),
]


def refusing(bench: Bench) -> None:
    """The smaller is just past the limit of one game, and the larger just within a load's."""
    path = bench.folder / "junk"
    for command, what, start, line in FILES:
        seconds = []
        for size in (1_010_000, 49_900_000):
            path.write_text(start + line * (size // len(line)))
            arguments = [*command.split(), path, "--db", bench.database("SQLite")]
            seconds.append(run(*RENONCE, *arguments, fails=True).seconds)
        small, large = seconds
        detail = f"{large:.1f} s against {small:.1f} s"
        figure(f"{command}, {what}: 50 MB against 1", large / small, most=3, detail=detail)
