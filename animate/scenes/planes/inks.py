"""The colour, marker and name of each class, or the colours of a predicted number's bands."""

import functools
from dataclasses import replace
from itertools import cycle
from typing import get_args

import numpy as np

from animate.marks.axis import Axis
from animate.marks.markers import Marker
from animate.model.run import Run
from animate.painters.colours import rgba
from animate.style.look import Look
from animate.style.names import find

SURE = (0.7, 0.9, 0.99)  # the probabilities at which a class's region takes a deeper tone

_TONES = (0.08, 0.16, 0.25, 0.34)  # how much of the class's colour each of those tones has
_MORE = ("#7f5fd6", "#1a9fc4", "#d23c50", "#6f9a1f", "#8f6f5c")  # for a light or a dark ground
_MARKERS: tuple[Marker, ...] = (
    "circle",
    "triangle",
    *(each for each in get_args(Marker) if each not in ("circle", "triangle")),
)


@functools.lru_cache(maxsize=4096)
def mix(ground: str, colour: str, share: float) -> str:
    """A flat colour that is `share` of the way from the ground to the colour."""
    channels = (a + share * (b - a) for a, b in zip(rgba(ground)[:3], rgba(colour)[:3]))
    return "#" + "".join(f"{round(255 * each):02x}" for each in channels)


class Inks:
    """A predicted number has two colours, as two classes have: one for low, and one for high."""

    def __init__(self, run: Run, look: Look) -> None:
        self.theme = theme = look.colours
        labels = run.classes or ("low", "high")
        # Of a classifier, "fit" names the boundary, and the first class keeps the theme's own ink.
        first = replace(look, color=()).colours.fit if run.classes else theme.fit
        own = [first, *theme.accents[:4]]
        self.grey = all(len(set(rgba(colour)[:3])) == 1 for colour in own)
        self._palette = palette = [*own, *_MORE]
        if self.grey:
            palette = [theme.points, theme.ink] if len(labels) == 2 else [theme.ink]
        self.names = [_name(label, look) for label in labels]
        self.colours = [
            find(look.color, (label, f"class {label}", name)) or default
            for label, name, default in zip(labels, self.names, cycle(palette))
        ]
        self.grey = self.grey and set(self.colours) <= set(palette)
        self.markers = [_MARKERS[at % len(_MARKERS)] for at in range(len(labels))]
        self.boundary = look.ink(theme.ink, "boundary", "fit")
        self.rim = look.ink(theme.ink, "data")  # of a dot whose fill shows its number
        self.wrong = look.ink(theme.ink, "wrong", "planes.wrong")
        self.tones = [self._tones(at) for at in range(len(labels))]
        self.bars = self.colours  # a bar has no marker, so in grey it needs a tone of its own
        if self.grey and len(labels) > 2:
            depths = np.linspace(0.3, 1, len(labels)).tolist()
            self.bars = [mix(theme.background, theme.ink, depth) for depth in depths]

    def tint(self, side: int, strength: float, ground: str | None = None) -> str:
        """A class's colour, thinned. In grey, two classes are the light and the dark of a scale."""
        theme = self.theme
        if not self.grey:
            return mix(ground or theme.background, self.colours[side], strength)
        if len(self.colours) > 2:
            return mix(ground or theme.background, theme.ink, 0.7 * strength)
        if side == 0:
            return mix(theme.background, theme.ink, max(0.02, 0.16 - 0.37 * strength))
        return mix(theme.background, theme.ink, 0.16 + 0.6 * strength)

    def signs(self, look: Look) -> tuple[str, str]:
        """For negative and positive numbers: colours that no class has, or else the same grey."""
        theme, count = self.theme, len(self.colours)
        negative = positive = theme.muted
        if not self.grey and count <= 5:
            negative = self._palette[3 if count <= 3 else 5]
            positive = self._palette[2] if count == 2 else theme.points
        return look.ink(negative, "negative"), look.ink(positive, "positive")

    def flat(self, side: int) -> str:
        """One tone for the whole of a class's region."""
        tones = self.tones[side]
        return tones[min(1, len(tones) - 1)] if self.grey else self.tint(side, 0.13)

    @property
    def neutral(self) -> str:
        """The ground that favours no class."""
        return self.tint(0, 0) if self.grey and len(self.colours) == 2 else self.theme.panel

    def _tones(self, side: int) -> list[str]:
        count = len(self.colours)
        if self.grey and count > 2:  # there are too few greys to tell both class and probability
            return [self.tint(side, 0.04 + 0.4 * side / (count - 1))]
        return [self.tint(side, strength) for strength in _TONES]

    def bands(self, axis: Axis) -> tuple[list[tuple[float, str]], list[str]]:
        """Round levels of a predicted number, and the colours below, between and above them."""
        levels = axis.ticks(11)
        sides = np.linspace(-1, 1, len(levels) + 1).tolist()
        deepest = (_TONES[-1], 0.75) if self.grey else (0.72, 0.72)
        fills = [self.tint(side > 0, abs(side) * deepest[side > 0]) for side in sides]
        if len(fills) % 2:  # the middle band would be a gap in the colour of the page
            fills[len(fills) // 2] = self.neutral
        return levels, fills


def _name(label: object, look: Look) -> str:
    """A bare number would say little."""
    name = look.called(label, f"class {label}")
    if name == str(label) and name.lstrip("-").replace(".", "", 1).isdecimal():
        return look.say("class", name=name.replace("-", "−"))
    return name
