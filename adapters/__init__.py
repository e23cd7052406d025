"""Everything that touches the outside world. Only `api` is public."""
