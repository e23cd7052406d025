"""HTML shared by the dossier and the web application: templates, style and the replay."""
