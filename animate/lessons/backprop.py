"""How one weight learns its share of the error."""

import numpy as np

from animate.clip.pointers import Pointer
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.run import Run
from animate.scenes.explainers.backprop.example import Example, Pass
from animate.scenes.explainers.backprop.scene import Backprop
from animate.style.look import Look

_NUDGE = 1e-6


def _example(run: Run) -> Example:
    """The point and the weight that the scene follows."""
    return Backprop(run, Look()).example


def _nudged_loss(example: Example, nudge: float) -> float:
    before, (source, target) = example.before, example.weight
    network = before.stepped(0)  # a copy
    network.layers[0].weights[source.number, target.number] += nudge
    return Pass(network, before.task, before.x, before.y).loss


def _measure(run: Run) -> Numbers:
    example = _example(run)
    rise = _nudged_loss(example, _NUDGE) - _nudged_loss(example, -_NUDGE)
    return {
        "chained": example.before.gradient(example.weight),
        "nudged": rise / (2 * _NUDGE),
        "before": example.before.loss,
        "after": example.after.loss,
    }


def _point(run: Run, say: Say) -> list[Pointer]:
    after = _example(run).after
    text = say(("one step nearer the target", "1 回の更新で正解に近づいた"))
    return [Pointer(text, "example", after.x.item(), after.readings.item())]


LESSON = Lesson(
    title=("How does a weight know which way to go?", "重みを動かす向きはどう決まるのか"),
    question=(
        "The network misses a point. The error shows only at the output. "
        "How does a weight inside learn which way to change?",
        "ある点で予測が外れました。誤差がわかるのは出力だけです。"
        "内側の重みは、どちらへ動けばよいかをどうやって知るのでしょう？",
    ),
    hint=("Watch the error travel back.", "誤差が逆向きに伝わる様子に注目しよう。"),
    headline=(
        "The chain rule carries the error back to each weight, and a step lowers the loss.",
        "連鎖律で誤差を各重みまで逆伝播し、勾配と逆向きに更新すれば損失が下がる。",
    ),
    finding=(
        "The chain rule gives the weight a slope of {chained}, and nudging it gives {nudged}. "
        "One step takes the point's loss from {before} to {after}.",
        "連鎖律で求めた勾配は {chained}、数値微分では {nudged} です。"
        "1 回の更新で、この点の損失は {before} から {after} になります。",
    ),
    reason=(
        "A weight acts on the loss through a chain of simple steps, so its slope is the product "
        "of theirs. Going backwards, all the weights share that work. This is backpropagation.",
        "重みは単純な計算の連なりを通して損失に影響するので、勾配は各段の微分の積になります。"
        "出力側から計算すれば、途中の結果をすべての重みで使い回せます。これが誤差逆伝播法です。",
    ),
    pointing=(
        "Trace the way back from the loss to the weight. Then point at the new prediction.",
        "損失から重みまでの経路を逆にたどり、更新後の予測を指し示します。",
    ),
    options={},
    defaults={"hidden": 2, "learning_rate": 0.002, "iterations": 200},
    scenes=("backprop",),
    measure=_measure,
    holds=lambda n: n["after"] < n["before"] and bool(np.isclose(n["chained"], n["nudged"], 1e-4)),
    point=_point,
)
