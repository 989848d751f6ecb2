"""A penalty on large weights: none, some, and too much."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import distances, noisiest_point, steepest, worst_miss
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.scenes.facts import among_the_data

NONE, SOME, MUCH = "0", "0.03", "3"


def _measure(runs: Comparison) -> Numbers:
    numbers = {}
    for name, run in zip(("none", "some", "much"), runs.values()):
        numbers[name] = distances(run)[among_the_data(run)].mean()
        numbers[f"{name}_loss"] = run.final_loss
    return numbers


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    noise = say(("it chases the noise", "ノイズを追いかける"))
    closest = say(("the closest", "最も近い"))
    stiff = say(("too stiff for the curve", "曲線を追いきれない"))
    return [
        Pointer(noise, f"{NONE}/fit", *noisiest_point(runs[NONE])),
        Pointer(closest, f"{SOME}/fit", *steepest(runs[SOME])),
        Pointer(stiff, f"{MUCH}/fit", *worst_miss(runs[MUCH])),
    ]


LESSON = Lesson(
    title=("What keeps a network off the noise?", "過学習はどうすれば防げるか"),
    question=(
        "Three networks learn the same noisy points, with no penalty on large weights (L2), "
        "a small one and a large one. Which comes closest to the true curve?",
        "ノイズの多い同じデータを、L2 正則化なし、弱い正則化、強い正則化の 3 通りで学習します。"
        "真の曲線に最も近づくのはどれでしょう？",
    ),
    hint=("Compare each fit with the dashed true curve.", "予測を破線の真の曲線と見比べよう。"),
    headline=(
        "A small penalty on the weights smooths out the noise; a large one flattens the curve.",
        "適度な正則化はノイズへの過学習を抑えるが、強すぎると曲線の形まで失われる。",
    ),
    finding=(
        "The mean distance from the true curve is {none} with no penalty, "
        "{some} with a small one and {much} with a large one.",
        "真の曲線との差の平均は、正則化なしで {none}、弱い正則化で {some}、"
        "強い正則化で {much} です。",
    ),
    reason=(
        "Sharp wiggles need large weights, so the penalty removes them first. "
        "The lowest training loss is not the best fit.",
        "細かな振動には大きな重みが必要なので、正則化をかけるとまず振動が消えます。"
        "訓練損失が最も小さいモデルが、最もよいモデルとは限りません。",
    ),
    pointing=(
        "Point at a wiggle with no penalty, then at the same place in the other two panels.",
        "正則化なしの予測の振動を指し示し、ほかの 2 つの同じ位置と見比べます。",
    ),
    options={"compare": f"l2={NONE},{SOME},{MUCH}"},
    defaults={
        "samples": 25,
        "noise": 0.3,
        "hidden": 40,
        "activation": "tanh",
        "learning_rate": 0.03,
        "iterations": 2000,
    },
    scenes=("fit",),
    names={
        NONE: ("no penalty", "正則化なし"),
        SOME: ("small penalty", "弱い正則化"),
        MUCH: ("large penalty", "強い正則化"),
    },
    measure=_measure,
    holds=lambda n: 1.2 * n["some"] < min(n["none"], n["much"]) and n["none_loss"] < n["some_loss"],
    point=_point,
)
