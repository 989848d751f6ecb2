"""What a lesson is made of."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from animate.clip.pointers import Answer, Pointer
from animate.clip.quiz import Quiz
from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.options import flag
from animate.scenes.facts import is_curve
from animate.style.look import Look
from animate.style.numbers import figure, share
from animate.style.words import Phrase
from animate.training.options import TrainingOptions

Numbers = Mapping[str, float]
Say = Callable[[Phrase], str]  # in the reader's language, with the lesson's numbers filled in

# A lesson's rate suits its own experiment. On another it may diverge, so the trainer chooses one.
_CHANGE_THE_RATE = {*DataOptions.names(), *TrainingOptions.names()} - {"seed", "iterations"}


class Share(float):
    """A number that is written in per cent."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The functions are given the run, or the comparison. Phrases may name its numbers."""

    title: Phrase
    question: Phrase  # its last sentence heads a slide, so that one makes sense alone
    hint: Phrase  # what to watch while a clip plays
    headline: Phrase  # the answer, in one sentence
    finding: Phrase  # the numbers, in one sentence
    reason: Phrase  # why it comes out so
    pointing: Phrase  # what the lecturer should point at

    options: Mapping[str, Any]  # the experiment, which the user cannot change
    defaults: Mapping[str, Any] = field(default_factory=dict)  # which the user can
    snapshots: int | None = None  # at even steps. By default they go where the fit moves
    scenes: tuple[str, ...]  # the first shows the answer best
    names: Mapping[str, Phrase] = field(default_factory=dict)  # for compared runs, by value

    measure: Callable[[Any], Numbers]
    holds: Callable[[Numbers], bool]  # whether the numbers bear the headline out
    point: Callable[[Any, Say], Sequence[Pointer]]  # at the evidence, if they do

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The lesson's options, with those that the user gave."""
        for name in ("compare", *self.options):
            if name in given:
                raise AnimateError(
                    f'The lesson "{self.title[0]}" sets {flag(name)} itself. '
                    "Leave out one or the other."
                )
        look = Look.pick(given)
        shown = {"scene": self.scenes, "title": look.say(self.title)}
        names = [(value, look.say(name)) for value, name in self.names.items()]
        labels = {"label": (*names, *look.label)}
        return {**self._defaults(given), **self.options, **shown, **given, **labels}

    def _defaults(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Those that still make sense beside what the user gave."""
        defaults = dict(self.defaults)
        if given.keys() & _CHANGE_THE_RATE:
            defaults.pop("learning_rate", None)
        if "every" not in given:
            defaults |= {"snapshots": self.snapshots} if self.snapshots else {"pace": "change"}
        return defaults

    def quiz(self, subject: Run | Comparison, look: Look) -> Quiz:
        """The answer is stated only if this run bears it out."""
        self._check_data(subject)
        numbers = self.measure(subject)
        spelled = {name: _spelled(value) for name, value in numbers.items()}
        say = functools.partial(look.say, **spelled)
        if self.holds(numbers):
            ending = Answer(say(self.headline), self.point(subject, say), say(self.hint))
            reason, pointing = say(self.reason), say(self.pointing)
        else:
            ending = Answer(say("unusual"), (), say(self.hint))
            reason, pointing = say("unusual"), say("notes.result")
        finding = say(self.finding)
        answer = look.sentences(finding, reason)
        return Quiz(say(self.title), say(self.question), ending, finding, answer, pointing)

    def _check_data(self, subject: Run | Comparison) -> None:
        if "dataset" in self.options or all(map(is_curve, members(subject).values())):
            return
        raise AnimateError(
            "This --lesson is about a curve of one input. Leave out --dataset and --task, "
            "and give any --function in x alone."
        )


def _spelled(value: float) -> int | str:
    if isinstance(value, Share):
        return share(value)
    return value if isinstance(value, int) else figure(value, 3)
