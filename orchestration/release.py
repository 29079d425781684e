"""Which paperhouse this is, so that a coordinator and its workers can tell that they agree."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import version

from ..home.digests import digest_files
from ..transforms.parallel import Result
from .recipes import PACKAGE

ON_WORKERS = ("schema", "transforms", "expectations", "home", "sql", "orchestration")


@cache
def release() -> str:
    """The version, with a hash of the code and models that work on a shard."""
    return f"{version('paperhouse')}+{digest_files(*(PACKAGE / name for name in ON_WORKERS))}"


def run_if_release_is(wanted: str, task: Callable[[], Result]) -> Result:
    if release() != wanted:
        raise RuntimeError(f"A worker has paperhouse {release()}, but the run is {wanted}'s.")
    return task()
