"""The stored log, on SQLite or PostgreSQL. `docs/stored-format.md` describes what is written."""
