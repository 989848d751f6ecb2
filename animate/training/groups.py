"""The options that decide a training. Reading them does not import the trainer."""

from animate.data.options import DataOptions
from animate.recording.options import RecordingOptions
from animate.training.compare import CompareOptions
from animate.training.options import TrainingOptions

GROUPS = (DataOptions, TrainingOptions, RecordingOptions, CompareOptions)
