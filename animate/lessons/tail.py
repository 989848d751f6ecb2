"""Why the classic run misses the right-hand end."""

import numpy as np

from animate.arrays import Floats
from animate.clip.pointers import Pointer
from animate.lessons.evidence import on_curve
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.scenes.curves.centres import check_bends
from animate.scenes.facts import bends


def _start_of_tail(run: Run) -> float:
    return float(run.grid[-1] - np.ptp(run.grid) / 3)


def _bends(run: Run) -> Floats:
    """Those that lie in the picture."""
    check_bends(run)
    places, _ = bends(run)
    return places[(places >= run.grid[0]) & (places <= run.grid[-1])]


def _measure(runs: Comparison) -> Numbers:
    numbers: dict[str, float] = {}
    for name, run in runs.items():
        start = _start_of_tail(run)
        numbers[f"{name}_bends"] = int(np.sum(_bends(run) >= start))
        numbers[name] = float(np.sum((run.predict(run.x) - run.y)[run.x >= start] ** 2))
    return numbers


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    run = runs["normal"]
    start, end = _start_of_tail(run), float(run.grid[-1])
    few = say(("units that bend here: {normal_bends}", "この区間のニューロンは {normal_bends} 個"))
    more = say(("units that bend here: {spread_bends}", "この区間のニューロンは {spread_bends} 個"))
    missed = say(("so errors remain here", "そのため誤差が残る"))
    levels = {name: on_curve(each, (start + end) / 2)[1] for name, each in runs.items()}
    errors = np.where(run.x >= start, run.y - run.predict(run.x), 0)
    worst = np.abs(errors).argmax()
    return [
        Pointer(few, "normal/fit", start, levels["normal"], until=end),
        Pointer(more, "spread/fit", start, levels["spread"], until=end),
        Pointer(missed, "normal/errors", run.x[worst], errors[worst]),
    ]


LESSON = Lesson(
    title=("Why does the right-hand tail not fit?", "右端が合わないのはなぜか"),
    question=(
        "One network starts from random weights. In the other, the units' bends start evenly "
        "spread over the data. Which fits the right-hand end better?",
        "一方は重みを乱数で初期化します。もう一方は、各ニューロンの出力が変化する位置を"
        "データ全体に均等に配置します。右端をよく近似できるのはどちらでしょう？",
    ),
    hint=("Watch the right-hand end.", "右端に注目しよう。"),
    headline=(
        "A unit shapes the curve only near its bend, and few random bends reach the tail.",
        "ニューロンは出力が変化する位置の近くでしか働かず、乱数の初期値では右端が手薄になる。",
    ),
    finding=(
        "Bends in the last third: {normal_bends} from the random start and {spread_bends} from "
        "the spread one. The squared errors there are {normal} and {spread}.",
        "右側 3 分の 1 を担うニューロンは、乱数では {normal_bends} 個、均等配置では "
        "{spread_bends} 個です。この区間の二乗和誤差は、それぞれ {normal} と {spread} です。",
    ),
    reason=(
        "A unit bends at x = −b/w. Random weights put most bends near zero, and training moves "
        "them slowly. Spreading them over the data at the start is the cure.",
        "ニューロンの出力が変化する位置は x = −b/w です。乱数の初期値ではこれが 0 付近に集まり、"
        "学習でも少しずつしか動きません。初めからデータ全体に配置すれば解決します。",
    ),
    pointing=(
        "Point at the stretch with few bends, and then at the errors under it.",
        "ニューロンの少ない区間を指し示し、その真下の残差が大きいことを示します。",
    ),
    options={"compare": "init=normal,spread"},
    scenes=("centres", "fit"),
    measure=_measure,
    holds=lambda n: n["spread"] < n["normal"] and n["normal_bends"] < n["spread_bends"],
    point=_point,
)
