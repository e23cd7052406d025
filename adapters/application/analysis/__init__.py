"""The analysts' questions."""
