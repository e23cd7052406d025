"""BBO's LIN, which has no specification: this follows real files."""
