"""The model at one iteration. Each part is worked out when it is first asked for."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.data import Data
from animate.model.history import History
from animate.model.network import Network
from animate.model.probes import Probes
from animate.model.samples import Sample

NO_WEIGHTS = (
    "This run holds the model's outputs and not its weights. Weights are kept for a plain stack "
    "of dense layers, up to a limit of size."
)


class Units(NamedTuple):
    """The last hidden layer. The raw outputs are bias + Σ weights · activations."""

    activations: Floats  # (H, G) on a grid, or (H, up, across) on a plane
    weights: Floats  # (H, K)
    bias: Floats  # (K,)


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """All is in the data's own units. `run.task.read` turns raw outputs into predictions."""

    iteration: int
    loss: float  # the task's sum over all the training points
    accuracy: float | None
    holdout_loss: float | None  # the sum over the held-out points
    holdout_accuracy: float | None
    band: Floats | None  # (2, G) the low and the high edge of the model's own uncertainty
    _data: Data
    _probes: Probes
    _source: History | Sample

    @cached_property
    def trained(self) -> Network | None:
        """The network as it was trained, which acts on data scaled by `run.scaling`."""
        return self._source.network(self.iteration) if isinstance(self._source, History) else None

    @cached_property
    def network(self) -> Network | None:
        """The network in the data's own units. It acts on log10 x, for an input on a log axis."""
        if not isinstance(self._source, History):
            return None
        return self._source.scaling.fold(self._source.network(self.iteration))

    def outputs(self, x: Floats) -> Floats:
        """The raw outputs (N, K) at any points (N, D). This needs the weights."""
        if not isinstance(self._source, History):
            raise AnimateError(NO_WEIGHTS)
        return self._source.scaling.outputs(self._source.network(self.iteration), x)

    @property
    def grid(self) -> Floats:
        """The raw outputs: (G, K) on a grid, or (up, across, K) on a plane."""
        outputs = self._on_grid.outputs
        return outputs.reshape(*self._probes.shape, outputs.shape[1])

    @property
    def units(self) -> Units | None:
        """None if there is no hidden layer, or it is not known."""
        _, hidden, weights, bias = self._on_grid
        if hidden is None or weights is None or bias is None:
            return None
        return Units(hidden.T.reshape(len(weights), *self._probes.shape), weights, bias)

    @property
    def points(self) -> Floats:
        """The raw outputs (M, K) at the rows `run.marked`."""
        return self._on_rows.outputs[: len(self._probes.marked)]

    @property
    def holdout_points(self) -> Floats:
        """The raw outputs at the held-out rows `run.holdout_marked`."""
        return self._on_rows.outputs[len(self._probes.marked) :]

    @property
    def hidden(self) -> Floats | None:
        """The last hidden layer (rows, H) at the marked rows, and then the held-out ones."""
        hidden = self._on_rows.hidden
        return hidden if hidden is not None and len(hidden) else None

    @cached_property
    def _on_grid(self) -> Sample:
        return self._sample(slice(self._probes.size))

    @cached_property
    def _on_rows(self) -> Sample:
        return self._sample(slice(self._probes.size, None))

    def _sample(self, part: slice) -> Sample:
        source = self._source
        if isinstance(source, History):
            x = self._probes.all(self._data)[part]
            sample = Sample.of(source.network(self.iteration), source.scaling, x)
        else:
            hidden = None if source.hidden is None else source.hidden[part]
            sample = source._replace(outputs=source.outputs[part], hidden=hidden)
        for array in sample:
            if array is not None:
                array.flags.writeable = False  # scenes and threads share a State
        return sample
