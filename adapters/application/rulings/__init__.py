"""Rulings, appeals and fixes, and the advice that helps with them."""
