"""What Renonce is measured against. Each runs as a process of its own, and prints its seconds."""

import os
import sqlite3
import sys
import time
from urllib.parse import urlsplit

BATCH = 40
"""Deals to a commit, as in `renonce import`."""


def endplay(path: str) -> None:
    """Parse the file, and replay each card to see whether its player could have followed."""
    from endplay.parsers import pbn

    revokes = 0
    with open(path) as file:
        for board in pbn.load(file):
            deal = board.deal
            deal.trump, deal.first = board.contract.denom, board.contract.declarer.lho
            for number, card in enumerate(board.play):
                if number % 4 == 0:
                    led = card.suit
                elif card.suit != led:
                    revokes += len(deal.curhand[led]) > 0
                deal.play(card)
    print(revokes)


def replaying(path: str) -> None:
    """Parse the file with endplay and replay each card, without looking for revokes."""
    from endplay.parsers import pbn

    with open(path) as file:
        for board in pbn.load(file):
            deal = board.deal
            deal.trump, deal.first = board.contract.denom, board.contract.declarer.lho
            for card in board.play:
                deal.play(card)


def library(location: str, deals: str) -> None:
    """The eventsourcing library's usual way: an aggregate of 52 bare events, saved once."""
    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    class Deal(Aggregate):
        @event("Played")
        def play(self, seat: str, card: str) -> None:
            self.last = seat, card

    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": location}
    if "://" in location:
        url = urlsplit(location)
        given = {
            "DBNAME": url.path[1:],
            "HOST": url.hostname,
            "PORT": url.port,
            "USER": url.username,
            "PASSWORD": url.password,
        }
        settings = {f"POSTGRES_{name}": str(value) for name, value in given.items()}
        settings["PERSISTENCE_MODULE"] = "eventsourcing.postgres"
    application, started = Application(env=settings), time.perf_counter()
    for _ in range(int(deals)):
        deal = Deal()
        for _ in range(51):
            deal.play("N", "SK")
        application.save(deal)
    print(time.perf_counter() - started)


def floor(location: str, deals: str) -> None:
    """Rows of our size, made beforehand, into a bare table, in batches."""
    rows = [
        (f"{deal:032x}", version, "card-played.1", os.urandom(55).hex().encode())
        for deal in range(int(deals))
        for version in range(1, 60)
    ]
    batches = [rows[at : at + 59 * BATCH] for at in range(0, len(rows), 59 * BATCH)]
    table = "CREATE TABLE events (id {}, n BIGINT, topic TEXT, state BYTEA, PRIMARY KEY (id, n))"
    if "://" in location:
        import psycopg

        with psycopg.connect(location, autocommit=True) as connection:
            connection.execute(table.format("UUID").encode())
            started = time.perf_counter()
            for batch in batches:
                with connection.cursor().copy("COPY events FROM STDIN") as copy:
                    for row in batch:
                        copy.write_row(row)
    else:
        database = sqlite3.connect(location)
        database.executescript("PRAGMA journal_mode = WAL;" + table.format("TEXT"))
        started = time.perf_counter()
        for batch in batches:
            with database:
                database.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", batch)
    print(time.perf_counter() - started)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
