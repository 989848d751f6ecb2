"""The font files in which a character is looked for, in order."""

import functools
import importlib.util
from pathlib import Path

from animate.errors import AnimateError


@functools.cache
def font_files(own: str | Path | None, bold: bool) -> tuple[Path, ...]:
    """The theme's font, then Source Sans Pro, IPAex Gothic for Japanese, and DejaVu for signs."""
    return (
        *([] if own is None else [_find(own, bold)]),
        Path(__file__).with_name("fonts")
        / f"SourceSansPro-{'Semibold' if bold else 'Regular'}.ttf",
        _folder("matplotlib_fontja") / "fonts" / "ipaexg.ttf",
        _folder("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf",
    )


def _folder(package: str) -> Path:
    """Found without importing it: matplotlib_fontja changes matplotlib's global font."""
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        raise AnimateError(f"Fonts are missing. Install them with: pip install {package}")
    return Path(spec.origin).parent


def _find(font: str | Path, bold: bool) -> Path:
    if Path(font).is_file():
        return Path(font)
    from matplotlib.font_manager import FontProperties, findfont

    wanted = FontProperties(family=[str(font)], style="normal", weight="bold" if bold else "normal")
    try:
        return Path(findfont(wanted, fallback_to_default=False))
    except ValueError:
        raise AnimateError(
            f"The font {str(font)!r} is neither a file nor an installed family. "
            "Give the path of a .ttf or .otf file."
        ) from None
