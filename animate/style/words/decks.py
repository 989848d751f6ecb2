"""What captions and decks say."""

WORDS: dict[str, tuple[str, str]] = {
    "result": (
        "Over {iterations} iterations the sum of squared errors goes from {first} to {last}.",
        "{iterations} 回のイテレーションで、二乗和誤差は {first} から {last} になる。",
    ),
    "result.held": ("On the held-out points it is {loss}.", "検証データでは {loss} になる。"),
    "result.diverged": ("Training diverges at iteration {at}.", "{at} 回目で発散する。"),
    "setup": ("The set-up", "実験の設定"),
    "setup.data": (
        "Data: {rows} points of {y} against {x}",
        "データ：{rows} 点（横軸 {x}、縦軸 {y}）",
    ),
    "setup.network": (
        "Network: 1 input, {hidden} {activation} hidden units, 1 output",
        "ネットワーク：入力 1、隠れ層のニューロン {hidden}（{activation}）、出力 1",
    ),
    "setup.model": ("Model: {model}", "モデル：{model}"),
    "setup.training": (
        "Training: {optimizer}, learning rate {rate}, {iterations} iterations",
        "学習：{optimizer}、学習率 {rate}、イテレーション {iterations} 回",
    ),
    "setup.loss": ("Loss: the sum of squared errors", "損失関数：二乗和誤差"),
    "setup.compare": ("Compared: {values}", "比べるもの：{values}"),
    "varies": ("(varies)", "（比較）"),
    "guess": ("What will happen?", "どうなるでしょう？"),
    "answer": ("The answer", "答え"),
    "unusual": (
        "This run does not show the usual pattern. Try another seed, or the lesson as it is.",
        "今回は典型的な結果になりませんでした。乱数シードを変えるか、標準の設定で試してください。",
    ),
    "outcome": ("The result", "学習の結果"),
}
