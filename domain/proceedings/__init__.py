"""What people said and decided about a deal. It is folded apart from the cards, and knows none."""
