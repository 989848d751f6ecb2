"""What the scenes of classes and of several inputs say."""

WORDS: dict[str, tuple[str, str]] = {
    # Keys and axes
    "class": ("class {name}", "クラス {name}"),
    "boundary": ("boundary", "決定境界"),
    "probability": ("probability", "確率"),
    "planes.wrong": ("wrong", "誤分類"),
    "planes.marked": ("{shown} of {count} points", "{count} 点のうち {shown} 点を表示"),
    "planes.sure": ("probability (%)", "予測確率（%）"),
    "planes.probability": ("probability of {name}", "「{name}」である確率"),
    "planes.actual": ("true class", "正解のクラス"),
    "planes.predicted": (
        "predicted class (further right is surer)",
        "予測したクラス（右ほど確率が高い）",
    ),
    "planes.true value": ("true {name}", "{name} の実測値"),
    "planes.prediction": ("prediction", "予測値"),
    "planes.perfect": ("exactly right", "予測値 = 実測値"),
    # What learns
    "planes.model": ("A model", "モデル"),
    "planes.network": ("A neural network", "ニューラルネットワーク"),
    "planes.linear.classes": ("Logistic regression", "ロジスティック回帰"),
    "planes.linear.number": ("Linear regression", "線形回帰"),
    # fit
    "planes.fit.classes.learns": (
        "{model} learns to tell {classes} classes apart",
        "{model}が {classes} クラスの分類を学習する",
    ),
    "planes.fit.classes.tries": (
        "{model} tries to tell {classes} classes apart",
        "{model}で {classes} クラスの分類を試みる",
    ),
    "planes.fit.number.learns": (
        "{model} learns a function of {inputs} inputs",
        "{model}が {inputs} 変数の関数を学習する",
    ),
    "planes.fit.number.tries": (
        "{model} tries to fit a function of {inputs} inputs",
        "{model}で {inputs} 変数の関数の近似を試みる",
    ),
    "planes.fit.alt.plane.classes": (
        "{rows} points of {classes} classes in a plane. As training goes on, each place is shaded "
        "by the class predicted there, a line marks the boundary, and wrong points are ringed.",
        "平面上に {classes} クラス、{rows} 個の点がある。学習の進行に合わせて、各位置を予測クラスの"
        "色で塗り分け、決定境界を線で、誤分類された点を丸囲みで示す。",
    ),
    "planes.fit.alt.plane.number": (
        "{rows} points in a plane, each coloured by its value. Under them, bands of the same "
        "colours show the predicted surface as training goes on.",
        "平面上の {rows} 個の点を、値に応じた色で示す。その背景には、学習中の予測曲面を同じ配色の"
        "等高線図で示す。",
    ),
    "planes.fit.alt.line.classes": (
        "{rows} points of {classes} classes along one input, and the curve of the predicted "
        "probability as training goes on. Each stretch is shaded by the class predicted there.",
        "1 つの入力に沿って {classes} クラス、{rows} 個の点が並ぶ。学習中の予測確率を曲線で示し、"
        "各区間を予測クラスの色で塗り分ける。",
    ),
    "planes.fit.alt.sorting.classes": (
        "{rows} points with {inputs} inputs, in a row for each of {classes} true classes. As "
        "training goes on, each moves to the column of the class that is predicted for it.",
        "{inputs} 個の入力をもつ {rows} 個の点を、正解の {classes} クラスごとの行に並べる。"
        "学習が進むにつれて、各点は予測されたクラスの列へ移動する。",
    ),
    "planes.fit.alt.parity.number": (
        "The predictions for {rows} rows with {inputs} inputs, against their true values, as "
        "training goes on. A point on the diagonal is predicted exactly.",
        "{inputs} 個の入力をもつ {rows} 件のデータについて、学習中の予測値を実測値に対して示す。"
        "対角線上の点は予測が実測と一致している。",
    ),
}
