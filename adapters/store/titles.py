"""How analysts see each title of an event or a club: in one way throughout the log.

No two titles are shown alike, so masking one neither splits a row of a report nor joins two.
A title is known by a digest, which outlasts its erasure. A label that was erased from a deal
or a session is stood in for by `kept_labels`, which also gives each key its club.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count
from typing import get_args

from renonce.adapters.store.database import Transaction, dashed
from renonce.adapters.store.journal_events import KeptFinding, KeptLabel, LabelsKept
from renonce.adapters.wording.masking import LEFT_OUT, masked, names_a_club
from renonce.projections.dates import iso_date
from renonce.projections.rows import kind_of_scoring
from renonce.projections.titles import NameCheck, Title, TitleKind

KINDS: tuple[TitleKind, ...] = get_args(TitleKind)
_OF_A_DEAL = {
    each: each
    for each in (*KINDS, "date", "kind_of_event", "session", "round", "room", "table_name")
}
COLUMNS = {
    "deals": _OF_A_DEAL,
    "void_deals": _OF_A_DEAL,
    "sessions": {"event": "name", "club": "club"},
    "joined_sessions": {"event": "name", "club": "club"},
}
"""For each of the analysts' tables, the column that holds each label."""


def _digest(kind: str, typed: str) -> str:
    return sha256(f"{kind} {typed}".encode()).hexdigest()[:16]


def shown(transaction: Transaction, kind: str, typed: str) -> str:
    return _shown(transaction, _digest(kind, typed)) or LEFT_OUT


def _shown(transaction: Transaction, digest: str) -> str | None:
    found = transaction.rows("SELECT shown FROM titles WHERE digest = ?", digest)
    return found[0][0] if found else None


def as_typed(transaction: Transaction, kind: TitleKind) -> dict[str, str]:
    """Map each title as it is shown to the title as it was typed, unless it was erased."""
    sql = "SELECT shown, typed FROM titles WHERE kind = ? AND typed IS NOT NULL"
    return dict(transaction.rows(sql, kind))


def of_a_session(transaction: Transaction, stream: str) -> tuple[str | None, str | None]:
    """Return a session's name and club as they are shown."""
    row = _labels_of(transaction, stream)
    return row.get("event"), row.get("club")


def stand_in(transaction: Transaction, stream: str, label: str) -> str | None:
    """Return what is shown for a label that was erased from this deal or session."""
    sql = "SELECT value FROM kept_labels WHERE owner = ? AND label = ?"
    if not (found := transaction.rows(sql, stream, label)):
        return None
    return _shown(transaction, found[0][0]) if label in KINDS else found[0][0]


def learn(transaction: Transaction, titles: Iterable[Title]) -> None:
    for kind, typed, finding, _ in titles:
        _learn(transaction, _digest(kind, typed), kind, str(typed), finding)


def _learn(
    transaction: Transaction, digest: str, kind: str, typed: str | None, finding: NameCheck
) -> None:
    sql = "SELECT typed, finding, shown FROM titles WHERE digest = ?"
    held = transaction.rows(sql, digest)
    was_typed, was_found, was_shown = held[0] if held else (None, finding, None)
    typed, finding = typed or was_typed, NameCheck(max(finding, was_found))
    if held and (typed, finding) == (was_typed, was_found):
        return
    transaction.rows("DELETE FROM titles WHERE digest = ?", digest)
    form = _form(typed, finding)
    is_same = was_shown and form == _form(was_typed, NameCheck(was_found))
    label = was_shown if is_same else form and _unused(transaction, kind, form)
    transaction.insert("titles", [(digest, kind, typed, int(finding), label)])
    if was_shown and label != was_shown:
        for table, columns in COLUMNS.items():
            if (column := columns[kind]) in transaction.columns(table):
                sql = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                transaction.rows(sql, label, was_shown)


def _form(typed: str | None, finding: NameCheck) -> str | None:
    if finding in (NameCheck.EVERYDAY_NAME, NameCheck.ERASED):
        return LEFT_OUT
    return masked(typed) if typed and finding in (NameCheck.UNCHECKED, NameCheck.NAME) else typed


