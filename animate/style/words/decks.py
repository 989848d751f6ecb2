"""What alt text, decks and lessons' pages say.

Japanese has no plural, so it takes the bare {iterations} where English takes their {span}.
"""

WORDS: dict[str, tuple[str, str]] = {
    # How a run ended
    "result": (
        "Over {span} the sum of squared errors goes from {first} to {last}.",
        "{iterations} 回の更新で、二乗和誤差は {first} から {last} になる。",
    ),
    "result.classes": (
        "Over {span} the cross-entropy goes from {first} to {last}.",
        "{iterations} 回の更新で、交差エントロピーは {first} から {last} になる。",
    ),
    "result.own": (
        "Over {span} the model's own loss goes from {first} to {last}.",
        "{iterations} 回の更新で、モデルの損失は {first} から {last} になる。",
    ),
    "result.named": (
        "Over {span} the {name} goes from {first} to {last}.",
        "{iterations} 回の更新で、損失（{name}）は {first} から {last} になる。",
    ),
    "result.held": (
        "On the held-out points it ends at {loss}, scaled to the number of training points.",
        "検証損失は、訓練データ数に換算して {loss} になる。",
    ),
    "result.held.own": ("On the held-out points it ends at {loss}.", "検証損失は {loss} になる。"),
    "result.accuracy": ("The accuracy ends at {share}.", "最終的な正解率は {share} である。"),
    "result.accuracy.held": (
        "The accuracy ends at {share} on the training points, and {held} on the held-out ones.",
        "最終的な正解率は、訓練データで {share}、検証データで {held} である。",
    ),
    "result.diverged": ("Training diverges at iteration {at}.", "{at} 回目の更新で発散する。"),
    "result.still": ("This still shows iteration {at}.", "この図は {at} 回更新した時点を示す。"),
    # How it was set up
    "setup.data": (
        "From {rows} points, the model learns to predict {y} from {x}.",
        "{rows} 点のデータを使い、「{x}」から「{y}」を予測する。",
    ),
    "setup.data.two": (
        "From {rows} points, the model learns to predict {y} from {x} and {x2}.",
        "{rows} 点のデータを使い、「{x}」と「{x2}」から「{y}」を予測する。",
    ),
    "setup.data.many": (
        "From {rows} points, the model learns to predict {y} from {inputs} inputs.",
        "{rows} 点のデータを使い、{inputs} 個の入力から「{y}」を予測する。",
    ),
    "setup.classes": (
        "From {rows} points, the model learns to tell {classes} classes apart by {x}.",
        "{rows} 点のデータを使い、「{x}」をもとに {classes} クラスに分類する。",
    ),
    "setup.classes.many": (
        "From {rows} points, the model learns to tell {classes} classes apart by {inputs} inputs.",
        "{rows} 点のデータを使い、{inputs} 個の入力をもとに {classes} クラスに分類する。",
    ),
    "setup.classes.two": (
        "From {rows} points, the model learns to tell {classes} classes apart by {x} and {x2}.",
        "{rows} 点のデータを使い、「{x}」と「{x2}」をもとに {classes} クラスに分類する。",
    ),
    "setup.linear": ("It has no hidden layer.", "隠れ層は使わない。"),
    "setup.unit": (
        "It has one hidden unit, whose activation is {activation}.",
        "隠れ層のニューロンは 1 個で、活性化関数は{activation}である。",
    ),
    "setup.layer": (
        "It has one hidden layer of {units} units, whose activation is {activation}.",
        "隠れ層は 1 層で、ニューロンは {units} 個、活性化関数は{activation}である。",
    ),
    "setup.layers": (
        "It has {layers} hidden layers of {units} units, whose activation is {activation}.",
        "隠れ層は {layers} 層で、ニューロンは {units} 個、活性化関数は{activation}である。",
    ),
    "setup.training": (
        "It is trained for {span} by {optimizer}.",
        "最適化には{optimizer}を使い、重みを {iterations} 回更新する。",
    ),
    "setup.compare": (
        "{count} runs are compared: {values}.",
        "次の {count} 通りを比べる：{values}。",
    ),
    # The titles of slides
    "deck.title": ("Learning {y} from {x}", "「{x}」から「{y}」を予測するモデルの学習"),
    "deck.title.curve": (
        "Fitting a curve with a neural network",
        "ニューラルネットワークによる曲線の近似",
    ),
    "deck.title.number": ("Learning to predict {y}", "「{y}」を予測するモデルの学習"),
    "deck.title.classes": ("Telling {classes} classes apart", "{classes} クラス分類の学習"),
    "deck.question": (
        "This is the untrained model. How close can it get to the data?",
        "学習前のモデルは、どこまでデータに近づけるだろうか",
    ),
    "deck.question.classes": (
        "This is the untrained model. How many points can it learn to get right?",
        "学習前のモデルは、どこまで正しく分類できるようになるだろうか",
    ),
    "deck.question.compare": (
        "These models are untrained. Which will learn best?",
        "学習前のモデルのうち、最もよく学習するのはどれだろうか",
    ),
    "headline.fell": (
        "In {span} the loss fell from {first} to {last}",
        "{iterations} 回の更新で、損失は {first} から {last} に下がった",
    ),
    "headline.did not fall": (
        "In {span} the loss did not fall: it went from {first} to {last}",
        "{iterations} 回更新しても損失は下がらず、{first} から {last} になった",
    ),
    "headline.accuracy": (
        "After {span}, {share} of the points are in the right class",
        "{iterations} 回の更新で、正解率は {share} になった",
    ),
    "headline.accuracy.held": (
        "After {span}, {share} of the held-out points are in the right class",
        "{iterations} 回の更新で、検証データの正解率は {share} になった",
    ),
    "headline.diverged": (
        "Training diverged at iteration {at}",
        "学習は {at} 回目の更新で発散した",
    ),
    "headline.best": (
        "“{label}” ends with the lowest loss, {loss}",
        "「{label}」の損失が最も小さい（{loss}）",
    ),
    "headline.best.held": (
        "“{label}” ends with the lowest held-out loss, {loss}",
        "「{label}」の検証損失が最も小さい（{loss}）",
    ),
    "headline.level": (
        "No run wins clearly: {count} of the {runs} end with a loss of about {loss}",
        "明確な差はつかず、{runs} 通りのうち {count} 通りで損失がおよそ {loss} になった",
    ),
    "headline.level.held": (
        "No run wins clearly: {count} of the {runs} end with a held-out loss of about {loss}",
        "明確な差はつかず、{runs} 通りのうち {count} 通りで検証損失がおよそ {loss} になった",
    ),
    "headline.runs": (
        "This is where the {count} runs end",
        "{count} 通りの学習は、このように終わった",
    ),
    "watch": ("Watch what changes", "変化に注目しよう"),
    "watch.fit": ("Watch the prediction", "予測に注目しよう"),
    "watch.loss": ("Watch the loss", "損失に注目しよう"),
    "watch.units": ("Watch the hidden units", "隠れ層のニューロンに注目しよう"),
    "watch.buildup": ("Watch the units add up", "ニューロンの和に注目しよう"),
    "watch.centres": ("Watch where each unit acts", "各ニューロンが働く位置に注目しよう"),
    "watch.network": ("Watch the weights", "重みに注目しよう"),
    "watch.landscape": ("Watch the path downhill", "損失を下る経路に注目しよう"),
    "watch.overview": ("Watch the prediction and the loss", "予測と損失に注目しよう"),
    "watch.space": ("Watch the space bend", "空間の変形に注目しよう"),
    "stage.place": ("{title} ({number} of {count})", "{title}（{number}/{count}）"),
    "alt.start": (
        "The starting state, before anything has changed.",
        "まだ何も変化していない初期状態を示す。",
    ),
    # Speaker's notes
    "notes.ask": (
        "Point at the starting state, and let the audience guess before you go on.",
        "初期状態を指し示し、先へ進む前に予想してもらいます。",
    ),
    "notes.watch": (
        "Let it play once. It then starts again.",
        "まず一度通して見せます。アニメーションは繰り返し再生されます。",
    ),
    "notes.stage": ("This stage plays once and stops.", "この段階は一度だけ再生されて止まります。"),
    "notes.result": (
        "Point at where the model follows the data, and at where it still misses.",
        "モデルがデータに合っている箇所と、まだ外れている箇所を指し示します。",
    ),
    # What to point at, in each scene
    "point": ("Point at what moves.", "動いている箇所を指し示します。"),
    "point.compared": (
        "Point at the moment at which the runs part ways, and at where each one ends.",
        "それぞれの学習に差がつき始める時点と、最終的な違いを指し示します。",
    ),
    "point.fit": (
        "Point at the points that the prediction reaches first, and at those that it reaches last.",
        "予測が最初に合う点と、最後まで合いにくい点を指し示します。",
    ),
    "point.loss": (
        "Point at where the loss changes fastest, and at where it changes least.",
        "損失が最も急に変化する区間と、ほとんど変化しない区間を指し示します。",
    ),
    "point.units": (
        "Point at one unit's tile, and follow what it adds to the sum.",
        "ニューロンを 1 個選んで指し示し、その出力が和に加わるまでをたどります。",
    ),
    "point.buildup": (
        "Point at each unit as it is added, and at what it changes in the sum.",
        "ニューロンが 1 個加わるたびに、和のどこが変わるかを指し示します。",
    ),
    "point.centres": (
        "Point at where the units gather, and at any stretch of the data that has none.",
        "ニューロンが集まる位置と、担うニューロンがない範囲を指し示します。",
    ),
    "point.network": (
        "Point along one path from the input to the output. Thick lines are large weights.",
        "入力から出力までの経路を 1 本指し示します。太い線ほど重みが大きいことを表します。",
    ),
    "point.landscape": (
        "Point along the path from its start: where it takes long steps, and where it crawls.",
        "経路を出発点からたどり、大きく進む箇所と、なかなか進まない箇所を指し示します。",
    ),
    "point.overview": (
        "Point at one change in the prediction, and at what the loss does at that moment.",
        "予測が変わる瞬間と、そのときの損失の動きを指し示します。",
    ),
    "point.space": (
        "Point at a few points that start close together, and follow where the layers take them.",
        "初めは近くにある点をいくつか指し示し、隠れ層がそれらをどこへ移すかを追います。",
    ),
    "point.neuron": (
        "Point at the numbers in the formula, and then at what the picture does as they change.",
        "式の中の数値を指し示し、その変化につれて図がどう動くかを見せます。",
    ),
    "point.backprop": (
        "Point at what lights up in the network, then read the line of arithmetic under it aloud.",
        "ネットワーク図で強調された箇所を指し示し、その下の計算式を読み上げます。",
    ),
    "point.story": (
        "Point at what has moved or appeared since the last slide.",
        "前のスライドから動いたものや、新しく現れたものを指し示します。",
    ),
    # Lessons
    "course": ("How a neural network learns", "ニューラルネットワークの学習のしくみ"),
    "course.count": (
        "{count} lessons, each with a question, an experiment and its answer",
        "問いを立て、実験して答えを確かめる {count} 回のレッスン",
    ),
    "course.notes": (
        "Each lesson asks first and answers last. Let the audience guess in between.",
        "各レッスンは問いで始まり、答えで終わります。答えを見せる前に予想してもらいます。",
    ),
    "contents": ("The lessons", "レッスン一覧"),
    "index.deck": ("All the lessons as slides", "すべてのレッスンのスライド"),
    "answer": ("The answer", "答え"),
    "unusual": (
        "This run does not show the usual pattern. Try another seed, or the lesson as it is.",
        "今回は典型的な結果になりませんでした。乱数シードを変えるか、標準の設定で試してください。",
    ),
}
