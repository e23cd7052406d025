"""Cases that travel between logs."""
