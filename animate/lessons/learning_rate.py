"""Too slow, about right, and too fast."""

from animate.lessons.lesson import Lesson, final_losses

LESSON = Lesson(
    title=("How large should a step be?", "学習率はどのくらいがよいか"),
    question=(
        "The same network takes small, medium and large steps down the gradient. "
        "Will the largest steps get there first?",
        "同じネットワークを、小・中・大の学習率で学習させます。学習率が最も大きいものが最も早く"
        "合うでしょうか？",
    ),
    options={"compare": "learning-rate=0.00002,0.001,0.05"},
    scenes=("overview",),
    measure=final_losses("small", "medium", "large"),
    finding=(
        "The last loss is {small} with small steps, "
        "{medium} with medium ones and {large} with large ones.",
        "最後の損失量は、学習率が小さいと {small}、中くらいで {medium}、大きいと {large} です。",
    ),
    moral=(
        "Small steps are safe but slow. A step that is too large jumps across the valley and lands "
        "higher up, again and again. The best rate lies a little below that point.",
        "学習率が小さいと安全ですが時間がかかります。大きすぎると谷を飛び越えて高い所に着地することを"
        "繰り返します。その少し手前がよい学習率です。",
    ),
    holds=lambda n: n["medium"] < min(n["small"], n["large"]),
)
