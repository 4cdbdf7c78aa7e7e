"""Rates a folder of Parquet files on Spark. usage: on_spark.py INPUT OUTPUT"""

import os
import sys
from collections.abc import Iterable, Iterator

import pyarrow as pa
import sudorate
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema


def rate(table: pa.RecordBatch | pa.Table) -> pa.Table:
    # Spark runs a task on each core, so each takes one thread.
    return sudorate.rate(table, column="puzzle", keep=True, threads=1).drop_columns("line")


def rate_each(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        yield from rate(batch).to_batches()


if __name__ == "__main__":
    source, target = sys.argv[1:]
    # Spark's workers would take the python3 on PATH, which may lack the package.
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    # For a cluster, leave these settings to spark-submit.
    local = {"spark.master": "local[2]", "spark.driver.host": "127.0.0.1", "spark.ui.enabled": "false"}
    with SparkSession.builder.config(map={**local}).getOrCreate() as spark:
        frame = spark.read.parquet(source)
        schema = from_arrow_schema(rate(to_arrow_schema(frame.schema).empty_table()).schema)
        frame.mapInArrow(rate_each, schema).write.parquet(target)
