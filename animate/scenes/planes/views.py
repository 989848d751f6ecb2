"""Flat views of what a layer computes. Each puts rows of numbers into a box, and says how."""

from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, points, rectangle, rule
from animate.model.tasks import log_softmax
from animate.scenes.planes.projections import (
    correlated,
    flat_inputs,
    following,
    principal,
    spokes,
    turn_towards,
)
from animate.scenes.planes.regions import bands
from animate.scenes.planes.subject import Subject

_REACH = 1.35  # a view takes in the mesh as far as this many times the points' own extent
_FOLLOWED = 64  # a direction that follows an input is sought among this many units


class Signals(NamedTuple):
    """At the M marked rows, and then at the points of the mesh."""

    layers: list[Floats]  # the scaled inputs, and the hidden layers that are known
    outputs: Floats


class View:
    """`final` is of the trained model. A view keeps its directions, and zooms to fit each state."""

    def __init__(self, subject: Subject, final: Signals) -> None:
        self.subject, self.rows = subject, len(subject.rows.y)

    def ground(self, box: Box) -> tuple[list[Mark], list[Mark]]:
        """The areas, and the lines that lie over the mesh."""
        return [rectangle(box, self.subject.inks.theme.panel)], []

    def places(self, signals: Signals, box: Box) -> Floats:
        raise NotImplementedError

    def _extent(self, sizes: Floats) -> float:
        return float(min(sizes.max(), _REACH * sizes[: self.rows].max()))

    def _fitted(self, values: Floats, least: float) -> Floats:
        """From −1 to 1. Values that differ by less than `least` are rounding errors."""
        own = values[: self.rows]
        middle, half = (own.max() + own.min()) / 2, (own.max() - own.min()) / 2
        low = max(values.min(), middle - _REACH * half)
        high = min(values.max(), middle + _REACH * half)
        return (2 * values - low - high) / (high - low) if high - low > least else 0 * values


def _into(box: Box, across: Floats, up: Floats) -> Floats:
    """−1 and 1 go just inside the edges. What is far outside is pulled in, for the renderer."""
    x, y = box.centre
    return points(
        x + (box.width / 2 - 9) * across.clip(-20, 20), y - (box.height / 2 - 9) * up.clip(-20, 20)
    )


class LayerView(View):
    """A layer along its first two principal directions, turned to look most like the inputs."""

    def __init__(self, subject: Subject, final: Signals, layer: int) -> None:
        super().__init__(subject, final)
        self.layer = layer
        inputs, values = final.layers[0][: self.rows], final.layers[layer][: self.rows]
        self._directions, self.share = principal(values, 2)
        if layer:
            turn = turn_towards(values @ self._directions, flat_inputs(inputs))
            self._directions = self._directions @ turn

    def places(self, signals: Signals, box: Box) -> Floats:
        flat = signals.layers[self.layer] @ self._directions
        least = 1e-7 * np.abs(flat).max()
        return _into(box, self._fitted(flat[:, 0], least), self._fitted(flat[:, 1], least))


class LevelView(View):
    """The height is the one output itself, so its levels are straight and the boundary is exact.

    Across is the principal direction of what the output leaves unexplained in the last layer.
    """

    def __init__(self, subject: Subject, final: Signals) -> None:
        super().__init__(subject, final)
        self._direction = principal(self._rest(final.layers[-1], final)[: self.rows], 1)[0]
        # The class that is higher among the inputs stays on top.
        height, output = final.layers[0][:, -1], final.outputs[:, 0]
        falls = (height - height.mean()) @ output < 0
        self._sign = -1 if subject.classes and subject.inputs == 2 and falls else 1

    def _rest(self, values: Floats, signals: Signals) -> Floats:
        output = signals.outputs - signals.outputs[: self.rows].mean()
        own = output[: self.rows]
        spread = float((own * own).sum())
        return values - output * (own.T @ values[: self.rows]) / spread if spread else values

    def _across(self, signals: Signals) -> Floats:
        return self._rest(signals.layers[-1] @ self._direction, signals)[:, 0]

    def ground(self, box: Box) -> tuple[list[Mark], list[Mark]]:
        subject, inks = self.subject, self.subject.inks
        if not subject.classes:
            axis = subject.values(margin=0.08)
            ends = np.array([box.left, box.right]), np.array([box.bottom, box.top])
            values = np.array([[axis.low] * 2, [axis.high] * 2])
            return bands(*ends, values, subject.levels, subject.fills, box), []
        upper, lower = box.rows(0.5, 0)
        line = rule((box.left, box.right), box.centre[1], inks.boundary, 2.6).meaning("boundary")
        halves = enumerate((lower, upper)[:: self._sign])
        return [rectangle(half, inks.flat(at)).meaning("region", at) for at, half in halves], [line]

    def places(self, signals: Signals, box: Box) -> Floats:
        last, output = signals.layers[-1], signals.outputs[:, 0]
        across = self._fitted(self._across(signals), 1e-7 * np.abs(last).max())
        if self.subject.classes:
            return _into(box, across, self._sign * output / (self._extent(np.abs(output)) or 1))
        places = _into(box, across, across)
        places[:, 1] = box.bottom - box.height * self.subject.values(margin=0.08).share(output)
        return places


