"""A table's columns, and how one is found by what a user types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from animate.data.labels import fold
from animate.data.tables import cells
from animate.data.values import shorten
from animate.errors import AnimateError
from animate.options import suggestion

_INDEX = re.compile(
    r"#|№|index|idx|no\.?|nr\.?|obs|row( ?(names?|no\.?|number))?|unnamed: \d+"
    r"|(.*[ _.])?id|番号|連番"
)


@dataclass(frozen=True, eq=False)
class Column:
    position: int  # from 0
    words: tuple[str, ...]  # its name, from each line that the name runs over
    unit: str = ""
    sample: Sequence[str] = ()  # its first cells

    @cached_property
    def name(self) -> str:
        return shorten(" ".join(self.words))

    @cached_property
    def label(self) -> str:
        unit = self.unit.strip("()[] ")
        return f"{self.name} ({unit})" if self.name and unit.strip("-") else self.name

    @cached_property
    def kind(self) -> cells.CellKind:
        return cells.column_kind(self.sample)

    @property
    def is_binary(self) -> bool:
        return bool(self.sample) and all(
            cells.kind(cell) == "truth" or cell.strip() in ("0", "1", "0.0", "1.0")
            for cell in self.sample
        )

    @property
    def is_called_index(self) -> bool:
        return bool(_INDEX.fullmatch(fold(self.name)) or re.search(r"[a-z]I[Dd]$", self.name))

    def __str__(self) -> str:
        name = self.name if len(self.name) <= 60 else self.name[:59] + "…"
        return f"{self.position + 1} {name}".strip()


ROW = Column(-1, ("row",))  # stands for the rows' own numbers, from 1


def lookup_key(name: str) -> str:
    return re.sub(r"[ _]", "", fold(shorten(name)))


class Finder:
    """Looks columns up. A whole name wins over a part of one, and a name over a number."""

    def __init__(self, columns: list[Column]) -> None:
        self.columns = columns
        self.remarks: list[str] = []
        self.whole: dict[str, list[Column]] = {}
        self.part: dict[str, list[Column]] = {}
        for column in columns:
            for key in {lookup_key(column.name), lookup_key(column.label)} - {""}:
                self.whole.setdefault(key, []).append(column)
            bare = [re.sub(r"\s*[(\[（].*[)\]）]$", "", word) for word in column.words]
            for key in {lookup_key(word) for word in (*column.words, *bare, " ".join(bare))} - {""}:
                self.part.setdefault(key, []).append(column)

    def named(self, key: str) -> list[Column]:
        alike = self.whole.get(lookup_key(key), [])
        exact = [each for each in alike if each.name == key.strip()]
        return exact or alike or self.part.get(lookup_key(key), [])

    def one(self, flag: str, key: str) -> Column:
        named, number = self.named(key), key.strip()
        numbered = [each for each in self.columns if str(each.position + 1) == number]
        if len({each.name for each in named}) > 1:
            listed = " and ".join(map(str, named[:6]))
            raise AnimateError(
                f"{flag} {key} fits columns {listed}. Give a whole name or a number."
            )
        if named and numbered and numbered[0] not in named:
            self.remarks.append(
                f"{flag} {key} is taken as the name of column {named[0].position + 1}, and not as "
                f"the number of column {numbered[0]}."
            )
        elif len(named) > 1:
            self.remarks.append(
                f"{len(named)} columns are called {named[0].name!r}, and the first is used. "
                f"{flag} {named[1].position + 1} takes the next."
            )
        if found := named or numbered:
            return found[0]
        if flag == "--x" and fold(key) == "row":
            return ROW
        hint = suggestion(shorten(key), [each.name for each in self.columns[:2000]])
        raise AnimateError(f"It has no column {key!r:.80} for {flag}.{hint} {menu(self.columns)}")

    def several(self, keys: str) -> list[Column]:
        """A name may hold commas itself, so the longest name that fits is taken first."""
        found, pieces = [], keys.split(",")
        while pieces:
            lengths = range(min(len(pieces), 8), 1, -1)
            length = next((n for n in lengths if self.named(",".join(pieces[:n]))), 1)
            key, pieces = ",".join(pieces[:length]), pieces[length:]
            run = re.fullmatch(r" *(\d{1,6})[-:](\d{1,6}) *", key)
            if run and not self.named(key) and 0 < int(run[1]) <= int(run[2]) <= len(self.columns):
                found += self.columns[int(run[1]) - 1 : int(run[2])]
            else:
                found.append(self.one("--x", key))
        return found


def menu(columns: list[Column]) -> str:
    first: dict[str, Column] = {}
    for each in columns:
        first.setdefault(each.name or str(each), each)
    listed = ", ".join(map(str, list(first.values())[:60])) + (", …" if len(first) > 60 else "")
    return (
        f"Choose with --x and --y, by name or number, from: {listed}. "
        "--x row takes the rows' numbers, and --x A,B or --x all several inputs."
    )
