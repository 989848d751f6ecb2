"""Counters, labels and the names of units."""

WORDS: dict[str, tuple[str, str]] = {
    # Counters and labels
    "iteration": ("iteration", "イテレーション"),
    "loss": ("loss", "損失量"),
    "squared error": ("squared error", "二乗和誤差"),
    "network": ("network", "ネットワーク"),
    "true curve": ("true curve", "真の曲線"),
    "data": ("data", "データ"),
    "held out": ("held out", "検証データ"),
    "training": ("training", "学習データ"),
    "noise floor": ("noise floor", "ノイズの水準"),
    "bias": ("bias", "バイアス"),
    "sum": ("sum", "合計"),
    "units": ("units", "ニューロン"),
    "diverged": ("diverged at iteration {at}", "{at} 回目で発散"),
    "note": ("{text} ({note})", "{text}（{note}）"),
    "sentence": ("{text}.", "{text}。"),
    "labelled": ("{label}: {text}", "{label}：{text}"),
    "shown": ("{shown} of {count}", "{count} 個中 {shown} 個"),
    # What a hidden unit is called, by its activation
    "unit": ("hidden unit", "ニューロン"),
    "unit.sigmoid": ("sigmoid", "シグモイド関数"),
    "unit.tanh": ("tanh unit", " tanh 関数"),
    "unit.relu": ("ReLU unit", " ReLU 関数"),
    "unit.count": ("{count} {unit}s", "{count} 個の{unit}"),
    "unit.one": ("1 {unit}", "1 個の{unit}"),
}
