"""The ways in which a file can be repaired on reading."""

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
    BLANK_LINE_CROSSED = "blank-line-crossed"
    GAMES_RUN_TOGETHER = "games-run-together"
    TEXT_NOT_READ = "text-not-read"
    TAG_MENDED = "tag-mended"
    TAG_REPEATED = "tag-repeated"
    TAG_UNKNOWN = "tag-unknown"
    SPARE_DOT = "spare-dot"
    DECLARER_FROM_AUCTION = "declarer-from-auction"
    DECLARER_SWAPPED = "declarer-swapped"
    ROW_NOT_SCORED = "row-not-scored"
    CLAIM_PLAYED_ON = "claim-played-on"
