"""Runs of format version 1, which held a curve of one input and a dict of settings."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from animate.arrays import Floats
from animate.model import archive
from animate.model.about import About
from animate.model.data import Data, Variable
from animate.model.history import Architecture, History, Scaling
from animate.model.probes import Probes
from animate.model.run import Run
from animate.model.samples import Samples
from animate.model.scores import Scores, Track


def from_version_1(entry: Mapping[str, Any], start: str, arrays: Mapping[str, Any]) -> Run:
    """`entry` is the run's part of the JSON, and its keys in `arrays` begin with `start`."""
    if not isinstance(entry.get("settings"), dict):
        raise ValueError("settings is missing")
    old = _Old(entry["settings"], start, arrays)
    data, iterations = old.data(), old.array("iterations")
    rows = Probes.over(data)
    probes = Probes((old.array("grid"),), rows.marked, rows.holdout_marked)
    about = About(**archive.unpack_fields(About, old.facts(), "settings.", {}))

    held = None if data.holdout_x is None else old.track("holdout_iterations", "holdout_loss")
    holdout_loss = None if held is None else np.array([held.at(each) for each in iterations])
    history = old.history(about) if old.has("parameters", "parameter_iterations") else None
    return Run(
        data,
        about,
        probes,
        iterations,
        shown=iterations,
        scores=Scores(old.array("fit_loss"), holdout_loss=holdout_loss),
        track=old.track("loss_iterations", "loss"),
        history=history,
        samples=None if history else old.samples(data, probes),
        holdout_track=held,
        truth=old.array("truth") if old.has("truth") else None,
    )


class _Old:
    def __init__(self, settings: dict[str, Any], start: str, arrays: Mapping[str, Any]) -> None:
        self._settings, self._start, self._arrays = settings, start, arrays

    def has(self, *names: str) -> bool:
        return any(self._start + name in self._arrays for name in names)

    def array(self, name: str) -> Any:
        return archive.array(self._start + name, self._arrays, whole=name.endswith("iterations"))

    def setting(self, name: str, kind: Any, default: Any = None) -> Any:
        return archive.unpack(kind, self._settings.get(name, default), f"settings.{name}", {})

    def facts(self) -> dict[str, Any]:
        return {**asdict(About()), "remarks": [], **self._settings}

    def track(self, iterations: str, values: str) -> Track:
        return Track(self.array(iterations), self.array(values))

    def data(self) -> Data:
        held = self.has("holdout_x", "holdout_y", "holdout_loss", "holdout_iterations")
        return Data(
            self.array("x")[:, None],
            self.array("y"),
            (Variable(self.setting("xlabel", str, "x"), self.setting("dates", bool, False)),),
            Variable(self.setting("ylabel", str, "y")),
            holdout_x=self.array("holdout_x")[:, None] if held else None,
            holdout_y=self.array("holdout_y") if held else None,
            skipped=self.setting("skipped", int, 0),
            noise=self.setting("noise", float | None),
        )

    def history(self, about: About) -> History:
        if about.hidden is None or about.activation is None:
            raise ValueError("settings.hidden or settings.activation is missing")
        x_mean, x_spread, y_mean, y_spread = self.setting("scale", tuple[float, ...])
        return History(
            Architecture.plain(1, about.hidden, 1, about.activation),
            Scaling(np.array([x_mean], float), np.array([x_spread], float), y_mean, y_spread),
            self.array("parameter_iterations"),
            self.array("parameters"),
        )

    def samples(self, data: Data, probes: Probes) -> Samples:
        # The outputs at the data's own x were not kept, so they are read off the curve.
        x = probes.all(data)[:, 0]
        outputs: Floats = np.array([np.interp(x, probes.axes[0], fit) for fit in self.array("fit")])
        if not self.has("activations", "weights", "bias"):
            return Samples(outputs[..., None])
        hidden = self.array("activations").transpose(0, 2, 1)
        weights, bias = self.array("weights"), self.array("bias")
        return Samples(outputs[..., None], hidden, weights[..., None], bias[..., None])
