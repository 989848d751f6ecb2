"""What a model predicts over a plane: the classes' regions and boundary, or a number's bands."""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.scenes.planes.contours import Field
from animate.scenes.planes.inks import SURE

_ODDS = [float(np.log(probability / (1 - probability))) for probability in SURE]
_JUNCTIONS = 40  # more are the noise of a model that cannot yet tell its classes apart


class Regions:
    """Of logits (up, across, K) at the positions x and y, in design units."""

    def __init__(self, x: Floats, y: Floats, logits: Floats, clip: Box) -> None:
        if logits.shape[-1] > 1:
            x, y, logits = _finer_at_junctions(x, y, logits)
        self._x, self._y, self._clip = x, y, clip
        self._logits = by_class = np.ascontiguousarray(np.moveaxis(logits, -1, 0))
        if len(by_class) == 1:
            self._leads = [Field(x, y, by_class[0])]
            return
        # A class's lead is over the best of the others. Of equals the first wins, as in argmax.
        by_class = by_class - 1e-9 * np.arange(len(by_class))[:, None, None]
        others = (np.delete(by_class, side, axis=0).max(axis=0) for side in range(len(by_class)))
        self._leads = [Field(x, y, own - best) for own, best in zip(by_class, others)]

    def areas(self, tones: Sequence[Sequence[str]]) -> list[Mark]:
        """Each class has a tone for its whole region, and may have one for each of SURE."""
        marks: list[Mark] = []
        if len(self._leads) == 1:
            field = self._leads[0]
            for side, part, sign in ((0, field.below, -1), (1, field.above, 1)):
                for odds, tone in zip((0, *_ODDS), tones[side]):
                    marks += part(sign * odds, fill=tone, clip=self._clip, role="region", key=side)
            return marks
        weights = np.exp(self._logits - self._logits.max(axis=0))
        rests = np.maximum(weights.sum(axis=0) - weights, 1e-12)
        for side, (lead, (first, *deeper)) in enumerate(zip(self._leads, tones)):
            style = {"clip": self._clip, "role": "region", "key": side}
            whole = lead.above(0, fill=first, **style)
            marks += whole
            if whole and deeper:
                field = Field(self._x, self._y, np.log(weights[side] / rests[side] + 1e-300))
                for odds, tone in zip(_ODDS, deeper):
                    marks += field.above(odds, fill=tone, **style)
        return marks

    def boundary(self, colour: str, width: float) -> list[Mark]:
        marks: list[Mark] = []
        for lead in self._leads:
            marks += lead.line(0, stroke=colour, width=width, clip=self._clip, role="boundary")
        return marks


def _finer_at_junctions(x: Floats, y: Floats, logits: Floats) -> tuple[Floats, Floats, Floats]:
    """With the cells split in which three classes meet. Their outlines leave a hole in a cell."""
    best = logits.argmax(axis=-1)
    corners = np.sort([best[:-1, :-1], best[:-1, 1:], best[1:, :-1], best[1:, 1:]], axis=0)
    rows, columns = np.nonzero((corners[1:] != corners[:-1]).sum(axis=0) >= 2)
    if not 0 < len(rows) <= _JUNCTIONS:
        return x, y, logits
    finer = _split(_split(logits, rows).swapaxes(0, 1), columns).swapaxes(0, 1)
    return _split(x, columns), _split(y, rows), finer


def _split(values: Floats, cells: Ints) -> Floats:
    """With three more values, evenly spaced along the first axis, after each of these positions."""
    cells = np.array(sorted(set(cells.tolist())))
    steps = values[cells + 1] - values[cells]
    added = np.concatenate([values[cells] + share * steps for share in (0.25, 0.5, 0.75)])
    return np.insert(values, np.tile(cells + 1, 3), added, axis=0)


def bands(
    x: Floats, y: Floats, values: Floats, levels: Sequence[float], fills: Sequence[str], clip: Box
) -> list[Mark]:
    """Values (up, across) as bands, each keyed by its position in `fills`.

    They are stacked outwards from the middle one, so that no seam shows and little is covered.
    """
    field, middle = Field(x, y, values), len(levels) // 2
    marks: list[Mark] = []
    marks += field.below(np.inf, fill=fills[middle], clip=clip, role="band", key=middle)
    for band in reversed(range(middle)):
        marks += field.below(levels[band], fill=fills[band], clip=clip, role="band", key=band)
    for band in range(middle + 1, len(fills)):
        marks += field.above(levels[band - 1], fill=fills[band], clip=clip, role="band", key=band)
    return marks
