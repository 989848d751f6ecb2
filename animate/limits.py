"""The largest jobs that are accepted. docs/run-format.md explains them."""

ROWS = 2_000_000
TABLE_BYTES = 300_000_000
UNITS = 1_000  # in one layer
LAYERS = 8
ITERATIONS = 2_000_000
BATCH_VALUES = 20_000_000  # rows in one update × hidden units
TRAINING_WORK = 2e12  # iterations × rows in one update × parameters
SCORING_WORK = 2e10  # snapshots × rows × (hidden units + parameters / 100)
SNAPSHOTS = 5_001
CURVE_VALUES = 50_000_000  # snapshots × hidden units × grid points
PARAMETER_VALUES = 10_000_000  # above this a run keeps its curves, but not its weights
RUN_BYTES = 3_000_000_000
COMPARED = 6
SIDE = 4_096  # pixels
TEXT = 200  # characters in a title or a label
MAGNITUDE = 1e100  # squares of the data must stay finite
CLASSES = 10  # that can be drawn apart
INPUTS = 1_000
