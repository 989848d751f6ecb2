"""What the explainers say, in the order of their stages."""

_BACKPROP: dict[str, tuple[str, str]] = {
    "backprop.title": ("Backpropagation, number by number", "誤差逆伝播法を数値で追う"),
    "backprop.alt": (
        "One data point goes forward through a network, and its error comes back as derivatives. "
        "A trial step of the weights lowers that point's loss from {before} to {after}.",
        "1 個のデータがネットワークを順に伝わり、誤差が微分として逆向きに伝わる。"
        "試しに重みを 1 回更新すると、このデータの損失は {before} から {after} に下がる。",
    ),
    "backprop.point": (
        "Follow one data point through the untrained network.",
        "学習前のネットワークに、データを 1 個入力します。",
    ),
    "backprop.point.recorded": (
        "Follow one data point through the network.",
        "ネットワークに、データを 1 個入力します。",
    ),
    "backprop.point.later": (
        "Follow one data point through the network, at iteration {at}.",
        "{at} 回更新したネットワークに、データを 1 個入力します。",
    ),
    "backprop.point.weights": (
        "Each line has a weight, and each unit a bias.",
        "線には重みが、ニューロンにはバイアスがあります。",
    ),
    "backprop.point.scaled": (
        "First its numbers are rescaled, as in training.",
        "値は学習時と同じ尺度に直します。",
    ),
    "backprop.sum": (
        "A unit multiplies its input by a weight, and adds its bias. That makes its sum, {z}.",
        "ニューロンは、入力に重みを掛けてバイアスを足します。この和が {z} です。",
    ),
    "backprop.sum.inputs": (
        "A unit multiplies each input by a weight, and adds its bias. That makes its sum, {z}.",
        "ニューロンは、各入力に重みを掛けてバイアスを足します。この和が {z} です。",
    ),
    "backprop.bend": (
        "The sum goes through the activation function: {f}.",
        "この和を活性化関数 {f} に通します。",
    ),
    "backprop.layer": (
        "Every unit in the layer does the same, with its own weights and bias.",
        "同じ層のほかのニューロンも、それぞれの重みとバイアスで同じ計算をします。",
    ),
    "backprop.onward": (
        "One layer's values are the next layer's inputs.",
        "ある層の出力が、次の層の入力になります。",
    ),
    "backprop.last": (
        "The last hidden layer does the same with the values of the layer before it.",
        "最後の隠れ層も、前の層の出力を入力にして同じ計算をします。",
    ),
    "backprop.output": (
        "The output is one more weighted sum. That is the network's prediction, ŷ.",
        "出力層で重み付きの和をとります。これがネットワークの予測 ŷ です。",
    ),
    "backprop.output.line": (
        "Multiply by the weights and add the bias. That is the prediction, ŷ.",
        "入力に重みを掛けてバイアスを足します。これが予測 ŷ です。",
    ),
    "backprop.output.bent": (
        "The output is a weighted sum, s, which goes through {f}. That is the prediction, ŷ.",
        "出力層で重み付きの和 s をとり、{f} に通します。これが予測 ŷ です。",
    ),
    "backprop.score": (
        "The output is a weighted sum: a score, s, for “{name}”.",
        "出力層で重み付きの和をとります。これが「{name}」のスコア s です。",
    ),
    "backprop.scores": (
        "Each class gets a weighted sum as its score. s₁ is for this point's class, “{name}”.",
        "クラスごとに重み付きの和をとり、スコアとします。s₁ は正解「{name}」のスコアです。",
    ),
    "backprop.loss": (
        "The prediction misses the target y. The loss L is that error, squared.",
        "予測 ŷ は正解 y からずれています。この誤差の二乗が損失 L です。",
    ),
    "backprop.loss.classes": (
        "The score becomes a probability. The less likely the right class, the larger the loss L.",
        "スコアを確率に直します。正解クラスの確率が低いほど、損失 L は大きくなります。",
    ),
    "backprop.error": (
        "Now go backwards. The loss's derivative, how fast it changes with ŷ, is twice the error.",
        "ここから逆向きにたどります。損失を予測で微分すると、誤差の 2 倍になります。",
    ),
    "backprop.error.bent": (
        "Now go backwards. The loss changes with s at this rate: "
        "twice the error, times the slope of {f}.",
        "ここから逆向きにたどります。損失を s で微分すると、誤差の 2 倍と {f} の傾きの積です。",
    ),
    "backprop.error.classes": (
        "Now go backwards. The loss's derivative for a score is "
        "the probability minus the target, 1 or 0.",
        "ここから逆向きにたどります。損失をスコアで微分すると、確率と正解（1 か 0）の差です。",
    ),
    "backprop.back": (
        "The derivative goes back to {z}: times the weight on the way, and times the slope of {f}.",
        "微分は {z} へ戻ります。途中の重みと {f} の傾きが掛かります。どのニューロンも同様です。",
    ),
    "backprop.backward": (
        "The derivatives go on back, one layer at a time.",
        "微分は 1 層ずつ、入力側へ伝わっていきます。",
    ),
    "backprop.gather": (
        "{h} feeds several units, so it adds up their derivatives, each times its weight.",
        "{h} には出力先が複数あるので、それぞれの微分に重みを掛けて足し合わせます。",
    ),
    "backprop.slope": (
        "Multiply what came back to {h} by the slope of {f}. That is the derivative for {z}.",
        "{h} まで戻った微分に {f} の傾きを掛けると、和 {z} についての微分になります。",
    ),
    "backprop.chain": (
        "The chain rule: multiply the derivatives along the path, "
        "to get how the loss changes with {w}.",
        "これが連鎖律です。経路に沿って微分を掛け合わせると、{w} についての勾配が求まります。",
    ),
    "backprop.gradients": (
        "The same for every weight: the derivative at the end of its line, "
        "times the value at the start.",
        "どの重みの勾配も、線の出力側の微分と入力側の値の積で求まります。",
    ),
    "backprop.step": (
        "Try one step: each weight and bias moves against its derivative, "
        "times the learning rate η.",
        "試しに、このデータだけで 1 回更新します。"
        "重みとバイアスを、学習率 η で勾配と逆向きに動かします。",
    ),
    "backprop.again": (
        "The trial step took this point's loss from {before} to {after}. "
        "Training does so for all the points.",
        "このデータの損失は {before} から {after} に下がりました。"
        "実際の学習では、全データを使って更新を繰り返します。",
    ),
    # Labels
    "backprop.more": ("{count} more", "ほか {count} 個"),
    "backprop.skipped": ("+{count}\nlayers", "ほか\n{count} 層"),
    "backprop.raw": ("value", "元の値"),
    "backprop.days": ("day number", "通算日数"),
    "backprop.mean": ("centre", "中心"),
    "backprop.spread": ("scale", "尺度"),
    "backprop.new": ("new {symbol}", "新しい {symbol}"),
    "backprop.rescaled": ("{label}: {text} (rescaled)", "{label}：{text}（尺度変換後）"),
    "backprop.this": ("this point", "このデータ"),
    "backprop.before": ("before", "更新前"),
    "backprop.was": ("was {loss}", "更新前 {loss}"),
    "backprop.input": ("input", "入力"),
    "backprop.probability": ("probability", "確率"),
    "backprop.forward": ("Values will go forward →", "値は順方向に伝わる →"),
    "backprop.backward.key": ("← Derivatives will come back", "← 微分は逆方向に伝わる"),
    "backprop.target": ("target", "正解"),
    "backprop.prediction": ("prediction", "予測"),
    "backprop.row": ("this point in the data", "このデータの元の値"),
}

