"""What the scenes of a curve, of the loss and of comparisons say."""

WORDS: dict[str, tuple[str, str]] = {
    "fit.title": ("A neural network learns a curve", "ニューラルネットワークが曲線を学習する"),
    "fit.title.model": ("A model learns a curve", "モデルが曲線を学習する"),
    "fit.title.line": ("A straight line is fitted to the data", "データに直線をフィットさせる"),
    "fit.title.flat": ("The curve comes no nearer to the data", "曲線はデータに近づかない"),
    "fit.title.diverges": ("Training diverges", "学習が発散する"),
    "fit.alt": (
        "The model's curve moves among {rows} data points as it trains.",
        "{rows} 点のデータに対して、予測の曲線が学習とともに変化する。",
    ),
    "fit.alt.bare": ("The model's curve moves as it trains.", "予測の曲線が学習とともに変化する。"),
    "fit.alt.truth": ("A dashed line is the true curve.", "破線は真の曲線を表す。"),
    "fit.alt.band": ("A band is the model's uncertainty.", "帯は予測の不確かさを表す。"),
    "loss.title.falls": ("The loss falls as training goes on", "学習が進むと損失が下がる"),
    "loss.title.rises": ("The loss ends higher than it began", "損失は学習前より大きくなる"),
    "loss.title.flat": ("The loss ends about where it began", "損失は学習前とほとんど変わらない"),
    "loss.title.rebounds": (
        "The loss falls, and then rises again",
        "損失はいったん下がり、再び上がる",
    ),
    "loss.title.overfits": (
        "The loss falls, but the held-out loss turns up",
        "訓練損失は下がるが、検証損失は上がる",
    ),
    "loss.title.diverges": ("The loss blows up", "損失が発散する"),
    "loss.squared": ("sum of squared errors", "二乗和誤差"),
    "loss.entropy": ("sum of cross-entropies", "交差エントロピーの和"),
    "loss.log": ("{quantity}, log scale", "{quantity}（対数目盛）"),
    "loss.scaled": (
        "{label} (held out: scaled to as many points)",
        "{label}　検証損失は訓練データ数に換算",
    ),
    "loss.pale": ("{label} (pale: held out)", "{label}　薄い線は検証データ"),
    "loss.accuracy": ("accuracy, %", "正解率（%）"),
    "loss.iterations.log": ("iteration, log scale", "反復回数（対数目盛）"),
    "loss.alt": ("The loss is traced over the iterations.", "反復回数に対する損失の推移を示す。"),
    "loss.alt.classes": (
        "The loss and the accuracy are traced over the iterations.",
        "反復回数に対する損失と正解率の推移を示す。",
    ),
    "units.title.many": ("{units} add up to the fit", "{units}の和で曲線を近似する"),
    "units.title.one": ("{units} and a bias make the fit", "{units}とバイアスで曲線を近似する"),
    "units.title.deep": (
        "The last hidden layer adds up to the fit",
        "最後の隠れ層の出力の和で曲線を近似する",
    ),
    "units.each": ("Each unit makes one simple curve", "各ニューロンは曲線を 1 本出力する"),
    "units.each.deep": ("Each last-layer unit makes a curve", "最後の隠れ層の各ニューロンの出力"),
    "units.largest": (
        "The largest {shown} of {count} units",
        "{count} 個のうち寄与の大きい {shown} 個",
    ),
    "units.scaled": ("Each curve is multiplied by its weight", "それぞれの曲線に重みを掛ける"),
    "units.summed": ("Add them and the bias: that is the fit", "バイアスとともに足すと予測になる"),
    "units.summed.named": (
        "Add them and the bias: that is the fit to {name}",
        "バイアスとともに足すと「{name}」の予測になる",
    ),
    "units.alt": (
        "The outputs of {units} are weighted and summed into a curve among {rows} points.",
        "{units}の出力に重みを掛けて足し合わせ、{rows} 点のデータを近似する。",
    ),
    "buildup.title": (
        "Building the fit, one unit at a time",
        "ニューロンを 1 個ずつ足して予測を作る",
    ),
    "buildup.tiles": ("Weighted units, largest first", "重み付きの出力（寄与の大きい順）"),
    "buildup.count": ("units added", "足した個数"),
    "buildup.newest": ("this unit, about its mean", "今回の出力（平均との差）"),
    "buildup.start": ("The sum starts flat, at the fit's mean", "和は予測の平均値から始める"),
    "buildup.end": ("With every unit added, the sum is the fit", "すべて足すと予測になる"),
    "buildup.sum": ("sum so far", "ここまでの和"),
    "buildup.goal": ("full fit", "最終的な予測"),
    "buildup.alt": (
        "After training, {units} join one at a time, largest first, until their sum is the fit.",
        "学習後の {units}を寄与の大きい順に足していくと、予測の曲線ができあがる。",
    ),
    "centres.title": (
        "Where the units bend, and what is left",
        "各ニューロンの出力が変化する位置と残差",
    ),
    "centres.title.deep": (
        "Where the first layer bends, and what is left",
        "第 1 層の出力が変化する位置と残差",
    ),
    "centres.units": (
        "Each pin is a unit's bend; taller is sharper",
        "出力が変化する位置（高いほど急）",
    ),
    "centres.residuals": ("The error at each point: data − fit", "各点の残差（データ − 予測）"),
    "centres.residuals.named": (
        "The error in {name}: data − fit",
        "「{name}」の残差（データ − 予測）",
    ),
    "centres.gap": ("no unit bends here", "この区間を担うニューロンがない"),
    "centres.gap.deep": (
        "no first-layer unit bends here",
        "この区間を担う第 1 層のニューロンがない",
    ),
    "centres.outside": ("{count} outside this range", "{count} 個は範囲外"),
    "centres.alt": (
        "The places where the units bend are shown above the errors at {rows} points.",
        "各ニューロンの出力が変化する位置を上に、{rows} 点それぞれの残差を下に示す。",
    ),
    "network.title": ("The weights change, and the curve follows", "重みが変わると曲線が変わる"),
    "network.positive": ("positive", "正の値"),
    "network.negative": ("negative", "負の値"),
    "network.key": (
        "Lines are weights, and discs are biases",
        "線の太さは重み、円の大きさはバイアス",
    ),
    "network.key.some": (
        "Lines are weights, and discs are biases; {shown} of the {count} units are shown",
        "線の太さは重み、円の大きさはバイアス（{count} 個のうち {shown} 個を表示）",
    ),
    "network.alt": (
        "A diagram of the network's weights and biases changes beside its fit to {rows} points.",
        "ネットワークの重みとバイアスの図が、{rows} 点のデータに対する予測とともに変化する。",
    ),
    "landscape.title": ("The path down the loss landscape", "損失関数の曲面を下っていく"),
    "landscape.title.across": ("The path over the loss landscape", "損失関数の曲面の上を動く"),
    "landscape.slice": (
        "The path of {count} parameters, projected onto a 2-D slice that holds {share} of it",
        "{count} 個のパラメータの空間の 2 次元断面に、経路を射影して示す（寄与率 {share}）",
    ),
    "landscape.slice.brief": (
        "{count} parameters, projected ({share} kept)",
        "{count} 次元からの射影（寄与率 {share}）",
    ),
    "landscape.best": ("best line", "最適な直線"),
    "landscape.start": ("start", "初期値"),
    "landscape.alt": (
        "The weights' path is projected onto a slice of the loss, which keeps {share} of it.",
        "パラメータの経路を損失関数の 2 次元断面に射影して示す。寄与率は {share} である。",
    ),
    "landscape.alt.whole": (
        "The slope and the intercept move over the contours of the loss.",
        "傾きと切片が、損失関数の等高線の上を動いていく。",
    ),
    "race.alt": (
        "{count} runs leave the same start, and cross the same loss surface.",
        "{count} 通りの学習が同じ初期値から出発し、同じ損失関数の曲面の上を進む。",
    ),
    "overview.title": ("Training at a glance", "学習の全体像"),
    "overview.fit": ("The fit to the data", "データに対する予測"),
    "overview.alt": (
        "The fit to {rows} points, the loss and the hidden units change in step.",
        "{rows} 点のデータに対する予測、損失、隠れ層のニューロンの出力が同時に変化する。",
    ),
    "overview.alt.two": (
        "The fit to {rows} points and the loss change in step.",
        "{rows} 点のデータに対する予測と損失が同時に変化する。",
    ),
    "compare.title": ("Training side by side", "学習の様子を並べて比べる"),
    "compare.title.key": ("Changing only the {key}", "{key}だけを変えて比べる"),
    "compare.alt.loss": (
        "The losses of {count} runs share one plot.",
        "{count} 通りの学習の損失を 1 つのグラフに重ねて示す。",
    ),
    "compare.alt.both": (
        "The fits of {count} runs stand beside a plot of their losses.",
        "{count} 通りの学習の予測と損失の推移を並べて示す。",
    ),
    "compare.alt": ("{count} runs are shown side by side.", "{count} 通りの学習を並べて示す。"),
    "custom.alt": ("An animation of the training.", "学習の様子を示すアニメーション。"),
}
