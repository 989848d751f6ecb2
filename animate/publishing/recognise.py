"""Telling our files from others' in a folder with no ledger: a copy, or an older version's."""

import re
import zipfile
from pathlib import Path

from animate.clip.command import IN_PYTHON, ON_THE_COMMAND_LINE
from animate.errors import AnimateError
from animate.formats import FORMATS, POSTER
from animate.formats.png import our_frames
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.model.storage import load
from animate.scenes import SCENES

_TEXTS = ("snippet.md", "snippet.txt", "snippet.tex", "snippet.html", "lesson.md")
_SUFFIXES = {each.suffix for each in (*FORMATS.values(), POSTER)} - {"", ".csv"}


def saved_run(folder: Path) -> Run | Comparison | None:
    try:
        return load(folder / "run.npz")
    except AnimateError:
        return None


def our_files(folder: Path, has_run: bool) -> list[str]:
    """Pictures count only beside a run. Without one, a user saved or copied them there."""
    paths = [
        frame
        for scene in SCENES
        for each in (folder / scene, folder / "frames" / scene)
        if each.is_dir()
        for frame in our_frames(each)
    ]
    if has_run:
        paths += [folder / "run.npz", *_pictures(folder)]
        if _is_our_deck(folder / "slides.pptx"):
            paths.append(folder / "slides.pptx")
        paths += [folder / name for name in _TEXTS if _names_one_of(folder / name, paths)]
    return [path.relative_to(folder).as_posix() for path in paths]


def _pictures(folder: Path) -> list[Path]:
    """Every scene has a poster, which is signed. So are GIFs; not every other format is."""
    paths = []
    for path in sorted(folder.iterdir()):
        named = re.fullmatch(r"([a-z]+)(?:-dark|-\d+)?(\..+)", path.name)
        if named and named[1] in SCENES and named[2] in _SUFFIXES:
            witness = path if named[2] in (".gif", ".png") else folder / f"{named[1]}.png"
            if witness.is_file() and _is_signed(witness.read_bytes()):
                paths.append(path)
    return paths


def _is_signed(picture: bytes) -> bool:
    return ON_THE_COMMAND_LINE.encode() in picture or IN_PYTHON.encode() in picture


def _is_our_deck(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as deck:
            media = [name for name in deck.namelist() if name.startswith("ppt/media/")]
            return bool(media) and all(_is_signed(deck.read(name)) for name in media)
    except (OSError, zipfile.BadZipFile):
        return False


def _names_one_of(text: Path, paths: list[Path]) -> bool:
    if not text.is_file():
        return False
    content = text.read_text("utf-8", errors="replace")
    # LaTeX's snippet names a PDF by its stem alone.
    return any(path.name in content or f"{{{path.stem}}}" in content for path in paths)
