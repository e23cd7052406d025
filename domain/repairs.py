"""The ways in which a file can be mended on reading."""

from enum import StrEnum


class Repair(StrEnum):
    CARDS_TO_HOLDERS = "cards-to-holders"
    BOARD_FROM_PREVIOUS_GAME = "board-from-previous-game"
    CONTRACT_FROM_AUCTION = "contract-from-auction"
    DECLARER_FROM_LEAD = "declarer-from-lead"
    LEAD_FROM_DECLARERS_LEFT = "lead-from-declarers-left"
    PLAY_CUT_AT_GAP = "play-cut-at-gap"
    COMMENT_CLOSED = "comment-closed"
    AUCTION_DROPPED = "auction-dropped"
