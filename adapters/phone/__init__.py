"""The web application and its log inside a browser, for a room with no network."""
