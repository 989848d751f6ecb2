"""Small reels of given marks, with one pixel for each design unit."""

from types import SimpleNamespace

from animate.formats.reel import Reel
from animate.marks.box import Box
from animate.marks.kinds import Shape, rectangle


def square(left, top, colour, alpha=1, side=10):
    corners = rectangle(Box(left, top, left + side, top + side), colour).points
    return Shape(corners, fill=colour, alpha=alpha)


def reel_of(frames, transparent=False, **others):
    """`frames` has each frame's moving marks."""
    size = SimpleNamespace(width=200, height=120, scale=1)
    return Reel(
        SimpleNamespace(size=size, transparent=transparent),
        [0.1] * len(frames),
        still=[] if transparent else [square(-2, -2, "#ffffff", side=300)],
        moving=frames.__getitem__,
        caption=str,
        title="",
        alt="",
        command="",
        loop=True,
        **others,
    )
