"""The deal aggregate. `decider` is its door; each other module handles one part of the game."""
