"""The options that shape the network and its training."""

from dataclasses import dataclass
from typing import Any, Literal

from animate import limits
from animate.errors import AnimateError
from animate.model.activations import ACTIVATIONS
from animate.options import Group, Kind, choice, number, option, require, several, whole
from animate.training.initializers import INITIALIZERS
from animate.training.optimizers import OPTIMIZERS

NO_HIDDEN_LAYER = (0,)


def _hidden(value: Any) -> tuple[int, ...]:
    sizes = several(whole(0, limits.UNITS), limits.LAYERS).convert(value)
    require(sizes == NO_HIDDEN_LAYER or 0 not in sizes)
    return tuple(sizes)


def _l2(value: Any) -> float | str:
    if str(value).strip().lower() == "auto":
        return "auto"
    return float(number(0).convert(value))


_HIDDEN = Kind(
    f"a whole number from 1 to {limits.UNITS:,}, up to {limits.LAYERS} of them with commas "
    "between, or 0 alone",
    _hidden,
    "N,...",
)


@dataclass(frozen=True)
class TrainingOptions(Group):
    """An option that is None is chosen in `recipe`, to suit the data and the other options."""

    hidden: tuple[int, ...] | None = option(
        None,
        _HIDDEN,
        "units in each hidden layer (default 20, or more if the data needs them); "
        "0 for linear or logistic regression",
    )
    activation: str = option("sigmoid", choice(ACTIVATIONS), "the hidden units' function")
    optimizer: str | None = option(
        None,
        choice(OPTIMIZERS),
        "the update rule (default sgd on the classic run and for a line, else adam)",
    )
    learning_rate: float | None = option(
        None, number(0, above=True), "the step size (default 0.002 on the classic run, else chosen)"
    )
    iterations: int | None = option(
        None, whole(1, limits.ITERATIONS), "how many updates (default 3,000, or 200 for a line)"
    )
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
    l2: float | Literal["auto"] | None = option(
        None,
        Kind("auto, or a number, 0 or more", _l2, "X", ("auto",)),
        "add this × the sum of squared weights to what is minimised "
        "(default auto, or 0 on the classic run and with --hidden 0)",
    )
    seed: int = option(1, whole(0, 2**32 - 1), "fixes the data and the starting weights")

    def __post_init__(self) -> None:
        super().__post_init__()
        one_layer = self.hidden is None or (len(self.hidden) == 1 and self.hidden[0] > 0)
        if self.gradient == "shared-bias" and not one_layer:
            raise AnimateError(
                "--gradient shared-bias is a rule for one hidden layer. "
                "Use --gradient exact, or one number above 0 in --hidden."
            )
