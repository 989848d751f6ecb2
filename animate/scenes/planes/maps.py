"""Small pictures of what units compute: maps of a plane, curves of one input, or bars for many."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Key, Mark, Shape, Unit, points, rectangle
from animate.model.state import State
from animate.scenes.planes.contours import Field
from animate.scenes.planes.cuts import Cut, joined
from animate.scenes.planes.hidden import BOUNDED
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject

LEVELS = np.array([0.12, 0.38, 0.62, 0.88])  # of a unit's reach, where its map takes a deeper tone

# The sums at which an activation passes those levels. A ramp's tones start at its foot.
_SUMS = {
    "sigmoid": np.log(LEVELS / (1 - LEVELS)).tolist(),
    "tanh": np.arctanh(LEVELS).tolist(),
    "relu": [0, 0.25, 0.5, 0.75],
}


class Ramp(NamedTuple):
    """A colour for each of LEVELS, where a unit's output is above 0 and where it is below."""

    positive: Sequence[str]
    negative: Sequence[str]


class Response(NamedTuple):
    """Some units of one layer, at the sites."""

    keys: Sequence[Unit]
    outputs: Floats  # (units, *sites.shape)
    sums: Floats | None  # the same shape, if the weights are known
    activation: str | None

    @property
    def reach(self) -> Floats:
        """The output that fills each unit's picture."""
        if self.activation in BOUNDED:
            return np.ones(len(self.keys))
        return np.maximum(np.abs(self.outputs).reshape(len(self.keys), -1).max(axis=1), 1e-12)


class Maps:
    """Draws into cells of about `width` units across. This kind is for two inputs."""

    def __init__(self, subject: Subject, limits: Mapping[str, Axis], width: float) -> None:
        self._subject, self._theme = subject, subject.inks.theme
        axes = [limits[name] for name in "xy"[: subject.inputs]] if subject.inputs <= 2 else []
        count = int(np.clip(width / 2, 16, 48))
        self.sites = Sites(subject.run, axes, count, subject.rows.x)
        self._shares = [axis.share(each) for axis, each in zip(axes, self.sites.axes)]
        self._pen = float(np.clip(width / 50, 0.8, 1.5))

    def respond(self, state: State, layer: int, units: Ints) -> Response:
        """Layer 0 is the inputs. Without the weights, only the last hidden layer is known."""
        keys, shape = [Unit(layer, unit) for unit in units.tolist()], self.sites.shape
        trace = self.sites.trace(state)
        if trace is None or state.trained is None:
            outputs = np.moveaxis(self.sites.activations(state), -1, 0)[units]
            return Response(keys, outputs, None, self._subject.run.about.activation)
        outputs = trace.inputs[layer].T[units].reshape(-1, *shape)
        if layer == 0:
            return Response(keys, outputs, None, "linear")
        sums = trace.sums[layer - 1].T[units].reshape(-1, *shape)
        return Response(keys, outputs, sums, state.trained.layers[layer - 1].activation)

    def draw(self, cells: Sequence[Box], response: Response, ramps: Sequence[Ramp]) -> list[Mark]:
        """Each unit in its cell, to go over a ground."""
        marks: list[Mark] = []
        cuts = []
        if response.sums is not None and response.keys[0].layer == 1:
            corners = response.sums[:, [0, 0, -1, -1], [0, -1, 0, -1]].tolist()
            cuts = [Cut(cell, sums) for cell, sums in zip(cells, corners)]
        if cuts and response.activation in _SUMS:
            marks += _strips(cuts, response, ramps)
        else:
            shares = response.outputs / response.reach[:, None, None]
            for each in zip(cells, shares, ramps, response.keys):
                marks += self._contoured(*each)
        if response.activation != "linear":
            lines = [(cut.line(), key) for cut, key in zip(cuts, response.keys)]
            marks += joined(lines, stroke=self._theme.ink, width=self._pen, role="unit line")
        return marks

    def _contoured(self, cell: Box, shares: Floats, ramp: Ramp, key: Unit) -> list[Mark]:
        across, up = self._shares
        field = Field(cell.left + cell.width * across, cell.bottom - cell.height * up, shares)
        style = {"clip": cell, "role": "unit map", "key": key}
        marks: list[Mark] = []
        for level, above, below in zip(LEVELS.tolist(), *ramp):
            marks += field.above(level, fill=above, **style)
            marks += field.below(-level, fill=below, **style)
        return marks


