"""`rule`: a ruling from a few answers, with no cards."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from renonce.adapters.application.answers import AnswerKind, Question
from renonce.adapters.application.facts import KnownFacts
from renonce.adapters.application.findings import OCCASION
from renonce.adapters.application.interview import EARLIER, Interview
from renonce.adapters.application.summary import summary
from renonce.adapters.cli import views
from renonce.adapters.cli.app import Cli, OwnLaws, command, option
from renonce.adapters.cli.terminal import Terminal
from renonce.adapters.errors import Invalid, Refused
from renonce.adapters.wording import damage, remedies
from renonce.adapters.wording.language import N_, typed
from renonce.adapters.wording.notation import NOTATIONS, plain
from renonce.adapters.wording.terms import term, tr
from renonce.domain.cards import Card
from renonce.domain.points import UNKNOWN

if TYPE_CHECKING:
    from renonce.adapters.application.case import Case
    from renonce.adapters.application.context import Context, Runnable

_DONT_KNOW = ("", UNKNOWN, "don't know", "dont know", "unknown", "je ne sais pas", "inconnu")
_BACK, _NOT_A_REVOKE = "<", "+"


@command("rule", KnownFacts)
def rule(
    cli: Cli,
    session: Annotated[
        str | None, option(N_("The session that it belongs to."), "--session", metavar="SESSION")
    ] = None,
    save: Annotated[bool, option(N_("Store the incident."), "--save")] = False,
    resume: Annotated[
        str | None, option(N_("Go on with a stored incident's questions."), metavar="DEAL")
    ] = None,
    laws: OwnLaws = None,
    **fields: Any,
) -> None:
    facts = KnownFacts.of(laws=laws, **fields)
    if resume and (facts != KnownFacts(occasion=facts.occasion) or session):
        raise Invalid(tr("A call that is resumed takes no new facts."))
    can_ask = sys.stdin is not None and sys.stdin.isatty()
    terminal = cli.err if cli.json else cli.out
    if save or resume:
        with cli.context(create=save) as context:
            new = {"can_ask": can_ask, "session": session}
            call = _StoredCall(context, cli.err, resume, facts, new)
            if can_ask:
                _converse(terminal, call)
            interview = call.keep()
    else:
        in_memory = _Call(facts, partial(_in_memory, cli, session=session, can_ask=can_ask))
        interview = _converse(terminal, in_memory) if can_ask else in_memory.interview
    if cli.json:
        cli.emit(summary(interview.case))
    else:
        _show(cli.out, interview, at_once=not (can_ask or resume))


def _in_memory(cli: Cli, facts: KnownFacts, session: str | None, *, can_ask: bool) -> Interview:
    if not session:
        return Interview(facts.case(can_ask=can_ask), is_kept=False)
    from renonce.adapters.application.calls import StartInterview

    started = cli.execute(StartInterview.of(facts=facts, can_ask=can_ask, session=session))
    return replace(started, is_kept=False, earlier=None)


class _Call:
    """A call whose answers are kept in memory."""

    is_resumed = False

    def __init__(self, facts: KnownFacts, start: Callable[[KnownFacts], Interview]) -> None:
        self.facts, self.start = facts, start
        self.interview = self.at_first = start(facts)

    @property
    def may_be_of_anything(self) -> bool:
        """Whether it is only presumed to be about a revoke, and has no answer yet."""
        is_untouched = self.interview is self.at_first and not self.is_resumed
        return is_untouched and self.facts.is_open_to_any_occasion

    def restart(self, occasion: str) -> None:
        self.facts = KnownFacts.of(**dict(self.facts) | {"occasion": occasion})
        self.interview = self.start(self.facts)

    def give(self, key: str, answer: str) -> None:
        self.interview = self.interview.after(self.interview.giving(key, answer))

    def take_back(self, key: str) -> None:
        self.interview = self.interview.after(self.interview.taking_back(key))


class _StoredCall(_Call):
    """A call whose answers are stored as they are given. The first one opens its deal."""

    def __init__(
        self,
        context: "Context",
        err: Terminal,
        deal: str | None,
        facts: KnownFacts,
        new: dict[str, Any],
    ) -> None:
        from renonce.adapters.application import calls  # It loads the store.

        self.calls, self.context, self.err, self.new = calls, context, err, new
        self.is_resumed = bool(deal)
        if deal:
            super().__init__(facts, lambda _: context.execute(calls.ShowInterview.of(deal=deal)))
        else:
            super().__init__(
                facts, lambda x: context.execute(calls.StartInterview.of(facts=x, **new))
            )
        if deal and facts.occasion:
            self.give(OCCASION, facts.occasion)

    def give(self, key: str, answer: str) -> None:
        if deal := self.interview.case.id:
            self._store(self.calls.GiveAnswer.of(deal=deal, key=key, answer=answer))
            return
        self._store(self.calls.OpenCall.of(facts=self.facts, **self.new, first=(key, answer)))
        hint = N_("Each answer is stored. To go on later: `renonce rule --resume {deal}`")
        self.err.line(tr(hint, deal=self.interview.case.short_id), "dim")

    def take_back(self, key: str) -> None:
        self._store(self.calls.TakeAnswerBack.of(deal=self.keep().case.id, key=key))

    def keep(self) -> Interview:
        """Store the call if no answer has done so yet."""
        if not self.interview.case.id:
            self._store(self.calls.OpenCall.of(facts=self.facts, **self.new))
        return self.interview

    def _store(self, command: "Runnable[Case]") -> None:
        case = self.context.execute(command)
        views.notices(self.err, case)
        self.interview = self.context.execute(self.calls.ShowInterview.of(deal=case.id))


def _converse(terminal: Terminal, call: _Call) -> Interview:
    """Ask until nothing is left to ask, or until the players have to play on."""
    if call.is_resumed and not call.interview.question:
        _take_back(terminal, call)
    has_come_back = call.is_resumed and not call.facts.occasion
    while (question := call.interview.question) and (has_come_back or not question.waits):
        if call.interview.is_plainly_a_further_call:
            call.give(EARLIER, "further")
            continue
        ways_out = {}
        if call.may_be_of_anything:
            ways_out[_NOT_A_REVOKE] = tr("It is not a revoke")
        if any(each.text for each in call.interview.answers):
            ways_out[_BACK] = tr("Take an answer back")
        answer = _ask(terminal, question, ways_out)
        if answer in ways_out:
            (_take_back if answer == _BACK else _ask_what_happened)(terminal, call)
        elif answer == UNKNOWN and (question.waits or question.words):
            break
        elif _attempt(terminal, partial(call.give, question.key, answer)):
            has_come_back = False
    if call.interview.case.id and call.interview.claim and not call.interview.question:
        _put_the_tests(terminal, call)
    return call.interview


def _put_the_tests(terminal: Terminal, call: _Call) -> None:
    for test in damage.every(call.interview.assessment):
        for asked in call.interview.tests(test):
            is_new = asked.key not in call.interview.given
            if is_new and (answer := _ask(terminal, asked, {})) != UNKNOWN:
                _attempt(terminal, partial(call.give, asked.key, answer))


def _attempt(terminal: Terminal, action: Callable[[], None]) -> bool:
    try:
        action()
    except Refused as refused:
        terminal.line(remedies.explain(refused), "red")
        return False
    return True


def _ask_what_happened(terminal: Terminal, call: _Call) -> None:
    asked = call.interview.question_for(OCCASION)
    if asked and (occasion := _ask(terminal, asked, {})) != UNKNOWN:
        _attempt(terminal, partial(call.restart, occasion))


def _take_back(terminal: Terminal, call: _Call) -> None:
    given = {
        each.key: tr("{label}: {value}", label=each.label, value=each.text)
        for each in call.interview.answers
        if each.text
    }
    which = Question("", tr("Take back which answer?"), given | {UNKNOWN: tr("None")})
    if given and (key := _ask(terminal, which, {})) != UNKNOWN:
        _attempt(terminal, partial(call.take_back, key))


def _ask(terminal: Terminal, question: Question, ways_out: Mapping[str, str]) -> str:
    """Return one of the choices, or what was typed where the question allows that."""
    choices = {answer: words for answer, words in question.choices.items() if answer != UNKNOWN}
    if question.entry is AnswerKind.CONTRACT:
        offered, rows = {}, [("3♠X S", tr("The contract and its declarer"))]
    elif question.entry is AnswerKind.CARD:
        cards = NOTATIONS[typed.get()].cards
        offered = {name: str(card) for name, card in cards.items() if card in choices}
        rows = [(term(Card(next(iter(choices))), "typed"), tr("A card"))]
    elif choices and all(map(str.isdigit, choices)):
        offered = {answer: answer for answer in choices}
        rows = [(f"{min(offered, key=int)}-{max(offered, key=int)}", tr("A number"))]
    else:
        offered = {str(place): answer for place, answer in enumerate(choices, 1)}
        rows = [(place, choices[answer]) for place, answer in offered.items()]
        offered |= {plain(name): each for each in choices for name in (each, choices[each])}
    _read_out(terminal, question.words)
    terminal.heading(question.text)
    if question.caution:
        terminal.line(question.caution, "bold")
    if question.key in (EARLIER, "same") and question.hint:
        terminal.line(question.hint)
    if question.suggested:
        offer = N_("The scoring program has {tricks:tricks}, which may include a transfer.")
        terminal.line(tr(offer, tricks=int(question.suggested)))
    unsure = tr("Not chosen yet") if question.words else tr("Don't know")
    terminal.pairs([*rows, (UNKNOWN, question.choices.get(UNKNOWN, unsure)), *ways_out.items()])
    while plain(reply := _reply(terminal)) not in _DONT_KNOW:
        if plain(reply) in offered:
            return offered[plain(reply)]
        if reply in ways_out or not (reply == _BACK or question.entry.is_a_choice):
            return reply
        terminal.line(tr("That is not one of the answers offered."), "red")
    return UNKNOWN


def _reply(terminal: Terminal) -> str:
    terminal.stream.write("> ")
    terminal.stream.flush()
    if not (line := sys.stdin.readline()):
        raise typer.Abort
    return line.strip()


def _show(terminal: Terminal, interview: Interview, *, at_once: bool) -> None:
    case, setting = interview.case, interview.assessment.deal.setting
    if case.id or setting.board or setting.contract or setting.declarer or setting.details:
        views.title(terminal, case)
    if not case.assessment.awaits_report:
        views.revokes(terminal, case, withheld=False)
        views.scores(terminal, case)
        views.remarks(terminal, case)
    _read_out(terminal, interview.words(at_once=at_once))
    views.awaited(terminal, case)


def _read_out(terminal: Terminal, words: Sequence[str]) -> None:
    if words:
        terminal.heading(tr("To read out"))
        for each in words:
            terminal.line(each, lead="  • ")
