"""Labels, as people save and type them, as classes."""

import numbers
import unicodedata
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from animate.data.values import Values, shorten
from animate.model.data import Variable

TRUTHS = {
    **dict.fromkeys(("true", "t", "yes", "y", "wahr", "vrai"), True),
    **dict.fromkeys(("false", "f", "no", "n", "falsch", "faux"), False),
}


def read_labels(name: str, given: Sequence[Hashable]) -> Values:
    """Spellings of one label are one class, under its commonest spelling. None is no label."""
    counts = Counter(given)
    del counts[None]
    groups = _group([label for label, _ in counts.most_common()])
    groups.sort(key=lambda spellings: _order(spellings[0]))
    positions = {label: at for at, spellings in enumerate(groups) for label in spellings}
    found = np.array([positions.get(label, np.nan) for label in given], np.float64)
    labels = tuple(_trimmed(spellings[0]) for spellings in groups)

    merged = [" = ".join(map(repr, spellings[:4])) for spellings in groups if len(spellings) > 1]
    remark = f"In {name!r}, these spellings count as one class: {'; '.join(merged[:4]):.300}."
    return Values(Variable(name), found, labels, (remark,) if merged else ())


def fold(text: str) -> str:
    """Text without the differences that a reader overlooks: case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _group(labels: list[Any]) -> list[list[Any]]:
    keys = [_key(label) for label in labels]
    # TRUE, yes and 1 agree. But T, N and F may be anyone's initials.
    if all(key in TRUTHS or key in (0, 1) for key in keys) and not {"t", "n"} <= set(keys):
        keys = [TRUTHS.get(key, key) for key in keys]
    if len(set(keys)) == 1:  # then it is case that tells them apart, as in AA, Aa and aa
        keys = [_trimmed(label) for label in labels]
    groups: dict[Any, list[Any]] = {}
    for key, label in zip(keys, labels):
        groups.setdefault(key, []).append(label)
    return list(groups.values())


def _key(label: Any) -> Any:
    if not isinstance(label, str):
        return label
    text = fold(shorten(label))
    text = text.removesuffix(".") or text
    return int(text.removesuffix(".0")) if text in ("0", "1", "0.0", "1.0") else text


def _trimmed(label: Any) -> Any:
    return shorten(label) if isinstance(label, str) else label


def _order(label: Any) -> tuple[bool, float, str]:
    """Numbers by size, then text as Python sorts it."""
    if isinstance(label, numbers.Real):
        return False, float(label), ""
    return True, 0, str(label).strip()
