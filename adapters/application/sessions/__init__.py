"""A session or a match: its files, its incidents and its standings."""
