"""What the activation function changes."""

from animate.lessons.lesson import Lesson, final_losses

LESSON = Lesson(
    title=("Does the activation function matter?", "活性化関数で何が変わるか"),
    question=(
        "Four networks differ only in their activation: sigmoid, tanh, ReLU, or none (linear). "
        "Which of them can follow the curve, and what shape will each draw?",
        "活性化関数だけが違う 4 つのネットワーク（シグモイド、tanh、ReLU、線形）を学習させます。"
        "曲線に沿えるのはどれで、それぞれどんな形になるでしょう？",
    ),
    options={"compare": "activation=sigmoid,tanh,relu,linear"},
    scenes=("fit", "units"),
    measure=final_losses("sigmoid", "tanh", "relu", "linear"),
    finding=(
        "The loss ends at {sigmoid} with sigmoid, {tanh} with tanh, "
        "{relu} with ReLU and {linear} with linear units.",
        "最後の損失量は、シグモイド {sigmoid}、tanh {tanh}、ReLU {relu}、線形 {linear} です。",
    ),
    moral=(
        "Any unit that bends will do, and the fit inherits its shape: "
        "smooth from sigmoid and tanh, "
        "straight pieces from ReLU. A sum of straight lines is only a straight line.",
        "曲がる関数ならどれでも合わせられ、その形がカーブに表れます。"
        "シグモイドと tanh はなめらかに、"
        "ReLU は折れ線になります。直線はいくつ足しても直線のままです。",
    ),
    holds=lambda n: 3 * max(n["sigmoid"], n["tanh"], n["relu"]) < n["linear"],
)
