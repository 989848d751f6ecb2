"""A neuron's output as a curve, with the curves of its earlier settings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, points, rectangle
from animate.marks.legend import Legend, dot_entry
from animate.marks.lettering import Lettering
from animate.model.run import Run
from animate.scenes.base import sparse
from animate.scenes.explainers.data_key import data_key
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.shots import Shot, between, named
from animate.scenes.planes import frames, key
from animate.scenes.planes.sites import along
from animate.scenes.planes.subject import Subject
from animate.style.look import Look

_SAMPLES = 320


class CurveView:
    """A neuron that predicts y is drawn among the data. On any other, the points ride its curve."""

    def __init__(
        self, run: Run, look: Look, unit: OneUnit, y: Axis, names: tuple[str, str], box: Box
    ) -> None:
        self._run, self._look, self._unit = run, look, unit
        self._theme = theme = look.colours
        self._letter = Lettering(theme)
        self.ink = look.ink(theme.ink if run.classes else theme.accent(0), "neuron")
        self._subject, self.still = Subject(run, look), list[Mark]()
        if run.classes:
            self.still, box = key.under(data_key(self._subject), self._letter, box)
        self.plot, axes = frames.framed(box, theme, (unit.axes[0], y), frames.labels(look, *names))
        plot = self.plot
        self._x = along(unit.axes[0], _SAMPLES)
        self._swarm = self._subject.swarm(plot.area, 0.3)
        self.still += axes
        if unit.predicts:
            self.still += self._points(unit.rows.y)
        if not run.classes:
            sample = dot_entry(look.say("data"), Dots(points(0, 0), 4, theme.points))
            self.still += Legend(self._letter, [sample], plot.area.width).at(
                plot.area.inset(top=-8), align=1
            )
        if unit.level is not None and y.low < unit.level < y.high:
            level = plot.line(self._x[[0, -1]], unit.level, theme.muted, 1, dash=(2, 4))
            name = self._letter("c", plot.area.left + 3, level.points[0, 1] + 10, 15)
            self.still += [level.meaning("level"), replace(name, halo=theme.background)]

    def _points(self, y: Floats) -> list[Mark]:
        x, plot = self._unit.positions[:, 0], self.plot
        if self._run.classes:
            jitter = 4 * self._unit.rows.jitter()
            return self._swarm.dots(points(plot.across(x), plot.down(y) + jitter))
        training = ~self._unit.rows.held
        cloud = plot.scatter(x[training], y[training])
        return [replace(each, alpha=0.6 * each.alpha, role="points") for each in cloud]

    def _line(self, knobs: Knobs, width: float, alpha: float = 1) -> Shape:
        y = self._unit.output(knobs, self._x[:, None])
        return self.plot.line(self._x, y, self.ink, width, alpha=alpha)

    def marks(self, knobs: Knobs) -> list[Mark]:
        curve, unit = self._line(knobs, 3.5).meaning("neuron", self._unit.key), self._unit
        if unit.predicts:
            return [curve]
        return [curve, *self._points(unit.output(knobs, unit.positions))]

    def ghosts(self, settings: Sequence[Knobs], labels: Sequence[str]) -> list[list[Mark]]:
        """The curve of each setting but the last, named where it is furthest from the others."""
        lines = [self._line(knobs, 1.5, 0.45) for knobs in settings]
        ghosts: list[list[Mark]] = []
        taken = self._texts()
        for line, label in zip(lines[:-1], labels):
            if np.abs(line.points - lines[-1].points).max() < 2:
                ghosts.append([])
                continue
            others = [each for each in lines if each is not line]
            name = self._label(label, line, others, taken, self.ink)
            ghosts.append([line.meaning("earlier neuron", label), *name])
        return ghosts

    def _label(
        self, text: str, line: Shape, others: Sequence[Shape], taken: list[Box], colour: str
    ) -> list[Mark]:
        name, area = self._letter(text, 0, 0, 14, colour, bold=True, align=0.5), self.plot.area
        half = np.array([name.box.width / 2 + 3, 9])
        free = area.inset(*half, *half)
        places = [
            (x, y)
            for x, y in line.points[:: max(1, len(line.points) // 64)].tolist()
            if free.left < x < free.right and free.top < y < free.bottom
        ]
        boxes = [Box(*(each - half), *(each + half)) for each in np.array(places)]
        boxes = [box for box in boxes if not any(map(box.overlaps, taken))]
        if not boxes:
            return []
        # It goes where the nearest other thing is furthest from its edge.
        rest = np.concatenate([self._obstacles(), *(each.points for each in others)])
        gaps = (np.abs(np.array([box.centre for box in boxes])[:, None] - rest) - half).max(axis=2)
        box = boxes[int(gaps.min(axis=1).argmax())]
        taken.append(box)
        name = replace(name, x=box.centre[0], y=box.centre[1], role="label", key=text)
        return [rectangle(box, self._theme.background, 0.9, radius=4).meaning("label ground"), name]

    def _obstacles(self) -> Floats:
        """Some of the points that never move."""
        places = [mark.points for mark in self.still if isinstance(mark, Dots)]
        return np.concatenate([each[sparse(len(each), 200)] for each in places])

    def _texts(self) -> list[Box]:
        return [mark.box for mark in self.still if isinstance(mark, Text)]

    def whole(self, share: float) -> list[Mark]:
        """The network's own curve grows out of the neuron's, as the other units are added."""
        run, unit, plot, say = self._run, self._unit, self.plot, self._look.say
        if not unit.predicts or unit.mixed or unit.count == 1:
            return []
        own = plot.line(run.grid, unit.output(unit.trained, run.grid[:, None]))
        fit = plot.line(run.grid, run.state(unit.iteration).grid[:, 0], width=3.5).meaning("fit")
        neuron, taken = self._line(unit.trained, 3.5), self._texts()
        labels = self._label(
            say("neuron.all", count=unit.count), _beside(fit), [neuron, fit], taken, self._theme.fit
        )
        labels += self._label(say("neuron.this"), _beside(neuron), [neuron, fit], taken, self.ink)
        shot = Shot({"fit": fit, **named("labels", labels)}, {"fit": replace(own, alpha=0)})
        return between(Shot({}), shot, share)


def _beside(line: Shape) -> Shape:
    """The places just over and just under a line, for a label that must not hide it."""
    step = np.array([0, 15])
    return replace(line, points=np.concatenate([line.points - step, line.points + step]))
