"""Sentences, in English and French, shared by every front end."""
