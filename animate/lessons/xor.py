"""The smallest problem that needs a hidden layer."""

from animate.clip.pointers import Pointer
from animate.lessons.evidence import accuracy, among_mistakes, on_boundary
from animate.lessons.lesson import Lesson, Numbers, Say
from animate.model.comparison import Comparison


def _measure(runs: Comparison) -> Numbers:
    return {"line": accuracy(runs["0"]), "two": accuracy(runs["2"])}


def _point(runs: Comparison, say: Say) -> list[Pointer]:
    wrong = say(("on the wrong side", "誤分類される"))
    edge = say(("two boundaries", "境界が 2 本になる"))
    return [
        Pointer(wrong, "0/fit", *among_mistakes(runs["0"])),
        Pointer(edge, "2/fit", *on_boundary(runs["2"])),
    ]


LESSON = Lesson(
    title=("Why have a hidden layer?", "隠れ層はなぜ必要か"),
    question=(
        "In XOR, opposite corners have the same class. One model has no hidden layer, "
        "and the other has two hidden units. Can one straight line part the classes?",
        "XOR では、対角にある点どうしが同じクラスです。隠れ層のないモデルと、"
        "隠れ層にニューロンが 2 個あるモデルを比べます。1 本の直線でクラスを分けられるでしょうか？",
    ),
    hint=("Watch the boundary between the classes.", "決定境界に注目しよう。"),
    headline=(
        "One line cannot part XOR, but two hidden units can: they draw two boundaries.",
        "XOR は 1 本の直線では分けられないが、ニューロン 2 個で境界を 2 本引けば分けられる。",
    ),
    finding=(
        "The line gets {line} of the points right, and two hidden units get {two}.",
        "正解率は、隠れ層なしで {line}、ニューロン 2 個で {two} です。",
    ),
    reason=(
        "Without a hidden layer the output can only rise in one direction. Each hidden unit adds "
        "a bend, so with two the output can rise and then fall again.",
        "隠れ層がないと、出力は一方向に増えることしかできません。"
        "隠れ層のニューロンは出力に折れ目を加えるので、2 個あれば、増えてから減る形を作れます。",
    ),
    pointing=(
        "Ask for a line that would do better. Then trace the two boundaries.",
        "もっとよい直線があるか問いかけてから、2 本の境界をなぞります。",
    ),
    options={"compare": "hidden=0,2", "dataset": "xor"},
    defaults={"samples": 80, "l2": 0.01, "iterations": 600},
    snapshots=60,
    scenes=("fit",),
    measure=_measure,
    holds=lambda n: n["line"] <= 0.8 and n["two"] >= 0.97,
    point=_point,
)
