"""What a lesson is made of."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from animate.errors import AnimateError
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.options import flag
from animate.style.look import Look
from animate.style.numbers import figure
from animate.style.words import Phrase

if TYPE_CHECKING:
    from animate.clip.quiz import Quiz

Numbers = Mapping[str, float]


@dataclass(frozen=True)
class Lesson:
    title: Phrase
    question: Phrase
    options: Mapping[str, Any]
    scenes: tuple[str, ...]
    measure: Callable[[Any], Numbers]  # of the run or comparison
    finding: Phrase  # those numbers in a sentence
    moral: Phrase
    # Whether the numbers bear the moral out. None if one run cannot.
    holds: Callable[[Numbers], bool] | None

    def settings(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """The lesson's options, under those that the user gave."""
        for name in {*self.options, "compare"}.intersection(given) - {"iterations"}:
            raise AnimateError(
                f"This --lesson sets {flag(name)} itself. Leave out one or the other."
            )
        pace = {} if given.get("every") else {"pace": "change"}
        return {
            **self.options,
            **pace,
            "scene": self.scenes,
            "title": Look.pick(given).say(self.title),
            **given,
        }

    def quiz(self, subject: Run | Comparison, look: Look) -> "Quiz":
        from animate.clip.pointers import Answer
        from animate.clip.quiz import Quiz

        numbers = self.measure(subject)
        spelled = {
            name: value if isinstance(value, int) else figure(value, 3)
            for name, value in numbers.items()
        }
        moral = look.say(self.moral if self.holds is None or self.holds(numbers) else "unusual")
        headline = re.split(r"(?<=\.) |(?<=。)", moral)[0]
        finding = look.say(self.finding, **spelled)
        answer = look.sentences(finding, moral)
        title, question = look.say(self.title), look.say(self.question)
        return Quiz(title, question, Answer(headline), finding, answer, pointing="")

    def answer(self, subject: Run | Comparison, look: Look) -> str:
        """The moral is drawn only if this run bears it out."""
        return self.quiz(subject, look).answer


def final_losses(*names: str) -> Callable[[Comparison], Numbers]:
    """Each run's last loss, under the given names."""
    return lambda runs: {name: run.final_loss for name, run in zip(names, runs.values())}
