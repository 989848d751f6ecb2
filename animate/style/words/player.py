"""The player's controls."""

WORDS: dict[str, tuple[str, str]] = {
    "play": ("Play", "再生"),
    "pause": ("Pause", "一時停止"),
    "frame": ("Frame", "フレーム"),
}
