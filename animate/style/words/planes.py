"""What the scenes of classes and of several inputs say."""

WORDS: dict[str, tuple[str, str]] = {}
