"""A session or a match: its boards, entries and results, as the scoring program has them."""
