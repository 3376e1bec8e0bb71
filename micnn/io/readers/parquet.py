"""Parquet, a few rows at a time."""

from collections.abc import Collection, Iterator
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from micnn.io.limits import MAX_UNPACKED_BYTES, MEGABYTE, check_size
from micnn.io.readers.table import Entry, Table, unique_names
from micnn.io.sources import Source

_BATCH_ROWS = 256
_PANDAS_INDEX = ("__index_level_", "__null_dask_index__")
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def _partition(name: str) -> dict[str, str | None]:
    """Read the columns that a partitioned data set keeps in its folders' names: language=es/part-0.parquet."""
    pairs = (unquote(folder).partition("=") for folder in name.split("/")[:-1] if "=" in folder)
    return {column: None if value == _NO_PARTITION else value for column, _, value in pairs}


def _entries(file: pq.ParquetFile, partition: dict[str, str | None]) -> Iterator[Entry]:
    names, rows, number = unique_names(file.schema_arrow.names), file.metadata.num_rows, 0
    kept = {name: index for index, name in enumerate(names) if not name.startswith(_PANDAS_INDEX)}
    # One reader over the whole file would hold on to every row group's buffers.
    for group in range(file.num_row_groups):
        for batch in file.iter_batches(_BATCH_ROWS, row_groups=[group], use_threads=False):
            for cells in zip(*(_values(batch.column(index)) for index in kept.values()), strict=True):
                number += 1
                yield Entry(f"row {number}", partition | dict(zip(kept, cells, strict=True)), number / rows)


def _values(column: pa.Array) -> list[object]:
    if pa.types.is_timestamp(column.type):  # Python's times have no nanoseconds
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()


def read(source: Source, wanted: Collection[str]) -> Iterator[Table]:
    with source.open_seekable() as stream, pq.ParquetFile(stream, buffer_size=MEGABYTE, pre_buffer=False) as file:
        if source.path is None:
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            check_size(sum(group.total_byte_size for group in groups), MAX_UNPACKED_BYTES, "Unpacked, the file is")
        yield Table(_entries(file, _partition(source.name)))
