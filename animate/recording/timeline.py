"""When a user's model is looked at, which looks are kept, and what is amiss in them."""

import warnings
from collections import deque
from collections.abc import Sequence

from animate.arrays import Floats
from animate.recording.adapters.memento import Memento
from animate.recording.evidence import Undecided
from animate.recording.looks import HUGE, Diverged, Look
from animate.recording.observer import Observer
from animate.recording.readings import Reading
from animate.recording.schedule import At, ByChange, Schedule, thinned

# The default schedules. Copying a model is far cheaper than calling it, so it is done more often.
_DENSE, _SPARSE = ByChange(60, density=12), ByChange(60, density=8)
_WAITING = 150  # the most copies of a model that wait to be looked at
_PATIENCE = 100  # updates without any change, after which the user is warned
_USERS_LINE = 5  # of the stack, from a warning in `_look` by way of `Recorder.step`

_FROZEN = (
    "The model's outputs have not changed in {:,} updates. If each update makes a new model, as "
    "in JAX, pass it in: recorder.step(loss, model=new_model). A jitted function, vmap(model) and "
    "partial(apply, params) keep the weights that they were made with. Else check that the "
    "Recorder was given the very model that is trained."
)


class Timeline:
    def __init__(self, observer: Observer, schedule: Schedule | None, named: At) -> None:
        """The `named` iterations are looked at beside the schedule's, or alone if it is None."""
        self.observer, self._named = observer, named
        self._schedule = named if schedule is None and named.iterations else schedule
        self.due: float = 0  # the iteration of the next look
        self._wanted: float = 0  # the same, counting only the looks that have been taken
        self._waiting: deque[tuple[int, Memento]] = deque()
        self._pulse: float | None = None  # of the latest copy
        self.failing: int | None = None  # the first of the latest looks that were not finite
        self._has_failed = self._has_checked_motion = False

    @property
    def schedule(self) -> Schedule:
        if self._schedule:
            return self._schedule
        return _DENSE if self.observer.stack or self._pulse is not None else _SPARSE

    def record(self, iteration: int) -> bool:
        """Look at the model, or copy it for later. Returns whether there was something to keep."""
        if self._put_off(iteration):
            self.due = self._after(iteration)
            return True
        self._catch_up()
        kept = self._look(iteration)
        self.due = self._wanted
        return kept

    def _put_off(self, iteration: int) -> bool:
        """Whether the model was copied. One that is stuck or diverging needs its warning now."""
        observer = self.observer
        if not observer.readings or observer.extras.band or observer.extras.units:
            return False
        memento = observer.adapter.memento()
        if memento is None:
            return False
        before, self._pulse = self._pulse, memento.pulse
        if self._pulse == before or not self._pulse < HUGE or len(self._waiting) == _WAITING:
            return False
        self._waiting.append((iteration, memento))
        return True

    def _catch_up(self) -> None:
        """Take the looks that were put off."""
        while self._waiting:
            iteration, memento = self._waiting.popleft()
            if iteration >= self._wanted:  # the schedule may have been thinned since
                with self.observer.adapter.revisiting(memento):
                    self._look(iteration)

    def _look(self, iteration: int) -> bool:
        observer = self.observer
        try:
            look = observer.look(iteration)
        except Diverged:
            look = None
            self._fail(iteration)
        if look:
            self.failing = None
            observer.looks.append(look)
            self._thin()
        if observer.readings or self.failing:
            self._wanted = self._after(iteration)
        else:
            self._wanted = iteration + 1  # it is caught as soon as it can predict
        if look and iteration >= _PATIENCE and not self._has_checked_motion:
            self._has_checked_motion = True
            if observer.is_frozen(observer.looks):
                warnings.warn(_FROZEN.format(iteration), stacklevel=_USERS_LINE)
        return look is not None

    def _after(self, iteration: int) -> float:
        return min(self.schedule.after(iteration), self._named.after(iteration))

    def until(self, iteration: int) -> list[Look]:
        """The looks, ending with the model as it is now, if that is finite. They must move."""
        self._catch_up()
        observer = self.observer
        try:
            now = observer.look(iteration, final=True)
        except Diverged:
            self._fail(iteration)
            now = None
        if now:
            looks = [*(each for each in observer.looks if each.iteration < iteration), now]
        else:
            looks = [each for each in observer.looks if each.iteration < max(iteration, 1)]
        if not looks:
            raise Undecided(
                "Nothing has been recorded: the model is not fitted yet, or gives only NaN. "
                "Call recorder.step() after each update."
            )
        if now and iteration == 0 and not observer.is_frozen([*observer.looks, now]):
            raise Undecided(
                "The model has changed, but no update was counted. Call recorder.step() after each "
                "one, or give fit callbacks=[recorder.callback()]. In scikit-learn, loop over "
                "partial_fit, or over fit with warm_start=True."
            )
        if len(looks) == 1 and looks[0].iteration == iteration > 1:
            raise Undecided(
                f"The model could not predict until the last of its {iteration:,} updates. "
                "Give the Recorder a function that uses only the rounds fitted so far."
            )
        if observer.is_frozen(looks):
            raise Undecided(_FROZEN.format(looks[-1].iteration - looks[0].iteration))
        return looks

    def snapshots(self, looks: Sequence[Look], reading: Reading) -> list[int]:
        curve, looked = self.observer.curve(looks), [look.iteration for look in looks]

        def seen(iteration: int) -> Floats:
            return reading.data.task.read(reading.raw(curve(iteration)))

        return sorted({*self.schedule.choose(looked, seen), *self._named.choose(looked, seen)})

    def _fail(self, iteration: int) -> None:
        self.failing = self.failing or iteration
        if not self._has_failed:
            self._has_failed = True
            warnings.warn(
                f"The model's output is not finite at iteration {iteration:,}. Only finite states "
                "are recorded. If it has diverged, lower the learning rate.",
                stacklevel=_USERS_LINE + 1,
            )

    def _thin(self) -> None:
        """Keep memory bounded, however long the loop runs."""
        observer, schedule = self.observer, self.schedule
        if len(observer.looks) <= min(observer.room, schedule.most):
            return
        looked = [look.iteration for look in observer.looks]
        sparser, kept = thinned(schedule, looked, observer.curve(observer.looks), observer.room)
        if sparser != schedule:
            self._schedule = sparser
        wanted = set(kept)
        if len(self._named.iterations) < observer.room // 2:
            wanted.update(self._named.iterations)
        observer.looks = [look for look in observer.looks if look.iteration in wanted]
