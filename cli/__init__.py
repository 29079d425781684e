"""The command line. Its modules import what is slow inside the command that needs it."""

import gc
import os
import sys

from ..home.errors import PaperhouseError
from .tuning import tune_process


def main() -> None:
    tune_process()
    from .app import app

    try:
        app(prog_name="paperhouse")
    except PaperhouseError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        # Collecting every object of Dagster and GX at exit would take most of a second.
        gc.freeze()
