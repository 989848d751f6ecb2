"""What the activation function changes."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import final_losses, sharpest_corner, worst_miss
from animate.lessons.lesson import Lesson, Say
from animate.model.comparison import Comparison


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    pieces = say(("straight pieces", "折れ線になる"))
    straight = say(("still a straight line", "直線のまま"))
    return [
        Pointer(pieces, "relu/fit", *sharpest_corner(runs["relu"])),
        Pointer(straight, "linear/fit", *worst_miss(runs["linear"])),
    ]


LESSON = Lesson(
    title=("Does the activation function matter?", "活性化関数で何が変わるか"),
    question=(
        "Four networks differ only in their activation: sigmoid, tanh, ReLU or none (linear). "
        "Which of them can follow the curve?",
        "活性化関数だけが異なる 4 つのネットワーク（シグモイド、tanh、ReLU、線形）を学習させます。"
        "曲線を近似できるのはどれでしょう？",
    ),
    hint=("Watch the shape that each one draws.", "それぞれの予測の形に注目しよう。"),
    headline=(
        "Any activation that bends will do, but a sum of straight lines stays straight.",
        "非線形な活性化関数なら曲線を近似できるが、直線はいくつ足しても直線のままである。",
    ),
    finding=(
        "The loss ends at {sigmoid} with sigmoid, {tanh} with tanh, "
        "{relu} with ReLU and {linear} with linear units.",
        "最終的な損失は、シグモイドで {sigmoid}、tanh で {tanh}、ReLU で {relu}、"
        "線形で {linear} です。",
    ),
    reason=(
        "The fit is a sum of the units' curves, so it inherits their shape: "
        "smooth from sigmoid and tanh, and in straight pieces from ReLU.",
        "予測は各ニューロンの出力の和なので、活性化関数の形を受け継ぎます。"
        "シグモイドと tanh では滑らかな曲線に、ReLU では折れ線になります。",
    ),
    pointing=(
        "Point at the linear network's straight line, and then at a corner of ReLU's fit.",
        "線形の予測が直線のままであることを示し、続いて ReLU の予測の折れ目を指し示します。",
    ),
    options={"compare": "activation=sigmoid,tanh,relu,linear"},
    defaults={"hidden": 6, "l2": 0, "iterations": 1500},
    snapshots=60,
    scenes=("units", "fit"),
    measure=final_losses("sigmoid", "tanh", "relu", "linear"),
    holds=lambda n: 3 * max(n["sigmoid"], n["tanh"], n["relu"]) < n["linear"],
    point=_point,
)