_NEURON: dict[str, tuple[str, str]] = {
    "neuron.title": ("What one neuron does", "ニューロン 1 個のはたらき"),
    "neuron.opening.curve": (
        "A neuron multiplies its input by a weight, adds a bias, and bends the sum with {f}.",
        "ニューロンは、入力に重みを掛けてバイアスを足し、その和を関数 {f} で曲げます。",
    ),
    "neuron.opening.plane": (
        "A neuron weighs its inputs, adds a bias, and applies {f}. On the line, the sum is 0.",
        "重み付き和にバイアスを足し、関数 {f} に通します。直線上では和が 0 です。",
    ),
    "neuron.opening.line": (
        "The simplest neuron only multiplies by its weights and adds a bias. Nothing bends.",
        "最も単純なニューロンは、重みを掛けてバイアスを足すだけです。出力は曲がりません。",
    ),
    "neuron.weight.curve": (
        "The weight w sets the steepness. The further it is from 0, the steeper the curve.",
        "重み w は傾きを決めます。絶対値が大きいほど、曲線は急になります。",
    ),
    "neuron.weight.line": (
        "The weight w sets the slope. The further it is from 0, the steeper the line.",
        "重み w は傾きを決めます。絶対値が大きいほど、直線は急になります。",
    ),
    "neuron.weight.plane": (
        "Make both weights larger, and the output changes more sharply across the line.",
        "両方の重みを大きくすると、直線をまたぐときの出力の変化が急になります。",
    ),
    "neuron.weight.flat": (
        "Make both weights larger, and the output climbs more steeply.",
        "両方の重みを大きくすると、出力の傾きが急になります。",
    ),
    "neuron.turn.plane": (
        "The ratio of the two weights sets the direction. Change it, and the pattern turns.",
        "向きを決めるのは、二つの重みの比です。比を変えると、模様が回転します。",
    ),
    "neuron.bias.curve": (
        "The bias b slides the curve sideways, and leaves its shape alone.",
        "バイアス b を変えると、曲線は形を保ったまま左右に動きます。",
    ),
    "neuron.bias.line": (
        "The bias b moves the line up or down, and leaves its slope alone.",
        "バイアス b を変えると、直線は傾きを保ったまま上下に動きます。",
    ),
    "neuron.bias.plane": (
        "The bias b slides the line across the plane, without turning it.",
        "バイアス b を変えると、直線は向きを保ったまま平行に動きます。",
    ),
    "neuron.bias.flat": (
        "The bias b raises or lowers the output everywhere by the same amount.",
        "バイアス b を変えると、出力はどの位置でも同じだけ増減します。",
    ),
    "neuron.scale.curve": (
        "The output weight v scales the curve. Change its sign, and the curve flips.",
        "出力の重み v は、曲線を縦に伸縮させます。符号を変えると上下が反転します。",
    ),
    "neuron.scale.line": (
        "The output weight v scales the line. Change its sign, and the line flips.",
        "出力の重み v は、直線を縦に伸縮させます。符号を変えると上下が反転します。",
    ),
    "neuron.scale.plane": (
        "The output weight v scales the neuron's effect. Change its sign, and the effect flips.",
        "出力の重み v は、影響の強さを決めます。符号を変えると逆向きに働きます。",
    ),
    "neuron.trained": ("Training found these values.", "これが学習で得た値です。"),
    "neuron.untrained": ("Training started from these values.", "これが学習前の値です。"),
    "neuron.own": ("These are the model's own values.", "これがモデルの実際の値です。"),
    "neuron.sum": (
        "The network adds up {count} such neurons.",
        "ネットワークは {count} 個のニューロンの和です。",
    ),
    "neuron.alone": ("This one neuron is the whole model.", "このニューロンがモデルのすべてです。"),
    "neuron.only": ("This is the only hidden neuron.", "隠れ層は、このニューロンだけです。"),
    "neuron.classes": (
        "Each class has a neuron, and the top score wins.",
        "スコアが最大のクラスを予測とします。",
    ),
    "neuron.deep": (
        "The output goes on to the next layer.",
        "この出力が、次の層の入力になります。",
    ),
    # Labels
    "neuron.knob.w": ("weight {symbol}", "重み {symbol}"),
    "neuron.knob.b": ("bias {symbol}", "バイアス {symbol}"),
    "neuron.knob.v": ("output weight {symbol}", "出力の重み {symbol}"),
    "neuron.output": ("output", "出力"),
    "neuron.passed": ("output to the next layer", "次の層への出力"),
    "neuron.score": ("score for “{name}”", "「{name}」のスコア"),
    "neuron.level": ("c = the rest of the network, averaged", "c = ネットワークの残りの部分の平均"),
    "neuron.level.bias": ("c = the output's bias", "c = 出力層のバイアス"),
    "neuron.outgoing": (
        "v = the largest of its {count} output weights",
        "v = 出力側の重み {count} 個のうち絶対値が最大のもの",
    ),
    "neuron.mix": (
        "u = this neuron's own mix of the {count} inputs",
        "u = このニューロンが見る、{count} 個の入力の一次結合",
    ),
    "neuron.days": ("{symbol} = days since {date}", "{symbol} = {date} からの日数"),
    "neuron.this": ("this neuron", "このニューロン"),
    "neuron.all": ("sum of all {count}", "{count} 個の和"),
    "neuron.boundary": ("network's boundary", "全体の決定境界"),
}
_NEURON["neuron.scale.flat"] = _NEURON["neuron.scale.plane"]

