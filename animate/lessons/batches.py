"""Steps that look at only some of the points."""

import numpy as np

from animate.clip.pointers import Pointer
from animate.lessons.evidence import on_loss, slope_and_intercept
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.model.run import Run

FEW, ALL = "8", "200"


def _steps_uphill(run: Run) -> int:
    return int(np.sum(run.loss[1:] > 1.001 * run.loss[:-1]))


def _measure(runs: Comparison) -> Numbers:
    few, every = runs[FEW], runs[ALL]
    return {
        "first": every.loss[0],
        "few": few.final_loss,
        "all": every.final_loss,
        "few_uphill": _steps_uphill(few),
        "all_uphill": _steps_uphill(every),
    }


def _holds(n: Numbers) -> bool:
    """Small batches make nearly all of the fall that the full batch makes, less steadily."""
    nearly_all = n["first"] - n["few"] > 0.97 * (n["first"] - n["all"]) > 0
    return nearly_all and n["few_uphill"] > n["all_uphill"]


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    few = runs[FEW]
    jump = int(np.argmax(few.loss[1:] / few.loss[:-1])) + 1
    uphill = say(("some steps go uphill", "損失が増える更新もある"))
    arrives = say(("both end about here", "終点はほぼ同じ"))
    return [
        Pointer(arrives, "landscape", *slope_and_intercept(few)),
        Pointer(uphill, "loss", *on_loss(few, jump)),
    ]


LESSON = Lesson(
    title=("Must each step see all the data?", "毎回すべてのデータを使う必要はあるか"),
    question=(
        "One run works out each step from all 200 points. The other looks at only 8, "
        "picked at random each time. Can it find the way with so few?",
        "一方は 200 点すべてから勾配を求めます。もう一方は毎回ランダムに選んだ 8 点だけを使います。"
        "わずかな点だけで谷底にたどり着けるでしょうか？",
    ),
    hint=("Compare the two paths.", "2 つの経路を見比べよう。"),
    headline=(
        "Small batches wander but get there too, for a small share of the work.",
        "ミニバッチの経路はふらつくが、わずかな計算量でほぼ同じ所に着く。",
    ),
    finding=(
        "From {first}, the loss goes to {few} with 8 points a step, and to {all} with all 200.",
        "初め {first} だった損失は、8 点ずつでは {few}、200 点すべてでは {all} になりました。",
    ),
    reason=(
        "A few random points give a gradient that is noisy, but right on average. "
        "This is stochastic gradient descent. It never quite settles unless the rate is lowered.",
        "ランダムに選んだ少数の点から求めた勾配は、ばらつきますが平均すれば正しい向きです。"
        "これが確率的勾配降下法です。最後まで残るふらつきは、学習率を下げると収まります。",
    ),
    pointing=(
        "Trace the smooth path, then the ragged one, and point at where both end.",
        "滑らかな経路とふらつく経路を順になぞり、終点がほぼ同じであることを示します。",
    ),
    options={"compare": f"batch={FEW},{ALL}", "hidden": 0, "samples": int(ALL)},
    defaults={"function": "0.5*x+1", "noise": 0.5, "learning_rate": 0.0008, "iterations": 100},
    snapshots=101,
    scenes=("landscape",),
    names={FEW: ("8 points a step", "毎回 8 点"), ALL: ("all 200 points", "毎回 200 点すべて")},
    measure=_measure,
    holds=_holds,
    point=_point,
)
