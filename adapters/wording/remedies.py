"""What to do about a refusal or a note, worded for the terminal, for a page and for a program.

A message says only what is wrong, in words that are true at every door. Whatever names a flag, a
button or a field belongs here.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace

from renonce.adapters.errors import Door, Remedy, RenonceError
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, tr

current_door: ContextVar[Door | None] = ContextVar("current_door", default=Door.PROGRAM)


@contextmanager
def worded_for(door: Door | None) -> Iterator[None]:
    """Word remedies for that door. `None` leaves them out, as a printed document must."""
    token = current_door.set(door)
    try:
        yield
    finally:
        current_door.reset(token)


def with_remedy(message: str, remedy: Remedy | None) -> str:
    """Return the message, followed by the remedy in the current door's words."""
    door = current_door.get()
    if not (remedy and door):
        return message
    separator = "\n" if "\n" in message else " "
    return message + separator + remedy.sentences[door]


def explain(error: RenonceError) -> str:
    """Return what is wrong and what to do about it, in the current door's words."""
    return with_remedy(str(error), error.remedy)


@dataclass(frozen=True)
class RemedyTemplate:
    """A remedy before it is translated and filled in with the facts of a case.

    Each door's `{how}` is derived from the command, field or line, unless `terminal`, `page` or
    `program` gives it.
    """

    advice: str = "{how}."
    command: str | None = None
    field: str | None = None
    line: str | None = None
    label: str | None = None
    """The text of the button or form field that does the same on a page."""
    flag: str | None = None
    """The field's flag, if it is not named after the field."""
    terminal: str | None = None
    page: str | None = None
    program: str | None = None

    def fill(self, **facts: object) -> Remedy:
        """Return the remedy, in the language being spoken and the notation being typed."""
        line = self.line and tr(self.line, **facts)
        flag = self.flag or f"--{self.field}".replace("_", "-")
        label = self.label and tr(self.label)
        names = {"command": self.command, "field": self.field, "line": line}
        facts |= {**names, "flag": flag, "label": label}
        sentences = {
            door: sentence(tr(self.advice, how=tr(how, **facts), **facts))
            for door, how in self._ways().items()
        }
        return Remedy(sentences, **names)

    def _ways(self) -> dict[Door, str]:
        page = N_("choose “{label}”")
        if self.line:
            terminal, program = N_("record `{line}`"), N_("record the line `{line}`")
            page = page if self.label else N_("add the line “{line}” (see “Type lines”)")
        elif self.command and self.field:
            terminal = N_("use `{command} {flag}`")
            program = N_("use the command `{command}` with the field `{field}`")
        elif self.command:
            terminal, program = N_("use `{command}`"), N_("use the command `{command}`")
        else:
            terminal, program = N_("with {flag}"), N_("in the field `{field}`")
            page = N_("under “{label}”")
        return {
            Door.TERMINAL: self.terminal or terminal,
            Door.PAGE: self.page or page,
            Door.PROGRAM: self.program or program,
        }


# Changing what is recorded.

_WHERE_ENTERED = N_("change the answer, hand or card where it was entered")
FIX = RemedyTemplate(N_("If the record is wrong, {how}."), command="fix", page=_WHERE_ENTERED)
FIX_THE_STORED = replace(FIX, advice=N_("If the stored one is wrong, {how}."))
INSERT = RemedyTemplate(
    N_("To add something that was missed, {how}."),
    command="fix",
    terminal=N_("use `fix --insert`"),
    page=N_("first take back what was entered after it"),
)
OVERRULE_THE_SESSION = RemedyTemplate(
    N_("To overrule it, {how}."),
    command="fix",
    terminal=N_("put your own line first: `fix DEAL 2 LINE --insert`"),
    page=_WHERE_ENTERED,
    program=N_("insert your own line before version 2, with the command `fix`"),
)
RESTORE_DEAL = RemedyTemplate(
    N_("To go on with it, {how}."), command="void", field="undo", label=N_("Bring the deal back")
)
JOIN_SESSIONS = RemedyTemplate(
    N_("If it is, {how}."),
    command="session join",
    label=N_("The same evening: join them"),
    terminal=N_("run `renonce session join {one} {other}`; if it is not, add --undo"),
)
JOIN_DEALS = RemedyTemplate(
    N_("To make them one incident, {how}."),
    command="join",
    label=N_("Join them"),
    terminal=N_("run `renonce join {deal} {other}`"),
)
ADD_TO_SESSION = RemedyTemplate(
    N_("To say that it is, {how}."),
    command="session add",
    label=N_("It is of this session"),
    terminal=N_("run `renonce session add {session} {deal}`"),
)
TAKE_OUT_OF_SESSION = RemedyTemplate(
    N_("If it is not of this session, {how}."),
    command="session add",
    field="undo",
    label=N_("Not of this session"),
    terminal=N_("run `renonce session add {session} {deal} --undo`"),
)
SETTLE = RemedyTemplate(
    N_("To say which stands, {how}."), command="settle", label=N_("Choose between the versions")
)
CONFIRM = RemedyTemplate(
    N_("Nothing was stored. If that is what you want, {how}."),
    field="confirm",
    terminal=N_("run it again with --yes"),
    page=N_("do it on the session's page"),
    program=N_("send it again with the field `confirm`"),
)
REOPEN_SESSION = RemedyTemplate(
    N_("To reopen it, {how}."),
    command="session close",
    field="undo",
    label=N_("Open the session again"),
)

