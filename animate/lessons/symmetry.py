"""Why starting weights are random."""

import numpy as np

from animate.clip.pointers import Pointer
from animate.lessons.evidence import steepest
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.scenes.facts import hidden_units


def _measure(runs: Comparison) -> Numbers:
    numbers: dict[str, float] = {}
    for name, run in runs.items():
        curves = hidden_units(run, "units").activations
        numbers[name] = run.final_loss
        numbers[f"{name}_curves"] = len(np.unique(curves.round(6), axis=0))
    return numbers


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    text = say(("all alike, they add up to one step", "全部同じなので、和も段差 1 つ"))
    return [Pointer(text, "equal/fit", *steepest(runs["equal"]))]


LESSON = Lesson(
    title=("What if all weights start equal?", "初期値をすべて同じにするとどうなるか"),
    question=(
        "In one network every hidden unit starts with the same weights. In the other they are "
        "random. Will the equal units learn to do different jobs?",
        "一方は隠れ層の重みをすべて同じ値で、もう一方は乱数で初期化します。"
        "同じ値から始めたニューロンは、別々の役割を持つようになるでしょうか？",
    ),
    hint=(
        "Each tile is one unit. Do they grow apart?",
        "1 枠がニューロン 1 個。違いは現れるだろうか。",
    ),
    headline=(
        "Units that start equal stay equal, and do no more than one unit could.",
        "同じ初期値のニューロンはいつまでも同じままで、1 個分の働きしかしない。",
    ),
    finding=(
        "Different curves among the units: {equal_curves} from the equal start, and "
        "{normal_curves} from the random one. The losses are {equal} and {normal}.",
        "学習後のニューロンの出力は、同じ初期値では {equal_curves} 種類、"
        "乱数では {normal_curves} 種類です。損失はそれぞれ {equal} と {normal} です。",
    ),
    reason=(
        "Equal units get equal gradients, so every step keeps them equal. "
        "Random starting weights break that tie.",
        "同じニューロンには同じ勾配が届くので、何度更新しても差がつきません。"
        "乱数で初期化するのは、この対称性を破るためです。",
    ),
    pointing=(
        "Point along the tiles that are all alike, and then along those that differ.",
        "すべて同じ形の枠を順に指し示し、乱数で初期化した場合の枠と見比べます。",
    ),
    options={"compare": "init=equal,normal", "optimizer": "adam"},
    defaults={"hidden": 12, "l2": 0, "iterations": 1500},
    snapshots=60,
    scenes=("units",),
    measure=_measure,
    holds=lambda n: n["equal_curves"] == 1 < n["normal_curves"] and n["normal"] < n["equal"],
    point=_point,
)
