"""Learning the noise."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import noisiest_point
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.run import Run


def _measure(run: Run) -> Numbers:
    training, held_out, _ = run.loss_tracks  # as the loss scene draws them
    assert held_out
    at = int(held_out.iterations[held_out.values.argmin()])
    return {
        "at": at,
        "best": held_out.values.min(),
        "last": held_out.values[-1],
        "trained_then": training.values[at],
        "trained": run.final_loss,
    }


def _point(run: Run, say: Say) -> list[Pointer]:
    numbers = _measure(run)
    turn = say(("the held-out loss turns up here", "ここから検証損失が増え始める"))
    noise = say(("it bends to reach a noisy point", "ノイズに合わせて曲がっている"))
    return [
        Pointer(turn, "loss", numbers["at"], numbers["best"]),
        Pointer(noise, "fit", *noisiest_point(run)),
    ]


LESSON = Lesson(
    title=("Can a network learn too much?", "学習しすぎることはあるか"),
    question=(
        "A large network trains on a few noisy points. Half of the data is held out. "
        "As the training loss keeps falling, what happens on the held-out points?",
        "大きなネットワークを、ノイズの多い少数の点で学習させます。データの半分は検証用に残します。"
        "訓練損失が下がり続けるとき、検証損失はどうなるでしょう？",
    ),
    hint=("The network never trains on the held-out points.", "検証データは学習には使われない。"),
    headline=(
        "Trained too long, a network learns the noise and does worse on unseen points.",
        "学習を続けすぎるとノイズまで覚えてしまい、未知のデータへの予測は悪くなる。",
    ),
    finding=(
        "After iteration {at} the training loss goes from {trained_then} to {trained}, "
        "and the held-out loss from {best} to {last}.",
        "{at} 回目以降、訓練損失は {trained_then} から {trained} に、"
        "検証損失は {best} から {last} になりました。",
    ),
    reason=(
        "Once the network has the trend, only the noise is left to learn. "
        "This is overfitting, and the training loss alone never shows it.",
        "全体の傾向をつかんだ後に残っているのは、ノイズだけです。"
        "これが過学習で、訓練損失だけを見ていても気づけません。",
    ),
    pointing=(
        "Point at the lowest held-out loss. From there on, the two curves part.",
        "検証損失が最小になる点を指し示し、そこから 2 本の曲線が離れていくことを示します。",
    ),
    options={"samples": 40, "noise": 0.4, "holdout": 0.5, "hidden": 40, "activation": "tanh"},
    defaults={"l2": 0, "learning_rate": 0.007, "iterations": 5000},
    scenes=("loss", "fit"),
    measure=_measure,
    holds=lambda n: n["trained"] < n["trained_then"] and n["last"] > 1.2 * n["best"],
    point=_point,
)
