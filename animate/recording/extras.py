"""The user's other functions of x: the true curve, the model's uncertainty, and its units."""

from collections.abc import Callable
from typing import Any

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.recording.adapters.base import Adapter, numbers
from animate.recording.adapters.forms import Caller, Function
from animate.recording.subject import Subject

UNITS_FORM = (
    "It must return (activations (N, H), weights (H,), bias), with y = activations @ weights + "
    "bias. For a classifier, that sum is the logits."
)


class Extras:
    def __init__(
        self, adapter: Adapter, subject: Subject, truth: Any, band: Any, units: Any
    ) -> None:
        for name, function in (("band", band), ("units", units)):
            if function is not None and not callable(function):
                raise AnimateError(f"{name} takes a function of x, not {function!r:.60}.")
        if band is not None and len(subject.data.inputs) > 1:
            raise AnimateError(
                "band is drawn around a curve, so it is for one input. Leave it out."
            )
        if truth is not None and len(subject.data.inputs) > 2:
            raise AnimateError("truth is drawn over one input or two. Leave it out.")
        self.band: Function | None = band
        self.units: Function | None = units
        self._truth: Function | None = truth if callable(truth) else None
        self._adapter, self._solution = adapter, subject.solution
        self._call_truth = Caller("truth", _read_truth)
        self._call_band = Caller("band", _read_band)
        self._call_units = Caller("units", _read_units)

    @property
    def truth(self) -> Callable[[Floats], Floats] | None:
        """From points (N, D) to the true y (N,), which is NaN where there is none."""
        return self._truth_at if self._truth or self._solution else None

    def _truth_at(self, x: Floats) -> Floats:
        if self._truth is None:
            assert self._solution
            return np.interp(x[:, 0], self._solution.x[:, 0], self._solution.y, np.nan, np.nan)
        with self._adapter.undisturbed(self._truth):
            return self._call_truth(self._truth, x, self._adapter.plain_forms)

    def band_on(self, grid: Floats) -> Floats:
        """Two edges (2, G), or the distance (1, G) from the model's curve to each."""
        assert self.band
        return self._call_band(self.band, grid, self._adapter.plain_forms)

    def units_at(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        assert self.units
        return self._call_units(self.units, x, self._adapter.plain_forms)


def _read_truth(result: Any, points: int) -> Floats:
    values = numbers(result, "truth")
    if values.size != points:
        raise AnimateError(
            f"For {points} points truth gave the shape {values.shape}. It must give one y for each."
        )
    return np.where(np.isfinite(values), values, np.nan).ravel()


def _read_band(result: Any, points: int) -> Floats:
    parts = result if isinstance(result, tuple | list) and len(result) == 2 else [result]
    edges = [numbers(part, "band").squeeze() for part in parts]
    if edges[0].shape in ((points, 2), (2, points)):
        edges = list(edges[0].T if len(edges[0]) == points else edges[0])
    if any(edge.shape not in ((), (points,)) for edge in edges):
        raise AnimateError(
            f"For {points} points band gave the shape {edges[0].shape}. "
            "It must give (low, high), each with one number for each point."
        )
    band = np.array([edge + np.zeros(points) for edge in edges])
    return np.where(np.isfinite(band), band, np.nan)


def _read_units(result: Any, points: int) -> tuple[Floats, Floats, Floats]:
    if isinstance(result, tuple | list) and len(result) == 3:
        hidden, weights, bias = (numbers(part, "units") for part in result)
        if (
            hidden.ndim == 2
            and len(hidden) == points
            and weights.size == hidden.shape[1] * bias.size
        ):
            return hidden, weights.reshape(hidden.shape[1], -1), bias.ravel()
    raise AnimateError(f"What units(x) returns has the wrong shape. {UNITS_FORM}")
