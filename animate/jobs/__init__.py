"""What the command line and the Python API do, from their options."""

from animate.clip.options import Playback
from animate.lessons import LessonOptions
from animate.publishing.options import Output
from animate.style.look import Look
from animate.training import groups

TRAINING = groups.GROUPS
DRAWING = (Look, Playback)
GROUPS = (*TRAINING, LessonOptions, *DRAWING, Output)
