"""The wording of what was repaired when a file was read."""

from renonce.adapters.wording.language import N_
from renonce.domain.repairs import Repair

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
