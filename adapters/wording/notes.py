"""The wording of the notes on a ruling."""

from renonce.adapters.errors import Remedy
from renonce.adapters.wording import remedies
from renonce.adapters.wording.language import N_
from renonce.adapters.wording.terms import labelled, sentence, tr
from renonce.domain.deal.assessment import Fact
from renonce.domain.deal.revokes import Revoke
from renonce.domain.events import Repair
from renonce.projections import procedure
from renonce.projections.notes import NoteKind, Remark, RulingNote

REPAIRS = {
    Repair.CARDS_TO_HOLDERS: N_(
        "Some cards stood in another player's column. Each was given to its holder."
    ),
    Repair.BOARD_FROM_PREVIOUS_GAME: N_(
        "The game gives no board or hands. Those of the game before it were used."
    ),
    Repair.CONTRACT_FROM_AUCTION: N_("The contract and declarer were taken from the auction."),
    Repair.DECLARER_FROM_LEAD: N_("Declarer was taken to sit on the opening leader's right."),
    Repair.LEAD_FROM_DECLARERS_LEFT: N_(
        "The play does not begin on declarer's left. The opening lead was taken to come from "
        "there: check the declarer before relying on a revoke."
    ),
    Repair.PLAY_CUT_AT_GAP: N_(
        "A missing card hides who won a trick, so the tricks after it were not examined."
    ),
    Repair.COMMENT_CLOSED: N_("A comment was never closed. It was ended at the next tag."),
    Repair.AUCTION_DROPPED: N_("The auction could not be read, and was left out."),
    Repair.BLANK_LINE_CROSSED: N_(
        "The game goes on after a blank line, and was read as one (line {line})."
    ),
    Repair.GAMES_RUN_TOGETHER: N_(
        "No blank line ends the game. The next was taken to begin at line {line}."
    ),
    Repair.TEXT_NOT_READ: N_("Some text has no place in the game, and was not read (line {line})."),
    Repair.TAG_MENDED: N_(
        "A tag lacks its quotes or a bracket, and was read as if it had them (line {line})."
    ),
    Repair.TAG_REPEATED: N_(
        "A tag is given twice, with different values. The one at line {line} was not read."
    ),
    Repair.TAG_UNKNOWN: N_(
        "An unknown tag looks like one that the game lacks, and was not used (line {line})."
    ),
    Repair.SPARE_DOT: N_("A hand ends in a spare dot, which was passed over (line {line})."),
    Repair.DECLARER_FROM_AUCTION: N_(
        "The auction and the opening lead agree on declarer, so the Declarer tag was overruled."
    ),
    Repair.DECLARER_SWAPPED: N_("Declarer and dummy changed places, as the file marks."),
    Repair.ROW_NOT_SCORED: N_(
        "A row of the ScoreTable gives no score, and is not among the other tables (line {line})."
    ),
    Repair.CLAIM_PLAYED_ON: N_(
        "The record goes on after a claim, which was taken as not accepted (line {line})."
    ),
}


KINDS = {
    NoteKind.ASSUMED: N_("Assumed"),
    NoteKind.MISSING: N_("Missing"),
    NoteKind.OPEN_POINT: N_("Open point"),
    NoteKind.REPAIRED: N_("Repaired"),
    NoteKind.DEPARTS: N_("Departs from the Law"),
    NoteKind.DIFFERS: N_("Other rule set"),
}

MISSING = {
    Fact.ESTABLISHED: N_("Whether it is corrected or becomes established."),
    Fact.ROLE: N_("Who revoked: declarer, dummy or a defender."),
    Fact.OFFENDER: N_("Which defender revoked."),
    Fact.TRICK: N_("Which trick the revoke was on."),
    Fact.SUIT: N_("Which suit was owed, to tell whether one revoke repeats another."),
    Fact.WON_BY: N_("Who won the revoke trick."),
    Fact.LATER: N_("How many tricks the offending side won after the revoke trick."),
}

