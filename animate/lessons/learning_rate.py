"""Too slow, about right, and too fast."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import (
    final_losses,
    on_curve,
    on_loss,
    slope_and_intercept,
    worst_miss,
)
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.model.run import Run

SMALL, MEDIUM, LARGE = "0.0002", "0.008", "0.023"


def _last_swing(run: Run, growth: float) -> int:
    """The last iteration shown at which the loss has grown no more than this many times."""
    return int(run.shown[run.scores.loss <= growth * run.scores.loss[0]][-1])


def _measure(runs: Comparison) -> Numbers:
    fast = runs[LARGE]
    soon = min(5, len(fast.loss) - 1)
    ends = final_losses("small", "medium", "large")(runs)
    return {**ends, "first": fast.loss[0], "soon": soon, "large_soon": fast.loss[soon]}


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    slow, fast = runs[SMALL], runs[LARGE]
    short = say(("still on its way", "まだ途中"))
    overshoots = say(("each step overshoots more", "更新のたびに行き過ぎが増す"))
    grows = say(("so the loss grows", "損失は増えていく"))
    early, late = _last_swing(fast, 12), _last_swing(fast, 500)  # the fit's view is far wider
    pointers = [
        Pointer(short, f"{SMALL}/fit", *worst_miss(slow)),
        Pointer(overshoots, f"{LARGE}/fit", *on_curve(fast, float(fast.grid.mean()), late)),
        Pointer(grows, "loss", *on_loss(fast, early)),
    ]
    if fast.about.hidden == ():  # else the landscape is a slice, with other axes
        pointers.append(Pointer(overshoots, "landscape", *slope_and_intercept(fast, early)))
    return pointers


LESSON = Lesson(
    title=("How large should a step be?", "学習率はどう選ぶか"),
    question=(
        "Three copies of one model go downhill with small, medium and large steps. "
        "Will the largest steps get there first?",
        "同じモデルを、小・中・大の 3 通りの学習率で学習させます。"
        "学習率が大きいほど速く収束するでしょうか？",
    ),
    hint=("Watch the run with the largest rate.", "学習率が最も大きい場合に注目しよう。"),
    headline=(
        "Small steps crawl, and steps that are too large overshoot more each time.",
        "学習率が小さいと収束が遅く、大きすぎると行き過ぎを繰り返して発散する。",
    ),
    finding=(
        "From {first}, the loss goes to {small} with small steps and {medium} with medium ones. "
        "With large ones it is {large_soon} by iteration {soon}.",
        "初め {first} だった損失は、学習率が小さいと {small}、中程度では {medium} になりました。"
        "大きいと {soon} 回目で {large_soon} です。",
    ),
    reason=(
        "A step that is too large crosses the valley and lands higher up, where the slope is "
        "steeper and the next step larger still. A good rate lies somewhat below that limit.",
        "学習率が大きすぎると、谷を飛び越えて元より高い所に着きます。そこは勾配がさらに急なので、"
        "次はもっと大きく行き過ぎます。この限界より少し小さい値が、よい学習率です。",
    ),
    pointing=(
        "Follow the largest rate's steps from one side of the valley to the other.",
        "学習率が最も大きい場合の経路をたどり、谷の両側を往復する様子を示します。",
    ),
    options={"compare": f"learning-rate={SMALL},{MEDIUM},{LARGE}"},
    defaults={
        "hidden": 0,
        "optimizer": "sgd",
        "function": "0.5*x+1",
        "samples": 30,
        "noise": 0.3,
        "iterations": 30,
        "fps": 3,
    },
    snapshots=31,
    scenes=("landscape", "fit"),
    measure=_measure,
    holds=lambda n: 2 * n["medium"] < n["small"] < n["first"] < n["large"],
    point=_point,
)
