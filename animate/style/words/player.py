"""The player's controls."""

WORDS: dict[str, tuple[str, str]] = {
    "player.play": ("Play", "再生"),
    "player.pause": ("Pause", "一時停止"),
    "player.frame": ("Frame", "フレーム"),
    "player.iteration": ("Iteration", "反復回数"),
    "player.speed": ("Speed", "再生速度"),
    "player.back": ("Previous stage", "前の段階へ"),
    "player.next": ("Next stage", "次の段階へ"),
    "player.nearest": (
        "This is the nearest iteration that the clip has.",
        "収録されている中で最も近い反復回数を表示しています。",
    ),
    "player.input": ("Input {number}", "入力 {number}"),
    "player.unit": ("Layer {layer}, unit {number}", "第 {layer} 層の {number} 番目のニューロン"),
    "player.of": ("{part} ({run})", "{part}（{run}）"),
}