def _strips(cuts: Sequence[Cut], response: Response, ramps: Sequence[Ramp]) -> list[Mark]:
    """The tones of first-layer units, exactly. There is one mark for each level and colour."""
    marks: list[Mark] = []
    signs = (1, -1) if response.activation == "tanh" else (1,)
    units = list(zip(cuts, response.reach.tolist(), ramps, response.keys))
    for depth, level in enumerate(_SUMS[str(response.activation)]):
        by_fill = defaultdict(list)
        for cut, reach, ramp, key in units:
            for sign, fills in zip(signs, ramp):
                by_fill[fills[depth]].append((cut.beyond(level * reach, sign), key))
        for fill, parts in by_fill.items():
            marks += joined(parts, fill=fill, role="unit map")
    return marks


class Curves(Maps):
    """For one input: each unit's curve, filled down to 0."""

    def draw(self, cells: Sequence[Box], response: Response, ramps: Sequence[Ramp]) -> list[Mark]:
        marks: list[Mark] = []
        shares = response.outputs / response.reach[:, None]
        for cell, key, curve, ramp in zip(cells, response.keys, shares, ramps):
            zero, height = _baseline(cell, response)
            x = cell.left + cell.width * self._shares[0]
            for fills, part in zip(ramp, (np.maximum(curve, 0), np.minimum(curve, 0))):
                if part.any():
                    edge = points(np.r_[x[0], x, x[-1]], zero - height * np.r_[0, part, 0])
                    marks.append(Shape(edge, fill=fills[-1], clip=cell, role="unit map", key=key))
            line = Shape(points(x, zero - height * curve), self._theme.ink, self._pen, clip=cell)
            marks.append(line.meaning("unit curve", key))
        return marks


class Bars(Maps):
    """For many inputs: each unit's mean output over each class, or each band of the number."""

    def draw(self, cells: Sequence[Box], response: Response, ramps: Sequence[Ramp]) -> list[Mark]:
        subject = self._subject
        kinds = subject.kinds
        colours = subject.fills or subject.inks.bars
        present = np.unique(kinds).tolist()
        shares = response.outputs / response.reach[:, None]
        heights = np.column_stack([shares[:, kinds == kind].mean(axis=1) for kind in present])
        zeros, scales = np.array([_baseline(cell, response) for cell in cells]).T
        fills = [colours[kind] for kind in present]
        found = bars(cells, zeros, heights * scales[:, None], fills, "unit mean", response.keys)
        if subject.fills and cells[0].width > 40:  # the middle bands are as pale as the ground
            return [replace(bar, stroke=self._theme.faint, width=0.6) for bar in found]
        return [*found]


def bars(
    cells: Sequence[Box],
    zeros: Floats,
    heights: Floats,
    fills: Sequence[str],
    role: str,
    keys: Sequence[Key],
) -> list[Shape]:
    """In each cell a row of bars (cells, fills), up from its zero. Each fill is one mark."""
    lefts, width = np.array([cell.left for cell in cells]), cells[0].width
    pitch = 0.88 * width / len(fills)
    half, marks = min(0.42 * pitch, 9), []
    for at, fill in enumerate(fills):
        middles = lefts + 0.06 * width + (at + 0.5) * pitch
        x = middles[:, None] + half * np.array([-1, -1, 1, 1])
        y = zeros[:, None] - heights[:, at, None] * np.array([0, 1, 1, 0])
        marks.append(Shape(points(x, y), fill=fill, role=role, key=list(keys)))
    return marks


def _baseline(cell: Box, response: Response) -> tuple[float, float]:
    """Where 0 is in a cell, and how high 1 is."""
    if response.activation in ("sigmoid", "relu", "gaussian", "softplus"):
        return cell.bottom - 0.08 * cell.height, 0.84 * cell.height
    return cell.centre[1], 0.42 * cell.height


def maps_for(subject: Subject, limits: Mapping[str, Axis], width: float) -> Maps:
    return {1: Curves, 2: Maps}.get(subject.inputs, Bars)(subject, limits, width)


def grounds(cells: Sequence[Box], keys: Sequence[Unit], colour: str) -> list[Shape]:
    return [rectangle(cell, colour).meaning("tile", key) for cell, key in zip(cells, keys)]
