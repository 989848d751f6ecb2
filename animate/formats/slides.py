"""What the writer of decks is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from animate.formats.reel import Reel
from animate.marks.box import Box
from animate.style.look import Look


@dataclass(frozen=True)
class Slide:
    title: str
    notes: str
    lines: Sequence[str] = ()
    bullets: bool = False
    reel: Reel | None = None  # fills the slide, and leaves room for the title
    still: bool = False  # the reel's last frame only
    title_room: Box | None = None  # in shares of the slide's width
    title_size: float = 0.04  # likewise


@dataclass(frozen=True)
class Deck:
    look: Look
    slides: Sequence[Slide]
