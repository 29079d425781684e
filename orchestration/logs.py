"""Where the libraries' logs go during a run that a front started."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler

from ..home.layout import Home

LOGGERS = ("paperhouse", "dagster", "great_expectations", "distributed", "alembic", "py.warnings")


@contextmanager
def logging_to_file(home: Home, *, verbose: bool) -> Iterator[None]:
    """Send the logs to the home's log file, and with `verbose` to the terminal too."""
    home.log.parent.mkdir(exist_ok=True)
    handlers: list[logging.Handler] = [
        RotatingFileHandler(home.log, maxBytes=5_000_000, backupCount=2, encoding="utf-8"),
        *([logging.StreamHandler()] if verbose else []),
    ]
    loggers = [logging.getLogger(name) for name in LOGGERS]
    for handler in handlers:
        # A line that finds no room on the disk is dropped; the run names that cause itself.
        handler.handleError = lambda record: None  # type: ignore[method-assign]
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
        for logger in loggers:
            logger.addHandler(handler)
    logging.getLogger("paperhouse").setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _log_warning
            yield
    finally:
        for handler in handlers:
            for logger in loggers:
                logger.removeHandler(handler)
            with suppress(OSError):
                handler.close()


def _log_warning(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
    logging.getLogger("py.warnings").warning("%s: %s", category.__name__, message)
