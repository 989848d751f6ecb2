"""The text to paste beside the files. Users' text is escaped for each language."""

import os
import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from animate.style.text import clean

_TO_FULL_WIDTH = ord("＄") - ord("$")


class Shown(NamedTuple):
    path: Path
    alt: str
    loop: bool = True
    durations: Sequence[float] = ()  # of the frames, in seconds
    stops: Sequence[int] = ()  # the frames on which an explainer's stages end


class Snippet(NamedTuple):
    name: str
    entry: Callable[[Shown], str]
    preface: str = ""
    beside: Callable[[Shown], dict[str, str]] | None = None  # files that an entry needs, by name

    def texts(self, shown: Sequence[Shown]) -> dict[str, str]:
        entries = (self.entry(each._replace(alt=clean(each.alt))) for each in shown)
        texts = {self.name: self.preface + "\n\n".join(entries) + "\n"}
        if self.beside:
            for each in shown:
                texts |= self.beside(each)
        return texts


def dark_twin(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-dark")


def markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&$|~#])", r"\\\1", text)


def image(alt: str, address: str) -> str:
    return f"![{markdown(alt)}]({address})"


def latex(text: str) -> str:
    named = {
        "\\": "backslash",
        "<": "less",
        ">": "greater",
        "|": "bar",
        "~": "asciitilde",
        "^": "asciicircum",
    }
    table = {
        **{sign: rf"\text{name}{{}}" for sign, name in named.items()},
        **{sign: "\\" + sign for sign in "#$%&_{}"},
        "−": "$-$",
    }
    return re.sub("-(?=-)", "-{}", text.translate(str.maketrans(table)))


def _zenn(shown: Shown) -> str:
    """Zenn serves pictures from /images, so they are copied into a folder there."""
    folder = quote(os.fsencode(shown.path.parent.name))
    return f"![{_unescaped(shown.alt)}](/images/{folder}/{shown.path.name})"


def _unescaped(text: str) -> str:
    """Markdown that needs no escapes, which Zenn drops from alt text along with what they guard.

    A sign that could be read as markup becomes its full-width twin. Others stay as they are.
    """
    risky = [
        r"\\",
        r"&(?=#?\w+;)",
        r"<(?=\S)",
        r"(?<![^\W_])_|_(?![^\W_])",  # inside a word it is harmless
        *(re.escape(sign) for sign in "*$~`" if text.count(sign) > 1 or sign == "`"),
    ]
    if re.search(r"[][]", re.sub(r"(?<![!^@])\[[^][^]*\](?![(\[])", "", text)):
        risky.append(r"[][]")  # they are not all in plain pairs, as those of "speed [m/s]" are
    return re.sub("|".join(risky), lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), text)


def _picture(shown: Shown) -> str:
    return (
        "<picture>\n"
        f'  <source media="(prefers-color-scheme: dark)" srcset="{dark_twin(shown.path).name}">\n'
        f'  <img src="{shown.path.name}" alt="{escape(shown.alt)}">\n'
        "</picture>"
    )


def _beamer(shown: Shown) -> str:
    options = [
        r"poster=last,controls,autoplay,width=\linewidth,height=0.85\paperheight,keepaspectratio",
        *(f"timeline={name}" for name in _timeline(shown)),
    ]
    rate, last = 1 / shown.durations[0], len(shown.durations) - 1
    return (
        "\\begin{frame}[plain]\n  \\centering\n"
        f"  \\animategraphics[{','.join(options)}]{{{rate:.3g}}}"
        f"{{{shown.path.stem}}}{{0}}{{{last}}}\n"
        f"  \\note{{{latex(shown.alt)}}}\n"
        "\\end{frame}"
    )


def _timeline(shown: Shown) -> dict[str, str]:
    """A PDF's pages have no durations, so LaTeX is told them where they are not all alike.

    A line holds a star if play stops there, the frames a second, and the page's number.
    """
    rates = [f"{1 / seconds:.3g}" for seconds in shown.durations]
    if len(set(rates[:-1])) <= 1:  # the last frame stays in any case
        return {}
    stars = ["*" if page in shown.stops else "" for page in range(len(rates))]
    lines = [f"{stars[page]}:{rate}:{page}\n" for page, rate in enumerate(rates)]
    return {f"{shown.path.stem}.timeline": "".join(lines)}


def _reveal(shown: Shown) -> str:
    loop = " loop" if shown.loop else ""
    return (
        f'<section>\n  <video class="r-stretch" data-autoplay muted playsinline controls{loop}\n'
        f'    src="{shown.path.name}" poster="{shown.path.stem}.png"\n'
        f'    aria-label="{escape(shown.alt)}"></video>\n'
        "</section>"
    )


MARKDOWN = Snippet("snippet.md", lambda shown: image(shown.alt, shown.path.name))
ZENN = Snippet("snippet.md", _zenn)
PICTURE = Snippet("snippet.md", _picture)
TEXT = Snippet("snippet.txt", lambda shown: f"{shown.path.name}\n{shown.alt}")
BEAMER = Snippet(
    "snippet.tex",
    _beamer,
    "% In the preamble: \\usepackage{animate}. Run LaTeX twice.\n",
    _timeline,
)
REVEAL = Snippet("snippet.html", _reveal)
