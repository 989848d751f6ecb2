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
    "planes.true value": ("true {name}", "{name} の実測値"),
    "planes.prediction": ("prediction", "予測値"),
    "planes.perfect": ("exactly right", "予測値 = 実測値"),
    "planes.truth": ("true contours", "真の等高線"),
    "planes.rows": ("The data has {rows} points.", "データは {rows} 点である。"),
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
    "planes.fit.alt.bare": (
        "Bands of colour show the predicted surface over a plane, as training goes on.",
        "学習中の予測曲面を、平面上の色分けした等高線図で示す。",
    ),
    "planes.fit.alt.truth": (
        "Dashed lines are the contours of the true surface.",
        "破線は真の曲面の等高線である。",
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
    "planes.units.many": ("{units} add up to {result}", "{units}の和で{result}を作る"),
    "planes.units.deep": (
        "The last layer's {units} add up to {result}",
        "最後の隠れ層にある {units}の和で{result}を作る",
    ),
    "planes.units.one": ("{units} makes {result}", "{units}で{result}を作る"),
    "planes.units.alt": (
        "A small picture of each of {units}, with its weight. Beside them is {result} that their "
        "weighted sum makes, as training goes on.",
        "{units}のそれぞれの出力を、重みとともに小さな図で示す。その隣に、重み付き和から得られる"
        "{result}を示す。どちらも学習の進行に合わせて変化する。",
    ),
    "planes.each.step": ("Each unit draws one soft line", "各ニューロンは平面を直線で分ける"),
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
        "Each unit's mean output, by {name}",
        "{name} の区間ごとの、各ニューロンの平均出力",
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
    "planes.bias": ("+ bias {bias}", "＋ バイアス {bias}"),
    "planes.colour.classes": (
        "Colour is the class that a unit votes for.",
        "色は支持するクラスを表す。",
    ),
    "planes.colour.number": (
        "Colour shows if it raises or lowers the sum.",
        "色は、予測を上げるか下げるかを表す。",
    ),
    "planes.grey.classes": (
        "Dark votes for the darker class.",
        "暗い部分は、暗い側のクラスを支持する。",
    ),
    "planes.grey.number": (
        "Dark raises the sum. Light lowers it.",
        "暗い部分は予測を上げ、明るい部分は下げる。",
    ),
    "planes.bars": (
        "Bars under a unit are its weights to the classes.",
        "下の棒は各クラスへの重みである。",
    ),
    # buildup
    "planes.buildup.title": (
        "Building {result}, one unit at a time",
        "ニューロンを 1 個ずつ足して{result}を作る",
    ),
    "planes.buildup.tiles": (
        "The trained units, largest first",
        "学習後のニューロン（寄与の大きい順）",
    ),
    "planes.buildup.sum": ("What their sum predicts so far", "ここまでの和による予測"),
    "planes.buildup.note": (
        "A unit that has not joined counts as its mean.",
        "まだ足していないニューロンは平均値で置き換える。",
    ),
    "planes.buildup.alt": (
        "After training, {units} join a sum one at a time, the largest first. What the sum "
        "predicts changes with each, until it is {result} of the whole network.",
        "学習後の {units}を、寄与の大きい順に 1 個ずつ足していく。和による予測は"
        "そのたびに変わり、最後にネットワーク全体の{result}と一致する。",
    ),
    # centres
    "planes.centres.line": ("Where each unit draws its line", "各ニューロンが直線を引く位置"),
    "planes.centres.line.deep": (
        "Where each first-layer unit draws its line",
        "第 1 層の各ニューロンが直線を引く位置",
    ),
    "planes.centres.point": ("Where each unit bends", "各ニューロンの出力が変化する位置"),
    "planes.centres.point.deep": (
        "Where each first-layer unit bends",
        "第 1 層の各ニューロンの出力が変化する位置",
    ),
    "planes.centres.note": (
        "A unit's sum is 0 on its line, and above 0 on the shaded side. "
        "A thicker line has more weight.",
        "重み付き和は線上で 0 になり、影のある側で正になる。線が太いほど出力側の重みが大きい。",
    ),
    "planes.centres.colour.classes": (
        "Colour is the class that it votes for on that side.",
        "色は、その側で支持するクラスを表す。",
    ),
    "planes.centres.colour.number": (
        "Colour shows if it raises or lowers that side.",
        "色は、その側の予測を上げるか下げるかを表す。",
    ),
    "planes.centres.some": (
        "The largest {shown} of {count} units are shown.",
        "{count} 個のうち寄与の大きい {shown} 個を示す。",
    ),
    "planes.centres.alt": (
        "The line at which each of {count} units changes its output, moving among the points "
        "as training goes on.",
        "{count} 個のニューロンの出力が変化する位置を直線で示す。学習が進むにつれて、直線は"
        "点の間を移動する。",
    ),
    # network
    "planes.network.title": (
        "The weights change, and {result} follows",
        "重みが変わると{result}が変わる",
    ),
    "planes.network.alt": (
        "A diagram of the network. Each line is as thick as its weight, and each node holds a "
        "small picture of what it computes. Beside it is {result}.",
        "ネットワークの図。線の太さは重みの大きさを表し、各ノードの中にその出力を小さな図で示す。"
        "その隣に、{result}を示す。",
    ),
    "planes.nodes": (
        "A node shows its output. A thicker line is a larger weight.",
        "ノードは出力を、線の太さは重みの大きさを表す。",
    ),
    "planes.nodes.classes": (
        "A node shows its mean for each class. A thicker line is a larger weight.",
        "ノードはクラス別の平均出力を、線の太さは重みの大きさを表す。",
    ),
    "planes.nodes.number": (
        "A node shows its mean, from low {name} to high. A thicker line is a larger weight.",
        "ノードは {name} の区間ごとの平均出力を、線の太さは重みの大きさを表す。",
    ),
    "planes.nodes.some": (
        "The largest {shown} of {count} nodes are shown.",
        "{count} 個のうち寄与の大きい {shown} 個を示す。",
    ),
    # space
    "planes.space.title.level": (
        "The network bends space until a straight line will do",
        "直線で分けられるまで、隠れ層が空間を曲げる",
    ),
    "planes.space.title.wedge": (
        "The network bends space until straight lines will do",
        "直線で分けられるまで、隠れ層が空間を曲げる",
    ),
    "planes.space.title.corner": (
        "The network pulls the classes apart",
        "隠れ層がクラスどうしを引き離す",
    ),
    "planes.space.title.number": (
        "The network bends space until the values line up",
        "値が一方向に並ぶまで、隠れ層が空間を曲げる",
    ),
    "planes.space.title.bends": ("The network bends space", "隠れ層が空間を曲げる"),
    "planes.space.title.flat": (
        "A linear model can only turn and stretch space",
        "線形モデルにできるのは空間の回転と伸縮だけ",
    ),
    "planes.space.title.unknown": (
        "From the model's inputs to its outputs",
        "モデルの入力から出力まで",
    ),
    "planes.space.inputs": ("The {inputs} inputs", "{inputs} 個の入力"),
    "planes.space.inputs.1": ("The points along the input", "入力の軸に並べたデータ"),
    "planes.space.inputs.2": ("The inputs, on a grid", "格子を重ねた入力空間"),
    "planes.space.layer": ("After layer {layer}", "第 {layer} 層の出力"),
    "planes.space.last": ("What the output layer sees", "出力層から見た空間"),
    "planes.space.outputs": ("What the model makes of them", "モデルの出力"),
    "planes.space.principal": (
        "Projected on 2 principal components, with {share} of the variance.",
        "主成分 2 軸への射影（寄与率 {share}）。",
    ),
    "planes.space.principal.trained": (
        "Projected on 2 principal components of the trained layer ({share} of its variance).",
        "学習後の層の主成分 2 軸への射影（寄与率 {share}）。",
    ),
    "planes.space.how.level": (
        "A projection: the height is the output, "
        "and across is the principal component of the rest.",
        "縦軸に出力を、横軸に残りの成分の第 1 主成分をとった射影である。",
    ),
    "planes.space.how.mesh": (
        "A projection: the height is the output, "
        "and across is the direction that best follows {name}.",
        "縦軸に出力を、横軸に {name} と最もよく対応する方向をとった射影である。",
    ),
    "planes.space.how.wedge": (
        "Projected on the plane of the 3 outputs, where the boundaries are exact.",
        "3 つの出力の差がなす平面への射影で、決定境界は厳密である。",
    ),
    "planes.space.how.corner": (
        "Each class pulls a point to its corner, by its softened probability.",
        "各点は、平滑化した予測確率に応じて各クラスの頂点へ引かれる。",
    ),
    "planes.space.briefly.level": (
        "A projection: the height is the output",
        "縦軸に出力をとった射影",
    ),
    "planes.space.briefly.wedge": (
        "A projection on the outputs' plane",
        "出力の差がなす平面への射影",
    ),
    "planes.space.briefly.corner": (
        "Pulled to corners by probability",
        "予測確率に応じて頂点へ引かれる",
    ),
    "planes.space.alt": (
        "{rows} points as the model is given them, and as its output layer sees them while "
        "training goes on.",
        "{rows} 個の点を、入力空間と、学習中の出力層から見た空間とで示す。",
    ),
}
