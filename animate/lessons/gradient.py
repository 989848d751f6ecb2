"""The true gradient against the tutorial's rule for the hidden biases."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import final_losses, on_loss, worst_miss
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    return {**final_losses("exact", "shared")(runs), "first": runs["exact"].loss[0]}


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    wrong = runs["shared-bias"]
    behind = say(("it falls behind", "差が開いていく"))
    misses = say(("still far off", "まだ大きく外れている"))
    return [
        Pointer(behind, "loss", *on_loss(wrong, len(wrong.loss) // 2)),
        Pointer(misses, "shared-bias/fit", *worst_miss(wrong)),
    ]


LESSON = Lesson(
    title=("Must the gradient be exact?", "勾配は正確でなければならないか"),
    question=(
        "One small network follows the true gradient. The other has a mistake in its formula: "
        "its hidden biases share one pooled sum. Will it learn all the same?",
        "小さなネットワークを、一方は正しい勾配で、もう一方は隠れ層のバイアスの勾配を合算した"
        "誤った式で学習させます。勾配が誤っていても学習できるでしょうか？",
    ),
    hint=("Watch the loss with the wrong gradient.", "誤った勾配での損失に注目しよう。"),
    headline=(
        "The wrong gradient lowers the loss too, but falls behind the true one.",
        "誤った勾配でも損失は下がるが、やがて正しい勾配に後れを取る。",
    ),
    finding=(
        "From {first}, the loss goes to {exact} with the true gradient, "
        "and to {shared} with the wrong one.",
        "初め {first} だった損失は、正しい勾配で {exact}、誤った勾配で {shared} になりました。",
    ),
    reason=(
        "The other weights still get their true gradients, so the loss falls. But the biases "
        "cannot move each unit to where it is needed. Spare units can hide such a mistake "
        "altogether, so check a gradient by nudging a weight, and not by a falling loss.",
        "ほかの重みには正しい勾配が届くので損失は下がりますが、バイアスで各ニューロンを必要な位置へ"
        "動かすことができません。ニューロンに余裕があると誤りが表に出ないこともあるため、"
        "勾配の正しさは数値微分と比べて確かめます。",
    ),
    pointing=(
        "Point at the early fall that both losses share, and then at the gap at the end.",
        "序盤はどちらの損失も下がることを示してから、最後に残る差を指し示します。",
    ),
    options={"compare": "gradient=exact,shared-bias"},
    # With the classic run's 20 units, the seed decides which rule ends lower.
    defaults={"hidden": 5, "learning_rate": 0.002},
    scenes=("overview",),
    names={
        "exact": ("true gradient", "正しい勾配"),
        "shared-bias": ("wrong gradient", "誤った勾配"),
    },
    measure=_measure,
    holds=lambda n: 1.25 * n["exact"] < n["shared"] < n["first"],
    point=_point,
)
