"""Write the model's data files."""

from dataclasses import asdict

import numpy as np
import polars as pl

from paperhouse.transforms.extract.names.lists import DATA

# Weights are kept to this step, which makes the file a third of the size.
STEP = 1 / 64


def save(vocabulary, common, usage, wording, evidence, network) -> None:
    rounded = np.round(wording / STEP) * STEP
    features = np.flatnonzero(rounded.any(axis=(0, 2))).astype(np.int32)
    np.savez_compressed(
        DATA / "weights.npz",
        features=features,
        wording=rounded[:, features].astype(np.float16),
        evidence=evidence,
        **asdict(network),
    )
    heading = (
        "# Tasks and frequent terms that name no method or data set. Training writes this file."
    )
    (DATA / "common.txt").write_text("\n".join([heading, *common, ""]), encoding="utf-8")
    for name, table in {"vocabulary": vocabulary, "usage": usage}.items():
        narrow = table.cast({pl.Float64: pl.Float32, pl.Int64: pl.Int32})
        narrow.write_parquet(DATA / f"{name}.parquet", compression_level=19, statistics=False)
