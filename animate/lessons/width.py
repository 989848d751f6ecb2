"""How many hidden units a curve needs."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import final_losses, on_loss, steepest, worst_miss
from animate.lessons.lesson import Lesson, Say
from animate.model.comparison import Comparison


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    one = say(("only one step", "段差は 1 つだけ"))
    three = say(("no unit left for this", "ニューロンが足りない"))
    enough = say(("20 are enough", "20 個なら足りる"))
    return [
        Pointer(enough, "loss", *on_loss(runs["20"], 3 * len(runs["20"].loss) // 4)),
        Pointer(one, "1/fit", *steepest(runs["1"])),
        Pointer(three, "3/fit", *worst_miss(runs["3"])),
    ]


LESSON = Lesson(
    title=("How many units does a curve need?", "ニューロンは何個必要か"),
    question=(
        "The curve rises and falls twice. Networks with 1, 3 and 20 hidden units try to follow it. "
        "How far does each one get?",
        "2 回上下する曲線を、隠れ層のニューロンが 1 個、3 個、20 個のネットワークで学習します。"
        "それぞれどこまで近似できるでしょう？",
    ),
    hint=("Count the rises and falls in each fit.", "予測の上りと下りの数を数えてみよう。"),
    headline=(
        "Each rise and each fall takes about one unit, so too few units miss some.",
        "上りや下り 1 つにつきニューロンがほぼ 1 個必要で、足りないと近似しきれない。",
    ),
    finding=(
        "The loss ends at {one} with 1 unit, {three} with 3 and {twenty} with 20.",
        "最終的な損失は、1 個で {one}、3 個で {three}、20 個で {twenty} です。",
    ),
    reason=(
        "A sigmoid is a single step, up or down, and the fit is a sum of such steps. "
        "Spare units make it easier for training to find a good sum.",
        "シグモイド関数 1 個が表せるのは上りか下りの段差 1 つで、予測はその和です。"
        "ニューロンに余裕があるほど、よい組み合わせが見つかりやすくなります。",
    ),
    pointing=(
        "Point at the stretches that 1 and 3 units miss, and then at the same places with 20.",
        "1 個と 3 個で外れている区間を指し示し、20 個の同じ区間と見比べます。",
    ),
    options={"compare": "hidden=1,3,20", "function": "sin(2*x)", "samples": 60},
    defaults={"l2": 0, "iterations": 1500},
    snapshots=60,
    scenes=("units", "overview"),
    measure=final_losses("one", "three", "twenty"),
    holds=lambda n: 1.5 * n["twenty"] < n["three"] < n["one"],
    point=_point,
)
