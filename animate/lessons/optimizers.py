"""Four rules for using the same gradient."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import final_losses, on_loss, worst_miss
from animate.lessons.lesson import Lesson, Say
from animate.model.comparison import Comparison


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    behind = say(("not there yet", "まだ届かない"))
    highest = say(("the slowest", "最も遅い"))
    return [
        Pointer(behind, "sgd/fit", *worst_miss(runs["sgd"])),
        Pointer(highest, "loss", *on_loss(runs["sgd"])),
    ]


LESSON = Lesson(
    title=("Which optimizer gets there first?", "どの最適化手法が速いか"),
    question=(
        "Four optimizers start from the same weights, each at a rate that suits it. "
        "Which one falls behind?",
        "4 つの最適化手法が、同じ初期値から、それぞれに適した学習率で学習します。"
        "収束が最も遅いのはどれでしょう？",
    ),
    hint=("Watch which loss stays high.", "損失が下がりにくい手法に注目しよう。"),
    headline=(
        "Plain gradient descent falls behind momentum, RMSprop and Adam.",
        "単純な勾配降下法は、モーメンタム、RMSprop、Adam よりも収束が遅い。",
    ),
    finding=(
        "The loss ends at {sgd} with plain descent, {momentum} with momentum, "
        "{rmsprop} with RMSprop and {adam} with Adam.",
        "最終的な損失は、勾配降下法で {sgd}、モーメンタムで {momentum}、RMSprop で {rmsprop}、"
        "Adam で {adam} です。",
    ),
    reason=(
        "Plain descent must keep its steps small for the steepest direction, so it crawls along "
        "the flat ones. Momentum gathers speed there, RMSprop gives each weight its own step, "
        "and Adam does both.",
        "勾配降下法は最も急な方向に合わせて学習率を抑えるため、平らな方向にはなかなか進めません。"
        "モーメンタムは慣性で加速し、RMSprop は重みごとに更新幅を変え、Adam はその両方を行います。",
    ),
    pointing=(
        "Point at the gap between the losses, and then at what plain descent still misses.",
        "損失の差を指し示し、勾配降下法の予測がまだ外れている箇所を示します。",
    ),
    options={
        "compare": "optimizer=sgd,momentum,rmsprop,adam",
        "function": "sin(2*x)",
        "samples": 60,
    },
    defaults={"l2": 0, "iterations": 1000},
    scenes=("overview",),
    measure=final_losses("sgd", "momentum", "rmsprop", "adam"),
    holds=lambda n: 1.2 * max(n["momentum"], n["rmsprop"], n["adam"]) < n["sgd"],
    point=_point,
)
