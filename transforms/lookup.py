"""Find values among known ones, without the rows and the order of a join."""

import numpy as np
import polars as pl
import pyarrow.compute as pc
from numpy.typing import NDArray


def places_among(values: pl.Series, known: pl.Series) -> NDArray[np.int32]:
    """Each value's row among the known ones, or -1."""
    places = pc.index_in(values.to_arrow(), known.cast(values.dtype).to_arrow())
    return pl.Series(places).fill_null(-1).to_numpy()
