"""Recording, reading, importing, exporting and listing deals."""
