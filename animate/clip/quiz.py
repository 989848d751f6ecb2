"""What a lesson asks, and what its run answers, in one language."""

from typing import NamedTuple

from animate.clip.pointers import Answer


class Quiz(NamedTuple):
    title: str
    question: str  # ends on the question itself, after any sentences that set it up
    ending: Answer  # the answer in one sentence, and pointers at the evidence
    finding: str  # the run's numbers, in a sentence
    answer: str  # in full
    pointing: str  # what the lecturer should point at

    @property
    def headline(self) -> str:
        return self.ending.text
