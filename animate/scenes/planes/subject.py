"""What the pictures of one run share, wherever they are placed: its rows, inks and key."""

import numpy as np

from animate.arrays import Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Shape, points
from animate.marks.legend import Entry
from animate.model.run import Run
from animate.scenes.planes import frames
from animate.scenes.planes.contours import LINE_TO, MOVE_TO
from animate.scenes.planes.inks import SURE, Inks
from animate.scenes.planes.key import Item, Scale
from animate.scenes.planes.rows import Rows, Swarm
from animate.style.look import Look


class Subject:
    def __init__(self, run: Run, look: Look) -> None:
        self.run, self.look = run, look
        self.rows, self.inks = Rows(run), Inks(run, look)
        self.inputs = len(run.data.inputs)
        self.classes = len(run.classes or ())  # none if a number is predicted
        self.output = look.called(run.data.output.name)
        self.levels: list[float] = []  # between the bands of a predicted number
        self.edges: list[str] = []  # the same, as they are written
        self.fills: list[str] = []
        self.kinds: Ints = self.rows.y.astype(np.int64) if self.classes else np.arange(0)
        if not self.classes:
            ticks, self.fills = self.inks.bands(self.values())
            self.levels, self.edges = [at for at, _ in ticks], [text for _, text in ticks]
            self.kinds = np.searchsorted(self.levels, self.rows.y)
        self.icons = self.swarm(Box(0, 0, 1, 1))  # for dots that are not rows

    def values(self, margin: float = 0) -> Axis:
        """Of a predicted number."""
        run, known = self.run, self.rows.y
        if not len(known):
            known = run.state().grid.ravel()
            if run.truth is not None:
                known = np.concatenate([known, run.truth[np.isfinite(run.truth)]])
        return frames.scaled(Axis.around(known, margin=margin), self.run.data.output)

    def swarm(self, area: Box, share: float = 1) -> Swarm:
        """`share` is how much of the area the dots will spread over."""
        return Swarm(self.rows, self.inks, area, share, self.kinds, self.fills)

    def names(self) -> list[Item]:
        """The start of a key: the classes, or the scale of the number."""
        if not self.classes:
            return [Scale(self.output, [self.fills], self.edges)]
        entries = [Entry(name, self._sample(side)) for side, name in enumerate(self.inks.names)]
        return ["" if self.output == "y" else self.output, *entries]

    def notes(self) -> list[Item]:
        """The rest of what a key says of the dots."""
        say, rows = self.look.say, self.rows
        items: list[Item] = []
        if self.classes:
            items.append(Entry(say("planes.wrong"), _ringed_dot(self.inks.wrong)))
        elif len(rows.y):
            items.append(Entry(say("data"), self._sample(len(self.fills) // 2)))
        if rows.held.any():
            items.append(Entry(say("held out"), self._sample(len(self.fills) // 2, held=True)))
        if len(rows.y) < rows.total:
            text = say("planes.marked", shown=len(rows.y), count=rows.total)
            items.append(Entry(text, Dots(points(0, 0), 2, self.inks.theme.muted)))
        return items

    def sureness(self) -> list[Item]:
        """The scale of the regions' tones."""
        if not self.classes or len(self.inks.tones[0]) == 1:
            return []
        if self.run.history is None and self._always_sure():  # a model that gives only labels
            return []
        rows = self.inks.tones[: 1 if self.classes > 4 else None]  # of many, one is an example
        return [Scale(self.look.say("planes.sure"), rows, [f"{100 * each:.0f}" for each in SURE])]

    def _always_sure(self) -> bool:
        probabilities = self.run.task.read(self.run.state().grid)
        return bool((probabilities.max(axis=-1) > SURE[-1]).all())

    def _sample(self, kind: int, *, held: bool = False) -> Dots:
        return self.icons.dot(kind, points(0, 0), 5.2, held=held)


def _ringed_dot(colour: str) -> Shape:
    """A bare ring would look like a held-out point. The two small circles make the dot."""
    angles, radii = np.linspace(0, 2 * np.pi, 25), np.array([[7], [2], [1]])
    circles = points((radii * np.cos(angles)).ravel(), (radii * np.sin(angles)).ravel())
    codes = np.tile([MOVE_TO] + [LINE_TO] * (len(angles) - 1), len(radii)).astype(np.uint8)
    return Shape(circles, colour, 1.2, codes=codes)
