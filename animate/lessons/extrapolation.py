"""What a network does where it has seen no data."""

import numpy as np

from animate.lessons.lesson import Lesson, Numbers
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    numbers = {}
    for name, run in runs.items():
        assert run.truth is not None
        inside = (run.grid >= run.x.min()) & (run.grid <= run.x.max())
        errors = np.nan_to_num(np.abs(run.fit[-1] - run.truth), posinf=0)
        numbers[f"{name}_in"], numbers[f"{name}_out"] = (
            errors[inside].mean(),
            errors[~inside].mean(),
        )
    return numbers


LESSON = Lesson(
    title=("What happens beyond the data?", "データの外ではどうなるか"),
    question=(
        "The true curve goes on waving on both sides of the data. "
        "Will a network that has learned one wave continue it?",
        "真の曲線はデータの両側でも波打ち続けます。1 周期分を学習したネットワークは、その続きを"
        "描けるでしょうか？",
    ),
    options={"compare": "activation=sigmoid,relu", "beyond": 0.75},
    scenes=("fit",),
    measure=_measure,
    finding=(
        "The mean distance from the true curve is {sigmoid_in} among the points and {sigmoid_out} "
        "beyond them for sigmoid, and {relu_in} and {relu_out} for ReLU.",
        "真の曲線との平均のずれは、シグモイドではデータの内側で {sigmoid_in}、"
        "外側で {sigmoid_out}、"
        "ReLU では {relu_in} と {relu_out} です。",
    ),
    moral=(
        "The network has learned the points, not the rule behind them. Far from the data it does "
        "what its units do: sigmoids level off, and ReLUs run on straight.",
        "ネットワークが学んだのは点の並びであって、その背後の法則ではありません。データから離れると、"
        "シグモイドは水平に、ReLU はまっすぐに伸びていくだけです。",
    ),
    holds=lambda n: all(n[f"{name}_out"] > 3 * n[f"{name}_in"] for name in ("sigmoid", "relu")),
)
