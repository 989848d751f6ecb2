"""Why starting weights are random."""

import numpy as np

from animate.lessons.lesson import Lesson, Numbers
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    numbers: dict[str, float] = {}
    for name, run in runs.items():
        assert run.activations is not None
        numbers[name] = run.final_loss
        numbers[f"{name}_curves"] = len(np.unique(run.activations[-1].round(6), axis=0))
    return numbers


LESSON = Lesson(
    title=("What if all weights start equal?", "初期値をすべて同じにするとどうなるか"),
    question=(
        "In one network every hidden unit starts with the same weights. "
        "In the other they are random. "
        "Will the equal units learn to do different jobs?",
        "一方は隠れ層のニューロンをすべて同じ重みから、もう一方は乱数から始めます。同じ重みの"
        "ニューロンは、学習によって別々の役割を持つようになるでしょうか？",
    ),
    options={"compare": "init=equal,normal", "optimizer": "adam"},
    scenes=("units",),
    measure=_measure,
    finding=(
        "The number of different curves among the units ends at {equal_curves} from the equal "
        "start "
        "and {normal_curves} from the random one. The losses are {equal} and {normal}.",
        "学習後のニューロンの曲線は、同じ初期値では {equal_curves} 種類、"
        "乱数では {normal_curves} 種類"
        "です。損失量はそれぞれ {equal} と {normal} です。",
    ),
    moral=(
        "Equal units get equal gradients, so they stay equal for ever and act as a single unit. "
        "Random weights break that tie.",
        "同じニューロンには同じ勾配が届くため、いつまでも同じままで、1 個分の働きしかしません。"
        "乱数の初期値はこの対称性を破るためにあります。",
    ),
    holds=lambda n: n["equal_curves"] == 1 and n["normal"] < n["equal"],
)
