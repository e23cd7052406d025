"""The stored log, on SQLite or PostgreSQL. `docs/architecture.md` outlines what is written."""
