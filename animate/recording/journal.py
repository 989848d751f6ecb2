"""The states of a network whose weights are known, kept as it trains and then made into a Run."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.model.about import About
from animate.model.data import Data
from animate.model.history import Architecture, History, Scaling
from animate.model.probes import GRID, Probes
from animate.model.run import Run
from animate.model.samples import Sample, Samples
from animate.model.scores import Score, Scores, Track
from animate.progress import Report, silent

_GLANCE = 200  # about this many probes tell how far a model has moved
_PATH = 200  # states that are not shown, but kept to trace the path of the weights
_FEW = 2_000  # numbers: so short a path is kept whole


def capacity(units: int, points: int = GRID) -> int:
    """The most states that a run may hold, with this many hidden units at this many points."""
    return max(2, min(limits.SNAPSHOTS, limits.CURVE_VALUES // (points * max(units, 1))))


class Journal:
    def __init__(
        self, data: Data, probes: Probes, architecture: Architecture, scaling: Scaling, states: int
    ) -> None:
        """If that many `states` of the weights are past the limit, their outputs are kept."""
        self.data, self.probes = data, probes
        self.architecture, self.scaling = architecture, scaling
        self._fits = states * architecture.count <= limits.PARAMETER_VALUES
        self._parameters: dict[int, Floats] = {}
        self._samples: dict[int, tuple[Sample, Score]] = {}
        x = probes.grid(data) if probes.axes else data.x[probes.marked]
        self._glance = x[:: len(x) // _GLANCE | 1]  # an odd stride crosses a plane's columns

    @property
    def looked(self) -> list[int]:
        """The iterations that were kept."""
        return sorted(self._parameters or self._samples)

    def keep(self, iteration: int, parameters: Floats) -> None:
        if self._fits:
            self._parameters[iteration] = parameters.copy()
            return
        network = self.architecture.network(parameters)
        sample = Sample.of(network, self.scaling, self.probes.all(self.data))
        if sample.hidden is not None and self.probes.axes:
            sample = sample._replace(hidden=sample.hidden[: self.probes.size].astype(np.float32))
        self._samples[iteration] = sample, Score.of(self.data, self._outputs(parameters))

    def curve(self, iteration: int) -> Floats:
        """What a viewer would see at an iteration that was kept: a Schedule's `curve`."""
        if self._fits:
            return self.data.task.read(self._outputs(self._parameters[iteration])(self._glance))
        return self.data.task.read(self._samples[iteration][0].outputs[: self.probes.size or None])

    def run(
        self,
        about: About,
        snapshots: Sequence[int],
        also: Collection[int],
        track: Track | None,
        holdout_track: Track | None = None,
        truth: Callable[[Floats], Floats] | None = None,
        report: Report = silent,
    ) -> Run:
        """`also` are shown beside the snapshots. A track that is None is made from those states."""
        shown, probes = sorted({*snapshots, *also}), self.probes
        history, samples = None, None
        if self._fits:
            history = self._history(shown)
            models = [self._outputs(self._parameters[each]) for each in shown]
            each_score = []
            for done, model in enumerate(models):
                report("scoring", done / len(models))
                each_score.append(Score.of(self.data, model))
            scores = Scores.stack(each_score)
            for model in models[:: -max(1, len(models) // 3)]:
                probes = probes.refined(self.data, model)
        else:
            samples = Samples.stack([self._samples[each][0] for each in shown])
            scores = Scores.stack([self._samples[each][1] for each in shown])
        if holdout_track is None and scores.holdout_loss is not None:
            holdout_track = Track(np.array(shown), scores.holdout_loss)
        return Run(
            self.data,
            about,
            probes,
            np.array(snapshots),
            np.array(shown),
            scores,
            track or Track(np.array(shown), scores.loss),
            history,
            samples,
            holdout_track,
            truth=truth(probes.grid(self.data)).reshape(probes.shape) if truth else None,
        )

    def _outputs(self, parameters: Floats) -> Callable[[Floats], Floats]:
        return partial(self.scaling.outputs, self.architecture.network(parameters))

    def _history(self, shown: list[int]) -> History:
        # The path is traced finely at first, where the weights move fast.
        looked = np.array([each for each in self.looked if each <= shown[-1]])
        wanted = np.geomspace(1, max(shown[-1], 1), _PATH).round()
        path = looked[looked.searchsorted(wanted).clip(max=len(looked) - 1)]
        if len(looked) * self.architecture.count <= _FEW:
            path = looked
        kept = sorted({*shown, *path.tolist()})
        parameters = np.array([self._parameters[each] for each in kept])
        return History(self.architecture, self.scaling, np.array(kept), parameters)
