"""Where a study's runs are played: in local processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from fireteam.core.errors import InputError

_CONNECTING_SECONDS = 20
_WATCHING_SECONDS = 0.5


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    """Loky's, which unlike the standard library's need no `__main__` guard and can be stopped at once."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),))
    try:
        yield pool
    finally:
        pool.shutdown(kill_workers=True)


def _serve(driver: int) -> None:
    """Leave Ctrl-C to the driver, and do not outlive one that is killed."""

    def watch() -> None:
        while os.name == "nt" or os.getppid() == driver:  # On Windows a parent's id never changes.
            time.sleep(_WATCHING_SECONDS)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """Its executor, and how many threads its workers have now."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(
            "A scheduler needs Dask. Install the cluster extra: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"scheduler {address}: {error}. Is `dask scheduler` running there?") from None
    with client:
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker as error:
            raise OSError("several workers died on one run, perhaps for lack of memory") from error
