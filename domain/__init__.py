"""The game and its Laws. Nothing here reads a file, a clock or a database."""
