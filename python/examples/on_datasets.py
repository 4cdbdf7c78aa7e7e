"""Rates a folder of Parquet files with Hugging Face `datasets`. usage: on_datasets.py INPUT OUTPUT"""

import sys
from pathlib import Path

import pyarrow as pa
import sudorate

from datasets import Dataset


def rate(batch: pa.Table) -> pa.Table:
    # Each process has a core, so each takes one thread.
    return sudorate.rate(batch, column="puzzle", keep=True, threads=1).drop_columns("line")


if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    dataset = Dataset.from_parquet([str(file) for file in sorted(source.glob("*.parquet"))])
    rated = dataset.with_format("arrow").map(rate, batched=True, num_proc=2)
    target.mkdir()
    rated.to_parquet(target / "rated.parquet")
