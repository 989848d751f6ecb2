"""Four rules for using the same gradient."""

from animate.lessons.lesson import Lesson, final_losses

LESSON = Lesson(
    title=("Which optimizer gets there first?", "どの最適化手法が速いか"),
    question=(
        "Four optimizers start from the same weights, each at a rate that suits it, "
        "and have only a "
        "short time. Which falls behind?",
        "4 つの最適化手法が、同じ初期値からそれぞれに合った学習率で、短い時間だけ学習します。"
        "遅れるのはどれでしょう？",
    ),
    options={
        "compare": "optimizer=sgd,momentum,rmsprop,adam",
        "function": "sin(2*x)",
        "samples": 60,
        "iterations": 1000,
    },
    scenes=("overview",),
    measure=final_losses("sgd", "momentum", "rmsprop", "adam"),
    finding=(
        "The loss ends at {sgd} with plain descent, {momentum} with momentum, "
        "{rmsprop} with RMSprop and {adam} with Adam.",
        "最後の損失量は、勾配降下法 {sgd}、モーメンタム {momentum}、RMSprop {rmsprop}、"
        "Adam {adam} です。",
    ),
    moral=(
        "Plain descent must keep its steps small for the steepest direction, "
        "so it crawls along the "
        "flat ones. Momentum gathers speed there, RMSprop gives each weight its own step, "
        "and Adam does both.",
        "勾配降下法は最も急な方向に合わせて歩幅を小さくするため、平らな方向ではなかなか進みません。"
        "モーメンタムは勢いをつけ、RMSprop は重みごとに歩幅を変え、Adam はその両方を行います。",
    ),
    holds=lambda n: max(n["momentum"], n["rmsprop"], n["adam"]) < n["sgd"],
)
