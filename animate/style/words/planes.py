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
    "planes.predicted": ("predicted class", "予測したクラス"),
    "planes.value": ("data, coloured by value", "データ（色は実測値）"),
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
    # units
    "planes.result.plane.classes": ("the boundary", "決定境界"),
    "planes.result.plane.number": ("the surface", "予測曲面"),
    "planes.result.line.classes": ("the prediction", "予測"),
    "planes.result.prediction": ("the prediction", "予測"),
    "planes.units.many": ("{units} add up to {result}", "{units}を足し合わせて{result}を作る"),
    "planes.units.deep": (
        "The last layer's {units} add up to {result}",
        "最後の隠れ層の {units}を足し合わせて{result}を作る",
    ),
    "planes.units.one": ("{units} makes {result}", "{units}で{result}を作る"),
    "planes.units.alt": (
        "A small picture of each of {units}, with its weight. Beside them is {result} that their "
        "weighted sum makes for {rows} points, as training goes on.",
        "{units}のそれぞれの出力を、重みとともに小さな図で示す。その隣に、重み付き和から得られる"
        "{result}を {rows} 個の点とともに示す。どちらも学習の進行に合わせて変化する。",
    ),
    "planes.each.step": (
        "Each unit draws one soft line",
        "各ニューロンは平面を直線でなだらかに分ける",
    ),
    "planes.each.ramp": ("Each unit is a ramp from one line", "各ニューロンは直線を境に立ち上がる"),
    "planes.each.wave": ("Each unit is one straight wave", "各ニューロンは一方向に進む波を作る"),
    "planes.each.ridge": (
        "Each unit is a ridge along one line",
        "各ニューロンは直線に沿った山を作る",
    ),
    "planes.each.slope": ("Each unit is one flat slope", "各ニューロンは平らな斜面を作る"),
    "planes.each.map": (
        "Each unit shades a part of the plane",
        "各ニューロンは平面の一部に反応する",
    ),
    "planes.each.curve": ("Each unit makes one curve", "各ニューロンは 1 本の曲線を作る"),
    "planes.each.bars.classes": (
        "Each unit's mean output for each class",
        "各ニューロンのクラス別の平均出力",
    ),
    "planes.each.bars.number": (
        "Each unit's mean output, low rows to high",
        "各ニューロンの平均出力（実測値の低い順）",
    ),
    "planes.summed.plane.classes": (
        "Weighted and added, they divide the plane",
        "重みを掛けて足すと決定境界になる",
    ),
    "planes.summed.plane.number": (
        "Weighted and added, they make the surface",
        "重みを掛けて足すと予測曲面になる",
    ),
    "planes.summed.line.classes": (
        "Their weighted sum sets the probability",
        "重み付き和から確率が決まる",
    ),
    "planes.summed.prediction": (
        "Their weighted sum gives the prediction",
        "重み付き和から予測が決まる",
    ),
    "planes.largest": ("the largest {shown} of {count}", "{count} 個のうち寄与の大きい {shown} 個"),
    "planes.line": ("a unit's line", "各ニューロンの直線"),
    "planes.bias": ("and a bias of {bias}", "バイアス {bias}"),
}