REMARKS = {
    Remark.IN_TIME: N_("Attention was drawn in time."),
    Remark.ESTABLISHED_AT_END: N_(
        "Play ended with no correction recorded, so the revoke is taken as established."
    ),
    Remark.RESULT_BEFORE_TRANSFER: N_(
        "The file's result was taken as the table result, before any transfer."
    ),
    Remark.RESULT_COUNTED: N_(
        "The file gives declarer {filed:tricks}. The tricks won at the table were used instead."
    ),
    Remark.SINGLE_REVOKE: N_("This was the only revoke on the deal."),
    Remark.SAME_REVOKE: N_(
        "A report with no trick number was taken to be of this same revoke. "
        "If there were two, give each its trick."
    ),
    Remark.REPEAT_ALONE: N_(
        "Only the repeat is ruled on here. The first revoke's transfer still applies, "
        "and is not in these figures."
    ),
    Remark.REPEAT_OF_NOTHING: N_(
        "The first revoke: none on record is an earlier, established one by that player in that "
        "suit. If there was none, this is no repeat (Law 64B2), and its report must be fixed."
    ),
    Remark.BEFORE_TRICK_TWELVE: N_(
        "It was not on trick 12. If it was, and was found before the hands were back in the board, "
        "it must be corrected (Law 62D1)."
    ),
    Remark.TRICK_TWELVE_UNCORRECTED: N_(
        "The correction: a revoke on trick 12 that is found before all four hands are back in the "
        "board must be corrected (Law 62D1). There is no score until then."
    ),
    Remark.WON_WITHOUT_TRUMPS: N_(
        "The offender is said to have won the trick without ruffing. Only a revoke on a lead "
        "can do that: check who won it."
    ),
    Remark.PENALTY_CARD_GONE: N_(
        "His penalty card was not the card that he failed to play. If it was, no trick moves (Law "
        "64B3)."
    ),
    Remark.CLAIM_WAS_DISPUTED: N_(
        "The claim was disputed, and so established nothing (Law 63A4). If the revoke was found "
        "then, record its correction before the result, and no trick moves."
    ),
    Remark.AUCTION_DISAGREES: N_(
        "The auction reaches {contract} by {seat}, not the contract recorded. "
        "If the auction is right, the revoke may be a recording error."
    ),
    Remark.CONTRACT_AS_STATED: N_(
        "The contract is as recorded, although the auction reaches {contract} by {seat}."
    ),
    Remark.RECORD_IS_RIGHT: N_(
        "The record is right. But three players revoking unnoticed is far likelier a recording "
        "error: check the contract, the declarer and the order of the cards."
    ),
    Remark.RECONSTRUCTED: N_("Cards shown with an x are reconstructed: only their suit is known."),
    Remark.RESULT: N_("Declarer's tricks at the table."),
    Remark.RESULT_OF_THE_CLAIM: N_("The director's ruling on the claim, in whole tricks (Law 70)."),
    Remark.CLAIM_PLAYED_OUT: N_(
        "Play went on after {seat} claimed because the other side asked and all four agreed, "
        "before the director was called (Law 68D). If not, take those cards off the record, and "
        "decide the claim (Law 70)."
    ),
    Remark.DOUBT_AFTER_AN_ESTABLISHED_REVOKE: N_(
        "Doubt on the claim goes against the side that revoked, as the White Book reads Law 84D. "
        "Law 70A alone would put it against the claimer."
    ),
    Remark.RESULT_ADJUSTED: N_(
        "Declarer's tricks at the table: the file's {tricks} is marked as not the tricks won."
    ),
    Remark.RESULT_IMPOSSIBLE: N_(
        "Declarer's tricks at the table: the cards make the file's {tricks} impossible."
    ),
    Remark.TRICKS_BEFORE_ENDING: N_("Declarer's tricks before the ending."),
    Remark.CONTRACT: N_("The contract and declarer, for the score."),
    Remark.VULNERABILITY: N_("The vulnerability, for the score."),
    Remark.HALF_TOLD: N_("The rest of a revoke that is only half told. Finish it, or take it off."),
    Remark.ALLEGED_REVOKE: N_(
        "Attention was drawn to a revoke, but the record shows none. Add the cards, or report it."
    ),
    Remark.HAND_RECORD: N_(
        "The hand record: without it, a revoke shows only when the player produces the suit."
    ),
    Remark.SAME_TRICKS: N_(
        "Several revokes reach for the same tricks. No trick moves twice, so what is left lapses."
    ),
    Remark.DUMMY_THEN_DECLARER: N_(
        "Dummy revoked earlier in this suit. Declarer is taken to be another player, "
        "so this is no repeat (Law 64B2)."
    ),
    Remark.PLAYED_ON_AFTER_ATTENTION: N_(
        "Attention was drawn in time for a correction (Law 62A), but none was made. "
        "The revoke is taken as established."
    ),
    Remark.UNNOTICED: N_(
        "Nobody has drawn attention to it, so the clocks are running: no trick moves if a "
        "non-offender first calls on the next deal, or the round ends (Laws 64B4, 64B5). That the "
        "director or this program has seen it does not count."
    ),
    Remark.NEVER_NOTICED: N_(
        "Nobody at the table drew attention to it in time. However the director has learnt of it, "
        "he still repairs any damage (Laws 81C3, 64C)."
    ),
    Remark.STRAY_MARK: N_(
        "The file marks a revoke by {seat} on trick {trick}, but the card was legal."
    ),
    Remark.RULED_ESTABLISHED: N_(
        "The director ruled it established. By Law 63A it was not, and had to be corrected."
    ),
    Remark.RULED_NOT_ESTABLISHED: N_(
        "The director ruled that it could be corrected. By the Laws it no longer could."
    ),
    Remark.ORDERED: N_("The director let {seat} take back or play a card against Law 62."),
    Remark.TRANSFER_SOFTENED: N_(
        "The ruling lets the offenders off part of the transfer (Law 12B2), or gives the other "
        "side less than average plus (Law 12C2a), and names no clause that allows it."
    ),
    Remark.MIXED_YET_NOT_PROVEN: N_(
        "The evidence clears the accused side. Only they mixed their cards, so mere doubt would "
        "have to go against them (Law 66D)."
    ),
    Remark.RULED_FOR_THE_MIXERS: N_(
        "The ruling goes to the only side that mixed its cards, although the facts could not be "
        "found (Law 66D)."
    ),
    Remark.CONTRACT_TO_COUNT_FROM: N_("The contract, since the result is counted from it."),
    Remark.EARLIER_TRICKS: N_(
        "The cards before trick {trick} were not noted. Those tricks are taken to hold no revoke "
        "but any that is reported."
    ),
    Remark.EARLIER_CARDS: N_(
        "Whether {seat} still held the suit led to trick {trick}: he may have run out before trick "
        "{first}."
    ),
    Remark.OTHER_TRICK: N_(
        "Whether there is one revoke or two: the report says trick {told}, but the cards show "
        "{seat} revoking on trick {trick}."
    ),
    Remark.OTHER_FACTS: N_(
        "Whether there is one revoke or two: two reports differ, and nothing else tells them apart."
    ),
    Remark.OTHER_CALL: N_(
        "Whether there is one revoke or two: two calls to this table name different players or "
        "tricks."
    ),
    Remark.REPEAT_OF_ANOTHER_KIND: N_(
        "He had already revoked in this suit, but only one failure to follow suit after another "
        "is taken as a repeat (Law 64B2). Read more widely, the Law would move nothing for this "
        "one."
    ),
    Remark.PARTNER_SAW_THE_CARD: N_(
        "His partner did not profit from having seen the revoke card before playing to trick 12. "
        "If he did, adjust the score (Laws 62D2, 16C)."
    ),
    Remark.TIED: N_(
        "Attention was drawn at the very moment of the act that establishes it, and so not before "
        "(Law 62A). It is taken as established. The director may as well rule otherwise."
    ),
    Remark.WAS_FOLLOWING: N_(
        "{seat} was following to the wrong lead, although the lead was his. Ask him (Law 53B)."
    ),
    Remark.WAS_LEADING: N_("{seat} was making his own lead, before anybody had spoken (Law 53B)."),
    Remark.WAS_ACCEPTING: N_(
        "The player in turn was accepting the call that {seat} made out of turn. Ask him: if he "
        "was ignoring it, it is cancelled (Law 28B)."
    ),
    Remark.PASS_WAS_NATURAL: N_(
        "When {seat} passed out of turn, neither that pass nor a call of partner's that it passed "
        "was artificial (Law 30C)."
    ),
    Remark.SAME_MOMENT: N_(
        "Two acts happened at the same moment. Of two cards or two calls, the one in turn counts "
        "as the earlier (Laws 33, 58A)."
    ),
    Remark.TOO_LATE_TO_SUPPLY: N_(
        "Both sides had played to the next trick before the missing card was noticed. If not, it "
        "is only supplied, and there is no revoke (Law 67A)."
    ),
    Remark.TOO_LATE_TO_REPLACE: N_(
        "Both sides had played to the next trick before dummy's mistake was noticed. If only one "
        "had, the card goes back and there is no revoke (Law 45D1): change the report to say that "
        "it was not established."
    ),
    Remark.PARTNER_CHANGES_ON_TRICK_TWELVE: N_(
        "Trick 12 is taken to be played again from the revoke, so the offender's partner may "
        "change his card too. By Law 62C2 alone, he could do so only if the player on his right "
        "did."
    ),
    Remark.CARD_TO_SUPPLY: N_(
        "The card that {seat} supplies to trick {trick}. It was noticed in time, so it is no revoke"
        " (Law 67A)."
    ),
    Remark.CARD_RESTORED: N_(
        "{seat} was short of {card}, and counts as having held it throughout (Law 14B4). If the "
        "cards were not recorded, report any revoke that follows from that."
    ),
    Remark.SETTLED: N_(
        "The players themselves moved {n:tricks} to {side}, which the director may allow or "
        "cancel (Law 10B). The figures here start from the tricks won at the table, so nothing "
        "moves twice."
    ),
    Remark.SETTLED_OTHERWISE: N_(
        "What the players settled is not what the Laws give. To let it stand, give their result "
        "as an adjusted score under Law 10B."
    ),
    Remark.LED_EARLY: N_(
        "{seat} led {card} before declarer had chosen, so it became a major penalty card (Laws "
        "50D2, 49)."
    ),
    Remark.LEAD_LEFT_FREE: N_("Declarer left the lead to trick {trick} free (Law 50D2)."),
    Remark.CALL_WAS_MEANT: N_(
        "{seat} meant the call that he changed. A slip is put right at no cost (Law 25A)."
    ),
    Remark.BAN_NOT_USED: N_(
        "No choice by declarer is recorded for {seat}'s first lead, so he forbade no suit (Law "
        "26B)."
    ),
    Remark.LAST_CALL_NOT_JUDGED: N_(
        "Is {seat}'s last replacement comparable to both of his withdrawn calls? Until you find "
        "that it is, his partner's lead may be restricted (Law 26)."
    ),
    Remark.SUITS_NOT_FOUND: N_(
        "Which suits did {seat}'s legal calls specify? Declarer may forbid none of those (Law 26B)."
    ),
    Remark.CLUB_WOULD_MOVE: N_(
        "The club rule would move {n:tricks}: it counts a revoke trick won by partner "
        "as the offender's own."
    ),
    Remark.NOT_THE_2017_FIGURE: N_(
        "This is the club rule's figure, not that of the 2017 Laws, which would move {n:tricks}."
    ),
}

