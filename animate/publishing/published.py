"""What `animate.publish` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from animate.clip.quiz import Quiz
    from animate.model.comparison import Comparison
    from animate.model.run import Run


@dataclass(frozen=True)
class Published:
    subject: "Run | Comparison"  # of several lessons, the first one's
    files: list[Path]
    notes: list[str]  # what was given up to meet a limit, and what was moved out of the way
    quiz: "Quiz | None" = None
    lessons: Mapping[str, "Published"] = field(default_factory=dict)  # by name, if several
