"""Everything that pictures, captions and decks say, in each language."""

from animate.style.words import common, compared, curves, decks, explainers, planes, player

LANGUAGES = ("en", "ja")

Phrase = tuple[str, str]  # in the order of LANGUAGES

WORDS: dict[str, Phrase] = {
    key: phrase
    for part in (common, compared, curves, decks, explainers, planes, player)
    for key, phrase in part.WORDS.items()
}