_REMEDIES = {
    Remark.PENALTY_CARD_GONE: remedies.REPORT_PENALTY_CARD,
    Remark.EARLIER_CARDS: remedies.REPORT_SUIT_HELD,
    Remark.OTHER_TRICK: remedies.SAME_OR_ANOTHER,
    Remark.OTHER_FACTS: remedies.SAME_OR_ANOTHER,
    Remark.OTHER_CALL: remedies.SAME_OR_ANOTHER,
    Remark.TRICK_TWELVE_UNCORRECTED: remedies.TOO_LATE_TO_REPLAY,
    Remark.TIED: remedies.NOT_ESTABLISHED,
    Remark.WAS_FOLLOWING: remedies.MEANT_TO_LEAD,
    Remark.WAS_LEADING: remedies.MEANT_TO_FOLLOW,
    Remark.CARD_TO_SUPPLY: remedies.SUPPLY,
    Remark.LEAD_LEFT_FREE: remedies.EARLY_LEAD,
}

_POINTS = {
    procedure.ProcedurePoint.DISPUTED: N_(
        "Which account is true. Adopt the likelier (Law 85A). If you cannot tell, the facts are "
        "undetermined (Law 85B)."
    ),
    procedure.ProcedurePoint.UNDETERMINED: N_(
        "The facts are undetermined, so the ruling need only let the board be scored (Law 85B). "
        "Tell both sides that they may appeal."
    ),
    procedure.ProcedurePoint.CARDS_MIXED: N_(
        "The record holds all that {side} say happened. The ruling must go to them, since only "
        "{other} mixed their cards (Law 66D)."
    ),
    procedure.ProcedurePoint.NOT_PROVEN: N_(
        "Not proven means less likely than not (Law 85A). If the facts cannot be determined at all,"
        " Law 85B applies instead."
    ),
    procedure.ProcedurePoint.ASKED_LATE: N_(
        "The call is recorded {minutes} min after the time to ask for a ruling had run out "
        "(Law 92B)."
    ),
    procedure.ProcedurePoint.RULED_LATE: N_(
        "The ruling was given {minutes} min after the correction period had ended (Law 81C3). By "
        "then only a score wrongly entered or added up may be changed, and only with the "
        "organiser's approval (Law 79C2)."
    ),
    procedure.ProcedurePoint.DIRECTOR_ERROR: N_(
        "If the director's error leaves no way to score the board normally, treat both sides as "
        "non-offending (Law 82C)."
    ),
    procedure.ProcedurePoint.WRONG_TEST_FOR_DAMAGE: N_(
        "The ruling cites Law {law}, but the record has no such pair of revokes. Law 64C2a is for "
        "a repeat in one suit, and Law 64C2b for revokes by both sides."
    ),
    procedure.ProcedurePoint.ANOTHER_CONTRACT: N_(
        "The ruling gives another contract under Law 64, but a revoke cannot change the contract "
        "(Law 12C1b). Name the clause that it rests on."
    ),
    procedure.ProcedurePoint.CLAIM_NOT_IN_TRICKS: N_(
        "A claim is decided as one number of tricks, the same for both sides (Laws 69 to 71). "
        "It takes no weighted, split or artificial score."
    ),
    procedure.ProcedurePoint.NO_POWER_NAMED: N_(
        "A score is not adjusted because the rectification seems too harsh or too mild (Law 12B2). "
        "Name the clause that allows it, such as Law 72C or Law 82C."
    ),
    procedure.ProcedurePoint.CONSENT: N_(
        "Whether both partners, or the captain, agree to the appeal by {side} (Law 92D)."
    ),
    procedure.ProcedurePoint.MEMBER_PLAYED: N_(
        "{name} heard the appeal, and appears to be a player in the case."
    ),
    procedure.ProcedurePoint.MEMBER_RULED: N_(
        "{name} heard the appeal, and appears to be the director who ruled."
    ),
}
_POINT_REMEDIES = {
    procedure.ProcedurePoint.DISPUTED: remedies.UNDETERMINED,
    procedure.ProcedurePoint.NOT_PROVEN: remedies.UNDETERMINED,
    procedure.ProcedurePoint.DIRECTOR_ERROR: remedies.SCORE_EACH_SIDE,
}


