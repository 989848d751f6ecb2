"""What the explainers say."""

WORDS: dict[str, tuple[str, str]] = {}
