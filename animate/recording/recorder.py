"""Snapshots of a model while someone's loop trains it."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from animate import limits
from animate.arrays import Floats
from animate.data.values import TASKS
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.run import Run
from animate.model.scores import Track
from animate.options import choice, convert, several, whole
from animate.recording import assembly, callbacks, losses
from animate.recording.adapters import adapt
from animate.recording.adapters.forms import Like
from animate.recording.evidence import Undecided, likeliest
from animate.recording.extras import Extras
from animate.recording.observer import Diverged, Look, Observer
from animate.recording.options import RecordingOptions
from animate.recording.readings import READINGS, Reading
from animate.recording.schedule import At, ByChange, Schedule, thinned
from animate.recording.subject import read_subject

_SNAPSHOTS = 60  # by default
# By default, how densely the model is looked at. Copying weights is far cheaper than calling it.
_DENSITY = {"weights": 12, "samples": 8}
_PATIENCE = 100  # updates without any change, after which the user is warned

_FROZEN = (
    "The model's outputs have not changed in {:,} updates. If each update makes a new model, as "
    "in JAX, pass it in: recorder.step(loss, model=new_model). A jitted function, vmap(model) and "
    "partial(apply, params) keep the weights that they were made with. Else check that the "
    "Recorder was given the very model that is trained."
)


class Recorder:
    """Make one before your loop, call `step()` after each update, and render its `run`.

        recorder = Recorder(x, y, model)
        for _ in range(3000):
            ...
            recorder.step(loss)
        animate.render(recorder.run, scene="fit").save("fit.gif")

    `model` is a model of PyTorch, Keras, scikit-learn, Flax or Equinox, or any function of x.
    `y` holds numbers or labels. docs/model.md describes the keywords.
    """

    def __init__(
        self,
        x: Any,
        y: Any,
        model: Any,
        every: int | None = None,
        *,
        pace: str = "even",
        snapshots: int | None = None,
        at: int | Iterable[int] | None = None,
        validation: tuple[Any, Any] | None = None,
        range: Any = None,
        truth: Any = None,
        band: Callable[[Any], Any] | None = None,
        units: Callable[[Any], tuple[Any, Any, Any]] | None = None,
        task: str | None = None,
        outputs: str | None = None,
    ) -> None:
        self._options = RecordingOptions(every, pace, snapshots)
        named = () if at is None else convert("at", several(whole(0, 10**12), limits.SNAPSHOTS), at)
        self._named = At(tuple(sorted(set(named))))
        #: What the model gives: one of READINGS, or None to tell it from the recording.
        self.outputs = None if outputs is None else convert("outputs", choice(READINGS), outputs)
        task = None if task is None else convert("task", choice(TASKS), task)
        if self.outputs and not task:
            task = "regress" if self.outputs == "values" else "classify"
        self.watchers: list[Callable[[], None]] = []  # each is called after every look
        self._iteration = 0
        self._loss, self._validation_loss = losses.Given("loss"), losses.Given("validation_loss")
        self._warned: set[str] = set()

        def start(x: Any, y: Any, validation: Any) -> None:
            subject = read_subject(x, y, validation, range, truth, task)
            adapter = adapt(model, Like.of(x, len(subject.data.inputs)))
            extras = Extras(adapter, subject, truth, band, units)
            if extras.truth:  # a fault in it is found before the training
                extras.truth(subject.probes(sampled=True).grid(subject.data))
            self._observer = Observer(adapter, subject, extras, self.outputs)
            self._schedule: Schedule | None = self._options.schedule()
            self._failing: int | None = None  # the first of the latest looks that were not finite
            self._record()

        self._restart = None if validation is not None or y is None else (start, x, y)
        start(x, y, validation)

    def step(self, loss: Any = None, *, model: Any = None, validation_loss: Any = None) -> None:
        """Count one update.

        `loss` is the one that this update was computed from, so it belongs to the iteration
        before: the first call's is the loss of iteration 0. `validation_loss` is the same measure
        on held-out points, after the update. `model` is the new model, if the update made one.
        """
        if loss is not None:
            self._loss.add(self._iteration, loss)
        if model is not None:
            self._observer.adapter.replace(model)
        self._iteration += 1
        if validation_loss is not None:
            self._validation_loss.add(self._iteration, validation_loss)
        if self._iteration >= self._next:
            self._record()

    def callback(self) -> Any:
        """A callback that steps after each update, for Keras' `fit` or Lightning's `Trainer`."""
        link = callbacks.Link(self._advance, self._hold_out, self._loss, self._validation_loss)
        return callbacks.for_model(self._observer.adapter.model, link)

    @property
    def run(self) -> Run:
        """What has been recorded so far, ending with the model as it is now."""
        observer, now = self._observer, self._look(final=True)
        looks = [each for each in observer.looks if not now or each.iteration < now.iteration]
        looks += [now] if now else []
        if not looks:
            raise Undecided(
                "Nothing has been recorded: the model is not fitted yet, or gives only NaN. "
                "Call recorder.step() after each update."
            )
        if observer.is_frozen(looks):
            raise Undecided(_FROZEN.format(looks[-1].iteration - looks[0].iteration))

        own = self._loss.track()
        reading, curve = self._reading(looks, own), observer.curve(looks)

        def seen(iteration: int) -> Floats:
            return reading.data.task.read(reading.raw(curve(iteration)))

        looked = [look.iteration for look in looks]
        schedules = (self._chosen_schedule, self._named)
        snapshots = sorted({at for each in schedules for at in each.choose(looked, seen)})
        by_change = isinstance(self._chosen_schedule, ByChange)
        about = About(
            observer.adapter.name,
            pace="change" if by_change else "even",
            diverged=None if now else self._diverged(looked[-1]),
        )
        run = assembly.assemble(observer, looks, snapshots, reading, about)
        return losses.with_own(run, own, self._validation_loss.track())

    # While the loop runs

    def _advance(self, updates: int, prepare: Callable[[], Any] | None = None) -> int:
        """Count some updates. `prepare` is called before any look. Returns the iteration."""
        self._iteration += updates
        if updates and self._iteration >= self._next:
            if prepare:
                prepare()
            self._record()
        return self._iteration

    def _hold_out(self, validation: tuple[Any, Any], split_from: int | None) -> None:
        """Take a framework's validation points, which may be the last of `split_from` rows."""
        if self._restart and not self._iteration:
            start, x, y = self._restart
            if len(x) == split_from:
                kept = len(x) - len(validation[0])
                x, y, validation = x[:kept], y[:kept], (x[kept:], y[kept:])
            start(x, y, validation)

    @property
    def _chosen_schedule(self) -> Schedule:
        if self._schedule is None and self._named.iterations:
            return self._named
        density = _DENSITY["weights" if self._observer.stack else "samples"]
        return self._schedule or ByChange(_SNAPSHOTS, density)

    def _record(self) -> None:
        observer, now = self._observer, self._iteration
        if look := self._look():
            observer.looks.append(look)
            self._thin()
        self._failing = None if look or not observer.readings else self._failing or now
        waiting = not observer.readings and not self._warned  # it has no output before an update
        following = min(self._chosen_schedule.after(now), self._named.after(now))
        self._next = now + 1 if waiting else following
        if look and now >= _PATIENCE and "patience" not in self._warned:
            self._warned.add("patience")
            if observer.is_frozen(observer.looks):
                warnings.warn(_FROZEN.format(now), stacklevel=3)
        for watcher in self.watchers if look else ():
            with suppress(Undecided):
                watcher()

    def _look(self, final: bool = False) -> Look | None:
        try:
            return self._observer.look(self._iteration, final)
        except Diverged:
            if "diverged" not in self._warned:
                self._warned.add("diverged")
                warnings.warn(
                    f"The model's output is not finite at iteration {self._iteration:,}. Only "
                    "finite states are recorded. If it has diverged, lower the learning rate.",
                    stacklevel=4,
                )
            return None

    def _thin(self) -> None:
        """Keep memory bounded, however long the loop runs."""
        observer, schedule = self._observer, self._chosen_schedule
        if len(observer.looks) > min(observer.room, schedule.most):
            looked = [look.iteration for look in observer.looks]
            curve = observer.curve(observer.looks)
            sparser, kept = thinned(schedule, looked, curve, observer.room)
            self._schedule = sparser if sparser != schedule else self._schedule
            if len(self._named.iterations) < observer.room // 2:
                kept += self._named.iterations
            wanted = set(kept)
            observer.looks = [look for look in observer.looks if look.iteration in wanted]

    # When the run is asked for

    def _diverged(self, last_sound: int) -> int:
        since = [self._failing or self._iteration, self._loss.failing_since() or self._iteration]
        return max(last_sound + 1, min(since))

    def _reading(self, looks: list[Look], own: Track | None) -> Reading:
        known = self._observer.readings
        if self.outputs is None:
            return likeliest(self._observer, looks, own)
        if self.outputs not in known:
            raise AnimateError(
                f"recorder.outputs cannot be {self.outputs!r:.40} for this model and data. "
                f"Set it to {' or '.join(map(repr, known))}."
            )
        return known[self.outputs]
