"""The web application: pages and a JSON API over the same commands as the command line."""
