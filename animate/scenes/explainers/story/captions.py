"""The story's captions. Each says only what is so of this run."""

import numpy as np

from animate.model.run import Run
from animate.scenes.counter import counter
from animate.scenes.facts import course, is_curve
from animate.scenes.planes.hidden import Hidden
from animate.style.look import Look
from animate.style.numbers import share


class Captions:
    def __init__(self, run: Run, look: Look, hidden: Hidden | None) -> None:
        self._run, self._look, self._hidden, self._say = run, look, hidden, look.say
        self._inputs = len(run.data.inputs)
        self._curve = is_curve(run)
        self._goal = "number" if run.classes is None else "classes"
        self._steps = run.shown[[0, -1]].tolist()
        # As the counter has them, which may be the user's own.
        self._losses = [counter(run, look, step)[1].value for step in self._steps]

    @property
    def title(self) -> str:
        if self._run.about.hidden == ():
            return self._say("story.title.linear")
        return self._say("story.title" if self._hidden else "story.title.model")

    def data(self) -> str:
        run = self._run
        if self._curve:
            return self._say("story.data.curve", rows=len(run.y))
        facts = {"rows": len(run.y), "inputs": self._inputs, "classes": len(run.classes or ())}
        return self._say(f"story.data.{self._goal}{'.many' if self._inputs > 2 else ''}", **facts)

    def neuron(self) -> str:
        assert self._hidden
        if self._inputs > 2:
            return self._say(f"story.one.many.{self._goal}")
        if not self._hidden.direct:
            return self._say("story.one.deep")
        if self._curve:
            return self._say("story.one.curve")
        return self._say("story.one.plane" if self._inputs == 2 else "story.one.line")

    def neurons(self) -> str:
        assert self._hidden
        if self._hidden.count == 1:
            return self._say("story.many.one")
        key = "story.many" if self._hidden.direct else "story.many.deep"
        return self._say(key, count=self._hidden.count)

    def sum(self) -> str:
        if self._run.about.hidden == ():
            return self._say(f"story.guess.linear.{self._goal}")
        if not self._hidden:
            return self._say("story.guess")
        if self._hidden.count == 1:
            return self._say("story.sum.one")
        return self._say(f"story.sum.{self._goal}")

    def error(self) -> str:
        run = self._run
        if run.classes:
            seen = self._say("story.error.classes")
        else:
            kind = "curve" if self._curve else "plane" if self._inputs == 2 else "many"
            seen = self._say(f"story.error.{kind}")
        summed = "own" if run.loss_tracks.own else self._goal
        return self._look.sentences(seen, self._say(f"story.loss.{summed}", loss=self._losses[0]))

    def learning(self) -> str:
        said = self._say("story.learning" if self._run.history else "story.learning.model")
        trailed = self._inputs == 1 or (self._inputs == 2 and self._run.classes)
        return self._look.sentences(said, self._say("story.trail") if trailed else "")

    def result(self) -> str:
        run, say, last = self._run, self._say, self._run.state()
        if run.diverged is not None:
            return say("story.diverged", at=run.diverged)
        first, final = self._losses
        went = say("story.result", steps=self._steps[1], first=first, last=final)
        if course(run) == "overfits":
            return self._look.sentences(went, say("story.result.overfits"))
        if last.holdout_accuracy is not None:
            return self._look.sentences(
                went, say("story.result.held", share=share(last.holdout_accuracy))
            )
        if last.accuracy is not None:
            return self._look.sentences(went, say("story.result.right", share=share(last.accuracy)))
        if self._hidden and self._hidden.count > 1 and last.loss < 0.5 * len(run.y) * np.var(run.y):
            return self._look.sentences(went, say("story.result.fit", count=self._hidden.count))
        return went
