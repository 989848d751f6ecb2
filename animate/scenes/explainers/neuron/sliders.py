"""A slider for each of the neuron's knobs."""

from collections.abc import Sequence
from dataclasses import replace

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, points
from animate.marks.lettering import SMALLEST, Lettering
from animate.scenes.explainers.neuron.dial import Dials
from animate.scenes.explainers.neuron.unit import Knobs


class Sliders:
    def __init__(self, dials: Dials, labels: dict[str, str], letter: Lettering, box: Box) -> None:
        """A row for each knob that has a label."""
        self._letter, self._dials, self._labels = letter, dials, labels
        theme, pitch = letter.theme, box.height / len(labels)
        self._size = 16 if pitch > 24 else 14
        widest = max(letter.width(label, self._size, bold=True) for label in labels.values())
        self._room = min(widest, 0.55 * box.width)
        self._left, self._tracks = box.left, {}
        self.still: list[Mark] = []
        for row, name in enumerate(labels):
            level = box.top + (row + 0.5) * pitch
            track = Box(box.left + self._room + 18, level, box.right - 10, level)
            self._tracks[name] = track
            self.still.append(Shape(points((track.left, track.right), level), theme.grid, 5))
            if dials[name].low <= 0 <= dials[name].high:
                zero = self._across(name, 0)
                self.still.append(Shape(points(zero, (level - 5, level + 5)), theme.faint, 1.5))
                if pitch > 34:
                    self.still.append(letter("0", zero, level + 15, SMALLEST, align=0.5))

    def _across(self, name: str, value: float) -> float:
        dial, track = self._dials[name], self._tracks[name]
        return track.left + track.width * (value - dial.low) / (dial.high - dial.low or 1)

    def marks(self, knobs: Knobs, turned: Sequence[str], ink: str) -> list[Mark]:
        theme, marks = self._letter.theme, list[Mark]()
        for name, label in self._labels.items():
            active, level = name in turned, self._tracks[name].top
            colour = ink if active else theme.muted
            text = self._letter(
                label, self._left, level, self._size, colour, bold=active, room=self._room
            )
            place = points(self._across(name, knobs[name]), level)
            handle = Dots(place, 8 if active else 6, colour, theme.background, 1.5)
            marks += [text, replace(handle, role="handle", key=name)]
        return marks
