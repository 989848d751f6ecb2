"""Named experiments. Each asks a question, and answers it with numbers from its own run."""

from dataclasses import dataclass
from pkgutil import resolve_name

from animate.lessons.lesson import Lesson
from animate.options import Group, choice, option

LESSONS = (
    "tail",
    "activations",
    "gradient",
    "width",
    "learning-rate",
    "optimizers",
    "overfitting",
    "symmetry",
    "extrapolation",
)


@dataclass(frozen=True)
class LessonOptions(Group):
    lesson: str | None = option(
        None, choice(LESSONS), "a named experiment, with a question and its answer"
    )


def find(name: str) -> Lesson:
    return resolve_name(f"animate.lessons.{name.replace('-', '_')}:LESSON")
