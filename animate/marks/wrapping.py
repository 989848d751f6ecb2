"""Where a line of text may break."""

import re
from collections.abc import Callable
from itertools import pairwise

from animate.marks.direction import right_to_left
from animate.style.text import DIRECTION_MARKS, clusters

Measure = Callable[[str], float]

_FEW = 6  # more lines than this are simply filled
_SPACED = "!-\u2e7f\uac00-\ud7af"  # scripts that put spaces between words
_OPENS = "（「『【［〈《"
_CLOSES = "、。，．：；？！）」』】］〉》・ー々ァィゥェォッャュョぁぃぅぇぉっゃゅょ"
# Japanese breaks best before a word, and never before its ending or a number's counter.
_WORD = re.compile(
    f"[{_OPENS}]*(?:[0-9][0-9,.]* ?[個回点層本件行列倍乗番年月日秒]目?"
    f"|[{_SPACED}]+(?: (?=[ぁ-ん]))?|[ァ-ヺー]+|[一-鿿]{{1,4}}|.)"
    f"[\U000e0100-\U000e01ef]?[ぁ-ん]{{0,5}}[{_CLOSES}]* ?"
)
# A name such as bill_length_mm or flipperLength may break too, if it must.
_JOINT = re.compile(r"(?<=[_/-])(?=\w)|(?<=[a-z])(?=[A-Z(\[])|(?<=[a-z]\.)(?=\w)")
_SENTENCE_END = re.compile(r"(?<=\w\w[.?!:]) |(?<=[。？！])(?![」）])")


def wrap(text: str, room: float, width: Measure) -> list[str]:
    """As few lines as fit the room. They end where sentences do, or are of about equal length."""
    lines = _wrapped(text, room, width)
    if 1 < len(lines) <= _FEW:
        ends = [0, *(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]
        sentences = _filled([text[start:end] for start, end in pairwise(ends)], room, width)
        apart = [line for each in sentences for line in _wrapped(each, room, width)]
        if len(apart) == len(lines) and min(map(width, apart)) > room / 4:
            lines = apart
    # A line that starts with a foreign word still runs the way of the whole text.
    way = right_to_left(text)
    return [line if right_to_left(line) == way else DIRECTION_MARKS[way] + line for line in lines]


def longest_word(text: str) -> str:
    """The longest stretch with no good place to break."""
    parts = (part for word in _WORD.findall(text) for part in _JOINT.split(word.strip()))
    return max(parts, key=len, default="")


def _wrapped(text: str, room: float, width: Measure) -> list[str]:
    if width(text) <= room:
        return [text]
    parts = [part for word in _WORD.findall(text) for part in _broken(word, room, width)]
    lines = _filled(parts, room, width)
    return _evened(parts, lines, room, width) if len(lines) <= _FEW else lines


def _evened(parts: list[str], lines: list[str], room: float, width: Measure) -> list[str]:
    """The room is narrowed for as long as that costs no line, so that no word is left alone."""
    tight, enough = room / 2, room
    for _ in range(5):
        trial = _filled(parts, (tight + enough) / 2, width)
        if len(trial) == len(lines):
            lines, enough = trial, (tight + enough) / 2
        else:
            tight = (tight + enough) / 2
    return lines


def _broken(word: str, room: float, width: Measure) -> list[str]:
    if width(word.strip()) <= room:
        return [word]
    parts: list[str] = []
    for part in _JOINT.split(word):
        parts += [part] if width(part.strip()) <= room else _letters(part, room, width)
    return parts


def _letters(word: str, room: float, width: Measure) -> list[str]:
    """A bracket or a stop stays with its letter."""
    letters: list[str] = []
    for letter in clusters(word):
        bound = letters and (letter in _CLOSES or letters[-1] in _OPENS)
        if bound and width(letters[-1] + letter) <= room:
            letters[-1] += letter
        else:
            letters.append(letter)
    return letters


def _filled(parts: list[str], room: float, width: Measure) -> list[str]:
    lines = [""]
    for part in parts:
        if lines[-1] and width((lines[-1] + part).strip()) > room:
            lines.append("")
        lines[-1] += part
    return [line.strip() for line in lines]
