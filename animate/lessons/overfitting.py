"""Learning the noise."""

from animate.lessons.lesson import Lesson, Numbers
from animate.model.run import Run


def _measure(run: Run) -> Numbers:
    assert run.holdout_loss is not None and run.holdout_iterations is not None
    best = run.holdout_loss.argmin()
    at = int(run.holdout_iterations[best])
    return {
        "at": at,
        "best": run.holdout_loss[best],
        "last": run.holdout_loss[-1],
        "trained_then": run.loss[at],
        "trained": run.final_loss,
    }


LESSON = Lesson(
    title=("Can a network learn too much?", "学習しすぎることはあるか"),
    question=(
        "A large network trains on a few noisy points, and half of the data is held out. Its loss "
        "on the training points keeps falling. What happens on the points that it has never seen?",
        "大きなネットワークを、ノイズの多い少数の点で学習させます。データの半分は検証用に残します。"
        "学習データの損失量は下がり続けますが、検証データではどうなるでしょう？",
    ),
    options={
        "samples": 40,
        "noise": 0.4,
        "holdout": 0.5,
        "hidden": 40,
        "learning_rate": 0.01,
        "activation": "tanh",
        "iterations": 5000,
    },
    scenes=("fit", "loss"),
    measure=_measure,
    finding=(
        "After iteration {at} the training loss goes from {trained_then} to {trained}, while the "
        "held-out loss goes from its lowest, {best}, to {last}.",
        "{at} 回目以降、学習データの損失量は {trained_then} から {trained} に、検証データの損失量は"
        "最小の {best} から {last} になります。",
    ),
    moral=(
        "Once it has the trend, the network goes on to learn the noise. That is overfitting, and "
        "only held-out points reveal it.",
        "全体の傾向をつかんだ後、ネットワークはノイズまで覚えてしまいます。これが過学習で、"
        "検証データがなければ気づけません。",
    ),
    holds=lambda n: n["trained"] < n["trained_then"] and n["last"] > 1.2 * n["best"],
)
