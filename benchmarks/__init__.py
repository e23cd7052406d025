"""Each speed target beside its peer, from one run on generated deals."""
