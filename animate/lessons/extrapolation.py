"""What a network does where it has seen no data."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import distances, on_curve
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.scenes.facts import among_the_data


def _measure(runs: Comparison) -> Numbers:
    numbers = {}
    for name, run in runs.items():
        inside, errors = among_the_data(run), distances(run)
        numbers[f"{name}_in"] = errors[inside].mean()
        numbers[f"{name}_out"] = errors[~inside].mean()
    return numbers


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    texts = {
        "sigmoid": ("no data: it levels off", "データの外では平らになる"),
        "relu": ("no data: it runs on straight", "データの外では直進する"),
    }
    pointers = []
    for name, run in runs.items():
        start, end = float(run.x.max()), float(run.grid[-1])
        _, y = on_curve(run, (start + end) / 2)
        pointers.append(Pointer(say(texts[name]), f"{name}/fit", start, y, until=end))
    return pointers


LESSON = Lesson(
    title=("What happens beyond the data?", "データの範囲外ではどうなるか"),
    question=(
        "The true curve goes on waving on both sides of the data. "
        "Will a network that has learned one wave continue it?",
        "真の曲線は、データの範囲外でも波打ち続けます。"
        "1 周期分を学習したネットワークは、その続きを予測できるでしょうか？",
    ),
    hint=("Watch both ends, where there are no points.", "データのない両端に注目しよう。"),
    headline=(
        "A network learns the points, not the rule behind them, so beyond them it goes wrong.",
        "ネットワークが学んだのは点の並びであって背後の法則ではなく、範囲外の予測は外れる。",
    ),
    finding=(
        "Among the points, sigmoids miss the true curve by {sigmoid_in} on average and ReLUs by "
        "{relu_in}. Beyond them they miss by {sigmoid_out} and {relu_out}.",
        "真の曲線との差の平均は、データの範囲内ではシグモイドが {sigmoid_in}、ReLU が {relu_in}、"
        "範囲外ではそれぞれ {sigmoid_out} と {relu_out} です。",
    ),
    reason=(
        "Nothing in the loss depends on the curve out there, so it does what its units do: "
        "sigmoids level off, and ReLUs run on straight.",
        "範囲外の予測は損失に影響しないので、活性化関数の形がそのまま現れます。"
        "シグモイドは平らになり、ReLU は直線のまま伸びていきます。",
    ),
    pointing=(
        "Point at the last data point, and follow the fit and the dashed curve as they part.",
        "右端のデータ点を指し示し、そこから予測と破線が離れていく様子をなぞります。",
    ),
    options={"compare": "activation=sigmoid,relu", "beyond": 0.75},
    defaults={"l2": 0, "iterations": 1500},
    snapshots=60,
    scenes=("fit",),
    measure=_measure,
    holds=lambda n: all(n[f"{name}_out"] > 3 * n[f"{name}_in"] for name in ("sigmoid", "relu")),
    point=_point,
)
