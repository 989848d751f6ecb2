"""What further layers add."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import accuracy, among_mistakes, on_boundary
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison

SHALLOW, DEEP = "4", "4,4,4"


def _measure(runs: Comparison) -> Numbers:
    return {"shallow": accuracy(runs[SHALLOW]), "deep": accuracy(runs[DEEP])}


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    wrong = say(("too few bends", "曲がりきれない"))
    winds = say(("it winds with the arms", "渦に沿って曲がる"))
    return [
        Pointer(wrong, f"{SHALLOW}/fit", *among_mistakes(runs[SHALLOW])),
        Pointer(winds, f"{DEEP}/fit", *on_boundary(runs[DEEP])),
    ]


LESSON = Lesson(
    title=("What do more layers add?", "層を深くすると何が変わるか"),
    question=(
        "Two classes wind around each other. One network has a single layer of 4 units, "
        "and the other has three such layers. Which can follow the spiral?",
        "2 つのクラスが渦を巻いています。ニューロン 4 個の隠れ層が 1 層のネットワークと、"
        "3 層のネットワークを比べます。渦巻きを分けられるのはどちらでしょう？",
    ),
    hint=("Watch how far each boundary winds.", "決定境界がどこまで渦に沿うかに注目しよう。"),
    headline=(
        "Each layer bends what the last one made, so three small layers succeed where one fails.",
        "各層が前の層の出力をさらに曲げるので、小さな層でも重ねれば渦を分けられる。",
    ),
    finding=(
        "One layer gets {shallow} of the points right, and three layers get {deep}.",
        "正解率は、1 層で {shallow}、3 層で {deep} です。",
    ),
    reason=(
        "A unit in the first layer folds the plane along a straight line. A later unit folds it "
        "along a line that is already bent. One layer can part a spiral too, if it is made wider.",
        "1 層目のニューロンは平面を直線に沿って折り、後の層はすでに曲がった線に沿って折ります。"
        "なお、1 層でもニューロンを増やせば渦巻きを分けられます。",
    ),
    pointing=(
        "Point at the arm that one layer cuts through. Then trace the deep network's boundary.",
        "1 層の境界が渦を横切っている箇所を示してから、3 層の境界をなぞります。",
    ),
    options={"compare": f"hidden={SHALLOW},[{DEEP}]", "dataset": "spiral"},
    defaults={"activation": "softplus", "learning_rate": 0.1, "l2": 0.003, "iterations": 1000},
    scenes=("fit",),
    names={
        SHALLOW: ("1 layer of 4 units", "4 個 × 1 層"),
        DEEP: ("3 layers of 4 units", "4 個 × 3 層"),
    },
    measure=_measure,
    holds=lambda n: n["deep"] >= 0.97 and n["shallow"] <= n["deep"] - 0.05,
    point=_point,
)