def offender(revoke: Revoke) -> object:
    return revoke.seat or revoke.role or tr("a player")


def note(noted: RulingNote, *, among_several: bool) -> str:
    """Word a note on the deal. Among several revokes, it names the one that it is about."""
    match noted.facts:
        case {"fact": Fact() as fact}:
            text = tr(MISSING[fact])
        case {"repair": Repair() as repair, "lines": lines}:
            text = tr(REPAIRS[repair], line=lines or None)
        case {"in_time": True}:
            text = tr("This was the only revoke on the deal, and it was noticed in time.")
        case facts:
            text = tr(REMARKS[noted.remark], **facts)
    text = remedies.with_remedy(text, _remedy(noted))
    if noted.about and among_several and not noted.about.trick:
        return sentence(labelled(offender(noted.about), text))
    if noted.about and among_several:
        which = {"seat": offender(noted.about), "trick": noted.about.trick}
        return sentence(tr("{seat}, trick {trick}: {text}", **which, text=text))
    return text


def _remedy(noted: RulingNote) -> Remedy | None:
    if not (template := _REMEDIES.get(noted.remark)):
        return None
    facts = dict(noted.facts)
    if revoke := noted.about:
        facts.setdefault("seat", revoke.seat or revoke.role)
        facts.setdefault("trick", revoke.trick or tr("TRICK"))
    return template.fill(**facts)


def procedure_note(noted: procedure.ProcedureNote) -> str:
    """Word a note on how the case was handled."""
    text, template = tr(_POINTS[noted.point], **noted.facts), _POINT_REMEDIES.get(noted.point)
    return remedies.with_remedy(text, template.fill() if template else None)
