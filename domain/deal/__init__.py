"""The deal aggregate. Start at `decider`; each other module handles one part of the game."""
