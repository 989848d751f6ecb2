"""From the looks at a user's model to a Run."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.history import flatten
from animate.model.run import Run
from animate.model.samples import Sample, Samples
from animate.model.scores import Scores, Track
from animate.recording.journal import Journal
from animate.recording.last_layer import SQUASHING
from animate.recording.looks import Look
from animate.recording.observer import Observer
from animate.recording.readings import Reading, paired
from animate.recording.stack import Stack


def assemble(
    observer: Observer, looks: Sequence[Look], snapshots: list[int], reading: Reading, about: About
) -> Run:
    """Its loss track is the task's sum at each snapshot."""
    by_iteration = {look.iteration: look for look in looks}
    shown = [by_iteration[each] for each in snapshots]
    stack = observer.stack and _giving_raw_outputs(observer.stack, reading)
    if stack:
        run = _from_weights(observer, stack, looks, snapshots, reading, about)
    else:
        if observer.stack:
            shown = [observer.sampler.from_weights(look, observer.stack) for look in shown]
        run = _from_samples(observer, shown, reading, about)
    return replace(run, bands=_bands(observer, shown, run)) if observer.extras.band else run


# With weights


def _giving_raw_outputs(stack: Stack, reading: Reading) -> Stack | None:
    """The layers without the step that makes logits into probabilities, if they have logits."""
    *hidden, last = stack.architecture.activations
    if reading.name == "values":
        return stack
    if reading.name == "probabilities":
        fits = last == "sigmoid" or stack.ending == "softmax"
    elif reading.name == "labels":
        fits = False
    else:
        fits = last == "linear" and stack.ending != "softmax"
        fits = fits and (reading.name == "logits" or stack.architecture.sizes[-1] > 1)
    if not fits:
        return None
    architecture = replace(stack.architecture, activations=(*hidden, "linear"))
    return replace(stack, architecture=architecture, ending="none")


def _from_weights(
    observer: Observer,
    stack: Stack,
    looks: Sequence[Look],
    snapshots: list[int],
    reading: Reading,
    about: About,
) -> Run:
    own = stack.architecture
    architecture = replace(own, sizes=(*own.sizes[:-1], reading.data.task.outputs))
    probes = observer.subject.probes(sampled=False)
    journal = Journal(reading.data, probes, architecture, stack.scaling, states=0)
    first_columns = {}
    for look in looks:
        assert look.parameters is not None
        *hidden, last = own.network(look.parameters).layers
        first_columns[look.iteration] = np.append(last.weights[:, 0], last.biases[0])
        last = last._replace(weights=paired(last.weights), biases=paired(last.biases))
        journal.keep(look.iteration, flatten([*hidden, last]))
    activation = own.activations[-2] if len(own.activations) > 1 else None
    about = replace(about, hidden=own.sizes[1:-1], activation=activation)
    run = journal.run(about, snapshots, (), None, truth=observer.extras.truth)
    if architecture.sizes == own.sizes:
        return run
    assert run.history
    baseline = np.array([first_columns[each] for each in run.history.iterations])
    return replace(run, history=replace(run.history, baseline=baseline))


# With sampled outputs


def _from_samples(observer: Observer, looks: list[Look], reading: Reading, about: About) -> Run:
    samples = [_sample(observer, look, reading) for look in looks]
    raws = [sample.outputs for sample in samples]
    scores = Scores.stack([observer.score_of_sample(a, reading, b) for a, b in zip(looks, raws)])
    iterations, probes = np.array([look.iteration for look in looks]), observer.probes
    truth, held = observer.extras.truth, scores.holdout_loss
    return Run(
        reading.data,
        about,
        probes,
        iterations,
        iterations,
        scores,
        Track(iterations, scores.loss),
        samples=Samples.stack(samples),
        holdout_track=None if held is None else Track(iterations, held),
        truth=truth(probes.grid(reading.data)).reshape(probes.shape) if truth else None,
    )


def _sample(observer: Observer, look: Look, reading: Reading) -> Sample:
    """The last layer is kept only if it really adds up to the model's outputs."""
    outputs, layer, ending = observer.outputs(look), look.last_layer, observer.ending(look)
    suits = reading.name != "labels" and (ending in SQUASHING) == (reading.name == "probabilities")
    if not (layer and ending and suits):
        return Sample(reading.raw(outputs))
    if ending == "rescaled":
        layer = layer.rescaled(outputs)
    # The sums are the exact logits, also where a probability has been rounded to 1.
    raw = paired(layer.sums if ending in (*SQUASHING, "log-softmax") else outputs)
    return Sample(raw, layer.hidden, paired(layer.weights), paired(layer.biases))


def _bands(observer: Observer, looks: list[Look], run: Run) -> Floats:
    bands = []
    for look in looks:
        assert look.band is not None
        edges = np.array([np.interp(run.grid, observer.probes.axes[0], each) for each in look.band])
        curve = run.task.read(run.state(look.iteration).grid)
        curve = curve if curve.ndim == 1 else curve[:, -1]
        if len(edges) == 1:
            edges = np.array([curve - edges[0], curve + edges[0]])
        elif look is looks[-1] and _is_mean_and_spread(edges, curve):
            raise AnimateError(
                "band(x) seems to give a mean and a spread. It must give the band's edges: "
                "(mean - 2 * spread, mean + 2 * spread)."
            )
        bands.append([np.minimum(*edges), np.maximum(*edges)])  # untrained quantiles may cross
    return np.array(bands)


def _is_mean_and_spread(edges: Floats, curve: Floats) -> bool:
    on_the_curve = np.abs(edges - curve).max(axis=1) <= 1e-3 * np.ptp(curve)
    return bool(on_the_curve[0] and not on_the_curve[1] and (edges[1] >= 0).all())
