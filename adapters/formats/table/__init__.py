"""The table record: one line for each thing that happened."""
