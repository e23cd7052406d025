"""Pure views of a replayed deal. They hold data and clauses; the wording comes later."""