# Lines of a table record.

_DIRECTOR_ALLOWED = N_("If the director allowed it, {how}.")
_IF_A_REVOKE = N_("If there was one, first {how}.")
GIVE_CONTRACT = RemedyTemplate(
    N_("For example, {how}."),
    line=N_("contract 4♠ S"),
    page=N_("answer the question about the contract"),
)
GIVE_PAIR = RemedyTemplate(N_("To give the pair, for example, {how}."), line=N_("pair NS 3"))
GIVE_ROUND = RemedyTemplate(N_("To give it, for example, {how}."), line=N_("round 2"))
GIVE_OTHER_ROOM = replace(GIVE_ROUND, line=N_("traveller 420"))
GIVE_RESULT = RemedyTemplate(
    N_("If that was the result at the table, before any transfer, {how}."),
    line=N_("result {tricks}"),
    page=N_("give it as the answer"),
)
FIRST_LEAD = RemedyTemplate(N_("If he is, {how}."), line=N_("irregularity penalty-card first-lead"))
OBJECT = RemedyTemplate(
    N_("If it no longer is, {how}."), line=N_("object"), label=N_("Claim disputed")
)
OUT_OF_TURN = RemedyTemplate(
    N_("If it really was played out of turn, {how}."), line=N_("play {holder:typed}:{card:typed}")
)
NAME_THE_LEADER = RemedyTemplate(
    N_("To name the seat, for example, {how}."), line=N_("play N:{card:typed}")
)
NO_CARD = RemedyTemplate(
    N_(
        "If he never did (Law 67B1), {how}. A lead to the next trick is written "
        "with the word early-lead."
    ),
    line=N_("no-card {turn:typed} {trick}"),
)
CARD_LEFT_OUT = RemedyTemplate(
    N_("If he left one out, first {how}."), line=N_("no-card {seat:typed} TRICK")
)
SUPPLY = RemedyTemplate(N_("When he has chosen it, {how}."), line=N_("supply {seat:typed} CARD"))
MEANT_TO_LEAD = RemedyTemplate(N_("If he was leading, {how}."), line=N_("found meant leading"))
MEANT_TO_FOLLOW = RemedyTemplate(N_("If he was not, {how}."), line=N_("found meant following"))
EARLY_LEAD = RemedyTemplate(
    N_("If it was made before he could choose, {how}."), line=N_("early-lead SEAT CARD")
)
REPORT_REVOKE = RemedyTemplate(_IF_A_REVOKE, line=N_("revoke ? trick {trick}"))
REPORT_OPEN_REVOKE = RemedyTemplate(_IF_A_REVOKE, line=N_("revoke {seat:typed} open"))
REPORT_SUIT_HELD = RemedyTemplate(
    N_("If he held it, {how}."), line=N_("revoke {seat:typed} trick {trick}")
)
REPORT_PENALTY_CARD = RemedyTemplate(
    N_("In that case, {how}."),
    line=N_("revoke {seat:typed} trick {trick} penalty-card"),
    page=N_("say so under “Exceptions”"),
)
SAME_OR_ANOTHER = RemedyTemplate(
    line=N_("same-revoke"),
    terminal=N_("record `{line}` if there is one, or else `another-revoke`"),
    page=N_("answer “The same revoke” or “Two revokes”"),
    program=N_("record the line `{line}` if there is one, or else `another-revoke`"),
)
CORRECT = RemedyTemplate(
    N_("To correct it (Law 62B), {how}."),
    line=N_("correct {seat:typed} {card:typed}"),
    label=N_("Revoke corrected"),
)
PLAY_THE_CARD_NAMED = replace(CORRECT, advice=N_("When he has, {how}."))
TOO_LATE_TO_REPLAY = RemedyTemplate(
    N_("If the round has ended without that, {how}."), line=N_("round-over")
)
NOT_ESTABLISHED = RemedyTemplate(
    N_("If the director ruled otherwise, {how}."), line=N_("director not-established {trick}")
)
ALLOW_CORRECTION = RemedyTemplate(
    _DIRECTOR_ALLOWED, line=N_("director correct {seat:typed} {card:typed}")
)
ALLOW_CHANGE = RemedyTemplate(
    _DIRECTOR_ALLOWED, line=N_("director change {seat:typed} {card:typed}")
)
ALLOW_WITHDRAWAL = RemedyTemplate(_DIRECTOR_ALLOWED, line=N_("director withdraw {seat:typed}"))
UNDETERMINED = RemedyTemplate(
    N_("In that case, {how}."), line=N_("finding undetermined"), label=N_("Finding of fact")
)
OTHER_NOTATION = RemedyTemplate(
    N_("For the other letters, {how}."),
    field="notation",
    terminal=N_("use `--notation {name}`"),
    page=N_("choose them under “Letters typed”, or begin with the line “notation {name}”"),
    program=N_("give “{name}” in the field `notation`"),
)