def _unused(transaction: Transaction, kind: str, form: str) -> str:
    """Return a label that is free. Titles that would be shown alike are told apart by a number."""
    sql = "SELECT 1 FROM titles WHERE substr(shown, 1, 100) = ? AND shown = ? AND kind = ?"

    def label(number: int) -> str:
        return f"{form} ({number})" if number > 1 else form

    def is_free(number: int) -> bool:
        return not transaction.rows(sql, label(number)[:100], label(number), kind)

    # One erasure can leave thousands of titles alike, too many to try each number in turn.
    free = next(2**power for power in count() if is_free(2**power))
    return label(bisect_left(range(free), True, lo=free // 2 + 1, key=is_free))


def name_key(transaction: Transaction, key: str, name: str | None) -> None:
    """Take a key's name as its club only if the name says so, since it may well be a person's."""
    transaction.rows("DELETE FROM kept_labels WHERE owner = ?", key)
    if name and names_a_club(name):
        learn(transaction, [Title("club", name, NameCheck.PUBLIC)])
        transaction.insert("kept_labels", [(key, "club", _digest("club", name))])


def keep(transaction: Transaction, kept: LabelsKept) -> None:
    for title in kept.findings:
        _learn(transaction, title.digest, title.kind, None, NameCheck(title.finding))
    for each in kept.labels:
        sql = "DELETE FROM kept_labels WHERE owner = ? AND label = ?"
        transaction.rows(sql, each.owner, each.label)
        transaction.insert("kept_labels", [(each.owner, each.label, each.value)])


def before_erasing(transaction: Transaction, texts: Sequence[tuple[str, str]]) -> LabelsKept:
    """Return what the reports need of these texts, each given as a stream and a digest.

    The titles among them lose their wording here.
    """
    known = dict[str, int](transaction.rows("SELECT digest, finding FROM titles"))
    doomed, gone = set(texts), set[str]()
    findings, labels = dict[str, KeptFinding](), list[KeptLabel]()
    for stream in dict.fromkeys(stream for stream, _ in texts):
        held = transaction.rows("SELECT digest, value FROM texts WHERE stream = ?", stream)
        erased = {value for digest, value in held if (stream, digest) in doomed}
        for kind, typed in dict.fromkeys((kind, value) for kind in KINDS for _, value in held):
            digest = _digest(kind, typed)
            if digest not in known or digest in gone:
                continue
            finding = NameCheck.ERASED if typed in erased else NameCheck(known[digest])
            if finding is NameCheck.ERASED:
                gone.add(digest)
            if finding is not NameCheck.UNCHECKED:
                # The names were looked for while they were here.
                finding = max(finding, NameCheck.NO_NAME)
                findings[digest] = KeptFinding(digest=digest, kind=kind, finding=int(finding))
        labels += _stand_ins(transaction, stream, erased)
    keys = transaction.rows("SELECT key, value FROM signers JOIN kept_labels ON owner = key")
    labels += [KeptLabel(owner=key, label="club", value=each) for key, each in keys if each in gone]
    for digest in sorted(gone):
        _learn(transaction, digest, findings[digest].kind, None, NameCheck.ERASED)
        transaction.rows("UPDATE titles SET typed = NULL WHERE digest = ?", digest)
    return LabelsKept(findings=tuple(findings.values()), labels=tuple(labels))


def _stand_ins(transaction: Transaction, stream: str, erased: set[str]) -> Iterator[KeptLabel]:
    row = _labels_of(transaction, stream)
    is_deal = row.keys() == _OF_A_DEAL.keys()
    # A deal's site may be worded like a session's club, and still not count as one.
    sites = {each for each in erased if masked(each) == each} if is_deal else erased
    for kind in KINDS if row else ():
        digests = sorted(_digest(kind, each) for each in (sites if kind == "club" else erased))
        titles = {label: each for each in digests if (label := _shown(transaction, each))}
        if in_force := titles.get(row[kind] or ""):
            yield KeptLabel(owner=stream, label=kind, value=in_force)
        elif titles and not stand_in(transaction, stream, kind):  # `--as-of` may still need it.
            yield KeptLabel(owner=stream, label=kind, value=min(titles.values()))
    nameless = {form for e in erased for form in (iso_date(e), kind_of_scoring(e), masked(e))}
    for label, value in row.items():
        if value and label not in KINDS and value in nameless - erased:
            yield KeptLabel(owner=stream, label=label, value=value)


def _labels_of(transaction: Transaction, stream: str) -> Mapping[str, str | None]:
    for table, columns in COLUMNS.items():
        sql = f"SELECT {', '.join(columns.values())} FROM {table} WHERE id = ?"
        if found := transaction.rows(sql, dashed(stream)):
            return dict(zip(columns, found[0], strict=True))
    return {}
