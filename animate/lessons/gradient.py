"""The true gradient against the tutorial's rule for the hidden biases."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import final_losses, on_loss
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    return {**final_losses("exact", "shared")(runs), "first": runs["exact"].loss[0]}


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    text = say(("wrong, and it falls too", "誤っていても損失は下がる"))
    wrong = runs["shared-bias"]
    return [Pointer(text, "loss", *on_loss(wrong, len(wrong.loss) // 4))]


LESSON = Lesson(
    title=("Does a falling loss prove the gradient?", "損失が下がれば勾配は正しいのか"),
    question=(
        "One network follows the true gradient. The other has a mistake in its formula: all its "
        "hidden biases use one pooled sum. Will the loss give the mistake away?",
        "一方は正しい勾配で学習します。もう一方は式に誤りがあり、隠れ層のバイアスの勾配を"
        "全ニューロンで合算しています。損失を見れば誤りに気づけるでしょうか？",
    ),
    hint=("Watch the loss with the wrong gradient.", "誤った勾配での損失に注目しよう。"),
    headline=(
        "A wrong gradient can lower the loss too, so a falling loss proves nothing about it.",
        "勾配が誤っていても損失は下がることがあり、損失だけでは正しさを確かめられない。",
    ),
    finding=(
        "From {first}, the loss goes to {exact} with the true gradient, "
        "and to {shared} with the wrong one.",
        "初め {first} だった損失は、正しい勾配で {exact}、誤った勾配で {shared} になりました。",
    ),
    reason=(
        "The other weights still get their true gradients, and make up for the biases. Which run "
        "ends lower changes with the seed. To check a gradient, nudge a weight and see whether "
        "the loss changes as the formula says.",
        "ほかの重みには正しい勾配が届くので、バイアスの誤りが埋め合わされます。"
        "どちらの損失が小さくなるかは乱数シード次第です。勾配の正しさは、数値微分と比べて確かめます。",
    ),
    pointing=(
        "Cover the names, and ask which loss belongs to the mistake.",
        "名前を隠して、どちらの損失が誤った勾配のものか問いかけます。",
    ),
    options={"compare": "gradient=exact,shared-bias"},
    scenes=("overview",),
    names={
        "shared-bias": ("wrong gradient", "誤った勾配"),
        "exact": ("true gradient", "正しい勾配"),
    },
    measure=_measure,
    holds=lambda n: max(n["exact"], n["shared"]) < n["first"] / 4,
    point=_point,
)
