"""The dossier: one signed HTML file that holds a whole case."""
