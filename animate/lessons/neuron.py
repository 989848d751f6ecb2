"""What one neuron can draw, and which of its numbers does what."""

import numpy as np

from animate.clip.pointers import Pointer
from animate.lessons.evidence import on_curve
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.run import Run


def _measure(run: Run) -> Numbers:
    (w, b), (v, _) = ((weights.item(), biases.item()) for weights, biases in run.layers())
    centre = -b / w if w else 0.0
    return {
        "w": w,
        "b": b,
        "v": v,
        "centre": centre,
        "points_before": int(np.sum(run.x < centre)),
        "points_after": int(np.sum(run.x > centre)),
        "unexplained": run.final_loss / (len(run.y) * run.y.var() or 1),
    }


def _point(run: Run, say: Say) -> list[Pointer]:
    text = say(("the step is at −b/w", "段差の位置は −b/w"))
    return [Pointer(text, "fit", *on_curve(run, _measure(run)["centre"]))]


LESSON = Lesson(
    title=("What does one neuron do?", "ニューロン 1 個で何ができるか"),
    question=(
        "A neuron multiplies x by a weight w, adds a bias b and passes the sum through a sigmoid. "
        "An output weight v scales the result. What does each of the three numbers change?",
        "ニューロンは x に重み w を掛け、バイアス b を足して、シグモイド関数に通します。"
        "その値に出力の重み v を掛けます。w、b、v はそれぞれ曲線の何を変えるでしょう？",
    ),
    hint=("Watch the step move into place.", "段差がデータに合っていく様子に注目しよう。"),
    headline=(
        "A neuron draws one step: w makes it steep, b slides it, and v sets its height.",
        "ニューロン 1 個は段差を 1 つ描き、w が急さを、b が位置を、v が高さを決める。",
    ),
    finding=(
        "Training chose w = {w}, b = {b} and v = {v}, which puts the step at x = {centre}.",
        "学習の結果は w = {w}、b = {b}、v = {v} で、段差の位置は x = {centre} です。",
    ),
    reason=(
        "A sigmoid turns from 0 to 1 where w·x + b passes zero. "
        "Training only turns these knobs, until the step lies on the data.",
        "シグモイド関数は、w·x + b が 0 になる付近で 0 から 1 へ変化します。"
        "学習とは、段差がデータに重なるようにこれらの値を調整することです。",
    ),
    pointing=(
        "Point at the middle of the step, and then at w and b in the formula.",
        "段差の中央を指し示し、式の w と b からその位置が求まることを確かめます。",
    ),
    options={"hidden": 1, "activation": "sigmoid"},
    defaults={"function": "1+tanh(2*x-2)", "range": (-3, 4), "l2": 0, "iterations": 1000},
    scenes=("neuron",),
    measure=_measure,
    holds=lambda n: n["unexplained"] < 0.1 and min(n["points_before"], n["points_after"]) > 0,
    point=_point,
)
