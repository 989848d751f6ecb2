"""Named experiments. Each asks a question, and answers it with numbers from its own run."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from animate.options import Group, choice, option, several

if TYPE_CHECKING:
    from animate.lessons.lesson import Lesson

# In teaching order.
LESSONS = (
    "line",
    "learning-rate",
    "neuron",
    "width",
    "activations",
    "xor",
    "depth",
    "backprop",
    "gradient",
    "symmetry",
    "tail",
    "optimizers",
    "batches",
    "overfitting",
    "regularisation",
    "extrapolation",
)


@dataclass(frozen=True)
class LessonOptions(Group):
    lesson: tuple[str, ...] | None = option(
        None,
        several(choice((*LESSONS, "all")), len(LESSONS), distinct=True),
        "named experiments, each with a question and its answer; several make one deck",
    )

    @property
    def chosen(self) -> list[str]:
        """In teaching order."""
        asked = self.lesson or ()
        return [name for name in LESSONS if name in asked or "all" in asked]


def find(name: str) -> "Lesson":
    return resolve_name(f"animate.lessons.{name.replace('-', '_')}:LESSON")
