"""Why the domain refused a command, and which remedy each refusal has."""

from renonce.adapters.errors import Remedy
from renonce.adapters.wording import damage, remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import sentence, tr
from renonce.domain.clauses import Clause
from renonce.domain.deal.adjudications import Matter
from renonce.domain.refusal import Refusal, Why

REASONS = {
    Why.ALREADY_OPENED: N_("The deal is already open."),
    Why.BOARD_ALREADY_GIVEN: N_(
        "This deal is already board {board}. Open a new deal for another board."
    ),
    Why.CONTRACT_ALREADY_GIVEN: N_("Another contract is already recorded."),
    Why.CONTRACT_NEEDED: N_("The contract and declarer are needed first."),
    Why.NO_SUCH_CALL: N_("There is no call {place}: the auction recorded has {calls}."),
    Why.DEALER_NEEDED: N_("The board or the dealer is needed before the first call."),
    Why.TOO_MANY_CALLS: N_("An auction may have at most {most} calls."),
    Why.AUCTION_IS_OVER: N_("{seat} cannot call {call}: the auction is over, and play has begun."),
    Why.CALLS_ALREADY_GIVEN: N_(
        "Calls are already recorded one by one, so the auction and its dealer cannot be given anew."
    ),
    Why.CHOICE_COMES_FIRST: N_(
        "Before {seat} calls {call}, record whether {by} accepted the irregular call or refused it."
    ),
    Why.PASS_COMES_FIRST: N_(
        "{seat} must pass in place of his cancelled call, so record that pass first. If {by} "
        "called {call} before the director came, name his seat."
    ),
    Why.HANDS_ALREADY_GIVEN: N_("Other hands are already recorded."),
    Why.HANDS_UNEQUAL: N_("The hands hold {sizes} cards. Each needs 13, or as many as the others."),
    Why.DEALT_TWICE: N_("{card} is dealt twice."),
    Why.ENDING_AFTER_PLAY: N_(
        "Cards are recorded from the first trick, so whole hands are needed."
    ),
    Why.NOT_AN_ENDING: N_(
        "“won” is given once, after “from-trick” or a deal with fewer than 13 cards a hand."
    ),
    Why.SHOWN_BUT_NOT_DEALT: N_("{seat} was seen with {card}, which this hand record denies."),
    Why.TAKEN_UP_TOO_LATE: N_(
        "“from-trick” is given once, before any card. For a gap further on, write “?” for each card"
        " that nobody noted."
    ),
    Why.HANDS_TOO_SHORT: N_("Hands of {size} cards are too short for play from trick {trick}."),
    Why.PLAY_IS_OVER: N_("Play is over."),
    Why.CLAIM_STANDS: N_("The claim was agreed (Law 69A)."),
    Why.NOT_HELD: N_("{seat} does not hold {card}."),
    Why.HELD_BY_ANOTHER: N_("{seat} does not hold {card}: {holder} does."),
    Why.ALREADY_PLAYED: N_("{seat} already played {card}, to trick {trick}."),
    Why.OUT_OF_TURN: N_("{seat} is to play to trick {trick}, but {holder} holds {card}."),
    Why.LEAD_OUT_OF_TURN: N_("{seat} is to lead to trick {trick}, but {holder} holds {card}."),
    Why.LEADER_UNKNOWN: N_("The record does not say who leads to trick {trick}."),
    Why.TWICE_TO_A_TRICK: N_("{seat} has already played to trick {trick}, and {turn} has not."),
    Why.ASKS_HIMSELF: N_("{seat} cannot ask himself."),
    Why.NOTHING_TO_SUPPLY: N_("{seat} owes no card to a trick."),
    Why.NOT_A_CARD_TO_SUPPLY: N_(
        "He cannot supply {card}: it must be a card that he could legally have played (Law 67)."
    ),
    Why.TWO_CARDS_AT_ONCE: N_(
        "Two cards at once from {seat} make no lead to the next trick. Report them as two cards "
        "from one hand (Law 58)."
    ),
    Why.NOT_TWO_ACTS: N_(
        "“same-moment” comes straight after the two acts: cards, a claim, a question, attention, or"
        " one of the clocks."
    ),
    Why.LEGAL_CARD_FIRST: N_(
        "{seat} was in turn, so his card counts as the earlier (Law 58A). Record it first."
    ),
    Why.WHICH_OFFENDER: N_("More than one player has a revoke to correct. Name the seat."),
    Why.NOTHING_TO_CORRECT: N_("The record shows no revoke for {seat} to correct."),
    Why.ALREADY_ESTABLISHED: N_(
        "The revoke is established ({clause}) and may no longer be corrected (Law 63B)."
    ),
    Why.HANDS_ARE_BACK: N_(
        "The hands are back in the board, so trick 12 may no longer be corrected (Law 62D1)."
    ),
    Why.CARD_WAS_ACCEPTED: N_("Declarer has played since, and so accepted the card (Law 52B1)."),
    Why.DUMMY_SPOKE_FIRST: N_(
        "Dummy had lost his rights and spoke first, so declarer has no choice to make. The revoke "
        "is only corrected (Law 43B3)."
    ),
    Why.DUMMY_PLACED_NO_CARD: N_("First record the card that dummy placed."),
    Why.NAMED_CARD_WAS_PLACED: N_(
        "{card} is the card that dummy placed. Give the one that declarer had named."
    ),
    Why.MISPLACED_CARD_FIRST: N_(
        "Dummy's misplaced card goes back first, and he plays {card} as declarer said (Law 45D1)."
    ),
    Why.DECLARER_KEEPS_HIS_SCORE: N_(
        "The declaring side keeps its table result, so {side} get {tricks:tricks}. Only the "
        "defenders' score is adjusted (Law 43B3)."
    ),
    Why.STILL_ILLEGAL: N_(
        "{card} would be a revoke too: the correction must be a legal card (Law 62B)."
    ),
    Why.SAME_CARD: N_("{card} is the card that {seat} played. Name the one that replaces it."),
    Why.NO_CORRECTION_MADE: N_(
        "A card may be taken back only just after a revoke is corrected (Law 62C). Record the "
        "correction first."
    ),
    Why.NO_CARD_TO_THAT_TRICK: N_(
        "{seat} has no card on trick {trick}, so this cannot be an extra one."
    ),
    Why.NO_CARD_TO_TAKE_BACK: N_("{seat} has played no card to trick {trick}."),
    Why.NO_RIGHT_TO_CHANGE: N_(
        "{seat} may not change his card. A non-offender may change one played after the revoke and "
        "before attention was drawn (Law 62C1); only then may the next offender (Law 62C2)."
    ),
    Why.NO_RIGHT_TO_WITHDRAW: N_("{seat} may not take his card back (Law 62C)."),
    Why.CHANGE_IS_ILLEGAL: N_("{card} would be a revoke (Law 61A)."),
    Why.CORRECT_INSTEAD: N_("That card is itself a revoke."),
    Why.NO_REVOKE_ON_TRICK: N_("The record shows no revoke standing on trick {trick}."),
    Why.ONLY_DEFENDERS: N_("Only a defender can have a penalty card (Law 48A), not {seat}."),
    Why.ALREADY_A_PENALTY_CARD: N_("{card} is already a penalty card."),
    Why.CANNOT_BE_MINOR: N_(
        "{card} is an honour, or was played on purpose, so it is a major penalty card (Law 50B)."
    ),
    Why.NO_LEAD_OPTION: N_(
        "Declarer has no such choice now. He has one before a defender leads whose partner has a "
        "major penalty card (Law 50D2). After a withdrawn call he may only forbid a suit, before "
        "the first lead by the offender's partner (Law 26B)."
    ),
    Why.FINDING_COMES_FIRST: N_("The finding “{point}” is needed before declarer can choose."),
    Why.NOT_SHOWN_ON_LEAD: N_("Nothing on record shows that {seat} is about to lead (Law 26B)."),
    Why.NO_PENALTY_CARD_IN_SUIT: N_("{seat} has no major penalty card in {suit} (Law 50D2)."),
    Why.NO_IRREGULARITY: N_("There is no irregularity here for “{answer}” to be about."),
    Why.CANNOT_BE_FOUND: N_("“{point} {answer}” cannot be true of this irregularity."),
    Why.FOUND_OTHERWISE: N_("“{point} {answer}” differs from what is already on record."),
    Why.NO_SUCH_OPTION: N_("Nobody has the option “{option}” now."),
    Why.NOT_HIS_CHOICE: N_("The choice is for {by}, and not for {seat} ({clause})."),
    Why.ALREADY_CHOSEN: N_("The choice for {by} is already on record."),
    Why.NOT_A_SUIT_TO_NAME: N_("The suit named must be {suits:or} ({clause})."),
    Why.NOTHING_TO_REFUSE: N_(
        "The last card was not played in place of a penalty card (Law 52B2). "
        "Once declarer plays, he has accepted an earlier one (Law 52B1)."
    ),
    Why.CHOICE_WAS_MADE: N_("Declarer had already chosen for this lead (Law 50D2)."),
    Why.ALREADY_SETTLED: N_("What the players settled is already recorded."),
    Why.NO_CLAIM: N_("No claim has been made."),
    Why.OWN_CLAIM: N_("{seat} made the claim. Name the player who objects to it."),
    Why.IMPOSSIBLE_TRICKS: N_(
        "Declarer cannot have {tricks:tricks}: the record allows from {low} to {high}. "
        "Give his total at the table, before any transfer."
    ),
    Why.RESULT_ALREADY_GIVEN: N_("The result is already recorded as {tricks:tricks}."),
    Why.TOO_MANY_REPORTS: N_("One deal takes at most {most} reports of a revoke."),
    Why.NOTHING_REPORTED: N_("No revoke reported so far can be the same as this one."),
    Why.NOTHING_TO_COMPARE: N_("No report is in doubt, so there is nothing to answer."),
    Why.WRONG_ROLE: N_("{seat} is {role}, not {told}."),
    Why.LAST_TRICK: N_("Nobody can revoke on trick 13: he has only one card left."),
    Why.TOO_MANY_LATER: N_(
        "The offending side cannot have won {later:tricks} after trick {trick}: "
        "there were only {left} to play."
    ),
    Why.REPORTS_DIFFER: N_(
        "The revoke on trick {trick} was first reported with “{was}”, and now with “{now}”."
    ),
    Why.PLAYED_LEGALLY: N_(
        "A revoke is reported on trick {trick}, but {seat} played {card} to it, which was legal. "
        "If that is one side's version, enter it as that side's account."
    ),
    Why.PLAYED_A_CARD: N_("{seat} is recorded as playing {card} to trick {trick}."),
    Why.WAS_VOID: N_("By the hand record, {seat} had no {suit} left."),
    Why.CARD_FOLLOWS_SUIT: N_("{card} is no revoke when {suit} are owed."),
    Why.OTHER_SUIT_OWED: N_("On trick {trick} the cards show that {seat} owed {suit}, not {told}."),
    Why.OTHER_CARD_PLAYED: N_(
        "On trick {trick} the cards show that {seat} played {card}, not {told}."
    ),
    Why.OTHER_WINNER: N_("The report names another winner, but {winner} won trick {trick}."),
    Why.OTHER_LATER: N_(
        "The report gives the offending side {later:tricks} after trick {trick}, "
        "but the cards give from {low} to {high}."
    ),
    Why.NO_LONGER_OPEN: N_("The revoke is reported as open, but it is established ({clause})."),
    Why.WAS_CORRECTED: N_(
        "{seat} corrected trick {trick} to {correction}. Record that card, not {card}."
    ),
    Why.AGAINST_THE_RESULT: N_(
        "With {tricks:tricks} to declarer the offending side won {total} in all, "
        "but the facts reported give it from {low} to {high}."
    ),
    Why.FACTS_CANNOT_ALL_HOLD: N_(
        "The facts reported cannot all be true together with the cards and the result. "
        "Check the trick of each revoke, who won it, and the tricks won later."
    ),
    Why.NOT_PART_OF_AN_ACCOUNT: N_(
        "An account holds only what happened at the table: play, a claim, a result or a report."
    ),
    Why.TOO_MANY_ACCOUNTS: N_("The accounts of one deal may have {most} lines in all."),
    Why.NOT_PART_OF_THE_PLAY: N_(
        "Only what a player did in the play can be entered before the result: a card, a question, "
        "a correction or a claim."
    ),
    Why.FOUND_UNTRUE: N_(
        "The account that was adopted denies this revoke. "
        "A further one must be reported as another."
    ),
    Why.DENIES_THE_CARDS: N_(
        "The cards show that {seat} revoked on trick {trick}. If they are disputed, take them "
        "back, and enter each side's cards as its own account."
    ),
    Why.NO_ACCOUNT: N_("No account has been given by {by}."),
    Why.ACCOUNT_IS_IMPOSSIBLE: N_(
        "The account given by {by} does not fit the rest of the record. {cause}"
    ),
    Why.ALREADY_RULED: N_("This deal has a ruling."),
    Why.NO_RULING: N_("There is no ruling yet."),
    Why.REASON_NEEDED: N_("A reason is needed."),
    Why.EQUITY_UNANSWERED: N_("Is there damage to repair (Law 64C)?"),
    Why.FACTS_ARE_MISSING: N_("No ruling can be given until this is known:"),
    Why.NOT_A_CLAUSE: N_("“{word}” is not a clause such as 82C or 12C1e."),
    Why.WEIGHTS: N_("The weights total {total}. They must each be above 0, and total 100."),
    Why.OUT_OF_REACH: N_(
        "Declarer could not have ended with {tricks:tricks}. With the tricks that were still to "
        "be won, he could reach from {low} to {high}."
    ),
    Why.NO_CONTRACT_PLAYED: N_(
        "The board was passed out, so give the contract with its result, as in 2SN+1."
    ),
    Why.CLAIM_IN_WHOLE_TRICKS: N_(
        "A claim is decided as one number of tricks, the same for both sides (Laws 69 to 71). "
        "It takes no weighted, split or artificial score."
    ),
    Why.NOT_SCORED_IN_IMPS: N_(
        "This board is scored in matchpoints, so give a percentage and not IMPs."
    ),
    Why.NOT_SCORED_IN_PERCENT: N_(
        "This board is scored in IMPs, so give IMPs and not a percentage."
    ),
    Why.NO_POINTS_TO_COMPARE: N_(
        "Another contract cannot be compared with the transfer (Law 12B2) until the contract "
        "played, its declarer and the vulnerability are recorded."
    ),
    Why.BELOW_TRANSFER: N_(
        "That leaves the non-offending side worse off than the transfer, which gives declarer "
        "{tricks:tricks}, and a transfer may not be softened (Law 12B2)."
    ),
    Why.COMMITTEE_BELOW_TRANSFER: N_(
        "That softens the transfer, which gives declarer {tricks:tricks} (Law 12B2), and a "
        "committee cannot overrule on a point of law (Law 93B3). Change the facts, or refer the "
        "case back."
    ),
    Why.COMMITTEE_ON_LAW: N_(
        "On a point of law a committee can only recommend (Law 93B3). Refer the case back."
    ),
    Why.SCORE_ONLY_IF_VARIED: N_(
        "A varied ruling needs a new score, and no other outcome takes one."
    ),
    Why.APPEAL_PENDING: N_("That side's appeal is already waiting to be heard."),
    Why.APPEAL_IS_LATE: N_("The time to appeal ended at {deadline} (Law 92B)."),
    Why.FURTHER_APPEAL_IS_LATE: N_("The time for a further appeal ended at {deadline} (Law 93C)."),
    Why.WHICH_APPEAL: N_("Both sides have appealed."),
    Why.DEAL_IS_VOID: N_("This deal is void."),
    Why.NOT_VOID: N_("This deal is not void."),
    Why.NO_APPEAL: N_("No appeal is waiting to be heard."),
    Why.NO_SUCH_VERSION: N_("This deal has versions 1 to {last}."),
    Why.FIXED_TWICE: N_("Version {version} is fixed twice."),
    Why.FIX_OF_A_FIX: N_("Version {version} is a fix. Strike it, or fix the original event again."),
    Why.CANNOT_BE_FIXED: N_("Version {version} is not a fact from the table."),
    Why.FIX_IS_IMPOSSIBLE: N_("That cannot stand at version {version}. {cause}"),
    Why.FIX_BREAKS_LATER: N_(
        "The fix would make version {version} impossible, so fix the two together. {cause}"
    ),
    Why.INSERTED_REPORT: N_(
        "This revoke is also told of in a line inserted before version {version}. Strike the fix "
        "that inserted it first."
    ),
    Why.NO_LONGER_IN_TURN: N_("{seat} would play {card} out of turn."),
    Why.FROM_THE_SESSION: N_("Version {version} is what the session's files gave."),
    Why.DEAL_HAS_DIVERGED: N_("This deal has competing versions."),
    Why.NOTHING_TO_SETTLE: N_("This deal has no competing versions."),
    Why.OTHER_WAS_HEARD: N_(
        "An appeal has been decided on the other deal, so that is the one to keep. Join them the "
        "other way round."
    ),
    Why.CANNOT_KEEP_BOTH: N_("These versions cannot all hold. Keep one, then add what it lacks."),
    Why.OTHER_HANDS: N_(
        "Board {board} has other hands in this session, so the file belongs to another."
    ),
    Why.OTHER_DATE: N_("Its results are of {theirs}, and this session's are of {ours}."),
    Why.OTHER_TEAMS: N_("It is a match of {theirs}, and this session is one of {ours}."),
    Why.OTHER_PAIRS: N_(
        "Its pairs are not this session's, though they have the same numbers. Open a session for "
        "each section, or a new one from a file that holds them all."
    ),
    Why.OTHER_NUMBERING: N_(
        "It has a pair {theirs} where this session has {ours}, so they would be counted twice. "
        "Open a new session for it."
    ),
    Why.OTHER_KIND_OF_EVENT: N_("A team match and a pairs event cannot share a session."),
    Why.NO_PAIR_IN_COMMON: N_(
        "It has none of this session's pairs, and no date or hand shows that it is of the same "
        "evening. It would be added as another section."
    ),
    Why.HANDS_DO_NOT_FIT: N_(
        "The hands do not fit the contracts: declarer's side would often have had the fewer "
        "trumps. The hands or the results may be of another evening."
    ),
    Why.SESSION_IS_CLOSED: N_("This session is closed."),
    Why.SESSION_IS_OPEN: N_("This session is not closed."),
}
REMEDIES = {
    Why.BOARD_ALREADY_GIVEN: remedies.FIX,
    Why.CONTRACT_ALREADY_GIVEN: remedies.FIX,
    Why.HANDS_ALREADY_GIVEN: remedies.FIX,
    Why.NOT_HELD: remedies.FIX,
    Why.HELD_BY_ANOTHER: remedies.FIX,
    Why.ALREADY_PLAYED: remedies.FIX,
    Why.NO_CORRECTION_MADE: remedies.FIX,
    Why.ALREADY_SETTLED: remedies.FIX,
    Why.RESULT_ALREADY_GIVEN: remedies.FIX,
    Why.NOTHING_REPORTED: remedies.FIX,
    Why.REPORTS_DIFFER: remedies.FIX,
    Why.CONTRACT_NEEDED: remedies.GIVE_CONTRACT,
    Why.PLAY_IS_OVER: remedies.INSERT,
    Why.CLAIM_STANDS: remedies.OBJECT,
    Why.NOT_SHOWN_ON_LEAD: remedies.FIRST_LEAD,
    Why.OUT_OF_TURN: remedies.OUT_OF_TURN,
    Why.LEAD_OUT_OF_TURN: remedies.OUT_OF_TURN,
    Why.LEADER_UNKNOWN: remedies.NAME_THE_LEADER,
    Why.TWICE_TO_A_TRICK: remedies.NO_CARD,
    Why.NOTHING_TO_SUPPLY: remedies.CARD_LEFT_OUT,
    Why.NOTHING_TO_CORRECT: remedies.REPORT_OPEN_REVOKE,
    Why.ALREADY_ESTABLISHED: remedies.NOT_ESTABLISHED,
    Why.HANDS_ARE_BACK: remedies.NOT_ESTABLISHED,
    Why.CARD_WAS_ACCEPTED: remedies.NOT_ESTABLISHED,
    Why.MISPLACED_CARD_FIRST: remedies.PLAY_THE_CARD_NAMED,
    Why.DECLARER_KEEPS_HIS_SCORE: remedies.SPLIT_THE_SCORE,
    Why.STILL_ILLEGAL: remedies.ALLOW_CORRECTION,
    Why.NO_RIGHT_TO_CHANGE: remedies.ALLOW_CHANGE,
    Why.CHANGE_IS_ILLEGAL: remedies.ALLOW_CHANGE,
    Why.NO_RIGHT_TO_WITHDRAW: remedies.ALLOW_WITHDRAWAL,
    Why.CORRECT_INSTEAD: remedies.CORRECT,
    Why.NO_REVOKE_ON_TRICK: remedies.REPORT_REVOKE,
    Why.ALREADY_RULED: remedies.AMEND,
    Why.CANNOT_BE_FIXED: remedies.AMEND,
    Why.NO_RULING: remedies.DECIDE,
    Why.EQUITY_UNANSWERED: remedies.ANSWER_EQUITY,
    Why.BELOW_TRANSFER: remedies.NAME_THE_CLAUSE,
    Why.COMMITTEE_BELOW_TRANSFER: remedies.NAME_THE_CLAUSE,
    Why.COMMITTEE_ON_LAW: remedies.HEARD_BY,
    Why.APPEAL_IS_LATE: remedies.ACCEPT_LATE,
    Why.FURTHER_APPEAL_IS_LATE: remedies.ACCEPT_LATE,
    Why.WHICH_APPEAL: remedies.WHICH_APPEAL,
    Why.DEAL_IS_VOID: remedies.RESTORE_DEAL,
    Why.FROM_THE_SESSION: remedies.OVERRULE_THE_SESSION,
    Why.DEAL_HAS_DIVERGED: remedies.SETTLE,
    Why.SESSION_IS_CLOSED: remedies.REOPEN_SESSION,
}
_SHORTFALL = N_(
    "Against the other tables it is worth {given} to the non-offenders, and the transfer {earned}."
)


def refusal(refused: Refusal) -> str:
    """Return why the domain refused and what to do about it, in the current door's words."""
    return remedies.with_remedy(reason(refused), remedy(refused))


def reason(refused: Refusal) -> str:
    """Return why the domain refused, in words that are true at every door."""
    match refused.facts:
        case {"damage_test": Clause() as test, "revokes": int(revokes)}:
            return damage.worded(test, revokes).in_full
        case {"matter": Matter() as matter}:
            return damage.on_a_matter(matter).in_full
    facts = {k: reason(v) if isinstance(v, Refusal) else v for k, v in refused.facts.items()}
    text = sentence(tr(REASONS[refused.why], **facts))
    return f"{text} {tr(_SHORTFALL, **facts)}" if {"given", "earned"} <= facts.keys() else text


def remedy(refused: Refusal) -> Remedy | None:
    """Return the refusal's own remedy, or else that of the refusal which caused it."""
    if template := REMEDIES.get(refused.why):
        return template.fill(**refused.facts)
    cause = refused.facts.get("cause")
    return remedy(cause) if isinstance(cause, Refusal) else None
