"""The fonts of an SVG or a page, cut down to the letters that it uses, to go inside it."""

import base64
import re

from animate.marks.typeface import Typeface, typeface_for
from animate.style.fonts import BOLD, REGULAR, Font
from animate.style.text import clusters


class WebFonts:
    def __init__(self, font: Font) -> None:
        """Editors look at the first family alone, so that is the one that has Latin letters."""
        self._letters: dict[Typeface, set[str]] = {typeface_for("a", False, font): {"a"}}

    def add(self, text: str, bold: bool, font: Font) -> None:
        for letter in clusters(text):
            self._letters.setdefault(typeface_for(letter, bold, font), set()).add(letter)

    def families(self, prefix: str = "") -> str:
        """A value for font-family. A prefix keeps these few letters from a page's other text."""
        names = dict.fromkeys(_name(typeface, prefix) for typeface in self._letters)
        return ", ".join([*names, "sans-serif"])

    def rules(self, prefix: str = "") -> str:
        rules = ""
        for typeface, letters in self._letters.items():
            file = base64.b64encode(typeface.subset("".join(sorted(letters)))).decode()
            rules += (
                f"@font-face{{font-family:{_name(typeface, prefix)};"
                f"font-weight:{BOLD if typeface.bold else REGULAR};"
                f"src:url(data:font/ttf;base64,{file})}}\n"
            )
        return rules


def _name(typeface: Typeface, prefix: str) -> str:
    """From inside the font, and never from its file's name."""
    return "'" + re.sub(r"[^\w .-]", "", prefix + typeface.family) + "'"
