"""What was mended in a file. `{line}` is where."""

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
}
