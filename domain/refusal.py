"""Why something cannot have happened. The sentences are in `adapters.wording.refusals`."""

from enum import Enum, auto


class Why(Enum):
    # Setting out the deal
    ALREADY_OPENED = auto()
    BOARD_ALREADY_GIVEN = auto()
    CONTRACT_ALREADY_GIVEN = auto()
    CONTRACT_NEEDED = auto()
    NO_SUCH_CALL = auto()
    HANDS_ALREADY_GIVEN = auto()
    HANDS_UNEQUAL = auto()
    DEALT_TWICE = auto()
    ENDING_AFTER_PLAY = auto()
    NOT_AN_ENDING = auto()
    SHOWN_BUT_NOT_DEALT = auto()
    # Playing
    PLAY_IS_OVER = auto()
    CLAIM_STANDS = auto()
    NOT_HELD = auto()
    HELD_BY_ANOTHER = auto()
    ALREADY_PLAYED = auto()
    OUT_OF_TURN = auto()
    LEAD_OUT_OF_TURN = auto()
    LEADER_UNKNOWN = auto()
    TWICE_TO_A_TRICK = auto()
    ASKS_HIMSELF = auto()
    # Correcting
    NOTHING_TO_CORRECT = auto()
    ALREADY_ESTABLISHED = auto()
    HANDS_ARE_BACK = auto()
    CARD_WAS_ACCEPTED = auto()
    DUMMY_SPOKE_FIRST = auto()
    STILL_ILLEGAL = auto()
    SAME_CARD = auto()
    NO_CORRECTION_MADE = auto()
    NO_CARD_TO_TAKE_BACK = auto()
    NO_RIGHT_TO_CHANGE = auto()
    NO_RIGHT_TO_WITHDRAW = auto()
    CHANGE_IS_ILLEGAL = auto()
    CORRECT_INSTEAD = auto()
    NO_REVOKE_ON_TRICK = auto()
    # Penalty cards
    ONLY_DEFENDERS = auto()
    ALREADY_A_PENALTY_CARD = auto()
    CANNOT_BE_MINOR = auto()
    NO_LEAD_OPTION = auto()
    NO_PENALTY_CARD_IN_SUIT = auto()
    NOTHING_TO_REFUSE = auto()
    # Claims and results
    NO_CLAIM = auto()
    OWN_CLAIM = auto()
    IMPOSSIBLE_TRICKS = auto()
    RESULT_ALREADY_GIVEN = auto()
    # Reported facts
    WRONG_ROLE = auto()
    LAST_TRICK = auto()
    TOO_MANY_LATER = auto()
    REPORTS_DIFFER = auto()
    PLAYED_LEGALLY = auto()
    PLAYED_A_CARD = auto()
    WAS_VOID = auto()
    CARD_FOLLOWS_SUIT = auto()
    OTHER_SUIT_OWED = auto()
    OTHER_CARD_PLAYED = auto()
    OTHER_WINNER = auto()
    OTHER_LATER = auto()
    NO_LONGER_OPEN = auto()
    WAS_CORRECTED = auto()
    AGAINST_THE_RESULT = auto()
    FACTS_CANNOT_ALL_HOLD = auto()
    # Accounts
    NOT_PART_OF_AN_ACCOUNT = auto()
    TOO_MANY_ACCOUNTS = auto()
    NO_ACCOUNT = auto()
    ACCOUNT_IS_IMPOSSIBLE = auto()
    # Rulings and appeals
    ALREADY_RULED = auto()
    NO_RULING = auto()
    REASON_NEEDED = auto()
    EQUITY_UNANSWERED = auto()
    FACTS_ARE_MISSING = auto()
    NOT_A_CLAUSE = auto()
    WEIGHTS = auto()
    OUT_OF_REACH = auto()
    BELOW_TRANSFER = auto()
    COMMITTEE_BELOW_TRANSFER = auto()
    COMMITTEE_ON_LAW = auto()
    SCORE_ONLY_IF_VARIED = auto()
    APPEAL_PENDING = auto()
    APPEAL_IS_LATE = auto()
    FURTHER_APPEAL_IS_LATE = auto()
    NO_APPEAL = auto()
    WHICH_APPEAL = auto()
    DEAL_IS_VOID = auto()
    NOT_VOID = auto()
    # Fixes
    NO_SUCH_VERSION = auto()
    FIXED_TWICE = auto()
    FIX_OF_A_FIX = auto()
    CANNOT_BE_FIXED = auto()
    FIX_IS_IMPOSSIBLE = auto()
    FIX_BREAKS_LATER = auto()
    NO_LONGER_IN_TURN = auto()


class Refusal(Exception):
    """The impossible was asked for. An illegal play is not impossible, and is never refused."""

    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why, facts)
        self.why = why
        self.facts = facts
        self.position = 0
        """Which of the commands given together was refused."""
