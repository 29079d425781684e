import numpy as np
import polars as pl

from paperhouse.training.fitting import save_model
from paperhouse.transforms.extract.linear import LinearModel, load_model, softmax

MODEL = LinearModel(
    pl.DataFrame({"feature": ["a", "b", None], "yes": [1.0, 2.0, 0.5], "no": [-1.0, 0.0, 0.0]})
)


def test_scores_sum_known_features_and_the_bias_after_a_round_trip(tmp_path):
    weights = MODEL.weights.drop("feature").to_numpy()
    save_model(tmp_path / "model.parquet", weights, pl.Series(["a", "b"]), ["yes", "no"])
    features = pl.DataFrame({"row": [0, 0, 1], "feature": ["a", "b", "?"], "value": [2, 1, 9]})
    scores = load_model(tmp_path / "model.parquet").scores(features, rows=3)
    assert scores.tolist() == [[4.5, -2.0], [0.5, 0.0], [0.5, 0.0]]


def test_dense_features_are_matched_by_name():
    assert MODEL.dense_scores(pl.DataFrame({"b": [1.0], "a": [2.0]})).tolist() == [[4.5, -2.0]]


def test_softmax_survives_large_scores():
    assert softmax(np.array([[1000.0, 1000.0]])).tolist() == [[0.5, 0.5]]
