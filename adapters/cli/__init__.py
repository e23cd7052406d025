"""The `renonce` command."""
