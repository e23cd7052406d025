"""The use cases. The command line, the web and the Python API all come through here."""
