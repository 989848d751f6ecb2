"""The true gradient against the tutorial's rule for the hidden biases."""

from animate.lessons.lesson import Lesson, final_losses

LESSON = Lesson(
    title=("Must the gradient be exact?", "勾配は正確でなければならないか"),
    question=(
        "One network follows the true gradient. The other updates its hidden biases with one sum "
        "that all units share, which is not the gradient. Which ends with the lower loss?",
        "一方は正確な勾配で学習します。もう一方は隠れ層のバイアスを、全ニューロンに共通の和で更新"
        "します（これは勾配ではありません）。損失量が小さくなるのはどちらでしょう？",
    ),
    options={"compare": "gradient=exact,shared-bias"},
    scenes=("overview",),
    measure=final_losses("exact", "shared"),
    finding=(
        "With this seed the loss ends at {exact} with the exact gradient, "
        "and at {shared} with the shared bias.",
        "この乱数シードでは、最後の損失量は正確な勾配で {exact}、バイアス共有で {shared} です。",
    ),
    moral=(
        "One seed proves nothing. On the classic run with 100 seeds, "
        "each rule ends lower about half "
        "of the time, and the shared bias has by far the worst failures. It is no better, "
        "and less steady.",
        "1 つのシードでは何も言えません。標準の設定で 100 個のシードを試すと勝ち負けはほぼ半々で、"
        "大きく失敗するのはバイアス共有のほうです。優れてはおらず、安定性で劣ります。",
    ),
    holds=None,
)
