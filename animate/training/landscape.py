"""The loss on the plane in which a run's parameters moved most."""

from dataclasses import replace

import numpy as np

from animate.model.run import Landscape, Run

_STEPS = 56  # along each side
_ROWS = 400  # a larger table is sampled


def with_landscape(run: Run) -> Run:
    """The run with its landscape, if it holds its parameters."""
    if run.history is None or run.parameters is None or len(run.parameters) < 2:
        return run
    _, strengths, directions = np.linalg.svd(
        run.parameters - run.parameters.mean(axis=0), full_matrices=False
    )
    if not strengths[0] > 1e-12:
        return run
    # The plane passes through the trained network, so that the path ends on the surface shown.
    end, plane = run.parameters[-1], directions[:2]
    plane = plane * np.where((run.parameters[0] - end) @ plane.T * (1, -1) > 0, -1, 1)[:, None]
    path = (run.parameters - end) @ plane.T
    margin = np.maximum(np.ptp(path, axis=0) * (0.2, 0.35), 0.05 * np.ptp(path[:, 0]))
    across, up = np.linspace(path.min(axis=0) - margin, path.max(axis=0) + margin, _STEPS).T

    history, stride = run.history, -(-len(run.x) // _ROWS)
    x, y = history.scaling.x(run.data.x[::stride]), history.scaling.y(run.y[::stride])
    parameters = end.copy()
    network = history.architecture.network(parameters)
    loss = np.empty((_STEPS, _STEPS))
    for row, column in np.ndindex(loss.shape):
        parameters[:] = end + across[column] * plane[0] + up[row] * plane[1]
        loss[row, column] = run.task.loss(network.forward(x).prediction, y)
    loss *= history.scaling.y_spread**2 * len(run.x) / len(x)
    share = float(np.sum(strengths[:2] ** 2) / np.sum(strengths**2))
    return replace(run, landscape=Landscape(across, up, loss, path, share))
