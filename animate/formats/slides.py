"""What the writer of decks is given."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from animate.formats.reel import Reel
from animate.style.look import Look

PICTURE_SHAPE = 900 / 1920  # a picture's height for its width; the rest of a slide is the title's


@dataclass(frozen=True)
class Slide:
    layout: Literal["title", "section", "contents", "picture"]
    title: str
    body: Sequence[str] = ()  # paragraphs
    notes: Sequence[str] = ()
    picture: Reel | None = None  # a still if it has one frame


@dataclass(frozen=True)
class Deck:
    look: Look
    title: str
    slides: Iterable[Slide]  # made one at a time, since each picture holds a large buffer
