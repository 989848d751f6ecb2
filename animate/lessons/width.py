"""How many hidden units a curve needs."""

from animate.lessons.lesson import Lesson, final_losses

LESSON = Lesson(
    title=("How many units does a curve need?", "ニューロンは何個必要か"),
    question=(
        "The curve rises and falls twice. Networks with 1, 3 and 20 hidden units try to follow it. "
        "How far does each get?",
        "2 回上下する曲線を、隠れ層のニューロンが 1 個、3 個、20 個のネットワークで学習します。"
        "それぞれどこまで合うでしょう？",
    ),
    options={"compare": "hidden=1,3,20", "function": "sin(2*x)", "samples": 60},
    scenes=("overview", "units"),
    measure=final_losses("one", "three", "twenty"),
    finding=(
        "The loss ends at {one} with 1 unit, {three} with 3 and {twenty} with 20.",
        "最後の損失量は、1 個で {one}、3 個で {three}、20 個で {twenty} です。",
    ),
    moral=(
        "A sigmoid is a single step, up or down. Each rise and each fall of the curve needs about "
        "one, and spare units make it easier for training to find them.",
        "シグモイド関数 1 個が表せるのは、上りか下りの段差 1 つです。"
        "曲線の上り下りごとにおよそ 1 個"
        "必要で、余裕があるほど学習は楽になります。",
    ),
    holds=lambda n: n["twenty"] < n["three"] < n["one"],
)
