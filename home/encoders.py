"""Find and load the sentence encoder that the settings name. It needs the extra `encoder`."""

from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from ..transforms.meaning.encoder import MODEL_FILES, TOKENIZER_FILE, Encoder
from .digests import digest_files
from .errors import PaperhouseError
from .layout import Home


def load_encoder(home: Home, name: str, *, may_download: bool = False) -> tuple[Encoder, str]:
    """The encoder in a folder, else the hub's model of this name, and a digest of its files."""
    if not all(map(find_spec, ("onnxruntime", "tokenizers", "huggingface_hub"))):
        raise PaperhouseError(
            "vectors.encoder needs onnxruntime: install paperhouse with its extra,"
            " `paperhouse[encoder]`, or remove the setting."
        )
    folder = home.root / Path(name).expanduser()
    if folder.is_dir():
        model = next((folder / each for each in MODEL_FILES if (folder / each).is_file()), None)
        if not model or not (folder / TOKENIZER_FILE).is_file():
            raise PaperhouseError(
                f"vectors.encoder: {folder} must hold {TOKENIZER_FILE} and one of"
                f" {', '.join(MODEL_FILES)}."
            )
        files = model, folder / TOKENIZER_FILE
    elif name.startswith(("/", ".", "~")) or name.count("/") != 1:
        raise PaperhouseError(
            f"vectors.encoder: there is no folder {folder}, and {name!r} is not a model's name"
            " such as 'Xenova/all-MiniLM-L6-v2'."
        )
    else:
        files = (
            _from_hub(name, MODEL_FILES, may_download),
            _from_hub(name, (TOKENIZER_FILE,), may_download),
        )
    return _load(*files, max(each.stat().st_mtime_ns for each in files))


def _from_hub(name: str, choices: tuple[str, ...], may_download: bool) -> Path:
    """The first of these files that the model has. The hub is asked only if none is at hand."""
    from huggingface_hub import errors, hf_hub_download

    try:
        for is_offline in (True, False) if may_download else (True,):
            absent = errors.EntryNotFoundError if is_offline else errors.RemoteEntryNotFoundError
            for file in choices:
                with suppress(absent):
                    return Path(hf_hub_download(name, file, local_files_only=is_offline))
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise PaperhouseError(
            f"vectors.encoder: {name} is no folder, and the model hub did not give it: {cause}"
        ) from error
    if may_download:
        raise PaperhouseError(f"vectors.encoder: {name} has none of {', '.join(choices)}.")
    raise PaperhouseError(f"The encoder {name} is not on this machine.")


@lru_cache(maxsize=1)
def _load(model: Path, tokenizer: Path, _changed_at: int) -> tuple[Encoder, str]:
    try:
        encoder = Encoder(model, tokenizer)
        encoder.encode(["a trial"])
    except Exception as error:
        # Neither library has a base class for its errors.
        raise PaperhouseError(
            f"vectors.encoder: {model} does not work as a sentence encoder: {error}"
        ) from error
    return encoder, digest_files(model, tokenizer)
