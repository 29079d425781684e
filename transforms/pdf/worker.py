"""Read PDFs in a process of their own, so that one that hangs or kills it costs nothing else."""

import atexit
import os
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from queue import Empty, SimpleQueue
from typing import IO, Any

from ..options import RefusedFileError
from . import limits

# A worker that waits and does not compute is stopped after this many times its CPU time.
WAITING_FACTOR = 10
ADVICE = "Print it to a new PDF, or download it again."

_idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()


def in_worker(job: str, stream: IO[bytes], *arguments: object) -> Any:
    """Call a `module.function` of this package on a PDF's bytes.

    It goes by name, so that the caller need not load PDFium.
    """
    content = stream.read(limits.MEGABYTES * 2**20 + 1)
    if len(content) > limits.MEGABYTES * 2**20:
        raise RefusedFileError(
            f"it is a PDF of more than {limits.MEGABYTES} MB. Split it, or shrink its pictures."
        )
    worker = _take_worker()
    assert worker.stdin and worker.stdout
    try:
        pickle.dump((job, limits.SECONDS, content, *arguments), worker.stdin)
        worker.stdin.flush()
        answer = pickle.load(worker.stdout)
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        raise _cause_of_death(_stop(worker)) from None
    except BaseException:
        worker.kill()
        _stop(worker)
        raise
    _idle.put(worker)
    if isinstance(answer, RefusedFileError):
        raise answer
    return answer


@atexit.register
def stop_idle_workers() -> None:
    with suppress(Empty):
        while True:
            _stop(_idle.get_nowait())


def _take_worker() -> subprocess.Popen[bytes]:
    with suppress(Empty):
        while (worker := _idle.get_nowait()).poll() is not None:
            _stop(worker)
        return worker
    command = [sys.executable, "-P", "-m", __name__]
    # In a session of its own, Ctrl-C does not kill it and so put the blame on a file.
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


def _stop(worker: subprocess.Popen[bytes]) -> int:
    """A worker ends when its input does."""
    worker.communicate()
    return worker.returncode


def _cause_of_death(code: int) -> Exception:
    if -code in (signal.SIGPROF, signal.SIGALRM):
        return RefusedFileError(f"it is a PDF that takes over {limits.SECONDS} s to read. {ADVICE}")
    if code < 0:
        return RefusedFileError(f"it is a PDF that kills the parser (signal {-code}). {ADVICE}")
    return OSError(f"The process that reads PDFs did not start, and exited with {code}.")


def _serve() -> None:
    most = limits.MEMORY_MEGABYTES * 2**20
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            job, seconds, *arguments = pickle.load(sys.stdin.buffer)
            module, _, name = job.rpartition(".")
            function = getattr(import_module(f".{module}", __package__), name)
            pickle.dump(_attempt(function, arguments, seconds), sys.stdout.buffer)
            sys.stdout.buffer.flush()


def _attempt(function: Callable[..., object], arguments: list[object], seconds: float) -> object:
    # Both signals end the process, even inside PDFium, and even if its parent is gone.
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, WAITING_FACTOR * seconds)
    try:
        return function(*arguments)
    except RefusedFileError as refusal:
        return refusal
    except Exception as error:
        return RefusedFileError(f"it is a PDF on which the reader failed: {error!r}. {ADVICE}")
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


if __name__ == "__main__":
    _serve()
