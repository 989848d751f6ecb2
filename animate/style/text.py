"""Users' text, as it is shown."""

import unicodedata


def clean(text: str) -> str:
    """On one line, with accents joined to their letters and invisible characters gone."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    hidden = ("Cc", "Cf")
    return "".join(
        c for c in text if unicodedata.category(c) not in hidden and c not in "\ufe0e\ufe0f"
    )
