"""A session's standings, and what its rulings do to them."""
