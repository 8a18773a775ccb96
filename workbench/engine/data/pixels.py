"""Tables whose rows are pictures: they have an attribute `pixel_ROW_COLUMN` for every place in a grid."""

import re
from dataclasses import dataclass

import numpy as np

from workbench.engine.data.attribute import Kind
from workbench.engine.data.dataset import Dataset

_NAME = re.compile(r"pixel_([1-9][0-9]{0,3})_([1-9][0-9]{0,3})")
_ROWS_THAT_SET_THE_RANGE = 64


def pixel_names(size: int) -> list[str]:
    return [f"pixel_{row}_{column}" for row in range(1, size + 1) for column in range(1, size + 1)]


@dataclass(frozen=True, eq=False)
class PixelGrid:
    shape: tuple[int, int]
    columns: list[np.ndarray]
    # For a table that was taken from another, whose columns these are: the positions of its rows in that one.
    rows: np.ndarray | None
    black: float
    white: float

    @classmethod
    def of(cls, data: Dataset) -> "PixelGrid | None":
        places = {
            (int(match[1]), int(match[2])): index
            for index, attribute in enumerate(data.attributes)
            if attribute.kind is Kind.NUMERIC and (match := _NAME.fullmatch(attribute.name))
        }
        height, width = (max((place[axis] for place in places), default=0) for axis in (0, 1))
        if min(height, width) < 2 or len(places) != height * width or not len(data):
            return None
        source, rows = data.origin()
        columns = [source.columns[places[place]] for place in sorted(places)]
        some = np.array([column[:: max(1, len(source) // _ROWS_THAT_SET_THE_RANGE)] for column in columns])
        black, white = np.nanmin(some, initial=0), np.nanmax(some, initial=0)
        return cls((height, width), columns, rows, black, white if white > black else black + 1)

    def picture(self, row: int) -> np.ndarray:
        """Grey levels from 0 to 255. A missing pixel is black."""
        row = row if self.rows is None else self.rows[row]
        shares = (np.array([column[row] for column in self.columns]) - self.black) / (self.white - self.black)
        return (255 * np.nan_to_num(shares).clip(0, 1)).round().astype(np.uint8).reshape(self.shape)
