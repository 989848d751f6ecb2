"""Why the right-hand end never fits."""

import numpy as np

from animate.lessons.lesson import Lesson, Numbers
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    numbers: dict[str, float] = {}
    for name, run in runs.items():
        start = run.grid[-1] - np.ptp(run.grid) / 3
        errors = np.interp(run.x, run.grid, run.fit[-1]) - run.y
        numbers[name] = float(np.sum(errors[run.x >= start] ** 2))
    return numbers


LESSON = Lesson(
    title=("Why does the right-hand tail not fit?", "右端が合わないのはなぜか"),
    question=(
        "One network starts from random normal weights. In the other, the units start with their "
        "bends spread evenly over the data. Which fits the right-hand end better?",
        "一方は正規分布の乱数から、もう一方はニューロンの曲がる位置をデータ全体に均等に置いて学習を"
        "始めます。右端によく合うのはどちらでしょう？",
    ),
    options={"compare": "init=normal,spread"},
    scenes=("fit", "centres"),
    measure=_measure,
    finding=(
        "On the last third of the range the squared error ends at {normal} from the normal start, "
        "and at {spread} from the spread one.",
        "右側 3 分の 1 の二乗和誤差は、正規分布の初期値で {normal}、均等配置で {spread} です。",
    ),
    moral=(
        "A unit shapes the curve only near its bend, at x = −b/w. Normal weights put most bends "
        "near zero, and training moves them slowly, so few reach the tail.",
        "ニューロンがカーブの形を変えられるのは、曲がる位置 x = −b/w の近くだけです。正規分布の"
        "初期値ではその位置が 0 付近に集まり、学習でも少しずつしか動かないため、右端に届きません。",
    ),
    holds=lambda n: n["spread"] < n["normal"],
)
