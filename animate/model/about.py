"""The facts about how a run was made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class About:
    """A fact is None where it is not known, as most are for a user's own model."""

    model: str | None = None  # the name of a user's model; None for the built-in network
    hidden: tuple[int, ...] | None = None  # units in each hidden layer; () if there is none
    activation: str | None = None  # of the last hidden layer
    optimizer: str | None = None
    learning_rate: float | None = None  # the highest, if it varies
    rate_fixed: bool = False  # whether it is known not to
    iterations: int | None = None  # that were asked for
    init: str | None = None
    gradient: str | None = None
    batch: int | None = None  # rows in one update
    l2: float | None = None  # the weight decay; the last, if it was chosen while training
    l2_auto: bool = False  # whether it was
    seed: int | None = None
    classic: bool = False  # trained as the tutorial does
    pace: str = "even"  # or "change"
    diverged: int | None = None  # the iteration at which training blew up for good
    own_loss: bool = False  # the loss curve is the user's own, and not the task's sum
    loss_name: str | None = None  # what the user's own loss is, in English, where that is known
    last_own_loss: float | None = None  # and then its value in the last state, which no loop gives
    arguments: tuple[str, ...] | None = None  # the command line that trains this again
    remarks: tuple[str, ...] = ()  # what was chosen or noticed, for the summary