class MeshView(LevelView):
    """Across is the direction of the last layer that best follows one input.

    Along the principal direction a mesh folds over itself, and can no longer be recognised.
    """

    def __init__(self, subject: Subject, final: Signals) -> None:
        super().__init__(subject, final)
        self._units = np.argsort(-final.layers[-1].std(axis=0), kind="stable")[:_FOLLOWED]
        # The first input stays across, unless the output is nearly that input already.
        inputs, output = final.layers[0], final.outputs[:, 0]
        self.input = 1 if subject.inputs == 2 and correlated(inputs[:, 0], output, 0.9) else 0
        # Where the best direction is the output's own, all would lie on one diagonal.
        best = following(final.layers[-1][:, self._units], inputs[:, self.input])
        self._apart = correlated(best, output, 0.95)

    def _across(self, signals: Signals) -> Floats:
        layer = signals.layers[-1][:, self._units]
        if self._apart:
            layer = self._rest(layer, signals)
        return following(layer, signals.layers[0][:, self.input])


class SpokedView(View):
    """Each class has a direction from the middle, and pulls a point along it."""

    def __init__(self, subject: Subject, final: Signals) -> None:
        super().__init__(subject, final)
        self.spokes = spokes(final.layers[0][: self.rows], subject.kinds, subject.classes)


class WedgeView(SpokedView):
    """Only the differences of three logits count. They fill a plane, so nothing is lost."""

    def ground(self, box: Box) -> tuple[list[Mark], list[Mark]]:
        inks, middle = self.subject.inks, np.array(box.centre)
        far = (box.width + box.height) * self.spokes
        edges = middle - far  # two classes are level opposite the third
        areas: list[Mark] = []
        for side, tip in enumerate(middle + far):
            wedge = np.array([middle, edges[side - 1], tip, edges[side - 2]])
            areas.append(Shape(wedge, fill=inks.flat(side), clip=box, role="region", key=side))
        rays = [Shape(np.array([middle, edge]), inks.boundary, 2.6, clip=box) for edge in edges]
        return areas, [ray.meaning("boundary") for ray in rays]

    def places(self, signals: Signals, box: Box) -> Floats:
        flat = signals.outputs @ self.spokes
        room = np.array([box.width, box.height]) / 2 - 9
        extent = self._extent((np.abs(flat) / room).max(axis=1))
        return box.centre + (flat / (extent or 1)).clip(-20 * room, 20 * room)


class CornerView(SpokedView):
    """More logits do not fit in a plane. Each class pulls a point to its corner, with no lines."""

    def _corners(self, box: Box, inset: float) -> Floats:
        radii = (np.array([box.width, box.height]) / 2 - inset) / np.abs(self.spokes).max(axis=0)
        return box.centre + self.spokes * np.minimum(radii, 1.3 * radii.min())

    def ground(self, box: Box) -> tuple[list[Mark], list[Mark]]:
        subject, theme = self.subject, self.subject.inks.theme
        around = np.argsort(np.arctan2(*self.spokes.T))
        areas: list[Mark] = [Shape(self._corners(box, 22)[around], fill=theme.panel)]
        for side, corner in enumerate(self._corners(box, 9)):
            areas.append(subject.icons.dot(side, corner[None], 6.5).meaning("corner", side))
        return areas, []

    def places(self, signals: Signals, box: Box) -> Floats:
        # The probabilities themselves would put each class on one spot, so they are softened.
        own = signals.outputs[: self.rows]
        lead = float(np.mean(own.max(axis=1) - own.mean(axis=1)))
        softened = signals.outputs / max(1, lead / (0.9 + np.log(self.subject.classes)))
        return np.exp(log_softmax(softened)) @ self._corners(box, 22)
