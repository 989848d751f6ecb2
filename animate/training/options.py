"""The options that shape the network and its training."""

from dataclasses import dataclass

from animate import limits
from animate.errors import AnimateError
from animate.model.activations import ACTIVATIONS
from animate.options import Group, choice, number, option, several, whole
from animate.training.initializers import INITIALIZERS
from animate.training.optimizers import OPTIMIZERS


@dataclass(frozen=True)
class TrainingOptions(Group):
    """An option that is None is chosen by the Trainer, to suit the rest."""

    hidden: tuple[int, ...] = option(
        (20,), several(whole(1, limits.UNITS), limits.LAYERS), "units in each hidden layer"
    )
    activation: str = option("sigmoid", choice(ACTIVATIONS), "the hidden units' function")
    optimizer: str | None = option(
        None, choice(OPTIMIZERS), "the update rule (default sgd on the classic run, else adam)"
    )
    learning_rate: float | None = option(
        None, number(0, above=True), "the step size (default 0.002 on the classic run, else chosen)"
    )
    iterations: int = option(3000, whole(1, limits.ITERATIONS), "how many updates")
    init: str | None = option(
        None,
        choice(INITIALIZERS),
        "starting weights (default normal on the classic run, else spread)",
    )
    gradient: str = option(
        "exact", choice(("exact", "shared-bias")), "the true gradient, or the tutorial's bias rule"
    )
    batch: int | None = option(
        None, whole(1, limits.ROWS), "rows in one update (default all up to 1,000, else 512)"
    )
    l2: float = option(0, number(0), "add this × the sum of squared weights to what is minimised")
    seed: int = option(1, whole(0, 2**32 - 1), "fixes the data and the starting weights")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.gradient == "shared-bias" and len(self.hidden) > 1:
            raise AnimateError(
                "--gradient shared-bias is a rule for one hidden layer. "
                "Use --gradient exact, or one number in --hidden."
            )
