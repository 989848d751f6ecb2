"""Snapshots of a model while someone's loop trains it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from animate import limits
from animate.data.values import TASKS
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.run import Run
from animate.options import choice, convert, several, whole
from animate.recording import assembly, callbacks, losses
from animate.recording.adapters import adapt
from animate.recording.adapters.forms import Like
from animate.recording.evidence import Undecided, check_order, reading_of
from animate.recording.extras import Extras
from animate.recording.observer import Observer
from animate.recording.options import RecordingOptions
from animate.recording.readings import READINGS
from animate.recording.schedule import At, ByChange
from animate.recording.subject import read_subject
from animate.recording.timeline import Timeline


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
        classes: Sequence[Any] | None = None,
    ) -> None:
        schedule = RecordingOptions(every, pace, snapshots).schedule()
        named = () if at is None else convert("at", several(whole(0, 10**12), limits.SNAPSHOTS), at)
        #: What the model gives: one of READINGS, or None to tell it from the recording.
        self.outputs = None if outputs is None else convert("outputs", choice(READINGS), outputs)
        task = None if task is None else convert("task", choice(TASKS), task)
        if self.outputs and not task:
            task = "regress" if self.outputs == "values" else "classify"

        def start(x: Any, y: Any, validation: Any) -> Timeline:
            subject = read_subject(x, y, validation, range, truth, task, classes)
            adapter = adapt(model, Like.of(x, len(subject.data.inputs)))
            extras = Extras(adapter, subject, truth, band, units)
            observer = Observer(adapter, subject, extras, self.outputs)
            if extras.truth:  # a fault in it is found before the training
                extras.truth(observer.probes.grid(subject.data))
            timeline = Timeline(observer, schedule, At(tuple(sorted(set(named)))))
            timeline.record(0)
            return timeline

        self.watchers: list[Callable[[], None]] = []  # each is called after every look
        self._iteration, self._ordered = 0, classes is not None
        self._loss, self._validation_loss = losses.Given("loss"), losses.Given("validation_loss")
        self._timeline = start(x, y, validation)
        # Keras' validation points are known only once `fit` is called.
        self._restart = (start, x, y) if validation is None and y is not None else None

    def step(self, loss: Any = None, *, model: Any = None, validation_loss: Any = None) -> None:
        """Count one update.

        `loss` is the one that this update was computed from, so it belongs to the iteration
        before: the first call's is the loss of iteration 0. `validation_loss` is the same measure
        on held-out points, after the update. `model` is the new model, if the update made one.
        """
        if loss is not None:
            self._loss.add(self._iteration, loss)
        elif self._iteration == 0:
            self._check_for_a_loss()
        if model is not None:
            self._timeline.observer.adapter.replace(model)
        self._iteration += 1
        if validation_loss is not None:
            self._validation_loss.add(self._iteration, validation_loss)
        if self._iteration >= self._timeline.due:
            self._record()

    def callback(self) -> Any:
        """A callback that steps after each update, for Keras' `fit` or Lightning's `Trainer`."""
        link = callbacks.Link(self._advance, self._hold_out, self._loss, self._validation_loss)
        return callbacks.for_model(self._timeline.observer.adapter.model, link)

    @property
    def run(self) -> Run:
        """What has been recorded so far, ending with the model as it is now."""
        timeline, observer = self._timeline, self._timeline.observer
        looks, own = timeline.until(self._iteration), self._loss.track()
        reading = reading_of(observer, looks, own, self.outputs)
        about = About(
            observer.adapter.name,
            pace="change" if isinstance(timeline.schedule, ByChange) else "even",
            diverged=self._diverged(looks[-1].iteration),
        )
        run = assembly.assemble(observer, looks, timeline.snapshots(looks, reading), reading, about)
        if not self._ordered and observer.adapter.declared()[1] is None:
            check_order(run)
        return losses.with_own(run, reading, own, self._validation_loss.track())

    def _check_for_a_loss(self) -> None:
        observer = self._timeline.observer
        if not len(observer.subject.data.y) and not observer.extras.truth:
            raise AnimateError(
                "With no points and no truth, there is no loss to show but yours. "
                "Pass it in: recorder.step(loss)."
            )

    def _record(self) -> None:
        if self._timeline.record(self._iteration):
            for watcher in self.watchers:
                with suppress(Undecided):
                    watcher()

    def _diverged(self, last_finite: int) -> int | None:
        """The iteration from which the outputs, or the user's loss, were never finite again."""
        if last_finite == self._iteration:
            return None
        outputs = self._timeline.failing or self._iteration
        return max(last_finite + 1, min(outputs, self._loss.failing_since() or outputs))

    # For callbacks

    def _advance(self, updates: int, prepare: Callable[[], Any] | None = None) -> int:
        """Count some updates. `prepare` is called before any look. Returns the iteration."""
        self._iteration += updates
        if updates and self._iteration >= self._timeline.due:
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
            self._timeline = start(x, y, validation)
