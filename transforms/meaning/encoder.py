"""A sentence encoder in ONNX form, from a folder or from the model hub. It needs the extra."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

# The first that exists is used; the 8-bit model is twice as fast.
MODEL_FILES = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
TOKENIZER_FILE = "tokenizer.json"
MOST_TOKENS = 256


class Encoder:
    """A text's vector is the mean of its tokens' outputs, as in Sentence-BERT."""

    def __init__(self, model: Path, tokenizer: Path, threads: int = 1) -> None:
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenizer = tokenizers.Tokenizer.from_file(str(tokenizer)).compile()
        self._truncation = tokenizers.Truncation(MOST_TOKENS)

    def encode(self, texts: Sequence[str], together: int = 1) -> NDArray[np.float32]:
        """A row for each text.

        An 8-bit model scales its numbers by the batch, so a text's vector depends a little on the
        others unless `together` is 1. Short texts are several times faster in batches.
        """
        encodings = self._tokenizer.encode_batch(texts, padding=None, truncation=self._truncation)
        tokens = [encoding.ids for encoding in encodings]
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
        vectors = []
        for _, group in groupby(by_length, key=lambda row: len(tokens[row])):
            ids = np.array([tokens[row] for row in group], np.int64)
            vectors += [self._run(ids[at : at + together]) for at in range(0, len(ids), together)]
        return np.concatenate(vectors)[np.argsort(by_length)]

    def _run(self, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        outputs = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        pooled: NDArray[np.float32] = outputs.mean(axis=1) if outputs.ndim == 3 else outputs
        return pooled
