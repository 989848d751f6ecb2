"""A data frame, or a mapping of columns, whose columns are chosen as a table's are."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animate.data.given import Named, read_named, split
from animate.data.options import DataOptions
from animate.data.series import scalar
from animate.data.tables.choice import choose
from animate.data.tables.columns import ROW, Column
from animate.data.tables.where import hint, pick
from animate.model.data import Data

_SAMPLE = 400  # rows


def read_frame(frame: Any, options: DataOptions) -> Data:
    arrays = [each.array for each in split(frame, "The table")]
    keys = frame.columns if hasattr(frame, "columns") else frame
    columns = [
        Column(at, (str(key),), sample=_spelled(array[:_SAMPLE]))
        for at, (key, array) in enumerate(zip(keys, arrays))
    ]
    choice = choose(columns, options)
    remarks = choice.remarks + hint(columns, choice)
    if choice.where:
        cells = {column: _spelled(arrays[column.position]) for column in choice.where}
        kept, remark = pick(choice.where, cells)
        arrays = [array[kept] for array in arrays]
        remarks.append(remark)

    def named(column: Column) -> Named:
        numbered = np.arange(1, len(arrays[0]) + 1)
        return Named(column.name, numbered if column is ROW else arrays[column.position])

    data = read_named([named(each) for each in choice.inputs], named(choice.output), options.task)
    return replace(data, remarks=(*remarks, *data.remarks))


def _spelled(array: NDArray[Any]) -> list[str]:
    return ["" if value is None else str(value) for value in map(scalar, array)]
