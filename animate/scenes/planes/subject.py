"""What the pictures of one run share, wherever they are placed: its rows, inks and key."""

import numpy as np

from animate.arrays import Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import points
from animate.model.run import Run
from animate.scenes.planes import frames
from animate.scenes.planes.inks import SURE, Inks
from animate.scenes.planes.key import Entry, Icon, Item, Scale
from animate.scenes.planes.rows import Rows, Swarm
from animate.style.look import Look


class Subject:
    def __init__(self, run: Run, look: Look) -> None:
        self.run, self.look = run, look
        self.rows, self.inks = Rows(run), Inks(run, look)
        self.inputs = len(run.data.inputs)
        self.classes = len(run.classes or ())  # none if a number is predicted
        self.levels: list[float] = []  # between the bands of a predicted number
        self.fills: list[str] = []
        self._edges: list[str] = []
        if not self.classes:
            ticks, self.fills = self.inks.bands(self.values())
            self.levels, self._edges = [at for at, _ in ticks], [text for _, text in ticks]
        # Each marked row's class, or its band.
        self.kinds: Ints = (
            self.rows.y.astype(np.int64)
            if self.classes
            else np.searchsorted(self.levels, self.rows.y)
        )
        self._icons = self.swarm(Box(0, 0, 1, 1))

    def values(self, margin: float = 0) -> Axis:
        """Of a predicted number."""
        return frames.scaled(Axis.around(self.rows.y, margin=margin), self.run.data.output)

    def swarm(self, area: Box, share: float = 1) -> Swarm:
        """`share` is how much of the area the dots will spread over."""
        return Swarm(self.rows, self.inks, area, share, self.kinds, self.fills)

    def names(self) -> list[Item]:
        """The start of a key: the classes, or the scale of the number."""
        output = self.look.called(self.run.data.output.name)
        if not self.classes:
            return [Scale(output, [self.fills], self._edges)]
        items: list[Item] = [] if output in ("y", "") else [Entry(output)]
        for side, name in enumerate(self.inks.names):
            items.append(Entry(name, self.icon(side), strong=True))
        return items

    def notes(self) -> list[Item]:
        """The rest of what a key says of the dots."""
        say, rows, icons = self.look.say, self.rows, self._icons
        items: list[Item] = []
        if self.classes:
            items.append(Entry(say("planes.wrong"), lambda x, y: [icons.ring(points(x, y), 3.6)]))
        else:
            items.append(Entry(say("planes.value"), self.icon(len(self.fills) - 2)))
        if rows.held.any():
            items.append(Entry(say("held out"), self.icon(len(self.fills) // 2, held=True)))
        if len(rows.y) < rows.total:
            items.append(Entry(say("planes.marked", shown=len(rows.y), count=rows.total)))
        return items

    def sureness(self) -> list[Item]:
        """The scale of the regions' tones."""
        if not self.classes or len(self.inks.tones[0]) == 1:
            return []
        edges = [f"{100 * each:.0f}" for each in SURE]
        rows = self.inks.tones[: 1 if self.classes > 4 else None]  # of many, one is an example
        return [Scale(self.look.say("planes.sure"), rows, edges)]

    def icon(self, kind: int, *, held: bool = False) -> Icon:
        return lambda x, y: [self._icons.dot(kind, points(x, y), 5.2, held=held)]
