"""endplay's double-dummy solver, kept in a process of its own."""
