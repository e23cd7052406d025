"""Reads the files of scoring programs. `reading.read_sheet` is the way in."""
