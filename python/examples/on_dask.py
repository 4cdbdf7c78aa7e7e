"""Rates a folder of Parquet files on Dask. usage: on_dask.py INPUT OUTPUT"""

import sys

import dask.dataframe as dd
import pandas as pd
import sudorate
from dask.distributed import Client


def rate(frame: pd.DataFrame) -> pd.DataFrame:
    # Dask runs a task on each core, so each takes one thread. Arrow's types keep a column with nulls whole.
    table = sudorate.rate(frame, column="puzzle", keep=True, threads=1).drop_columns("line")
    return table.to_pandas(types_mapper=pd.ArrowDtype)


if __name__ == "__main__":
    source, target = sys.argv[1:]
    # For a cluster, give its scheduler's address.
    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        frame = dd.read_parquet(source)
        frame.map_partitions(rate, meta=rate(frame.head(0))).to_parquet(target, write_index=False)
