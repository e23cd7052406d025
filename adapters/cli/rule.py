"""`rule`: a ruling from a few answers, with no cards."""

import sys
from typing import Annotated

import typer

from renonce.adapters.application.deals.facts import Facts, Noticed, WonBy
from renonce.adapters.application.deals.interview import UNKNOWN, Interview, Question
from renonce.adapters.application.summary import summary
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Context, Laws, command, option
from renonce.adapters.cli.options import InSession
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import Refused
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.notation import plain
from renonce.adapters.wording.terms import tr
from renonce.domain.cards import TRICKS
from renonce.domain.clauses import RuleSet
from renonce.domain.seats import Role
from renonce.domain.session.sheet import Room

_DONT_KNOW = ("", UNKNOWN, "don't know", "dont know", "unknown", "je ne sais pas", "inconnu")
_RESULT = N_("Declarer's tricks at the table, before any transfer?")


def _number(text: str, low: int) -> object:
    return option(text, min=low, max=TRICKS, metavar="N")


@command("rule", N_("Rule from a few facts, with no cards. At a terminal, asks for them."))
def rule(
    context: Context,
    offender: Annotated[Role | None, option(N_("Who revoked."))] = None,
    seat: Annotated[
        str | None, option(N_("The offender's seat."), "--seat", metavar="SEAT")
    ] = None,
    trick: Annotated[int | None, _number(N_("The revoke trick."), 1)] = None,
    won_by: Annotated[WonBy | None, option(N_("Who won the revoke trick."))] = None,
    later: Annotated[int | None, _number(N_("Tricks the offending side won after it."), 0)] = None,
    not_established: Annotated[
        bool, option(N_("The offending side has not played on."), "--not-established")
    ] = False,
    noticed: Annotated[Noticed | None, option(N_("When attention was first drawn."))] = None,
    repeat: Annotated[bool, option(N_("He had already revoked in this suit."), "--repeat")] = False,
    both_sides: Annotated[bool, option(N_("Both sides revoked."), "--both-sides")] = False,
    penalty_card: Annotated[
        bool, option(N_("The card not played was a penalty card."), "--penalty-card")
    ] = False,
    board: Annotated[int | None, option(N_("The board number."), min=1, max=9999)] = None,
    table: Annotated[str | None, option(N_("The table's number."), metavar="N")] = None,
    pair: Annotated[
        str | None, option(N_("One of the pairs, as in `NS 3` or `3NS`."), "--pair", metavar="PAIR")
    ] = None,
    room: Annotated[Room | None, option(N_("The room, in a match."))] = None,
    session: InSession = None,
    contract: Annotated[str | None, option(N_("The contract, such as 3NT."))] = None,
    declarer: Annotated[str | None, option(N_("Declarer's seat."), metavar="SEAT")] = None,
    vulnerable: Annotated[
        str | None, option(N_("Who is vulnerable."), metavar="none|ns|ew|all")
    ] = None,
    tricks: Annotated[
        str | None, option(N_("Declarer's tricks at the table, or =, +1, -2."), metavar="N")
    ] = None,
    save: Annotated[bool, option(N_("Store the incident."), "--save")] = False,
    laws: Laws = RuleSet.LAWS_2017,
) -> None:
    asking = sys.stdin is not None and sys.stdin.isatty()
    facts = Facts.of(
        offender=offender,
        seat=seat,
        trick=trick,
        won_by=won_by,
        later=later,
        not_established=not_established,
        noticed=noticed,
        repeat=repeat,
        both_sides=both_sides,
        penalty_card=penalty_card,
        board=board,
        table=table,
        pair=pair,
        room=room,
        contract=contract,
        declarer=declarer,
        vulnerable=vulnerable,
        tricks=tricks,
        laws=laws,
    )
    if session:
        from renonce.adapters.application.sessions.interviewing import StartInterview

        interview = context.ask(StartInterview.of(session=session, facts=facts, can_ask=asking))
    else:
        interview = facts.interview(can_ask=asking)
    case = interview.case()
    if asking:
        interview = _ask(context.err if context.json else context.out, interview)
        case = interview.case()
    if save:
        from renonce.adapters.application.deals.commands import KeepIncident

        case = context.ask(KeepIncident.of(interview=interview, session=session), create=True)
    if context.json:
        context.emit(summary(case))
        return
    out = context.out
    if case.id or interview.setting:
        views.title(out, case)
    if interview.is_settled:
        views.revokes(out, case, withheld=False)
        views.scores(out, case)
        views.remarks(out, case)
    out.heading(tr("To read out"))
    out.line(" ".join(interview.words()), lead="  ")


def _ask(terminal: Terminal, interview: Interview) -> Interview:
    while question := interview.question():
        interview = interview.answered(question.key, _choose(terminal, question))
    if interview.answers["1.stage"] != "over":
        return interview
    if interview.filed and not interview.case().assessment.table:
        return _ask_for_the_result(terminal, interview)
    return interview if interview.setting else _ask_for_the_score(terminal, interview)


def _choose(terminal: Terminal, question: Question) -> str:
    choices = {k: label for k, label in question.choices.items() if k != UNKNOWN}
    is_number = all(each.isdigit() for each in choices)
    offered = {key if is_number else str(place): key for place, key in enumerate(choices, 1)}
    terminal.heading(question.text)
    rows = [(key, choices[answer]) for key, answer in offered.items()]
    if is_number and choices:
        rows = [(f"{rows[0][0]}-{rows[-1][0]}", tr("A number"))]
    terminal.pairs([*rows, (UNKNOWN, question.choices[UNKNOWN])])
    offered |= {plain(spelled): key for key, label in choices.items() for spelled in (key, label)}
    while (reply := plain(_reply(terminal))) not in _DONT_KNOW:
        if reply in offered:
            return offered[reply]
        terminal.line(tr("That is not one of the answers offered."), "red")
    return UNKNOWN


def _ask_for_the_score(terminal: Terminal, interview: Interview) -> Interview:
    prompts = {
        "contract": tr("For the score: the contract and declarer, as in `3♠X S`? Enter skips."),
        "board": tr("The board number?"),
        "result": tr(_RESULT),
    }
    for keyword, prompt in prompts.items():
        interview = _ask_for_a_line(terminal, interview, keyword, prompt)
        if not interview.setting:
            break
    return interview


def _ask_for_the_result(terminal: Terminal, interview: Interview) -> Interview:
    """The keyed one may include a transfer, so it is shown, and taken only if typed."""
    prompt = tr(_RESULT)
    if interview.keyed is not None:
        offer = tr(
            "The scoring program has {tricks:tricks}, which may include one.",
            tricks=interview.keyed,
        )
        prompt = f"{prompt} {offer}"
    return _ask_for_a_line(terminal, interview, "result", prompt)


def _ask_for_a_line(
    terminal: Terminal, interview: Interview, keyword: str, prompt: str
) -> Interview:
    terminal.heading(prompt)
    while plain(reply := _reply(terminal)) not in _DONT_KNOW:
        try:
            return interview.with_line(f"{keyword} {reply}")
        except Refused as refused:
            terminal.line(remedies.explain(refused), "red")
    return interview


def _reply(terminal: Terminal) -> str:
    terminal.stream.write("> ")
    terminal.stream.flush()
    if not (line := sys.stdin.readline()):
        raise typer.Abort
    return line.strip()
