"""Gradient descent where all of it can be seen: on a slope and an intercept."""

import numpy as np

from animate.clip.pointers import Pointer
from animate.lessons.evidence import on_curve, slope_and_intercept
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.run import Run


def _measure(run: Run) -> Numbers:
    terms = np.column_stack([run.x, np.ones(len(run.x))])
    errors = terms @ np.linalg.lstsq(terms, run.y, rcond=None)[0] - run.y
    return {"first": run.loss[0], "last": run.final_loss, "least": errors @ errors}


def _point(run: Run, say: Say) -> list[Pointer]:
    bottom = say(("the bottom: loss {last}", "谷底の損失は {last}"))
    best = say(("the line at the bottom", "谷底に対応する直線"))
    return [
        Pointer(bottom, "landscape", *slope_and_intercept(run)),
        Pointer(best, "fit", *on_curve(run, float(run.grid.mean()))),
    ]


LESSON = Lesson(
    title=("How does a line learn?", "直線はどう学習するのか"),
    question=(
        "A line has a slope and an intercept. Its loss is the sum of its squared errors. "
        "How can it find the best pair without trying them all?",
        "直線は傾きと切片で決まります。残差の二乗和を損失とします。"
        "すべてを試さずに最適な傾きと切片を見つけるには、どうすればよいでしょう？",
    ),
    hint=("Each place on the map is one line.", "地図上の 1 点が 1 本の直線に対応する。"),
    headline=(
        "Keep stepping downhill on the loss: the best line lies at the bottom.",
        "損失が下がる向きに進み続ければ、谷底で最適な直線に行き着く。",
    ),
    finding=(
        "The loss goes from {first} to {last}, and the least that any line can have is {least}.",
        "損失は {first} から {last} になりました。直線で達成できる最小値は {least} です。",
    ),
    reason=(
        "The gradient says which way is uphill, and each step goes the other way. "
        "This is gradient descent, and neural networks learn the same way.",
        "勾配は損失が増える向きを表すので、その逆向きに少しずつ進みます。"
        "これが勾配降下法で、ニューラルネットワークも同じ方法で学習します。",
    ),
    pointing=(
        "Trace the path from the start to the bottom. Then point at the line that it stands for.",
        "初期値から谷底までの経路をなぞり、谷底に対応する直線を指し示します。",
    ),
    options={"hidden": 0},
    defaults={"function": "0.5*x+1", "samples": 30, "noise": 0.3, "iterations": 80},
    snapshots=81,
    scenes=("landscape",),
    measure=_measure,
    holds=lambda n: n["last"] < min(1.01 * n["least"], n["first"]),
    point=_point,
)
