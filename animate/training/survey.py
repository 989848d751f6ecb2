"""How many units a curve needs, and how sharp, judged in a few milliseconds before training.

With its hidden units held still a network is a linear model, whose best fit and whose evidence
(the probability of the data, over all output weights) have closed forms. A ladder of ever more and
sharper units is tried in this way.
"""

from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.activations import sigmoid
from animate.training.initializers import bends
from animate.training.sampling import some_rows

UNITS = 20
REACH = 0.2

_ROWS = 1_500  # a larger table is sampled
_REACHES = (0.35, REACH, 0.1)  # that are tried with 20 units
_MORE_UNITS = (30, 45, 70, 100, 150, 200)
_DECAYS = np.logspace(-4.5, 2, 27)[:, None]

_VISIBLE, _LARGE = 0.02, 0.2  # shares of y's variance
_NOT_CHANCE = 10  # a gain in the logarithm of the evidence


class Layout(NamedTuple):
    units: int
    reach: float  # the share of the points over which each unit turns
    explained: float = 1.0  # the share of y's variance that such units can follow


_WAVY = Layout(45, 0.07)


class _Fit(NamedTuple):
    layout: Layout
    evidence: float  # its logarithm, up to a constant
    turns: float  # the curve's rises and falls, added up, in its own heights


def survey(x: Floats, y: Floats, most: int = max(_MORE_UNITS)) -> Layout:
    """For standardised points (N,). The layout has 20 units, or more up to `most`."""
    rows = some_rows(len(x), _ROWS)
    rows = rows[x[rows].argsort()]
    x, y = x[rows], y[rows] - y[rows].mean()
    if y @ y < 1e-12:
        return Layout(UNITS, REACH)

    gentle, middling, sharp = (_fit(x, y, Layout(UNITS, reach)) for reach in _REACHES)
    plain = gentle
    for fit in (middling, sharp):
        # A near tie goes to gentle units if there is noise to smooth over, and else to sharp ones.
        margin = 1 if fit.layout.explained < 0.999 else -1
        if fit.evidence > plain.evidence + margin:
            plain = fit
    most = min(most, len(x))
    if most < _MORE_UNITS[0]:
        return plain.layout
    if plain.layout.explained < 1 - _VISIBLE and (finer := _finer(x, y, plain)):
        return finer if finer.units <= most else finer._replace(units=most, reach=1.2 / most)
    narrow_peaks = plain.turns > 2 and sharp.evidence > middling.evidence + 3 * _NOT_CHANCE
    if (plain.turns > 6 or narrow_peaks) and most >= _WAVY.units:
        # 20 units could follow it, but they drift to the first turns they find, and miss others.
        return _WAVY._replace(explained=plain.layout.explained)
    return plain.layout


def _finer(x: Floats, y: Floats, plain: _Fit) -> Layout | None:
    """The fewest units that get most of the way from the plain evidence to the best, if any do."""
    ladder = [_fit(x, y, Layout(units, 1.2 / units)) for units in _MORE_UNITS if units <= len(x)]
    best = max(fit.evidence for fit in ladder)
    if best < plain.evidence + _NOT_CHANCE:
        return None
    enough = next(fit for fit in ladder if fit.evidence >= 0.2 * plain.evidence + 0.8 * best)
    return enough.layout if _worth_more_units(enough, plain, finest=ladder[-1]) else None


def _worth_more_units(fit: _Fit, plain: _Fit, finest: _Fit) -> bool:
    """More units make busier pictures, so they must earn their place."""
    if fit.turns <= 3:
        return False  # one peak, at which 20 units gather as they train
    gain = fit.layout.explained - plain.layout.explained
    # A ripple is all explained by some number of units. The weather around a season's curve is
    # rough at every scale, so that the evidence grows to the end of the ladder.
    ripple = fit.layout.units < finest.layout.units / 2
    return gain > (_VISIBLE if ripple else _LARGE)


def _fit(x: Floats, y: Floats, layout: Layout) -> _Fit:
    """Ridge regression on the units' outputs, at the decay that has the most evidence."""
    centres, sizes = bends(x, layout.units, layout.reach)
    outputs = sigmoid((x[:, None] - centres) * sizes)
    outputs -= outputs.mean(axis=0)
    strengths, directions = np.linalg.eigh(outputs.T @ outputs)
    along = y @ outputs @ directions

    misfits = np.maximum(y @ y - (along**2 / (strengths + _DECAYS)).sum(axis=1), 1e-12)
    complexities = np.log1p(strengths / _DECAYS).sum(axis=1)
    evidences = -((len(y) - 1) * np.log(misfits) + complexities) / 2
    best = evidences.argmax()

    curve = outputs @ (directions @ (along / (strengths + _DECAYS[best])))
    explained = 1 - float(np.sum((curve - y) ** 2) / (y @ y))
    # In eighths of the curve's height, so that ripples do not count.
    eighths = np.round(8 * (curve - np.sort(curve)[len(curve) // 2]) / (np.ptp(curve) or 1))
    turns = np.abs(np.diff(eighths)).sum() / 8
    return _Fit(layout._replace(explained=explained), evidences[best], turns)