# Rulings and appeals.

DECIDE = RemedyTemplate(N_("To give one, {how}."), command="decide", label=N_("Give the ruling"))
AMEND = RemedyTemplate(
    N_("To change a ruling, {how}."), command="amend", label=N_("Amend the ruling")
)
ANSWER_EQUITY = RemedyTemplate(
    field="equity",
    terminal=N_(
        "answer with --no-damage, --equity-later, --not-proven, or an adjusted score such as "
        "--tricks"
    ),
    page=N_("choose one of the answers, or give an adjusted score"),
    program=N_("answer in the field `equity`, or give an adjusted score in `ns`"),
)
OTHER_LETTERS = replace(OTHER_NOTATION, page=N_("choose “Another contract, or weights”"))
NAME_THE_CLAUSE = RemedyTemplate(
    N_("If another clause allows it, such as 81C5, 82C, 12C1e, 43B3 or 11A, name it {how}."),
    field="law",
    label=N_("Clause, if it is another"),
)
SPLIT_THE_SCORE = RemedyTemplate(
    N_("Give each side its own score, {how}."),
    field="ew",
    terminal=N_("with --ns and --ew"),
    label=N_("East-West's score, if different"),
    program=N_("in the fields `ns` and `ew`"),
)
SCORE_EACH_SIDE = RemedyTemplate(
    N_("Give each side its own score, {how}."),
    field="law",
    terminal=N_("with --ns, --ew and --law 82C"),
    page=N_("and 82C as the clause"),
    program=N_("in the fields `ns` and `ew`, with 82C in `law`"),
)
HEARD_BY = RemedyTemplate(
    N_("If the Director in charge or the national authority heard it, say so {how}."),
    field="heard_by",
    label=N_("Heard by"),
)
ACCEPT_LATE = RemedyTemplate(
    N_("To accept it, give the reason {how}."),
    field="why_late",
    flag="--late",
    label=N_("Late because"),
)
WHICH_APPEAL = RemedyTemplate(N_("Say which {how}."), field="side", page=N_("by choosing its side"))
GIVE_OTHER_SCORES = RemedyTemplate(
    N_("Give them {how}."),
    field="others",
    flag="--others=420,450,-50",
    page=N_("by loading the session's results"),
)

# Files, keys and the log.

IMPORT = RemedyTemplate(N_("To read it, {how}."), command="import", label=N_("Import"))
MERGE = RemedyTemplate(N_("To merge the two, {how}."), command="import", label=N_("Import"))
VOID_AND_IMPORT = RemedyTemplate(
    N_("To have it, {how} on that deal and import again."),
    command="void",
    label=N_("Set the deal aside"),
)
EXPORT_CASES = RemedyTemplate(
    N_("To keep it, {how}."),
    field="format",
    terminal=N_("use `--format cases` or `--format log`"),
    page=N_("send the deal in a parcel"),
    program=N_("export the deal as a parcel of cases"),
)
ACCEPT_SIGNER = RemedyTemplate(
    N_("If you know who sent it, {how}. To accept a key for good, give it a name."),
    field="accept",
    terminal=N_("import it with --accept"),
    page=N_("send it alone and unzipped, and accept it"),
    program=N_("import it with the field `accept`"),
)
NAME_THE_CLUB = RemedyTemplate(
    N_("Give its key a name with the word “club” in it, {how}."),
    command="keys",
    terminal=N_("with `renonce keys FINGERPRINT NAME`"),
    page=N_("under “Other keys”"),
    program=N_("with the command `keys`"),
)
EXPECT_A_KEY = RemedyTemplate(
    N_("Name the key {how}."), field="key", label=N_("The fingerprint that you expect, if any")
)
REVIEW_THE_TEXTS = RemedyTemplate(
    N_("To keep them, read them and {how}."),
    field="reviewed",
    terminal=N_("add --reviewed, with --hide for any other name"),
    page=N_("ask for a reviewed dossier"),
    program=N_("set the field `reviewed`, with any other name in `hide`"),
)
VERIFY = RemedyTemplate(
    N_("To see what has changed, {how}."), command="verify", label=N_("Check the seals")
)
