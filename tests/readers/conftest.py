import io

import polars as pl
import pytest

from paperhouse.schema.intake import READ_RECORDS
from paperhouse.transforms.options import ReadOptions, RefusedFileError
from paperhouse.transforms.readers import read
from paperhouse.transforms.text import clean


class Result:
    """A file's records, with their text cleaned as the pipeline cleans it."""

    def __init__(self, content, **options):
        data = content.encode() if isinstance(content, str) else content
        self.reading = read(io.BytesIO(data), ReadOptions(**options))
        self.batches = list(self.reading.batches)
        frame = pl.concat([pl.DataFrame(schema=READ_RECORDS), *self.batches])
        self.frame = frame.with_columns(clean(frame[name]) for name in ("title", "abstract"))
        self.notes = " ".join(self.reading.notes)

    def __getitem__(self, names):
        if isinstance(names, str):
            return self.frame[names].to_list()
        return self.frame.select(names).rows()


@pytest.fixture(scope="session")
def load():
    return Result


@pytest.fixture(scope="session")
def refusal():
    def message(content, **options):
        with pytest.raises(RefusedFileError) as caught:
            Result(content, **options)
        return str(caught.value)

    return message
