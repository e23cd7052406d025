"""Reads and writes the table record, which has one line for each thing that happened."""