_STORY: dict[str, tuple[str, str]] = {
    "story.title": ("How a neural network learns", "ニューラルネットワークが学ぶしくみ"),
    "story.title.linear": ("How a linear model learns", "線形モデルが学ぶしくみ"),
    "story.title.model": ("How a model learns", "モデルが学ぶしくみ"),
    "story.alt": (
        "One neuron is shown, then many, then their weighted sum. Training then changes the "
        "weights, and the sum changes with them.",
        "ニューロン 1 個の出力、多数の出力、その重み付き和を順に示す。"
        "続いて学習が重みを変え、それにつれて和も変わる。",
    ),
    "story.alt.model": (
        "A model's first guess and its errors are shown, and then how training changes them.",
        "モデルの最初の予測と誤差を示し、それが学習で変わる様子を示す。",
    ),
    "story.data.curve": (
        "Here are {rows} data points. Can a machine find a curve that follows them?",
        "{rows} 点のデータがあります。これに沿う曲線を、機械は見つけられるでしょうか。",
    ),
    "story.data.classes": (
        "Here are {rows} points in {classes} classes. Can a machine learn to tell them apart?",
        "{classes} クラス、{rows} 点のデータがあります。機械は見分け方を学べるでしょうか。",
    ),
    "story.data.classes.many": (
        "Here are {rows} examples, a row for each class. "
        "Can a machine sort them from their {inputs} inputs?",
        "{rows} 件のデータを、クラスごとの段に並べました。"
        "{inputs} 個の入力から分類できるでしょうか。",
    ),
    "story.data.number": (
        "Here are {rows} points, each with a value. Can a machine predict it from the place?",
        "値のついた点が {rows} 個あります。機械は、位置から値を予測できるでしょうか。",
    ),
    "story.data.number.many": (
        "Here are {rows} examples, drawn at their mean. "
        "Can a machine predict each from its {inputs} inputs?",
        "{rows} 件のデータを、まず平均の高さに並べます。"
        "{inputs} 個の入力から値を予測できるでしょうか。",
    ),
    "story.one.curve": (
        "One neuron makes one simple curve. Here it is scaled to lie among the data.",
        "1 個のニューロンが作るのは、単純な曲線 1 本です。縦に伸縮させて、データに重ねます。",
    ),
    "story.one.line": (
        "One neuron turns the input into one simple curve.",
        "1 個のニューロンは、入力を単純な曲線 1 本に変えます。",
    ),
    "story.one.plane": (
        "One neuron draws one straight line. Its output changes only across that line.",
        "1 個のニューロンが引けるのは直線 1 本です。出力は、直線をまたぐ向きに変わります。",
    ),
    "story.one.deep": (
        "This is the output of one neuron in the last hidden layer.",
        "これは、最後の隠れ層にあるニューロン 1 個の出力です。",
    ),
    "story.one.many.classes": (
        "One neuron turns an example into one number. The bars are its mean for each class.",
        "ニューロンは、1 件のデータを 1 個の数に変えます。棒はクラスごとの平均です。",
    ),
    "story.one.many.number": (
        "One neuron turns an example into one number. "
        "The bars are its mean, from low values to high.",
        "ニューロンはデータを 1 個の数に変えます。棒は、目的変数の区間ごとの平均です。",
    ),
    "story.many": (
        "This network has {count} neurons. Each has its own weights and bias.",
        "このネットワークのニューロンは {count} 個で、それぞれが重みとバイアスを持ちます。",
    ),
    "story.many.one": (
        "A layer usually has many neurons. This one has no other.",
        "ふつうは 1 層に多数のニューロンを並べますが、この層には 1 個しかありません。",
    ),
    "story.many.deep": (
        "That layer has {count} neurons. Each mixes what comes before it in its own way.",
        "この層には {count} 個のニューロンがあり、前の層の出力をそれぞれに組み合わせます。",
    ),
    "story.sum.number": (
        "Multiply each by a weight, and add them up with a bias. "
        "That sum is the network's first guess.",
        "それぞれに重みを掛け、バイアスとともに足し合わせます。この和が、最初の予測です。",
    ),
    "story.sum.classes": (
        "Multiply each by a weight, and add them up. "
        "The sums pick a class: the network's first guess.",
        "それぞれに重みを掛けて足し合わせ、その和でクラスを決めます。これが最初の予測です。",
    ),
    "story.sum.one": (
        "Multiply it by a weight, and add a bias. That gives the network's first guess.",
        "出力に重みを掛けて、バイアスを足します。これが最初の予測です。",
    ),
    "story.guess.linear.classes": (
        "A linear model turns a weighted sum of the inputs into a probability. "
        "This is its first guess.",
        "線形モデルは、入力の重み付き和にバイアスを足し、確率に直します。これが最初の予測です。",
    ),
    "story.guess.linear.number": (
        "A linear model multiplies each input by a weight and adds a bias. "
        "This is its first guess.",
        "線形モデルは、入力に重みを掛けてバイアスを足します。これが最初の予測です。",
    ),
    "story.guess": ("This is the model's first guess.", "これがモデルの最初の予測です。"),
    "story.error.curve": ("Each upright line is an error.", "縦の線が、各点での誤差です。"),
    "story.error.plane": (
        "Where a point's colour differs from the map's, there is an error.",
        "点と背景の色の違いが誤差です。",
    ),
    "story.error.many": (
        "Each line to the diagonal is an error.",
        "対角線までの縦の線が、各点での誤差です。",
    ),
    "story.error.classes": (
        "Rings mark the points that it gets wrong.",
        "丸で囲んだ点は誤分類です。",
    ),
    "story.loss.number": (
        "Square them and add them up, and you have the loss: {loss}.",
        "その二乗をすべて足したものが損失で、いまは {loss} です。",
    ),
    "story.loss.classes": (
        "The loss, {loss}, is high when the right class is unlikely.",
        "損失は {loss} で、正解の確率が高いほど小さくなります。",
    ),
    "story.loss.own": (
        "The loss sums up the errors in one number: {loss}.",
        "誤差を一つの数にまとめたものが損失で、いまは {loss} です。",
    ),
    "story.learning": (
        "Step by step, learning nudges the weights towards a lower loss.",
        "学習では、損失が減る向きへ、すべての重みを少しずつ動かしていきます。",
    ),
    "story.learning.model": (
        "Step by step, learning changes the model to lower the loss.",
        "学習では、損失を減らすための更新を繰り返します。",
    ),
    "story.trail": ("Faint lines are earlier guesses.", "薄い線は、途中の予測です。"),
    "story.result": (
        "By iteration {steps} the loss went from {first} to {last}.",
        "{steps} 回の更新で、損失は {first} から {last} になりました。",
    ),
    "story.result.fit": (
        "The fit is still just a weighted sum of {count} neurons.",
        "この予測も、{count} 個のニューロンの重み付き和にすぎません。",
    ),
    "story.result.right": ("It now gets {share} of the points right.", "正解率は {share} です。"),
    "story.result.held": (
        "Of points that it never saw, it gets {share} right.",
        "学習に使っていないデータでの正解率は {share} です。",
    ),
    "story.result.overfits": (
        "But on held-out points it rose again: that is overfitting.",
        "ただし検証データでは再び増えており、過学習が起きています。",
    ),
    "story.diverged": (
        "This time training blew up, at iteration {at}. Smaller steps are the usual cure.",
        "この学習は {at} 回目で発散しました。学習率を下げるのが基本の対策です。",
    ),
    # Labels
    "story.neuron": ("one neuron", "ニューロン 1 個"),
    "story.neurons": ("{count} neurons", "{count} 個のニューロン"),
    "story.neurons.some": ("{shown} of {count} neurons", "{count} 個のうち {shown} 個"),
    "story.neurons.one": ("the only neuron", "唯一のニューロン"),
    "story.weighted": ("{count} neurons, each times a weight", "{count} 個の出力に重みを掛ける"),
    "story.weighted.one": ("one neuron, times a weight", "出力に重みを掛ける"),
    "story.weighted.some": (
        "{shown} of {count}, each weighted",
        "重みを掛ける（{count} 個中 {shown} 個）",
    ),
}

WORDS: dict[str, tuple[str, str]] = {
    "explainers.stage": ("stage", "段階"),
    "explainers.and": ("; ", "、"),
    "explainers.chance": ("probability of “{name}”", "「{name}」の確率"),
    **_BACKPROP,
    **_NEURON,
    **_STORY,
}
